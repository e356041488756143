"""The certificate authorities that are trusted, by the crawl and for mail."""

import os
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import certifi


def tls_context(ca_file: str | None = None) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=_usual_bundle())
    if _uses_windows_store():
        context.load_default_certs()
    if ca_file:
        context.load_verify_locations(ca_file)
    return context


@contextmanager
def ca_bundle(ca_file: str | None) -> Iterator[str]:
    """The path of one PEM file with the same authorities.

    libcurl could add Windows' store itself, but not with Schannel, and with OpenSSL only anew for each connection.
    """
    if _uses_windows_store():
        usual = "".join(map(ssl.DER_cert_to_PEM_cert, tls_context().get_ca_certs(binary_form=True))).encode()
    elif ca_file:
        usual = Path(_usual_bundle()).read_bytes()
    else:
        yield _usual_bundle()
        return
    with TemporaryDirectory(prefix="linkspider-") as scratch:
        bundle = Path(scratch, "authorities.pem")
        bundle.write_bytes(usual + b"\n" + (Path(ca_file).read_bytes() if ca_file else b""))
        yield str(bundle)


def _usual_bundle() -> str:
    """SSL_CERT_FILE or the system's file, else certifi's."""
    return ssl.get_default_verify_paths().cafile or certifi.where()


def _uses_windows_store() -> bool:
    """It holds a company's own authorities. It gets public ones only on demand, so certifi's are needed too."""
    return sys.platform == "win32" and "SSL_CERT_FILE" not in os.environ
