"""Text as people really save it, and text as we show it."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from companion.base.errors import Refused

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Accents once they are split from their letters, apostrophes, and what a chat app hides in a word.
_UNTYPED = re.compile("[\u0300-\u036f'‘’‚ʼ`\u00ad\u200b-\u200d\ufeff]")
_AS_TYPED = str.maketrans(
    dict(zip("łøđðı“”„‐–—−", 'loddi"""----', strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
# Also the marks that turn the rest of a line round. Tabs and line feeds are only layout.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        shown = f"{limit / 1_000_000:g} MB" if limit >= 1_000_000 else f"{limit / 1000:g} kB"
        raise Refused(f"{what} is too large: the limit is {shown}.")


def read_limited(path: Path, limit: int) -> bytes:
    """A file's bytes, reading no more than it takes to see that it is over the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from error
    check_size(len(data), limit, path.name)
    return data


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending.

    On a phone chardet is a lazy bundle, which arrives with any chosen or downloaded file.
    """
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    try:
        return unix_lines(data.decode(found["encoding"] or "utf-8"))
    except UnicodeDecodeError:
        raise Refused("This is not text that the app can read. Save it as plain text, in UTF-8.") from None


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def folded(text: str) -> str:
    """Without case, accents, apostrophes or curly quotes, for searching and sorting."""
    return _UNTYPED.sub("", unicodedata.normalize("NFKD", text.replace("´", "")).casefold()).translate(
        _AS_TYPED
    )


def matches(query: str, *texts: str) -> bool:
    """Whether every word typed in a search box is somewhere in the texts."""
    searched = folded(" ".join(texts))
    return all(word in searched for word in folded(query).split())


def printable(text: str) -> str:
    """A name in a stranger's file must not be able to send commands to the terminal."""
    return _CONTROLS.sub(" ", text)


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 card`, `3 cards`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def singular(counter: str) -> str:
    """`Fate point`, `Rage die`. A name of any other form stays as it is."""
    return re.sub(r"(?i)\b(point|token)s$", r"\1", re.sub(r"\b([Dd]i)ce$", r"\1e", counter))


def gain_or_loss(amount: float) -> str:
    """To one decimal place, or to two where one would hide which way it goes."""
    return f"{amount:+z.{1 if round(amount, 1) or not round(amount, 2) else 2}f}".replace("-", "−")


def listed(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} and {last}" if rest else last
