"""The secrets in start URLs, such as ?token=..., and the masks that stand for them.

Only the HTTP client sees a secret. It puts it into a request and masks it in the response, so no output can hold it.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote_plus

from linkspider.util import urls
from linkspider.util.redaction import HIDDEN, secret_parameters

MAX_SOUGHT = 20  # secrets that are sought apart from their parameter; a list of signed URLs has thousands

# Not in the name of a parameter, as in filter[hidden]=1.
_MASK_RE = re.compile(rb"(?:\[|%5[Bb])(hidden(?:-\d+)?)(?:]|%5[Dd])(?![=\[]|%5[Bb])")
_UNLIKE_WORDS_RE = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{6,}|.{16,}")


class StartSecrets:
    """It is false if the start URLs hold none."""

    def __init__(self, starts: Iterable[str] = ()) -> None:
        self.origins: set[str] = set()  # those that may be sent a secret
        self._masks: dict[bytes, bytes] = {}  # by secret
        self._anywhere: dict[bytes, bytes] = {}  # the same, for each spelling of a secret that is like no word
        names = set()
        for url in starts:
            for name, value in secret_parameters(url):
                if not has_mask(value.encode()):
                    names.add(re.escape(name))
                    self._add(url, value)
        self._secrets = {mask.strip(b"[]"): secret for secret, mask in self._masks.items()}
        self._parameter_re = re.compile(rf"""((?:{"|".join(sorted(names))})=)([^&;#\s"'<>\\]+)""".encode())

    def __bool__(self) -> bool:
        return bool(self._masks)

    def mask(self, content: bytes) -> bytes:
        if not self:
            return content
        content = self._parameter_re.sub(lambda found: found[1] + self._masks.get(found[2], found[2]), content)
        for spelling in sorted(self._anywhere, key=len, reverse=True):
            content = content.replace(spelling, self._anywhere[spelling])
        return content

    def mask_text(self, text: str) -> str:
        return self.mask(text.encode(errors="surrogatepass")).decode(errors="surrogatepass") if self else text

    def reveal(self, content: bytes) -> bytes:
        return _MASK_RE.sub(lambda found: self._secrets.get(found[1], found[0]), content)

    def _add(self, url: str, value: str) -> None:
        self.origins.add(urls.origin(url))
        number = len(self._masks) + 1
        mask = self._masks.setdefault(value.encode(), (HIDDEN if number == 1 else f"[hidden-{number}]").encode())
        if number <= MAX_SOUGHT and _UNLIKE_WORDS_RE.fullmatch(value) and value not in url.partition("?")[0]:
            plain = unquote_plus(value)
            spellings = [value, plain, quote(plain, safe=""), quote(value, safe="")]
            self._anywhere |= {spelling.encode(): mask for spelling in spellings}


def has_mask(content: bytes) -> bool:
    return bool(_MASK_RE.search(content))
