"""Finding the browser on this machine."""

import os
from glob import glob

from linkspider.errors import OptionError
from linkspider.util.subprocesses import find_program

_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
_PLAYWRIGHT_HOMES = ("~/.cache/ms-playwright", "~/Library/Caches/ms-playwright", "~/AppData/Local/ms-playwright")
_PLAYWRIGHT_PROGRAMS = ("chrome-headless-shell", "chrome-headless-shell.exe", "headless_shell", "chrome", "chrome.exe")
# On macOS and Windows a browser is not on PATH. It is installed for all users, or for one.
_MACOS_FOLDERS = ("/Applications", "~/Applications")
_MACOS_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_VARIABLES = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)

ARGUMENTS = [
    # The browser has no network of its own: the crawl serves each request of a page, under the crawl's rules.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--component-updater=url-source=about:blank",
    "--disable-gpu",
]


def find_browser(chosen: str = "") -> str:
    if chosen:
        if not (program := find_program(chosen)):
            raise OptionError(f"browser: there is no program {chosen}")
        return program
    homes = [os.environ["PLAYWRIGHT_BROWSERS_PATH"]] if "PLAYWRIGHT_BROWSERS_PATH" in os.environ else _PLAYWRIGHT_HOMES
    patterns = (f"{os.path.expanduser(home)}/chromium*/*/{name}" for home in homes for name in _PLAYWRIGHT_PROGRAMS)
    playwrights = [path for pattern in patterns for path in sorted(glob(pattern), reverse=True)]
    if program := next(filter(None, map(find_program, [*playwrights, *_NAMES, *_usual_places()])), None):
        return program
    raise OptionError(
        "render needs Chromium, Chrome or Edge, and found none: "
        "run `playwright install chromium` or `apt install chromium`, or name the program with browser=PATH"
    )


def _usual_places() -> list[str]:
    macos = [os.path.expanduser(folder) for folder in _MACOS_FOLDERS]
    windows = [os.environ[name] for name in _WINDOWS_VARIABLES if name in os.environ]
    return [
        *(f"{folder}/{app}.app/Contents/MacOS/{app}" for app in _MACOS_APPS for folder in macos),
        *(os.path.join(folder, program) for program in _WINDOWS_PROGRAMS for folder in windows),
    ]
