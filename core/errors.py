"""The one error that front ends show to the user."""


class OffermapError(Exception):
    """Bad input, or a setting that cannot be met. The message names the cause and the remedy."""
