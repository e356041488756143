"""The compact form of links. They outnumber URLs up to 300 times, so no object is kept for each."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from sys import intern
from typing import NamedTuple, Self

CLICKED_TAGS = frozenset({"a", "area", "frame", "iframe", "meta", "loc", "sitemap"})
ASSET_TAGS = frozenset({"img", "source", "script", "css", "style"})
LOADED_RELS = frozenset({"stylesheet", "icon", "apple-touch-icon", "manifest", "preload", "modulepreload"})


class Qualifier(StrEnum):
    """What a label says about a link besides its tag and text."""

    STYLE = auto()  # it is in a style attribute
    REFRESH = auto()
    SCRIPTED = auto()  # a script made it
    ACTION = auto()  # a click sends a POST, a DELETE or the like
    BUTTON = auto()  # it leads within its page, and a script handles the click
    NOFOLLOW = auto()
    NOREFERRER = auto()
    HIDES_REFERRER = "no-referrer"  # by its referrerpolicy
    METADATA = auto()  # it names another representation of the page: a shortlink, a feed or an API's record
    PIXEL = auto()  # an image too small to see, which counts a visit or starts a job
    PREVIEW = auto()  # an image that social sites and search engines show for the page
    ROOTED = auto()  # in a generator's source, it begins with /, or is looked up as by :doc:
    RELATIVE = auto()  # an hreflang link lacks its scheme or host
    TRANSLATED = auto()  # a sitemap's entry has hreflang links
    FALLBACK = auto()  # it is inside an <object>, and is loaded only if that fails
    MISSING = auto()  # a wiki marks it as a link to a page that does not exist


# What the page itself says in `rel` is never one of these.
OWN_QUALIFIERS = frozenset(Qualifier) - {Qualifier.NOFOLLOW, Qualifier.NOREFERRER}
HREFLANG = "hreflang="  # begins the qualifier that gives a translation's language


class Position(StrEnum):
    """The part of its page that a link stands in."""

    HEAD = auto()
    HEADER = auto()
    NAV = auto()
    CONTENT = auto()
    ASIDE = auto()
    FOOTER = auto()


_POSITIONS = frozenset(Position)


class LinkLabel(NamedTuple):
    """How a link is written. Its encoded form is the tag, the qualifiers and @position, then a tab and the text."""

    tag: str
    qualifiers: tuple[str, ...]  # a <link>'s rel, and the members of Qualifier
    text: str
    position: str = ""  # a Position or a `place`; none in a stylesheet or a sitemap, from a plug-in, or in format 1

    @classmethod
    def decode(cls, encoded: str) -> Self:
        kind, _, text = encoded.partition("\t")
        tag, qualifiers, position = _split_kind(kind)
        return cls(tag, qualifiers, text, position)

    def encode(self) -> str:
        kind = " ".join((self.tag, *self.qualifiers))
        return encode_label(f"{kind} @{self.position}" if self.position else kind, self.text)

    @property
    def rel(self) -> str:
        return " ".join(word for word in self.qualifiers if word not in OWN_QUALIFIERS and HREFLANG not in word)

    @property
    def hreflang(self) -> str | None:
        return next((word.removeprefix(HREFLANG) for word in self.qualifiers if word.startswith(HREFLANG)), None)

    @property
    def in_head(self) -> bool:
        """Or in an HTTP header. So is a link whose position is not known."""
        return self.position in (Position.HEAD, "")

    @property
    def in_template(self) -> bool:
        return self.position in _POSITIONS and self.position != Position.CONTENT

    @property
    def place(self) -> str:
        """Where it stands in a file that is no page, such as "page 3" or "slide 2"."""
        return "" if self.position in _POSITIONS else self.position

    @property
    def clicked(self) -> bool:
        """Whether it leads to another page, rather than naming a part of this one."""
        if self.tag not in CLICKED_TAGS:
            return False
        return Qualifier.STYLE not in self.qualifiers and Qualifier.PREVIEW not in self.qualifiers

    @property
    def wants_asset(self) -> bool:
        """Whether it must lead to an image, a script or a stylesheet, and so not to a page."""
        if self.tag == "link":
            return "stylesheet" in self.qualifiers or "icon" in self.qualifiers
        return self.tag in ASSET_TAGS or Qualifier.STYLE in self.qualifiers or Qualifier.PREVIEW in self.qualifiers

    @property
    def loaded(self) -> bool:
        """Whether a browser requests it as a part of the page. A canonical link is neither clicked nor loaded."""
        if self.tag == "link":
            return not LOADED_RELS.isdisjoint(self.qualifiers)
        return not self.clicked and Qualifier.PREVIEW not in self.qualifiers


def encode_label(tag_and_qualifiers: str, text: str) -> str:
    return f"{tag_and_qualifiers}\t{text}"


@lru_cache(maxsize=1024)
def _split_kind(kind: str) -> tuple[str, tuple[str, ...], str]:
    kind, _, position = kind.partition(" @")
    tag, *qualifiers = kind.split(" ")
    return tag, tuple(qualifiers), position


class LabelTable:
    """The distinct labels of a crawl, by id. They are kept encoded, which takes a third of the memory."""

    def __init__(self, encoded: list[str]) -> None:
        self.encoded = encoded
        self._kinds: list[str] = []  # each label less its text, as far as `mask` has needed them

    def __len__(self) -> int:
        return len(self.encoded)

    def __getitem__(self, label_id: int) -> LinkLabel:
        return LinkLabel.decode(self.encoded[label_id])

    def __iter__(self) -> Iterator[LinkLabel]:
        return map(LinkLabel.decode, self.encoded)

    def mask(self, test: Callable[[LinkLabel], int]) -> bytes:
        """By id, a byte for what `test` says of each label. It is not given the text, so it runs once for each kind."""
        kinds = self._kinds
        kinds += [intern(label.partition("\t")[0]) for label in self.encoded[len(kinds) :]]
        passes = {kind: test(LinkLabel.decode(kind)) for kind in set(kinds)}
        return bytes(map(passes.__getitem__, kinds))


class LinkTable:
    """The links of one document, in its order: for each, the id of its target URL and the id of its label."""

    __slots__ = ("_ids",)

    def __init__(self, target_ids: Iterable[int] = (), label_ids: Iterable[int] = ()) -> None:
        # No id is negative, so "I" gives the same bytes as "i", and Python fills it three times as fast.
        self._ids = array("I", [*target_ids, *label_ids]).tobytes()  # two arrays would take 120 bytes more

    def __len__(self) -> int:
        return len(self._ids) // 8

    def __bytes__(self) -> bytes:
        return self._ids

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.target_ids, self.label_ids, strict=True)

    @property
    def target_ids(self) -> Sequence[int]:
        return array("i", self._ids[: len(self._ids) // 2])

    @property
    def label_ids(self) -> Sequence[int]:
        return array("i", self._ids[len(self._ids) // 2 :])


NO_LINKS = LinkTable()
