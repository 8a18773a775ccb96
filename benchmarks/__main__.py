"""Run the benchmarks, and print a Markdown table for each."""

import argparse
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.tables import Tables
from workbench.engine.context import usable_cores

SUITES = sorted(path.stem.removeprefix("time_") for path in Path(__file__).parent.glob("time_*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument("--public", type=Path, help="a folder of UCI tables as ARFF files, such as letter.arff")
    parser.add_argument(
        "--large", action="store_true", help="also time Weka and C5.0 on the tables where they take minutes"
    )
    arguments = parser.parse_args()
    suites = arguments.suites or SUITES
    if len(suites) == 1:
        module = import_module(f"benchmarks.time_{suites[0]}")
        print(f"\n## {module.__doc__}\n", flush=True)
        module.run(Tables(arguments.public, arguments.large))
        print(
            f"\n({platform.system()} {platform.machine()}, {usable_cores()} cores, Python {platform.python_version()})"
        )
        return
    # A process for each, since the window changes how the interpreter switches threads and collects garbage.
    options = [*(["--public", str(arguments.public)] if arguments.public else []), *["--large"] * arguments.large]
    failed = [name for name in suites if subprocess.call([sys.executable, "-m", "benchmarks", name, *options])]
    sys.exit(f"These suites failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
