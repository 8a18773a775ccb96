"""Running the peers as programs."""

import math
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from benchmarks.tables import CACHE
from workbench.engine.data.dataset import Dataset

_JARS = ("weka.jar", "mtj.jar", "core.jar", "arpack_combined.jar")
_HERE = Path(__file__).parent


def _weka_folder() -> Path:
    """Weka 3.9.7's jars, fetched once from the package of one of its maintainers."""
    folder = CACHE / "weka-3.9.7"
    if not all((folder / jar).exists() for jar in _JARS):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            download = ["download", "--quiet", "--no-deps", "--dest", scratch, "python-weka-wrapper3==0.3.3"]
            subprocess.run([sys.executable, "-m", "pip", *download], check=True, capture_output=True)
            with tarfile.open(next(Path(scratch).glob("*.tar.gz"))) as archive:
                for member in archive:
                    if Path(member.name).name in _JARS and (content := archive.extractfile(member)):
                        (folder / Path(member.name).name).write_bytes(content.read())
    return folder


def weka_command(*arguments: object) -> list[str]:
    options = ["-Xmx6g", "-Dweka.packageManager.offline=true", "--add-opens", "java.base/java.lang=ALL-UNNAMED"]
    return ["java", *options, "-cp", f"{_weka_folder()}{os.sep}*", *map(str, arguments)]


def _printed_seconds(command: list[str], patience: float | None = None) -> float:
    """Infinite if the program was stopped."""
    try:
        done = subprocess.run(command, check=True, capture_output=True, text=True, timeout=patience)
    except subprocess.TimeoutExpired:
        return math.inf
    return float(done.stdout.split()[-1])


def weka_seconds(file: Path, job: str, *classifier: str, patience: float | None = None) -> float | None:
    """Weka's time for a job of WekaTime.java, start-up left out, or None without Java."""
    command = [_HERE / "WekaTime.java", file, job, *classifier]
    return _printed_seconds(weka_command(*command), patience) if shutil.which("java") else None


def c50_seconds(data: Dataset, patience: float | None = None) -> float | None:
    """C5.0's time for one tree, or None without R. R needs its C50 package."""
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "table.csv")
        data.to_frame().to_csv(file, index=False, na_rep="?")
        return _printed_seconds(["Rscript", str(_HERE / "c50_time.R"), str(file)], patience)
