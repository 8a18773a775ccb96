"""Set up .venv, then open the window (`python start.py [FILE]`) or run the tests (`python start.py test`).

`python start.py setup` only sets up, and `python start.py COMMAND ...` runs a command of `workbench`.
Each step is skipped when it has been done.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)


def run(*command, **options):
    if subprocess.call([str(part) for part in command], **options) != 0:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, command))}")


def install_system_packages():
    from importlib.util import find_spec

    from workbench.gui.system_libraries import missing_fonts, missing_libraries

    packages = missing_libraries(x11=True) + missing_fonts()
    if sys.platform == "linux" and find_spec("ensurepip") is None:
        packages.append("python{}.{}-venv".format(*sys.version_info))
    if not packages:
        return
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        print(f"The window may need your system's counterparts of these Debian packages: {names}")
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo:
        question = f"Workbench needs these system packages: {names}\nInstall them with sudo? [y/N] "
        if not (sys.stdin.isatty() and input(question).strip().lower() in ("y", "yes")):
            sys.exit(f"Install them, then run this again: sudo apt-get install {names}")
    run(*sudo, "apt-get", "update", "-qq")
    run(*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", *packages)


def install_project(with_tools):
    """Install into .venv, unless that was done for this very pyproject.toml."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    # An upgrade of the system's Python can leave .venv without one.
    is_set_up = stamp.exists() and PYTHON.exists()
    if is_set_up and stamp.read_text() in (f"{digest} True", f"{digest} {with_tools}"):
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    if not is_set_up:
        run(sys.executable, "-m", "venv", *([] if PYTHON.exists() else ["--clear"]), ENVIRONMENT)
    project = ".[dev]" if with_tools else "."
    run(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", project, cwd=ROOT)
    print("Preparing Workbench for this computer. This takes a minute or two, once.", flush=True)
    run(PYTHON, "-m", "workbench.engine.warm_up", cwd=ROOT)
    stamp.write_text(f"{digest} {with_tools}")


def main(arguments):
    if sys.version_info < LEAST_PYTHON:
        sys.exit("Workbench needs Python {}.{} or later.".format(*LEAST_PYTHON))
    job = arguments[0] if arguments else None
    install_system_packages()
    install_project(with_tools=job in ("test", "setup"))
    if job == "test":
        return subprocess.call([str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    return 0 if job == "setup" else subprocess.call([str(PYTHON), "-m", "workbench", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to carry on.")
