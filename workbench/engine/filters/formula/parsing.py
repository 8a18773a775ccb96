"""From the text of a formula to its operations, in the order in which they are worked out."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from workbench.engine.errors import InputError

MOST_LENGTH = 20_000
MOST_DEPTH = 50

_KEYWORDS = {"and", "or", "not", "in", "is", "missing", "contains"}
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/", "−": "-", "**": "^", ";": ","}
_PIECE = re.compile(
    r"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    | (?P<word>\w+)
    | \[(?P<name>(?:[^\]]|\]\])*)\]
    | (?P<text>'(?:[^']|'')*'|"(?:[^"]|"")*"|“[^”]*”|‘[^’]*’)
    | (?P<sign>[<>=!]=|<>|\*\*|[-+*/^%&(),;<>=≠≤≥×÷−])""",
    re.VERBOSE,
)
_OR, _AND, _NOT, _COMPARING, _JOINING, _ADDING, _MULTIPLYING, _NEGATING, _POWER = range(1, 10)
_BINDING = {"or": _OR, "and": _AND, "&": _JOINING, "+": _ADDING, "-": _ADDING, "^": _POWER}
_BINDING |= dict.fromkeys(("*", "/", "%"), _MULTIPLYING)
_BINDING |= dict.fromkeys(("=", "!=", "<", "<=", ">", ">=", "in", "not", "is", "contains"), _COMPARING)


class Token(NamedTuple):
    """A piece of a formula. As an operation, a `sign` or a `function` takes the last so many values."""

    kind: Literal["number", "text", "name", "function", "sign", "end"]
    text: str
    place: int
    arguments: int = 0


def written_name(name: str) -> str:
    """An attribute's name as a formula can always read it."""
    is_plain = re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in _KEYWORDS
    return name if is_plain else f"[{name.replace(']', ']]')}]"


def written_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def located(problem: str, formula: str, place: int) -> str:
    where = "At the end" if place >= len(formula) else f"At character {place + 1} (“{formula[place : place + 20]}”)"
    return f"{where} of the formula: {problem}"


def parse(formula: str, names: Collection[str]) -> list[Token]:
    """`names` lets an attribute with spaces or signs in its name be written without brackets."""
    if len(formula) > MOST_LENGTH:
        raise InputError(f"A formula can have {MOST_LENGTH:,} characters, and this one has {len(formula):,}.")
    parser = _Parser(formula, [*_tokens(formula, names), Token("end", "", len(formula))])
    parser.expression(0, 0)
    if parser.next.kind != "end":
        raise parser.fault("an operator such as +, = or “and” is needed here.")
    return parser.operations


def _tokens(formula: str, names: Collection[str]) -> Iterator[Token]:
    loose = sorted((n for n in names if n in formula and re.match(r"\w", n)), key=len, reverse=True)
    loose_name = re.compile("|".join(re.escape(n) + r"(?!\w)" * n[-1].isalnum() for n in loose) or "(?!)")
    place = 0
    while place < len(formula):
        if formula[place].isspace():
            place += 1
            continue
        piece, name = _PIECE.match(formula, place), loose_name.match(formula, place)
        if not piece:
            is_open = formula[place] in "'\"“‘["
            problem = "this quote or bracket is never closed." if is_open else "this sign has no meaning."
            raise InputError(located(problem, formula, place))
        is_longer = name and name.end() > piece.end()
        yield Token("name", name[0], place) if name and is_longer else _token(piece)
        place = name.end() if name and is_longer else piece.end()


def _token(piece: re.Match[str]) -> Token:
    text, place = piece[0], piece.start()
    match piece.lastgroup:
        case "number":
            return Token("number", text, place)
        case "name":
            return Token("name", piece["name"].replace("]]", "]"), place)
        case "text":
            return Token("text", text[1:-1].replace(text[-1] * 2, text[-1]), place)
        case "word" if text.lower() not in _KEYWORDS:
            is_call = piece.string[piece.end() :].lstrip().startswith("(")
            return Token("function", text.lower(), place) if is_call else Token("name", text, place)
    return Token("sign", _SPELLINGS.get(text, text.lower()), place)


class _Parser:
    def __init__(self, formula: str, tokens: list[Token]) -> None:
        self.formula, self.waiting = formula, tokens[::-1]
        self.operations: list[Token] = []

    @property
    def next(self) -> Token:
        return self.waiting[-1]

    def fault(self, problem: str) -> InputError:
        return InputError(located(problem, self.formula, self.next.place))

    def skip(self, sign: str) -> bool:
        is_next = self.next[:2] == ("sign", sign)
        if is_next:
            self.waiting.pop()
        return is_next

    def expect(self, sign: str) -> None:
        if not self.skip(sign):
            raise self.fault(f"“{sign}” is needed here.")

    def emit(self, token: Token, sign: str, arguments: int) -> None:
        self.operations.append(token._replace(text=sign, arguments=arguments))

    def expression(self, binding: int, depth: int) -> None:
        """Read on for as long as the operators bind more tightly than this."""
        if depth > MOST_DEPTH:
            raise self.fault(f"it is nested more than {MOST_DEPTH} deep. Make it in several steps.")
        self.operand(depth + 1)
        has_compared = False
        while self.next.kind == "sign" and (own := _BINDING.get(self.next.text, 0)) > binding:
            if has_compared and own == _COMPARING:
                raise self.fault("two comparisons need “and” between them, as in 1 < x and x < 5.")
            has_compared = own == _COMPARING
            self.operator(self.waiting.pop(), depth + 1)

    def operator(self, token: Token, depth: int) -> None:
        is_negated = token.text == "not" or (token.text == "is" and self.skip("not"))
        if token.text == "is":
            self.expect("missing")
            self.emit(token, "is missing", 1)
        elif token.text in ("in", "not"):
            if is_negated:
                self.expect("in")
            self.emit(token, "in", 1 + self.bracketed_list(depth))
        else:
            # Powers group from the right.
            self.expression(_BINDING[token.text] - (token.text == "^"), depth)
            self.emit(token, token.text, 2)
        if is_negated:
            self.emit(token, "not", 1)

    def operand(self, depth: int) -> None:
        token = self.next
        if token.kind in ("number", "text", "name"):
            self.operations.append(self.waiting.pop())
        elif token.kind == "function":
            self.emit(self.waiting.pop(), token.text, self.bracketed_list(depth))
        elif self.skip("missing"):
            self.emit(token, "missing", 0)
        elif self.skip("("):
            self.expression(0, depth)
            self.expect(")")
        elif self.skip("-") or self.skip("not"):
            self.expression(_NEGATING if token.text == "-" else _NOT, depth)
            self.emit(token, token.text, 1)
        else:
            raise self.fault("a number, an attribute or a text in quotes is needed here.")

    def bracketed_list(self, depth: int) -> int:
        self.expect("(")
        count = 0
        while count == 0 or self.skip(","):
            self.expression(0, depth)
            count += 1
        self.expect(")")
        return count
