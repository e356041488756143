"""How to find a program, and to start one of linkspider's own modules in another process."""

import errno
import os
import shutil
import socket
import subprocess
import sys
from subprocess import DEVNULL, PIPE

_ID = b"linkspider-pid:"  # sets it apart from what a start-up hook prints


def find_program(name: str) -> str | None:
    """Its path. Left to itself, Windows would first look in the current folder, which may be a stranger's."""
    if os.path.dirname(name):
        return shutil.which(name)
    if sys.platform == "win32" and not os.path.splitext(name)[1]:
        name += ".exe"
    folders = filter(os.path.isabs, os.get_exec_path())
    return next(filter(None, (shutil.which(os.path.join(folder, name)) for folder in folders)), None)


def git_program() -> str:
    if path := find_program("git"):
        return path
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), "git")


def python_command(module: str, *arguments: int) -> list[str]:
    """Calls the module's `main`. The path is passed on because under Scrapyd this package is in an egg."""
    path = [*sys.path, os.path.dirname(os.path.dirname(os.path.dirname(__file__)))]
    return [
        sys.executable,
        "-c",
        f"import sys; sys.path[:] = {path!r}; from {module} import main; main(*{arguments!r})",
    ]


def start_with_socket(module: str, end: socket.socket) -> subprocess.Popen[bytes]:
    """`main` passes its argument to `parents_socket`. Ctrl-C does not reach the process: its parent ends it."""
    command = python_command(module, end.fileno())
    if sys.platform == "win32":
        process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
        assert process.stdin and process.stdout
        with process.stdin, process.stdout:
            # It tells its own id: in a virtual environment, `process` is only a launcher.
            ids = (int(line.partition(_ID)[2]) for line in process.stdout if _ID in line)
            process.stdin.write(end.share(next(ids, process.pid)))
        return process
    return subprocess.Popen(command, stdin=DEVNULL, stdout=DEVNULL, pass_fds=[end.fileno()], start_new_session=True)


def parents_socket(handle: int) -> socket.socket:
    """Windows documents sharing, and not inheritance, as the way to pass on a socket."""
    if sys.platform == "win32":
        print(_ID.decode(), os.getpid(), flush=True)
        return socket.fromshare(sys.stdin.buffer.read())
    return socket.socket(fileno=handle)
