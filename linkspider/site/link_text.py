"""Normalises link texts, so that variants of one text compare equal."""

import re

from linkspider.heuristics.wording import STOP_WORDS

MAX_NAME = 100  # characters; a longer text is a sentence

_WORD_RE = re.compile(r"[^\W_]+[+#]*")
_SECTION_NUMBER_RE = re.compile(r"^(?:(?:chapter|section|part|appendix) )?(?:\d+|[a-z])(?:\.\d+)*\. ")
_URL_RE = re.compile(r"\w+://|www\.|\S+@\S+$|\S*/\S*\.\w+$|\S+\.html?(#|$)")


def folded(text: str) -> str:
    """In lower case and with plain apostrophes, and as long as before."""
    return text.replace("İ", "I").lower().replace("’", "'")


def name_of(text: str) -> str:
    """A link's text without letter case, section number, article and the marks around it. Empty if it names nothing."""
    name = _SECTION_NUMBER_RE.sub("", folded(text)).strip(" .,:;!?\"'“”‘«»‹›←→↑¶§*|>").removeprefix("the ")
    return name if len(name) <= MAX_NAME and not _URL_RE.match(name) and keywords(name) else ""


def stem(text: str) -> str:
    """The same for texts that differ only in punctuation, spacing or a plural."""
    return "".join(
        word.removesuffix("s").removesuffix("e").replace("y", "i") for word in _WORD_RE.findall(folded(text))
    )


def keywords(text: str) -> set[str]:
    """The words other than stop words, truncated so that the forms of one word are equal."""
    words = _WORD_RE.findall(folded(text))
    return {
        word.removesuffix("s")[:6] for word in words if word not in STOP_WORDS and len(word) > 1 and not word.isdigit()
    }
