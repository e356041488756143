"""Whether a table is a list of old URLs or a map to new ones. Exports of links have two columns of URLs too."""

import re

from linkspider.inputs.url_list import SAMPLE_ROWS, ToUrl, UrlRows, cell_at
from linkspider.util.text import sanitise

_NOUN = r"(page|url|uri|path|address|adresse|link|slug|location|seite)s?"


def _heading(words: str) -> re.Pattern[str]:
    """As in "Old", "OldUrl", "URL (old)" and "Old URL on example.com"."""
    return re.compile(rf"({_NOUN} ?)?({words})(({_NOUN})+| .*)?")


_OLD_RE = _heading("old|original|legacy|current|existing|previous|before|alte?|vorher|ancien(ne)?")
_NEW_RE = _heading("new|proposed|expected|future|after|redirects? ?to|neue?|nachher|nouvelle|nouveau")
_NEW_URL_RE = re.compile(r"(new|proposed|expected|target|destination) ?(url|uri|path)s?|new")
# A link has these two ends as well.
_SOURCE_RE = _heading("(redirect ?)?from|source|quelle?")
_TARGET_RE = _heading("to|target|destination|ziel")
_OF_LINKS_RE = re.compile(r".*(referr|anchor|alt text|link text|follow).*|text|tag|rel")
_OTHER_RE = re.compile(
    r".*(referr|canonical|parent|source|link|image|final|redirect|encoded|next|prev|sitemap|suggestion|tried).*"
)
_REDIRECT_STATUS_RE = re.compile(r"30[12378](\.0|!)?")


def old_and_new_columns(table: UrlRows, to_url: ToUrl) -> tuple[int, int | None]:
    """The second is None for a list. Raises ValueError if the table could be either."""
    sample = [cells for _, cells in table.rows[:SAMPLE_ROWS]]
    headings = [" ".join(re.findall(r"[^\W_]+", heading)) for heading in table.headings]
    with_urls = {column for cells in sample for column, cell in enumerate(cells) if "/" in cell and to_url(cell)}
    # A column of new URLs may be empty in its first rows, or hold what is no URL.
    with_urls |= {column for column, heading in enumerate(headings) if _NEW_URL_RE.fullmatch(heading)}
    columns = sorted(with_urls)

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [column for column in columns if pattern.fullmatch(cell_at(headings, column))]

    if len(columns) < 2:
        return table.column, None
    news = headed(_NEW_RE) or headed(_TARGET_RE)
    others = [column for column in columns if column not in news]
    olds = headed(_OLD_RE) or headed(_SOURCE_RE) or others
    is_named = bool(headed(_OLD_RE) or headed(_NEW_RE))
    is_of_links = any(map(_OF_LINKS_RE.fullmatch, headings))
    is_bare = all(
        column in with_urls or not cell or _REDIRECT_STATUS_RE.fullmatch(cell)
        for cells in sample
        for column, cell in enumerate(cells)
    )
    if len(olds) == len(news) == 1:
        has_statuses = all(any(map(_REDIRECT_STATUS_RE.fullmatch, cells)) for cells in sample)
        if is_named or (not is_of_links and (is_bare or has_statuses or {"from", "to"} <= set(headings))):
            return olds[0], news[0]
    elif not news:
        plain = [column for column in columns if column not in headed(_OTHER_RE)]
        is_redirect = len(columns) == 2 and "redirect" in cell_at(headings, columns[1])
        if len(columns) == 2 and (is_bare or is_named) and olds[0] == columns[0] and (plain == columns or is_redirect):
            return columns[0], columns[1]
        if len(plain) == 1:  # an export's further URLs, such as canonical ones, are not expected ones
            return plain[0], None
    names = " and ".join(repr(sanitise(cell_at(table.headings, column), 40) or column + 1) for column in columns)
    doubt = "it looks like an export of links" if is_of_links else "nothing shows which are old and which are new"
    raise ValueError(
        f"the columns {names} hold URLs, but {doubt}. For a map of redirects, head two columns old and new; "
        "for a list, keep one"
    )
