"""What is known about a site without crawling it. Its script writes that, one statement to a line."""

from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from urllib.parse import urljoin

from scoreboard.tables import Row


@dataclass(frozen=True)
class Defect:
    """The rows of problems.csv that would name it."""

    checks: list[str]  # each is `check`, `check/reason` or `*`
    urls: list[str]  # in which * stands for anything

    def is_named_by(self, row: Row) -> bool:
        if not {"*", row["check"], f"{row['check']}/{row['reason']}"}.intersection(self.checks):
            return False
        return any(fnmatchcase(row["url"], url.replace("[", "[[]").replace("?", "[?]")) for url in self.urls)


@dataclass
class Truth:
    url: str = ""
    folder: str = ""  # to be checked in place of the URL
    cap: int | None = None  # most URLs to check, where a crawl would not end
    faults: dict[str, Defect] = field(default_factory=dict)
    quirks: list[Defect] = field(default_factory=list)  # true, but the software's doing and of no use to its owner
    pages: dict[str, list[str]] = field(default_factory=dict)  # each real page, with the parents that would be right


def parse(text: str) -> Truth:
    truth = Truth()

    def whole(urls: list[str]) -> list[str]:
        return [urljoin(truth.url, "/") + url[1:] if url.startswith("/") else url for url in urls]

    for line in text.splitlines():
        match line.split():
            case ["url", url]:
                truth.url = url
            case ["folder", folder]:
                truth.folder = folder
            case ["cap", number]:
                truth.cap = int(number)
            case ["fault", name, checks, *urls] if urls and name not in truth.faults:
                truth.faults[name] = Defect(checks.split(","), whole(urls))
            case ["quirk", checks, *urls] if urls:
                truth.quirks.append(Defect(checks.split(","), whole(urls)))
            case ["page", *urls] if urls:
                page, *parents = whole(urls)
                truth.pages[page] = parents
            case _:
                raise ValueError(f"not a statement about a site, or a fault's name again: {line!r}")
    if not truth.pages:
        raise ValueError("the site has no page")
    return truth
