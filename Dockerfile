FROM python:3.13-slim

ENV PATH=/opt/tensdie/bin:$PATH PIP_NO_CACHE_DIR=1 HEALTH_PORT=8080

WORKDIR /src
# The requirements come first, so that a change to the code does not install them again.
COPY requirements/base.txt requirements/
RUN python -m venv /opt/tensdie && /opt/tensdie/bin/pip install --require-hashes -r requirements/base.txt
COPY . ./
RUN /opt/tensdie/bin/pip install --no-deps .

# A new volume takes its owner from this folder.
RUN useradd --uid 10001 tensdie && install -d -o tensdie -g tensdie -m 700 /data
USER tensdie
# A relative SQLite path, such as the default, is then on the volume.
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["tensdie", "health"]
ENTRYPOINT ["tensdie"]
