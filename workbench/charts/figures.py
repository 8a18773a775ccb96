"""Turning a chart into pixels or a file, in a theme's colours."""

import io
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.style import LIGHT, Theme, blend

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# A chart draws itself on an empty figure. matplotlib is slow to import, so chart modules name its types only.
Chart = Callable[["Figure", Theme], None]
FILE_KINDS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF document"}
# matplotlib's settings and fonts are shared by the whole process.
_one_at_a_time = threading.RLock()


def _settings(theme: Theme, font_points: float) -> dict[Any, Any]:
    return {
        "font.size": font_points,
        # Users' text stays text: no $maths$, and real letters in SVG and PDF.
        "text.parse_math": False,
        "svg.fonttype": "none",
        "pdf.fonttype": 42,
        **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), theme.surface),
        **dict.fromkeys(("text.color", "axes.labelcolor"), theme.text),
        **dict.fromkeys(("xtick.color", "ytick.color"), theme.muted),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
        "axes.edgecolor": theme.border,
        "axes.axisbelow": True,
        "axes.titlesize": "medium",
        "axes.titlelocation": "left",
        "grid.color": blend(theme.surface, theme.border, 0.5),
    }


@contextmanager
def drawn(chart: Chart, theme: Theme, inches: tuple[float, float], dpi: float, points: float) -> Iterator["Figure"]:
    """The chart's figure, to be rendered inside the block. Any thread may call this."""
    import matplotlib as mpl
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    with _one_at_a_time, mpl.rc_context(_settings(theme, points)), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        figure = Figure(inches, dpi, layout="constrained")
        FigureCanvasAgg(figure)
        chart(figure, theme)
        yield figure


def chart_bytes(chart: Chart, kind: str, theme: Theme = LIGHT, inches: tuple[float, float] = (7, 4.5)) -> bytes:
    content = io.BytesIO()
    with drawn(chart, theme, inches, dpi=200, points=9) as figure:
        figure.savefig(content, format=kind)
    return content.getvalue()


def save_chart(
    chart: Chart, path: str | os.PathLike[str], theme: Theme = LIGHT, inches: tuple[float, float] = (7, 4.5)
) -> None:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in FILE_KINDS:
        raise InputError(f"A chart is saved as .png, .svg or .pdf, not as “{Path(path).name}”.")
    with replacing(path) as draft:
        draft.write_bytes(chart_bytes(chart, kind, theme, inches))
