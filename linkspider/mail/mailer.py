"""Decides whether a run is worth a mail, and sends it."""

from datetime import datetime
from pathlib import Path

from linkspider.errors import LinkspiderError, cause_of, describe_error
from linkspider.mail import content
from linkspider.mail.message import Section, compose
from linkspider.mail.sent_log import SentLog
from linkspider.mail.smtp import SmtpClient
from linkspider.options.options import Options
from linkspider.reports.analysis import Analysis
from linkspider.reports.text.outcome import outcome
from linkspider.util.redaction import redact


class Mailer:
    """Emails a summary when something has changed, and an alert when a run fails."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._smtp = SmtpClient(options)

    def send_summary(self, analysis: Analysis) -> str:
        """Returns why the mail could not be sent, if it could not."""
        if not analysis.site.run.finished:
            return self._send_failure(str(outcome(analysis)), analysis.out)
        if offline := analysis.site.run.offline:
            return self._send_failure(f"inconclusive: {offline}", analysis.out, inconclusive=True)
        sent_log = SentLog.read(analysis.out)
        new = sent_log.update(analysis)
        sent_log.write(analysis.out)
        has_changes = new or sent_log.fixed or sent_log.failures or sent_log.was_failing or analysis.errors
        if not has_changes and self._options.mail_when != "always":
            return ""
        subject = f"{analysis.site.location}: {content.headline(analysis, new, sent_log)}"
        if not (failure := self._send(subject, content.sections(analysis, new, sent_log), analysis)):
            sent_log.mark_sent(new)
            sent_log.was_failing = bool(analysis.errors)
            sent_log.write(analysis.out)
        return failure

    def send_failure(self, error: Exception, out: Path | None = None) -> None:
        """`out` is given if the run holds its folder. If the mail fails too, the error gets a note."""
        inconclusive = isinstance(error, LinkspiderError) and error.inconclusive
        if failure := self._send_failure(cause_of(error), out, inconclusive):
            error.add_note(failure)

    def _send_failure(self, cause: str, out: Path | None, inconclusive: bool = False) -> str:
        sent_log = SentLog.read(out) if out else SentLog()
        site = redact(next(iter(self._options.start), self._options.start_file or ""))
        sections = [Section("The run failed", [cause]), Section("Earlier runs that failed", sent_log.failures)]
        subject = f"{site} (inconclusive): the run failed" if inconclusive else f"{site}: the run failed"
        if failure := self._send(subject, sections):
            sent_log.failures.append(f"{datetime.now():%Y-%m-%d %H:%M}: {cause}")
        else:
            sent_log.failures, sent_log.was_failing = [], True
        if out:
            sent_log.write(out)
        return failure

    def _send(self, subject: str, sections: list[Section], analysis: Analysis | None = None) -> str:
        try:
            attachment = content.problems_csv(analysis) if analysis else b""
            self._smtp.send(compose(self._smtp, f"[linkspider] {subject}", sections, attachment))
        except (OSError, ValueError) as error:
            return f"The mail could not be sent through {self._smtp.name}: {describe_error(error)}"
        return ""
