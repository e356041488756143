"""One Scrapyd server, through its API and its /logs/ folder."""

from dataclasses import dataclass, field
from urllib.parse import quote

import requests
from msgspec import DecodeError, Struct, json
from requests.auth import HTTPBasicAuth

from linkspider.errors import LinkspiderError
from linkspider.fleet.site_files import key_of_job

TIMEOUT = (10, 60)  # seconds to connect, and to respond: Scrapyd loads the project for its first job


class NodeError(LinkspiderError):
    """A node is down, or refuses a request. The message follows the node's name."""


class Job(Struct):
    id: str


class _Reply(Struct):
    status: str
    message: str = ""
    pending: list[Job] = []
    running: list[Job] = []
    finished: list[Job] = []


@dataclass(frozen=True)
class Jobs:
    """Each site's latest job in each state, by the site's key."""

    pending: dict[str, str]
    running: dict[str, str]
    finished: dict[str, str]


@dataclass(frozen=True)
class ScrapydNode:
    """A [deploy:NAME] section of scrapy.cfg."""

    name: str
    url: str  # without credentials, and without a slash at its end
    project: str
    login: tuple[bytes, bytes] | None = field(repr=False)  # without one, requests looks in .netrc
    pinned: frozenset[str]  # the keys of the sites that must run here

    def __str__(self) -> str:
        return f"{self.name} ({self.url})"

    def jobs(self) -> Jobs:
        reply = self._call("GET", "listjobs.json", params={"project": self.project})
        return Jobs(_by_site(reply.pending), _by_site(reply.running), _by_site(reply.finished))

    def schedule(self, job_id: str, arguments: dict[str, str]) -> None:
        form = {"project": self.project, "spider": "site", "jobid": job_id, **arguments}
        self._call("POST", "schedule.json", data=form)

    def file_url(self, path: str) -> str:
        """Of a file in the project's folder of logs."""
        return f"{self.url}/logs/{quote(self.project)}/{quote(path)}"

    def read(self, path: str, method: str = "GET") -> bytes | None:
        """None if there is no such file."""
        response = self._request(method, self.file_url(path))
        return None if response.status_code == 404 else _content(response)

    def _call(self, method: str, name: str, **arguments: dict[str, str]) -> _Reply:
        try:
            reply = json.decode(_content(self._request(method, f"{self.url}/{name}", **arguments)), type=_Reply)
        except DecodeError:
            raise NodeError("is not a Scrapyd server") from None
        if reply.status == "ok":
            return reply
        cause = reply.message.strip().rpartition("\n")[2]  # it can be a whole traceback
        hint = f"; run scrapyd-deploy {self.name}" if cause.endswith("not found") else ""
        raise NodeError(f"refuses: {cause}{hint}")

    def _request(
        self, method: str, url: str, params: dict[str, str] | None = None, data: dict[str, str] | None = None
    ) -> requests.Response:
        auth = HTTPBasicAuth(*self.login) if self.login else None
        try:
            return requests.request(
                method, url, params=params, data=data, auth=auth, timeout=TIMEOUT, allow_redirects=False
            )
        except requests.exceptions.SSLError:
            raise NodeError("fails the TLS handshake; for a CA of your own, set REQUESTS_CA_BUNDLE") from None
        except requests.Timeout:
            raise NodeError("is down: it does not respond in time") from None
        except OSError as error:
            raise NodeError(f"is down: {_root_cause(error)}") from None


def _content(response: requests.Response) -> bytes:
    if response.status_code in (401, 403):
        raise NodeError(f"refuses the login ({response.status_code}): check its username and password in scrapy.cfg")
    if response.status_code >= 500:
        raise NodeError(f"is down: it responds with {response.status_code}")
    if response.status_code != 200:
        raise NodeError(f"responds with {response.status_code}: check its url in scrapy.cfg")
    return response.content


def _by_site(jobs: list[Job]) -> dict[str, str]:
    """A site's ids sort by time, whatever the order of Scrapyd's list."""
    return {key: job_id for job_id in sorted(job.id for job in jobs) if (key := key_of_job(job_id))}


def _root_cause(error: BaseException) -> str:
    """requests wraps "Connection refused" in three other errors."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error)
