"""Users' text in a comment, which it must not be able to leave."""

import textwrap


def comment(mark: str, text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "\n".join(f"{mark} {line}" for line in textwrap.wrap(printable, 110))
