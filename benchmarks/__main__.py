"""Run the benchmarks, or those that are named, and fail if a target does not hold."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import costs, features, isolation, load, odds, phone
from benchmarks.rig import Targets

PARTS = {
    "phone": phone.phone,
    "throughput": load.throughput,
    "features": features.every_feature,
    "costs": costs.costs,
    "memory": load.memory,
    "isolation": isolation.isolation,
}


async def main(names):
    targets = Targets()
    # Beside the project, since a temporary folder may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name, part in PARTS.items():
            if name in names:
                print(f"Timing {name}…", flush=True)
                await part(Path(folder).resolve(), targets)
    odds_held = "odds" not in names or odds.main()
    return targets.report() and odds_held


if __name__ == "__main__":
    every = [*PARTS, "odds"]
    if unknown := set(sys.argv[1:]) - set(every):
        sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(every)}.")
    sys.exit(not asyncio.run(main(sys.argv[1:] or every)))
