"""Files that are dropped on a window, or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QMimeData


def local_file(offered: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()), None)
