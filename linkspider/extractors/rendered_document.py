"""A page as a browser has left it."""

from dataclasses import dataclass

from linkspider.extractors.document import Document


@dataclass
class RenderedDocument(Document):
    """Its text is the browser's. Its encoding, in which queries are sent, is still the page's."""

    html: str = ""

    @property
    def text(self) -> str:
        return self.html
