"""Makes Scrapy's responses, and reads their headers."""

import time
from email.utils import parsedate_to_datetime
from urllib.parse import quote

from scrapy import Request
from scrapy.http import HtmlResponse, Response, TextResponse, XmlResponse

from linkspider.extractors.document import HTML_TYPES, media_type
from linkspider.util import urls

REDIRECT_STATUSES = (301, 302, 303, 307, 308)


def location_of(response: Response) -> str | None:
    """Where a redirect leads: an absolute URL, or the text as sent if it is invalid. It may hold credentials."""
    if response.status not in REDIRECT_STATUSES or not (sent := response.headers.get("Location")):
        return None
    written = quote(sent, safe=bytes(range(32, 127)))
    return urls.resolve(response.url, written) or urls.redact_invalid_url(written)


def make_response(request: Request, status: int, headers: dict[str, str], body: bytes) -> Response:
    """Of the class that a middleware expects for its content type. Header names are in lower case."""
    kind = media_type(headers.get("content-type", ""), body)
    response_class = Response
    if kind in HTML_TYPES:
        response_class = HtmlResponse
    elif kind.endswith("xml"):
        response_class = XmlResponse
    elif kind.startswith("text/") or kind.endswith(("json", "javascript")):
        response_class = TextResponse
    encoded = {name: value.encode("latin-1") for name, value in headers.items()}
    return response_class(request.url, status=status, headers=encoded, body=body, request=request)


def headers_of(response: Response) -> dict[str, str]:
    """Names in lower case, and a character for each byte. Of a repeated header, the last."""
    sent = dict.items(response.headers)  # its own `items` copies each list of values
    return {name.decode().lower(): values[-1].decode("latin-1") for name, values in sent if values}


def retry_after(response: Response) -> float | None:
    """In seconds, whether it was sent as those or as a date."""
    if response.status not in (429, 503) or not (sent := response.headers.get("Retry-After")):
        return None
    value = sent.decode("latin-1")
    try:
        return float(value) if value.isdecimal() else max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    except (ValueError, OverflowError, OSError):  # the last is Windows' answer to a local time before 1970
        return None
