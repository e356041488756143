"""Puts a start URL's secret into a request, and takes it out of the response."""

import gzip
import zlib
from contextlib import suppress

from scrapy import Request
from scrapy.http import Response

from linkspider.crawler.http.context import FetchError
from linkspider.crawler.http.responses import headers_of, location_of, make_response
from linkspider.extractors.sitemap import unzipped
from linkspider.model.enums import Reason
from linkspider.start_secrets import StartSecrets, has_mask
from linkspider.util import urls


def revealed(request: Request, secrets: StartSecrets) -> Request:
    """Raises FetchError for another host's URL: any page could name the mask there, and so have the secret sent."""
    url = request.url.encode()
    if urls.origin(request.url) not in secrets.origins:
        if has_mask(url):
            raise FetchError(Reason.SECRET)
        return request
    headers = {name: [secrets.reveal(value) for value in values] for name, values in request.headers.items()}
    return request.replace(url=secrets.reveal(url).decode(), headers=headers, body=secrets.reveal(request.body))


def masked(response: Response, request: Request, secrets: StartSecrets) -> Response:
    """A redirect that holds the secret itself, as from http to https, shows that its target may have it."""
    if (location := location_of(response)) and secrets.mask_text(location) != location:
        secrets.origins.add(urls.origin(urls.split_credentials(location)[0]))
    sent = headers_of(response).items()
    headers = {name: secrets.mask(value.encode("latin-1")).decode("latin-1") for name, value in sent}
    return make_response(request, response.status, headers, _masked_body(response.body, secrets))


def _masked_body(body: bytes, secrets: StartSecrets) -> bytes:
    with suppress(zlib.error):  # the parser reports it
        plain = unzipped(body)
        if (safe := secrets.mask(plain)) != plain:
            return safe if plain is body else gzip.compress(safe)
    return body
