"""A repository's folders and other files. Their links are not read: only their anchors are wanted."""

from msgspec import json

from linkspider.extractors.document import Document, ParsedDocument
from linkspider.extractors.document_format import DocumentFormat
from linkspider.extractors.markdown.formats import anchors_of, last_line
from linkspider.model.enums import DocumentKind

FOLDER_TYPE = "text/x-gfm-folder"  # its body is the folder's README, or the file that a wiki shows under a name
SOURCE_TYPE = "text/x-source-file"


def _describe(document: Document, parsed: ParsedDocument) -> None:
    is_folder = document.media_type == FOLDER_TYPE
    anchors = anchors_of(document) if is_folder else [last_line(document.text)]
    parsed.anchors = json.encode(anchors).decode()


LINK_TARGET = DocumentFormat(
    "link_target", DocumentKind.OTHER, (FOLDER_TYPE, SOURCE_TYPE), (), lambda _: (), lambda _: (), _describe
)
