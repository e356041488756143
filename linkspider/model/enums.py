"""The fixed words of reports and of the store. Each is a `str`, so a plug-in can compare it with plain text."""

from enum import IntEnum, StrEnum, auto


class VerdictName(StrEnum):
    OK = auto()
    REDIRECT = auto()
    BROKEN = auto()
    UNREACHABLE = auto()
    UNVERIFIED = auto()
    SKIPPED = auto()


class Reason(StrEnum):
    """Why a link has its verdict. verdict.py gives the meaning of each."""

    NONE = ""
    PERMANENT = auto()
    TEMPORARY = auto()
    NOT_FOUND = auto()
    FORBIDDEN = auto()
    CLIENT_ERROR = auto()
    SERVER_ERROR = auto()
    MISSING_FRAGMENT = auto()
    REDIRECT_LOOP = auto()
    INVALID_URL = auto()
    SOFT_404 = auto()
    WRONG_TYPE = auto()
    BAD_REDIRECT = auto()
    DNS = auto()
    REFUSED = auto()
    NO_ROUTE = auto()
    TIMEOUT = auto()
    TLS = auto()
    CONNECTION = auto()
    RATE_LIMITED = auto()
    BLOCKED = auto()
    LOGIN = auto()
    TOO_LARGE = auto()
    UNREAD = auto()
    SCRIPTED = auto()
    BUTTON = auto()
    HOME_PAGE = auto()
    PARKED = auto()
    PLACEHOLDER = auto()
    CHANGED = auto()
    FALLBACK = auto()
    IN_IMAGE = auto()
    WEAK_TLS = auto()
    NEEDS_BUILD = auto()
    NEEDS_HOST = auto()
    SCHEME = auto()
    ROBOTS = auto()
    EXCLUDED = auto()
    OFFSITE = auto()
    ACTION = auto()
    VARIANT = auto()
    EXAMPLE = auto()
    BUILT = auto()
    OFFLINE = auto()
    TRAP = auto()
    LIMIT = auto()
    PRIVATE = auto()
    SECRET = auto()
    UNFINISHED = auto()


SILENCES = frozenset({Reason.DNS, Reason.NO_ROUTE, Reason.TIMEOUT})  # all that a machine without a network gets
NETWORK_ERRORS = SILENCES | {Reason.REFUSED, Reason.TLS, Reason.WEAK_TLS, Reason.CONNECTION}


class Severity(StrEnum):
    ERROR = auto()
    WARNING = auto()
    NOTE = auto()


SEVERITIES = tuple(Severity)  # the most severe first


class Certainty(StrEnum):
    """Of a suggestion."""

    PROVED = auto()  # there is evidence that it is the page that was meant
    LIKELY = auto()


class State(StrEnum):
    """A finding, compared with earlier runs."""

    NONE = ""  # in a first run
    NEW = auto()
    STILL = auto()
    FLAKY = auto()
    FIXED = auto()


class Unseen(StrEnum):
    """What an inconclusive run could not see."""

    SITE = auto()
    NETWORK = auto()


class DocumentKind(StrEnum):
    NONE = ""  # the body was not parsed
    HTML = auto()
    CSS = auto()
    SITEMAP = auto()
    FILE = auto()  # a PDF, an Office file, an SVG file or a web manifest, whose links were read
    OTHER = auto()  # of a plug-in's media type


class NoteTopic(StrEnum):
    """What went wrong while a document was parsed or rendered."""

    EXTRACTOR = auto()
    SCRIPT = auto()
    RENDER = auto()  # the page was read, though it kept changing or lacked a part
    UNFINISHED = auto()  # the browser did not get to its end
    UNREAD_FILE = auto()  # why the links of a PDF or the like are not known
    MARKUP = auto()  # such as <img src="">
    TEXT_FRAGMENT = auto()  # it lacks the words of this text directive


class PageFlag(IntEnum):
    """Facts about a response, as bits of an `int`. The values are stored. IntFlag would be twenty times slower."""

    LINKS_EXTRACTED = 1  # its links were asked for, and not just its anchors
    SCRIPTS = 2  # it runs scripts
    APP_SHELL = 4  # it loads a script, and has next to no text or links of its own, or an empty place for an app
    NOT_FOUND_WORDS = 8  # its title or heading says that something was not found
    CHALLENGE = 16  # it asks the visitor to prove to be human
    PASSWORD = 32  # it has a password field
    NOINDEX = 64  # it asks search engines to leave it out
    HEADING = 128  # it has an h1
    PUBLIC_ADDRESS = 256  # it came from a public address
    RENDERED = 512  # a browser ran it
    HAS_CREDENTIALS = 1024  # its links carry credentials, which are not stored, so it cannot be reused
    BLANK = 4096  # it has next to no text
    MAY_ADD_LINKS = 8192  # its scripts may add links; known only where rendering is on
    NOTICE = 16384  # its title or heading says that the site is closed for maintenance, suspended or for sale
    NOFOLLOW = 1 << 15  # it asks crawlers not to follow its links
    PARKED = 1 << 16  # it says that its domain is for sale
    APP_MOUNT = 1 << 17  # it has the element into which a common framework puts an app
    NO_RESULTS = 1 << 18  # it is a short page that says that a list is empty
    MARKUP = 1 << 19  # its body begins with a tag, whatever its Content-Type says
    NO_REFERRER = 1 << 20  # its referrer policy keeps its address from other sites
    REFRESH_STUB = 1 << 21  # it is there only to refresh to another page
    INSTANT_REFRESH = 1 << 22  # with no delay, which search engines take for a permanent redirect
    EMPTY = 1 << 23  # it shows nothing at all: no text, link, image or frame
    ERROR_HEADING = 1 << 24  # it is short, and its title or heading is nothing but "Page not found" or the like
    TROUBLE_WORDS = 1 << 25  # it is short, and its title or heading has a word that error pages have
    HUMAN_CHECK = 1 << 26  # it is short, and its text asks whether the visitor is human
    STREAMED_404 = 1 << 27  # its framework found it missing after the status had been sent
    STREAMED_500 = 1 << 28  # or failed by then
    NOT_FOUND_TEXT = 1 << 29  # it has words of the option `not_found_text`
    FOR_GENERATOR = 1 << 30  # it is a source file that is written for a site generator
    ALL_ANCHORS = 1 << 31  # and it has nothing of which a generator would make further anchors
