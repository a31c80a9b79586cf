"""The one error that front ends show to the user."""

from collections.abc import Collection


class OffermapError(Exception):
    """Bad input, or a setting that cannot be met. The message names the cause and the remedy."""


def check_choice(what: str, value: str | None, choices: Collection[str]) -> None:
    """Refuse a value that is not among the choices, and list them. None, which leaves the choice open, passes."""
    if value is not None and value not in choices:
        raise OffermapError(f"There is no {what} called “{value}”. Choose among: {', '.join(choices)}.")
