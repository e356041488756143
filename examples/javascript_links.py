"""An extractor for a site whose links call a script: <a href="javascript:show('x.html')">.

The script shows x.html in one frame and navigation/x.html in another, so both must exist.

    linkspider crawl intranet.example --plugins examples/javascript_links.py
"""

import posixpath
import re
from collections.abc import Iterator

import linkspider

CALL = re.compile(r"""\s*javascript:\s*show\s*\(\s*(['"])(?P<page>.+?)\1""")


@linkspider.extractor("show")
def shown_pages(document: linkspider.Document) -> Iterator[tuple[str, str, str]]:
    for anchor in document.tree.css("a[href]"):
        if call := CALL.match(anchor.attributes["href"] or ""):
            folder, name = posixpath.split(call["page"].partition("#")[0])
            yield call["page"], anchor.text(), "a"
            yield posixpath.join(folder, "navigation", name), anchor.text(), "frame"
