"""A picture file as grey pixels."""

import numpy as np
from PIL import Image, ImageOps

from workbench.engine.errors import InputError

# Naming them keeps Pillow from trying formats that it reads with other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_MOST_PIXELS = 80_000_000


def read_picture(path: str, size: int) -> np.ndarray:
    """Line after line, from 0 for black to 255 for white. The picture is squeezed into a square."""
    try:
        with Image.open(path, formats=_FORMATS) as image:
            image.draft("L", (4 * size, 4 * size))
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(_grey(image).resize((size, size), Image.Resampling.BOX)).ravel()
    except Image.DecompressionBombError as error:
        raise InputError(f"it has over {_MOST_PIXELS:,} pixels.") from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError("it is damaged, or is not a picture.") from error


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting would make all but the darkest of 65,536 levels white.
        return Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("L")
