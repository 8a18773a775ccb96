"""The colours of the window, the charts and the reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    surface: str
    raised: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    good: str
    bad: str
    caution: str


LIGHT = Theme(
    name="light",
    window="#f3f4f6",
    surface="#ffffff",
    raised="#ffffff",
    border="#d5d9e0",
    text="#1c2230",
    muted="#5d6677",
    accent="#2563d9",
    on_accent="#ffffff",
    good="#1a8a6a",
    bad="#cc4632",
    caution="#a86a00",
)
DARK = Theme(
    name="dark",
    window="#1a1d23",
    surface="#22262e",
    raised="#2d323c",
    border="#414855",
    text="#e7eaf0",
    muted="#a0a9b8",
    accent="#6ea3ff",
    on_accent="#0e1526",
    good="#3dbb96",
    bad="#f07862",
    caution="#e5ad45",
)

# Okabe and Ito's colours, then Paul Tol's muted ones: both sets are made for colour-blind readers.
_CLASS_COLOURS = (
    *("#1f7fc4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#c9bd2b"),
    *("#7a68c9", "#882255", "#44aa99", "#999933", "#aa4499", "#cc6677"),
)
NO_CLASS_COLOUR = "#9aa1ad"


def blend(under: str, over: str, share: float) -> str:
    """The colour that is `share` of the way from one to the other."""
    pairs = ((int(under[i : i + 2], 16), int(over[i : i + 2], 16)) for i in (1, 3, 5))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def class_colour(index: int) -> str:
    """A class's one colour everywhere. Past the palette's end come lighter, then darker, shades of it."""
    round_number, place = divmod(index, len(_CLASS_COLOURS))
    towards, share = (("#ffffff", 0), ("#ffffff", 0.45), ("#000000", 0.35))[round_number % 3]
    return blend(_CLASS_COLOURS[place], towards, share)
