"""Bytes to text."""

import re

from ..core.errors import InputError
from .labels import quoted

_WESTERN = ["utf-8", "utf-16", "cp1252"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp949", "gb18030"]


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note that names its encoding unless that is UTF-8."""
    encoding = str(encoding or "") or ("utf-8" if data.isascii() else _detected(data))
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(f"The input is not text in {encoding}. Name its encoding, or save it as UTF-8.") from None
    except (LookupError, ValueError):
        raise InputError(f"Unknown encoding {quoted(encoding)}. Give a name such as utf-8 or windows-1251.") from None
    return text, [] if re.match("(?i)utf.?8", encoding) else [f"The file was read in the encoding {encoding}."]


def _detected(data: bytes) -> str:
    from chardet import detect

    # A table is mostly ASCII, which would drown its few other letters. It goes in pairs, so that UTF-16 stays whole.
    words = re.sub(rb"(?<=[\s!-~])(?:[\s!-~]{2})++", b"  ", data)
    # A lone £ or é is too little to judge by, so other scripts compete only if there is a whole word in one.
    candidates = _WESTERN + (_OTHER_SCRIPTS if re.search(rb"[\xb0-\xff]{4}", words) else [])
    return detect(words, max_bytes=len(words), include_encodings=candidates)["encoding"] or "utf-8"
