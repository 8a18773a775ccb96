"""Run the benchmarks, and print a Markdown table for each."""

import argparse
import platform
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
    print(f"{platform.system()} {platform.machine()}, {usable_cores()} cores, Python {platform.python_version()}")
    for suite in arguments.suites or SUITES:
        module = import_module(f"benchmarks.time_{suite}")
        print(f"\n## {module.__doc__}\n", flush=True)
        module.run(Tables(arguments.public, arguments.large))


if __name__ == "__main__":
    main()
