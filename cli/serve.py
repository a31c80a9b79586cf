"""Open the dashboard, on a file of offers, a saved analysis or the sample."""

import os
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from offermap.core.errors import OffermapError

PACKAGE = Path(__file__).resolve().parents[1]
HOST = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help="offers, or a saved analysis")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first that is free from 8501")


def run(arguments: Namespace) -> None:
    port = _free_port(arguments.port)

    from offermap.core.project.home import HOME_VARIABLE
    from offermap.dashboard.session.internals import run_server
    from offermap.dashboard.session.opening import FIRST, FIRST_FILE, sample_analysis
    from offermap.dashboard.session.registry import registry
    from offermap.dashboard.session.tab import OWNER_KEY

    if arguments.file:
        os.environ[FIRST_FILE] = str(arguments.file)
        print("Analysing the file…", file=sys.stderr)
        sample_analysis(FIRST)  # a bad file is refused here, before anything listens
    home = registry().home
    if reason := home.write_error():
        print(f"Projects cannot be saved in {home.path}: {reason.lower()}. Set {HOME_VARIABLE}.", file=sys.stderr)
    link = f"http://{HOST}:{port}/?{OWNER_KEY}={home.owner_key()}"
    threading.Thread(target=_announce, args=(port, link), daemon=True).start()
    config = tomllib.loads((PACKAGE / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    options = dict(_flattened(config)) | {"server.port": port, "logger.hideWelcomeMessage": True}
    run_server(PACKAGE / "dashboard" / "app.py", options)


def _free_port(asked: int | None) -> int:
    if asked is not None and not 0 < asked < 2**16:
        raise OffermapError(f"There is no port {asked}. Choose one from 1024 to 65535.")
    for port in [asked] if asked else USUAL_PORTS:
        try:
            socket.create_server((HOST, port)).close()
            return port
        except OSError as error:
            reason = os.strerror(error.errno or 0).lower()
    raise OffermapError(f"Cannot listen on port {port}: {reason}. Choose another with --port.")


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def listens(port: int) -> bool:
    """Whether a server of this machine answers on the port."""
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _announce(port: int, link: str) -> None:
    while not listens(port):
        time.sleep(0.1)
    print(f"offermap is ready at {link}\nThat link shows all your projects, so keep it to yourself.", flush=True)
    print("Press Ctrl+C to stop. Your work is saved as you go.", flush=True)
    if sys.stdout.isatty():
        webbrowser.open(link)
