"""What a page's title and headings say about it, and the words that say nothing."""

import re

from linkspider.heuristics.patterns import any_of, contains

# For text in lower case. It is several times as fast while each entry begins with a literal.
_NOT_FOUND_RE = any_of(
    r"404\b(?<!\w404)",
    "not (be )?found",  # Apache, nginx, Drupal
    "c(an.?t|annot|ouldn.t|ould not) (be )?f(ou|i)nd",  # IIS, WordPress
    "does(n.t| not) exist",  # DokuWiki
    "no longer exist|no such page",
    "nothing (was )?found",  # WordPress
    "nicht gefunden",  # German
    "introuvable|non trouv",  # French
    "no encontrad",  # Spanish
    "non trovat",  # Italian
    "não encontrad",  # Portuguese
    "niet gevonden",  # Dutch
    "не найден",  # Russian
    "見つかりません",  # Japanese
    "不存在|未找到",  # Chinese
)
# Whether it is the title of a check for bots.
is_challenge_title = contains(
    r"just a moment\W*$",  # Cloudflare
    r"attention required! \| cloudflare",  # Cloudflare
    r"pardon our interruption",  # Imperva
    r"human verification$",  # AWS WAF
    r"ddos-guard$",  # DDoS-Guard
    r"are you a (robot|human)\W*$",  # Bloomberg, Newegg
    r"making sure you.re not a bot",  # Anubis
    r"vercel security checkpoint",  # Vercel
    r"client challenge$",  # Fastly
    before="^",
    flags=re.IGNORECASE,
)
# For maintenance, or for good.
says_closed = contains(
    r"^(site )?maintenance\W*$",  # WordPress
    r"(down|offline|closed|unavailable) for (scheduled )?maintenance",  # WordPress, Joomla
    r"(^|[-|:] |\b(is|are|'re|currently|now|site|website) )under(going)? (scheduled )?maintenance",  # Drupal
    r"maintenance (mode|in progress)",  # Nextcloud
    r"be (right back|back (soon|shortly))",  # Laravel
    r"temporarily (unavailable|offline|down)",  # nginx, Magento
    r"domain\b.{0,60}\b(for sale|parked|has expired)|parked domain",  # registrars
    r"account (has been |is )?suspended",  # cPanel
    r"wartungs(arbeiten|modus)",  # German
    r"en maintenance",  # French
    r"en mantenimiento",  # Spanish
    r"in manutenzione",  # Italian
    r"em manutenção",  # Portuguese
    flags=re.IGNORECASE | re.MULTILINE,
)
_DOMAIN = r"((this|the) )?(domain( name)?|website|(domain( name)? )?[\w.-]+\.[a-z]{2,})"
says_parked = contains(
    rf"\W*{_DOMAIN} (is|may be|might be) (now )?(for sale|parked|available for purchase)",  # Sedo, HugeDomains
    r"buy this domain|parked domain|domain parking|this domain has expired",  # registrars
    before="^",
    flags=re.IGNORECASE | re.MULTILINE,
)
# "No" or "no". A pattern that begins with a literal is found ten times as fast.
says_no_results = contains(r"o (?:(?<=No )|(?<=\bno ))(matching )?(items|results|products|entries|records|matches)")

# In a link's text, these say nothing of where it leads.
STOP_WORDS = frozenset(
    """a above again all also an and any are article as at back be below by chapter click contents continue details
    edit first following for forward from full further go here home in index info information is it its last learn
    link more next now of on one or other our out page permalink please prev previous read reading return section see
    show site that the there these this to top up us view visit website with you your""".split()  # noqa: SIM905
)


def says_not_found(headings: str) -> bool:
    return bool(_NOT_FOUND_RE.search(headings.lower()))
