"""The closed world that cases run in: a network of loopback alone, and a certificate authority."""

import fcntl
import os
import socket
import ssl
import struct
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NoReturn

TLS_HOST = "127.0.0.2"

_INSIDE = "GAUNTLET_UNSHARED"
_GET_FLAGS, _SET_FLAGS, _UP = 0x8913, 0x8914, 1  # SIOCGIFFLAGS, SIOCSIFFLAGS, IFF_UP
_IFREQ = struct.Struct("16sH22x")

_CA_CONFIG = """
[ca]
default_ca = test
[test]
database = index
serial = serial
new_certs_dir = .
certificate = ca.pem
private_key = ca.key
default_md = sha256
copy_extensions = copy
policy = names
[names]
commonName = supplied
[req]
distinguished_name = names
"""


def stop(reason: str) -> NoReturn:
    print(f"gauntlet cannot run: {reason}", file=sys.stderr)
    sys.exit(2)


def isolate() -> None:
    """Start this program again in a new network namespace, and there bring loopback up."""
    if _INSIDE not in os.environ:
        unshare = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
        try:
            subprocess.run([*unshare, "true"], check=True)
        except (OSError, subprocess.CalledProcessError):
            stop(f"it needs a network namespace of its own, and `{' '.join(unshare)}` failed")
        os.execvpe("unshare", [*unshare, sys.executable, *sys.orig_argv[1:]], {**os.environ, _INSIDE: "1"})
    try:
        with socket.socket() as handle:
            flags = {name: _flags(handle, name) for _, name in socket.if_nameindex()}
            if others := [name for name in flags if name != "lo" and flags[name] & _UP]:
                stop(f"the network is not loopback alone: {', '.join(others)} is up")
            fcntl.ioctl(handle, _SET_FLAGS, _IFREQ.pack(b"lo", flags["lo"] | _UP))
    except OSError as error:
        stop(f"loopback would not come up: {error}")


def _flags(handle: socket.socket, interface: str) -> int:
    return int(_IFREQ.unpack(fcntl.ioctl(handle, _GET_FLAGS, _IFREQ.pack(interface.encode(), 0)))[1])


@dataclass(frozen=True)
class Certificates:
    authority: Path
    servers: dict[str, ssl.SSLContext]  # by placeholder


def make_certificates(folder: Path) -> Certificates:
    def openssl(arguments: str) -> None:
        try:
            subprocess.run(["openssl", *arguments.split()], cwd=folder, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError) as error:
            stop(f"it needs the openssl command to make test certificates: {error}")

    def request(name: str, arguments: str) -> None:
        key = f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key"
        openssl(f"req -config config {key} -subj /CN=gauntlet-{name} {arguments}")

    def issue(name: str, subject: str, days_left: int) -> None:
        end = datetime.now(UTC) + timedelta(days_left)
        dates = f"-startdate {end - timedelta(60):%y%m%d%H%M%SZ} -enddate {end:%y%m%d%H%M%SZ}"
        request(name, f"-addext subjectAltName={subject} -out {name}.csr")
        openssl(f"ca -config config -batch -notext {dates} -in {name}.csr -out {name}.pem")

    for name, content in {"config": _CA_CONFIG, "index": "", "serial": "01\n"}.items():
        (folder / name).write_text(content)
    signs = "-addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign"
    request("ca", f"-x509 {signs} -addext subjectKeyIdentifier=hash -out ca.pem")
    issue("good", f"IP:{TLS_HOST}", 30)
    issue("expired", f"IP:{TLS_HOST}", -30)
    issue("wrong_host", "DNS:elsewhere.invalid", 30)
    request("self_signed", f"-x509 -addext subjectAltName=IP:{TLS_HOST} -out self_signed.pem")

    servers = {}
    for name in ("good", "expired", "wrong_host", "self_signed"):
        servers[name] = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        servers[name].load_cert_chain(folder / f"{name}.pem", folder / f"{name}.key")
    return Certificates(folder / "ca.pem", servers)
