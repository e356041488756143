"""URLs as the crawler's log lines and messages show them."""

import re

from linkspider.util import urls


def redact_url(url: str) -> str:
    """Without credentials, query or path parameters, which can hold a token or a login ticket."""
    return urls.hide_credentials(re.split("[?#;]", url)[0])
