"""The file of which an image is a resized copy."""

import re

from linkspider.heuristics.files import IMAGE_ENDINGS
from linkspider.heuristics.patterns import any_of, literals
from linkspider.util import urls

_ENDING = literals(*IMAGE_ENDINGS)
# What a resizer adds to the path of a file.
_SIZE_RE = any_of(
    rf"-\d+x\d+(?={_ENDING}$)",  # WordPress
    rf"(@\d(\.\d)?x|[-_]\d+w)(?={_ENDING}$)",  # by convention, for srcset
    rf"\.(width|height|max|min|fill)-[\w.-]+(?={_ENDING}$)",  # Wagtail
    rf"_hu_?[0-9a-f]{{12,}}\w*(?={_ENDING}$)",  # Hugo
    r"/styles/\w+/public(?=/)",  # Drupal
    r"/\.thumbnails(/[^/]+)?(?=/[^/]+$)",  # Mezzanine
    r"/size/w\d+(?=/)",  # Ghost
    r"^/(cdn-cgi/image|_ipx)/[^/]+",  # Cloudflare, Nuxt
    rf"/thumb(?=/\w/\w\w/[^/]+{_ENDING}/)|(?<=[a-z])/\d+px-[^/]+$",  # MediaWiki
    flags=re.IGNORECASE,
)
_FILE_PARAMETERS = (
    "url",  # Next.js, Netlify, Vercel
    "href",  # Astro
    "src",  # TimThumb
)
_SIZE_PARAMETERS = {
    *("w", "h", "dpr"),  # imgix, Contentful, Sanity
    *("width", "height"),  # Shopify, Umbraco
    *("resize", "fit"),  # Jetpack
    "itok",  # Drupal
    "format",  # Squarespace
}


def original_image(url: str) -> str:
    """The URL itself, if it shows no sign of a size."""
    parameters = dict(urls.parameters(url))
    is_sized = not _SIZE_PARAMETERS.isdisjoint(parameters)
    for name in _FILE_PARAMETERS if is_sized else ():
        if (file := parameters.get(name, "")).startswith(("/", "http://", "https://")):
            return urls.resolve(url, file) or url
    path = urls.path(url)
    if not path.lower().endswith(IMAGE_ENDINGS) or (parameters and not is_sized):
        return url
    return urls.origin(url) + _SIZE_RE.sub("", path)
