"""Tokens gathered into phrases, such as "AC + B" and "((A, C), B)", and those into statements."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from string import ascii_uppercase

from ...core.errors import InputError
from .tokens import EXAMPLE, Token, tokens

_MAX_DEPTH = 200


def statements(text: str, labels: Sequence[str]) -> Iterator[tuple[list[Token], str | None]]:
    """The phrases up to each height or end of a line. A height may also come first, as in "At 2, merge A and C"."""
    stream = list(tokens(text, labels))
    if list(labels) == list(ascii_uppercase[: len(labels)]) and not any(token.labels for token in stream):
        rows = {str(row): label for row, label in enumerate(labels, 1)}  # The work counts the rows, and has no letters.
        stream = [Token(t.kind, t.text, tuple(rows[row] for row in t.labels)) for t in tokens(text, list(rows))]
    depths = list(accumulate(((token.kind == "open") - (token.kind == "close") for token in stream), initial=0))
    if depths[-1] or min(depths) < 0 or max(depths) > _MAX_DEPTH:
        raise InputError(f"The brackets must pair up, and nest at most {_MAX_DEPTH} deep. {EXAMPLE}")
    is_newick = all(len(a.labels) == 1 and b.kind == "height" for a, b in pairwise(stream) if a.labels)
    phrases: list[Token] = []
    height, sign = None, ""
    for token in [*_folded(iter(stream), is_newick), Token("end", "")]:
        if token.labels and sign and phrases and len(phrases[-1].labels) <= 2 * len(labels):
            last = phrases.pop()
            sides = [*last.parts, token] if last.kind == "sides" else [last, token]
            phrases.append(Token("sides", f"{last.text} {sign} {token.text}", last.labels + token.labels, sides))
        elif token.labels:
            phrases.append(token)
        elif token.kind == "height" and phrases and not height:
            yield phrases, token.text
            phrases = []
        elif token.kind in ("height", "end"):
            if height and not phrases:
                raise InputError(f"The height {height} belongs to no merge. {EXAMPLE}")
            yield phrases, height
            phrases, height = [], token.text if token.kind == "height" else None
        sign = token.text if token.kind == "join" else ""


def within(phrase: Token) -> list[Token]:
    """The groups of two or more labels inside a phrase, each after those that it holds."""
    inner = [group for part in phrase.parts for group in (*within(part), part) if group.kind != "sides"]
    return [group for group in inner if 1 < len(group.labels) < len(phrase.labels)]


def grouped(parts: Sequence[Token], brackets: str = "") -> Token:
    text = brackets[:1] + ", ".join(part.text for part in parts) + brackets[1:]
    return Token("names", text, tuple(label for part in parts for label in part.labels), parts)


def _folded(stream: Iterator[Token], is_newick: bool) -> Iterator[Token]:
    """The tokens up to a closing bracket, with each pair of brackets on the way as one token."""
    for token in takewhile(lambda token: token.kind != "close", stream):
        inner = list(_folded(stream, is_newick)) if token.kind == "open" else []
        group = grouped([part for part in inner if part.labels], brackets="()" if token.text == "(" else "{}")
        for before, height in pairwise([token, *inner]):
            if height.kind == "height":  # It belongs to the bracket that it follows, or else to the one that it is in.
                owner = before if before.parts or (is_newick and before.labels) else group
                if owner.height or not owner.labels:
                    raise InputError(f"The height {height.text} belongs to no merge. {EXAMPLE}")
                owner.height = height.text
        yield group if inner else token
