"""The mail server, and the addresses on the envelope."""

import os
import re
import smtplib
import ssl
from email.message import EmailMessage
from urllib.parse import unquote, urlsplit

from linkspider.errors import OptionError
from linkspider.options.options import Options
from linkspider.util.authorities import tls_context

PASSWORD_VARIABLE = "LINKSPIDER_SMTP_PASSWORD"

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_ADDRESS_RE = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]+@[\w-]+(\.[\w-]+)*")
_NAME_AND_ADDRESS_RE = re.compile(r'"?([^"<>\0-\x1f\x7f-\x9f\u2028\u2029]*?)"? *<(.*)>')
_FORMS = "smtp://user@host:587 (STARTTLS), smtps://user@host:465 (TLS) or smtp+plain://localhost:25"


class SmtpClient:
    """Sends mail over SMTP. The constructor validates the mail options."""

    def __init__(self, options: Options) -> None:
        if not options.smtp:
            raise OptionError(f"mail_to needs smtp, the mail server: {_FORMS}")
        try:
            url = urlsplit(options.smtp if "://" in options.smtp else f"smtp://{options.smtp}")
            self._scheme, self._host, self._port = url.scheme, url.hostname or "", url.port or _PORTS[url.scheme]
            if self._scheme not in _PORTS or not self._host.encode("idna") or url.path.strip("/") or url.query:
                raise ValueError
        except (ValueError, KeyError):  # the value is not shown, since it may hold a password
            raise OptionError(f"smtp: expected {_FORMS}") from None
        self.name = f"{self._host}:{self._port}"
        self._user, self._password = unquote(url.username or ""), os.environ.get(PASSWORD_VARIABLE, "")
        if url.password is not None:
            raise OptionError(f"smtp: leave the password out, and put it in the variable {PASSWORD_VARIABLE}")
        if self._user and self._scheme == "smtp+plain":
            raise OptionError("smtp: a password is never sent without encryption; use smtp:// or smtps://")
        if self._user and not self._password:
            raise OptionError(f"smtp names a user, so the environment variable {PASSWORD_VARIABLE} must be set")
        if self._user and not (self._user + self._password).isascii():
            raise OptionError(f"smtp: the user and {PASSWORD_VARIABLE} can hold only ASCII characters")
        self.recipients = [_checked("mail_to", part) for word in options.mail_to for part in word.split(";") if part]
        if not self.recipients:
            raise OptionError("mail_to names no address")
        sender = options.mail_from or (self._user if _ADDRESS_RE.fullmatch(self._user) else self.recipients[0])
        named = _NAME_AND_ADDRESS_RE.fullmatch(sender)
        self.sender_name = named[1] if named else "linkspider"
        self.sender = _checked("mail_from", named[2] if named else sender)
        self._timeout = options.timeout
        self._tls = _tls(options.ca_file)

    def send(self, message: EmailMessage) -> None:
        """Raises OSError, of which smtplib's and ssl's errors are kinds."""
        # A name is given for this machine, or smtplib would wait on DNS for one.
        where = (self._host, self._port, self.sender.rpartition("@")[2].encode("idna").decode())
        with (
            smtplib.SMTP_SSL(*where, timeout=self._timeout, context=self._tls)
            if self._scheme == "smtps"
            else smtplib.SMTP(*where, timeout=self._timeout)
        ) as connection:
            if self._scheme == "smtp":
                connection.starttls(context=self._tls)
            if self._user:
                connection.login(self._user, self._password)
            if refused := connection.send_message(message, self.sender, self.recipients):
                raise smtplib.SMTPRecipientsRefused(refused)


def _checked(option: str, address: str) -> str:
    if not _ADDRESS_RE.fullmatch(address := address.removeprefix("mailto:")):
        raise OptionError(f"{option}: {address!r} is not an address such as admin@example.com")
    return address


def _tls(ca_file: str | None) -> ssl.SSLContext:
    try:
        return tls_context(ca_file)
    except OSError as error:
        raise OptionError(f"cannot read the certificates in {ca_file or 'SSL_CERT_FILE'}: {error}") from None
