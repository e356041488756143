"""Parses the command line, runs a subcommand, and turns an error into one line and exit status 2."""

import argparse
import pkgutil
import sys
from importlib import import_module
from typing import NoReturn

from linkspider.cli.arguments import with_flag_values
from linkspider.errors import LinkspiderError, OptionError
from linkspider.options.options import FIELDS
from linkspider.util.text import did_you_mean
from linkspider.version import __version__

COMMANDS = "linkspider.cli.commands"


class Parser(argparse.ArgumentParser):
    """Raises `OptionError` for a usage error, where argparse would print the usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message} (see {self.prog} --help)")


def main(arguments: list[str] | None = None) -> NoReturn:
    parser = Parser(prog="linkspider", description="Checks every link of a site or a folder, and shows its structure.")
    parser.add_argument("--version", action="version", version=f"linkspider {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(import_module(COMMANDS).__path__):
        module = import_module(f"{COMMANDS}.{found.name}")
        command = commands.add_parser(found.name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    try:
        given, unknown = parser.parse_known_args(with_flag_values(sys.argv[1:] if arguments is None else arguments))
        if unknown:
            _reject_unknown(unknown[0])
        sys.exit(given.run(given))
    except LinkspiderError as error:
        from linkspider.reports.text.terminal import Terminal

        sys.exit(Terminal().fail(error))
    except KeyboardInterrupt:
        sys.exit(2)
    except Exception:  # left to Python it would exit with 1, which means broken links
        sys.excepthook(*sys.exc_info())
        sys.exit(2)


def _reject_unknown(argument: str) -> NoReturn:
    typed = argument.partition("=")[0]
    if not typed.startswith("-"):
        raise OptionError("unexpected or misplaced argument (see linkspider --help)")
    flags = ["--" + name.replace("_", "-") for name in FIELDS]
    hint = "this command does not take it" if typed in flags else did_you_mean(typed, flags)
    raise OptionError(f"unknown option {typed}; {hint}")
