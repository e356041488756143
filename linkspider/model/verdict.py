"""Every verdict that a link can get, with its meaning and what to do about it."""

from typing import NamedTuple

from linkspider.model.enums import Reason, VerdictName


class Verdict(NamedTuple):
    name: VerdictName
    reason: Reason
    meaning: str
    advice: str

    @property
    def works(self) -> bool:
        return self.name in (VerdictName.OK, VerdictName.REDIRECT)

    @property
    def fails(self) -> bool:
        return self.name in (VerdictName.BROKEN, VerdictName.UNREACHABLE)


_VERDICTS = [
    Verdict(VerdictName.OK, Reason.NONE, "fine", ""),
    Verdict(
        VerdictName.REDIRECT,
        Reason.PERMANENT,
        "permanent redirect",
        "Link to the new URL: it is faster, and keeps working if the redirect is removed.",
    ),
    Verdict(
        VerdictName.REDIRECT, Reason.TEMPORARY, "temporary redirect", "Keep the link as it is: the redirect may change."
    ),
    Verdict(VerdictName.BROKEN, Reason.NOT_FOUND, "not found", "Fix or remove the link, or restore the missing page."),
    Verdict(VerdictName.BROKEN, Reason.FORBIDDEN, "access is forbidden", "Give visitors access, or remove the link."),
    Verdict(
        VerdictName.BROKEN,
        Reason.CLIENT_ERROR,
        "the server rejects the request",
        "Look for a mistake in the URL, especially in its query string.",
    ),
    Verdict(
        VerdictName.BROKEN,
        Reason.SERVER_ERROR,
        "server error",
        "Check the server's log, or tell its owner. Replace the link if the error persists.",
    ),
    Verdict(
        VerdictName.BROKEN,
        Reason.MISSING_FRAGMENT,
        "the page has no such anchor",
        "Fix the part after the #, or add an element with that id to the page.",
    ),
    Verdict(
        VerdictName.BROKEN,
        Reason.REDIRECT_LOOP,
        "redirect loop",
        "Fix the server's redirect rules, or link to a URL that works.",
    ),
    Verdict(VerdictName.BROKEN, Reason.INVALID_URL, "not a valid URL", "Rewrite the URL: no browser can follow it."),
    Verdict(
        VerdictName.BROKEN,
        Reason.SOFT_404,
        "soft 404: the same response as for a made-up URL",
        "Fix or remove the link. If the server is yours, make it return 404 for missing pages.",
    ),
    Verdict(
        VerdictName.BROKEN,
        Reason.WRONG_TYPE,
        "an HTML page in place of an image, script or stylesheet",
        "Fix the URL or restore the file, and make the server return 404 for missing files.",
    ),
    Verdict(
        VerdictName.BROKEN,
        Reason.BAD_REDIRECT,
        "a redirect that names no target",
        "Fix the link, or the server's redirect rule.",
    ),
    Verdict(
        VerdictName.UNREACHABLE,
        Reason.DNS,
        "the host name is unknown",
        "Check the spelling of the host name. If the domain is gone, replace the link.",
    ),
    Verdict(
        VerdictName.UNREACHABLE,
        Reason.REFUSED,
        "connection refused",
        "Check the port and the scheme. If the server is gone, replace the link.",
    ),
    Verdict(
        VerdictName.UNREACHABLE,
        Reason.NO_ROUTE,
        "no route to the host",
        "Check this machine's network and proxy. If other hosts work, replace the link.",
    ),
    Verdict(
        VerdictName.UNREACHABLE,
        Reason.TIMEOUT,
        "timed out",
        "Try again later, or with a longer timeout. Replace the link if the host still times out.",
    ),
    Verdict(
        VerdictName.UNREACHABLE, Reason.TLS, "TLS error", "Renew or fix the certificate. For a private CA, set ca_file."
    ),
    Verdict(
        VerdictName.UNREACHABLE,
        Reason.CONNECTION,
        "the connection failed",
        "Try again later. Replace the link if the connection keeps failing.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.RATE_LIMITED,
        "rate limited",
        "Open it in a browser, or run again with a lower concurrency.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.BLOCKED,
        "the host blocks bots",
        "Open it in a browser. If it works, add it to exclude.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.LOGIN,
        "needs a login",
        "Open it while logged in. For the site's own pages, set auth, cookies or login_url.",
    ),
    Verdict(
        VerdictName.UNVERIFIED, Reason.TOO_LARGE, "too large to parse", "Open it in a browser and check it by hand."
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.UNREAD,
        "the page could not be read",
        "Open it in a browser: neither its anchors nor its links could be checked.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.NEEDS_HOST,
        "only the host can tell",
        "The folder has no such file. Open it on the deployed site, or crawl a preview of that.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.SCRIPTED,
        "the anchor needs JavaScript",
        "Open it in a browser, or run again with render=auto.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.BUTTON,
        "the page has no such anchor, but a script handles the click",
        "Try it in a browser. If it works, a <button> would say so to screen readers too.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.HOME_PAGE,
        "a deep link that lands on a home page",
        "The page is probably gone. Link to its new URL, or remove the link.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.PARKED,
        "the domain is parked or for sale",
        "The site is probably gone. Replace or remove the link.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.PLACEHOLDER,
        "not the page that was linked",
        "Open it in a browser. If what you linked to is gone, replace or remove the link.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.CHANGED,
        "the page is now about something else",
        "Open it in a browser. Replace the link, or accept the change with linkspider ignore.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.FALLBACK,
        "the fallback of an <object> fails",
        "Fix or remove it. A browser loads it only if it cannot show the object.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.IN_IMAGE,
        "a link in an SVG image, where nobody can click it, fails",
        "Fix or remove it. A visitor meets it only by opening the image on its own.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.WEAK_TLS,
        "a TLS fault that browsers tolerate",
        "Open it in a browser. Ask the server's owner to fix its TLS configuration.",
    ),
    Verdict(
        VerdictName.UNVERIFIED,
        Reason.NEEDS_BUILD,
        "only the generator's build can tell",
        "Build the site, and check that with the option sources.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.BUILT,
        "checked in the generator's build instead",
        "Nothing: what fails there is reported.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.SCHEME,
        "not a web link",
        "Check it by hand: only http, https and ftp links are checked.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.ROBOTS,
        "robots.txt disallows it",
        "If the site is yours and the crawl is not logged in, run with robots=false to check it.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.EXCLUDED,
        "excluded by a pattern, or a logout link",
        "Change include or exclude if it should be checked.",
    ),
    Verdict(
        VerdictName.SKIPPED, Reason.OFFSITE, "off-site links were not checked", "Run with offsite=check to check it."
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.ACTION,
        "a request would change something",
        "Add it as a start URL if it is safe to request.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.VARIANT,
        "one of many URLs for one page; a sample was checked",
        "Run with variants=all to request each.",
    ),
    Verdict(
        VerdictName.SKIPPED, Reason.EXAMPLE, "an example address", "Nothing, unless it was meant to be a real address."
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.OFFLINE,
        "this machine could reach no outside host",
        "Run again when the network is back, or with offsite=skip.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.TRAP,
        "part of a crawler trap",
        "Limit the series of pages, or keep crawlers out of it with robots.txt or exclude.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.LIMIT,
        "beyond max_urls or max_time",
        "Raise the limit, or narrow the crawl with depth or exclude.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.PRIVATE,
        "a private IP address, linked from a public page",
        "Link to a public address: visitors cannot reach this one.",
    ),
    Verdict(
        VerdictName.SKIPPED,
        Reason.SECRET,
        "a request would give the start URL's secret to another host",
        "Keep the page's own address out of the link, or give the secret in a header.",
    ),
    Verdict(
        VerdictName.SKIPPED, Reason.UNFINISHED, "the run was stopped first", "Run the same command again to resume."
    ),
]
BY_REASON = {verdict.reason: verdict for verdict in _VERDICTS}
NOT_CHECKED_YET = BY_REASON[Reason.UNFINISHED]
