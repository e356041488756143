"""Accept known problems: they stay in the reports, and no longer fail a run."""

import argparse
import re
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from linkspider.cli.arguments import add_options, options_in
from linkspider.errors import OptionError
from linkspider.options.options import Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("urls", nargs="*", metavar="URL", help="a URL, or a path that begins with /; * is a wildcard")
    parser.add_argument("--from", dest="crawl", type=Path, metavar="DIR", help="accept every failure of this crawl")
    parser.add_argument("--reason", required=True, metavar="TEXT", help="why it is accepted; shown in the reports")
    parser.add_argument("--until", default="", metavar="DATE", help="the expiry date, such as 2030-01-31, 30d or 6w")
    parser.add_argument("--check", default="", metavar="NAME", help="accept only this check's findings")
    add_options(parser, ["ignore_file", "plugins", "config"])


def run(given: argparse.Namespace) -> int:
    from linkspider import plugins
    from linkspider.job.enabled_plugins import all_checks
    from linkspider.job.stored_crawl import load_analysis
    from linkspider.policy.ignore_file import DEFAULT_FILE, IgnoreRule, add_rules
    from linkspider.reports.text.terminal import Terminal
    from linkspider.util import urls
    from linkspider.util.text import sanitise

    if bool(given.urls) == bool(given.crawl):
        raise OptionError("give either the URLs to accept or --from DIR (see linkspider ignore --help)")
    options = Options.from_user({**options_in(given), "start": "."})  # for what linkspider.toml says
    path = options.ignore_file
    checks = [check.name for check in all_checks(plugins.added(options.plugins))]
    try:
        template = IgnoreRule.read(
            {"url": "/", "reason": given.reason, "until": _last_day(given.until), "check": given.check}, checks
        )
    except (ValueError, OverflowError) as error:
        raise OptionError(f"cannot make an entry: {error}") from None
    if template.until and template.until < date.today():
        raise OptionError(f"--until: {template.until} has passed")
    wanted = [(urls.hide_credentials(url.strip()), template.check) for url in given.urls if url.strip()]
    if given.crawl:
        analysis, _ = load_analysis(given.crawl, {"plugins": options.plugins, "offsite_runs": 1})
        for failure in analysis.errors:
            Terminal().notice(f"linkspider: {failure}")
        path = path or analysis.options.ignore_file
        analysis.options = replace(analysis.options, fail_on=tuple(set(analysis.options.fail_on) - {"new", "never"}))
        chosen = [found for found in analysis.findings if found.check == template.check and not found.accepted]
        # A link that is broken tonight can be unreachable tomorrow, so those entries name no check.
        wanted = [
            (analysis.site.display_url(found.url), "" if found.check in ("broken", "unreachable") else found.check)
            for found in (chosen if template.check else analysis.failing)
        ]
    entries = [replace(template, url=url, check=check) for url, check in wanted]
    path = path or DEFAULT_FILE
    added = add_rules(path, entries)
    Terminal().show([sanitise(f"Added {added:,} {'entry' if added == 1 else 'entries'} to {path}.")])
    return 0


def _last_day(typed: str) -> date | str:
    if span := re.fullmatch(r"(\d+)([dw])", typed.strip().lower()):
        return date.today() + timedelta(int(span[1]) * (7 if span[2] == "w" else 1))
    return typed
