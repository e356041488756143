"""Finding and starting the browser."""

import os
import shutil
from glob import glob

from linkspider.errors import OptionError

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_PLAYWRIGHT_HOMES = ("~/.cache/ms-playwright", "~/Library/Caches/ms-playwright", "~/AppData/Local/ms-playwright")
_PLAYWRIGHT_PROGRAMS = ("chrome-headless-shell", "chrome-headless-shell.exe", "headless_shell", "chrome", "chrome.exe")
_USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)

ARGUMENTS = [
    # The browser has no network of its own: the crawl answers each request of a page, under the crawl's rules.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--component-updater=url-source=about:blank",
    "--disable-gpu",
]


def find_browser(chosen: str | None) -> str:
    if chosen:
        if not (program := shutil.which(chosen)):
            raise OptionError(f"browser: there is no program {chosen}")
        return program
    homes = [os.environ["PLAYWRIGHT_BROWSERS_PATH"]] if "PLAYWRIGHT_BROWSERS_PATH" in os.environ else _PLAYWRIGHT_HOMES
    patterns = (f"{os.path.expanduser(home)}/chromium*/*/{name}" for home in homes for name in _PLAYWRIGHT_PROGRAMS)
    playwrights = [path for pattern in patterns for path in sorted(glob(pattern), reverse=True)]
    if program := next(filter(None, map(shutil.which, [*playwrights, *_NAMES, *_USUAL_PLACES])), None):
        return program
    raise OptionError(
        "render needs Chromium or Chrome, and found neither: "
        "run `playwright install chromium` or `apt install chromium`, or name the program with browser=PATH"
    )
