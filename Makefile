# Each target sets up what it needs in .venv, and does so again only when the requirements change.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate \
	--python-version 3.11 pyproject.toml --extra postgres

.PHONY: run demo test evening lint bench messages check-install requirements
# Two installs into one environment must not overlap.
.NOTPARALLEL:

run: .venv/installed
	$(BIN)/tensdie

demo: .venv/installed-demo
	$(BIN)/tensdie demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# Random play, for much longer than `test` gives it. EVENING_SEED=n picks the seed.
evening: .venv/installed-dev
	EVENING=long $(BIN)/pytest tests/evening $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/installed-dev
	$(BIN)/python -m tests.locales.extract

# Apart from `test`, since it needs git and downloads packages.
check-install: .venv/installed-dev
	$(BIN)/pytest tests/hosting/check_install.py

# Needs uv. Pins stay as they are unless ARGS=--upgrade. All three files agree on every version.
requirements:
	$(COMPILE) --extra demo --extra dev -o requirements/dev.txt $(ARGS)
	$(COMPILE) --extra demo -c requirements/dev.txt -o requirements/demo.txt
	$(COMPILE) -c requirements/dev.txt -o requirements/base.txt

# pip is the last thing that venv makes, so an attempt that failed is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Tensdie needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12'; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: requirements/base.txt pyproject.toml | $(BIN)/pip
	$(INSTALL) --require-hashes -r requirements/base.txt
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/installed-%: requirements/%.txt .venv/installed
	$(INSTALL) --require-hashes -r $<
	@touch $@
