"""Links that change something on the server when they are requested, such as "Delete" or "Add to cart".

These are the signs in an address. The extractor marks those in the markup. No list of words is complete, so
site/walk/action_trials.py adds a defence that needs none.
"""

import re
from urllib.parse import unquote_plus

from linkspider.heuristics.files import is_static_file
from linkspider.heuristics.patterns import any_of, contains
from linkspider.util import urls


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# One-time values that guard a change against forgery.
_NONCE_RE = any_of(
    r"[\w-]*nonce",  # WordPress
    "sesskey",  # Moodle
    "sectok",  # DokuWiki
    "form_key",  # Magento
    "authenticity_token",  # Rails
    r"[\w-]*[cx]srf[\w-]*",  # Django, Tornado
    "__RequestVerificationToken",  # ASP.NET
    before="[?&;/]",
    after=r"(=[^&;]|/\w{16}(/|$))",
    flags=re.IGNORECASE,
)
_ADD_TO_CART = r"(add[-_]?to[-_]?(cart|basket|bag|wish[-_]?list|compare)|(cart|basket|wishlist)[/_-]add)"
_CART_RE = re.compile(
    rf"[?&;]{_ADD_TO_CART}=|[?&;](action|act|do|op|cmd|task|route)=[\w/]*{_ADD_TO_CART}"
    rf"|/{_ADD_TO_CART}(\.\w+)?(/?\?|(/[^/?]*)*/\d+(/|\?|$))",
    re.IGNORECASE,
)
_CART_AND_NAME_RE = re.compile(rf"/{_ADD_TO_CART}(\.\w+)?/(?!v\d+(\.\d+)*/?$)[^?]*\d", re.IGNORECASE)  # but no version
_PATH_SIGNS_RE = re.compile("add|form_key|;", re.IGNORECASE)

_VERBS = _word_set(
    "accept ack acknowledge activate add apply approve archive assign ban block cancel checkin checkout clear "
    "clone close confirm deactivate decline del delete demote deny destroy disable discard disconnect dismiss "
    "drop duplicate empty enable erase flag flush follow hide impersonate install invite join kill leave like "
    "lock mark merge move mute pause pin promote prune publish purge rebuild refund regenerate reindex reject "
    "remove rename renew reopen resend reset resolve restart restore resume retry revert revoke rollback run save "
    "send shutdown spam star stop submit subscribe suspend switch sync terminate toggle trash truncate undo "
    "update upgrade vote watch wipe"
)
_ACTION_PARAMETERS = frozenset({"action", "act", "cmd", "command", "do", "op", "operation", "task"})
VIEWS = _word_set(
    "browse detail details diff display download get history index info list overview preview print raw read "
    "search show view"
)
# What an object has, and is shown as a list or a tab. No word here is also a command.
PARTS = _word_set(
    "about activity attachments changes children comments commits contents dashboard documents events feed files "
    "images invoices issues items members notes orders page pages payments pdf photos posts profile projects reports "
    "reviews revisions settings statistics stats summary tags tasks timeline usage users versions"
)
# Whether it is the only page that an application has for an object.
is_object_form = contains(r"/\w+/\w+/[^/]+/change/$")  # Django's admin
_TOKEN_NAME_RE = re.compile(r"(?!.*(page|next|continuation|cursor))(.*(token|hash|post_key)|sesc|[\da-f]{32})", re.I)
_DOCS_FOLDERS = frozenset({"doc", "docs", "documentation", "faq", "guide", "guides", "help", "manual", "reference"})
_ARTICLE_FOLDERS = _DOCS_FOLDERS | _word_set("article articles blog kb learn news posts resources tips tutorials")
_SCRIPT_RE = re.compile(r"\.(aspx?|cfm|cgi|do|jsp|php|pl)$", re.IGNORECASE)
_WORD_RE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_MAX_NAME_WORDS = 3  # more make a title, such as how-to-delete-a-post


def acts_for_anyone(url: str) -> bool:
    """Whether the URL carries a nonce, or fills a shopping cart."""
    address = url[len(urls.origin(url)) :]
    if "?" not in address and not _PATH_SIGNS_RE.search(address):  # most URLs, and five times as fast
        return False
    is_sign_in = "client_id=" in address  # the nonce of OpenID Connect guards no change
    return _fills_a_cart(address) or bool(_NONCE_RE.search(address) and not is_sign_in)


def acts_when_logged_in(url: str) -> bool:
    """Whether the URL names a change or carries a token."""
    path, parameters = unquote_plus(urls.path(url)), urls.parameters(url)
    for name, value in parameters:
        if name.lower() in _ACTION_PARAMETERS and value and VIEWS.isdisjoint(_words(value)):
            return True
        if _names_a_change(name) and not _is_filter(name):
            return True
    if is_static_file(path):  # its token is a signature, and its name is just a name
        return False
    if any(_TOKEN_NAME_RE.fullmatch(name) and value for name, value in parameters):
        return True
    segments = path.split("/")
    if not parameters and _is_documentation(path):
        return False
    is_script = bool(_SCRIPT_RE.search(path))
    if is_script and _words(segments[-1])[-2:-1] == ["new"]:  # WordPress's post-new.php stores a draft
        return True
    return any(_names_a_change(segment.partition(".")[0]) for segment in segments)


def is_manual_page(path: str) -> bool:
    return path.endswith((".html", ".htm")) and not _DOCS_FOLDERS.isdisjoint(path.split("/"))


def _fills_a_cart(address: str) -> bool:
    """A name with a digit, as in /add-to-cart/5-button-ideas, is a product's unless it is in a folder of articles."""
    if _CART_RE.search(address):
        return True
    named = _CART_AND_NAME_RE.search(address)
    return bool(named and _ARTICLE_FOLDERS.isdisjoint(address[: named.start()].lower().split("/")))


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD_RE.findall(name)]


def _is_verb(word: str) -> bool:
    return word in _VERBS or word.removeprefix("un") in _VERBS


def _names_a_change(name: str) -> bool:
    """As in delete, deleteUser, mark-all-read or user_delete."""
    words = _words(name)
    if not words or len(words) > _MAX_NAME_WORDS:
        return False
    return _is_verb(words[0]) or (len(words) == 2 and _is_verb(words[1]))


def _is_filter(parameter: str) -> bool:
    """A lookup such as Django's `archive__exact` narrows a list."""
    return "__" in parameter


def _is_documentation(path: str) -> bool:
    """A page about a change names no record to change."""
    segments = path.split("/")
    seems_so = path.endswith((".html", ".htm")) or not _DOCS_FOLDERS.isdisjoint(segments)
    names_record = any(segment.partition(".")[0].isdecimal() for segment in segments)
    return is_manual_page(path) or (seems_so and not names_record)
