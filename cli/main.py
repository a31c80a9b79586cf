"""The `offermap` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import atexit
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from offermap import __version__
from offermap.core.errors import OffermapError

COMMANDS = (
    "serve",
    "cluster",
    "occupations",
    "compare",
    "classify",
    "assign",
    "add",
    "skills",
    "pay",
    "trends",
    "search",
    "words",
    "topics",
    "report",
)
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
SWITCH_SECONDS = 0.0002


def build_parser() -> argparse.ArgumentParser:
    """The parser of all the commands."""
    parser = argparse.ArgumentParser(
        prog="offermap",
        description="See what kinds of job a file of offers holds. With no command, open the dashboard.",
    )
    parser.add_argument("--version", action="version", version=f"offermap {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f"offermap.cli.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def tune_interpreter() -> None:
    """Settings for a short run on arrays. A library would have no right to them."""
    # Imports and word lists make a million objects that are never garbage: look among them seldom, and not at exit.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Arrow's own allocator holds a seventh more than a large table needs, and NumPy cannot reuse what it frees.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def main(words: list[str] | None = None) -> int:
    """Run a command, and return its exit code. `words` default to the program's arguments."""
    # offermap runs its own threads on small products, and those of BLAS would only compete with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:] if words is None else words
    # A bare word that is no file is a command, perhaps a mistyped one: argparse then lists the real ones.
    first = words[0] if words else ""
    if first not in (*COMMANDS, "-h", "--help", "--version") and (not first.isalpha() or Path(first).is_file()):
        words = ["serve", *words]
    arguments = build_parser().parse_args(words)
    # A thread that runs NumPy or Arrow needs the GIL back often and briefly, while another runs Python.
    sys.setswitchinterval(SWITCH_SECONDS)
    if words[0] != "serve":
        tune_interpreter()
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except OffermapError as error:
        print(f"offermap: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except MemoryError:
        print("offermap: there is not enough memory. Close other programs, or use fewer offers.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("offermap: interrupted; no file was changed halfway.", file=sys.stderr)
        return 130
    return 0
