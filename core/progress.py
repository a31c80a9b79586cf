"""How long work tells a front end where it stands."""

from collections.abc import Callable

Progress = Callable[[str, float], None]  # what is starting, and the share already done


def silent(step: str, done: float) -> None:
    """The default progress: none shown."""
