"""The `workbench` command. Each module in COMMANDS is one subcommand, and imports the engine only when it runs."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from workbench import __version__
from workbench.cli.output import print_json
from workbench.engine.errors import OUT_OF_MEMORY, InputError, is_out_of_memory

COMMANDS = {
    "describe": "show a table's attributes, and how it was read",
    "classify": "train a learner and test it",
    "predict": "score a file with a saved model",
    "compare": "compare learners on the same folds",
    "tune": "search for a learner's best settings, and test the search",
    "rank": "rank the attributes",
    "filter": "run steps on a table and save what comes out",
    "list": "show the learners and filters, with their options",
    "shortcut": "add Workbench to the desktop's menu, or remove it",
}
_BAD_INPUT = 2
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def main(argv: Sequence[str]) -> int:
    """Run one command in this process, and return its exit status."""
    try:
        return _run_command(argv[0], argv[1:]) if argv and argv[0] in COMMANDS else _open_window(argv)
    except InputError as error:
        print(f"workbench: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as fault:
        if not is_out_of_memory(fault):
            raise
        print(f"workbench: {OUT_OF_MEMORY}", file=sys.stderr)
    return _BAD_INPUT


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise be in a code page that lacks most letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Searching the libraries' objects for garbage, as they load and again at the end, is much of a short command.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status = main(sys.argv[1:])
        gc.freeze()
        sys.exit(status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _run_command(name: str, argv: Sequence[str]) -> int:
    command = import_module(f"{__name__}.{name}")
    parser = _Parser(
        prog=f"workbench {name}", description=command.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    arguments = parser.parse_args(argv)
    answer = command.run(arguments)
    if arguments.json:
        print_json(command.as_json(answer))
    else:
        print(command.as_text(answer))
    return 0


def _open_window(argv: Sequence[str]) -> int:
    parser = _Parser(
        prog="workbench",
        usage="workbench [FILE]\n       workbench COMMAND ...",
        description="Opens the window, or runs a command. Each command has its own --help.",
        epilog="commands:\n" + "\n".join(f"  {name:10} {summary}" for name, summary in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a table, folder, project or model to open in the window"
    )
    parser.add_argument("--version", action="version", version=f"workbench {__version__}")
    arguments, extra = parser.parse_known_args(argv)
    if arguments.file and not os.path.exists(arguments.file):  # noqa: PTH110 (Path.exists raises on odd names)
        raise InputError(f"“{arguments.file}” is neither a file nor a command ({', '.join(COMMANDS)}).")
    if extra:
        parser.error(f"unrecognised arguments: {' '.join(extra)}")
    from workbench.gui.launch import launch

    return launch(arguments.file)
