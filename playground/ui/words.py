"""Users' text in places where Streamlit would read it as Markdown."""

import re

# Letters, digits, and punctuation in the places where Markdown leaves it alone.
_LETTER = r"[^\W_]"
_SAFE = rf"{_LETTER}|(?<=\d),(?=\d)|(?<={_LETTER})['._-](?={_LETTER})|(?<!{_LETTER})-(?=\d)|[%°=◆…−×÷]"
_HARMLESS = re.compile(rf"(?!.*www\.)[(“']*(?:{_SAFE})+[)”']*[.,:;?]?", re.IGNORECASE)


def verbatim(text: str) -> str:
    """Any other word goes in a code span, the only Markdown in which nothing is a link or a formula."""
    words = text.split()
    listed = bool(words) and re.fullmatch(r"\d+[.)]", words[0])
    return " ".join(word if _HARMLESS.fullmatch(word) and not listed else _code_span(word) for word in words)


def _code_span(word: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
    return f"{fence} {word} {fence}"
