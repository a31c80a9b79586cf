"""Numbers and lists as they stand in a sentence."""

from collections.abc import Iterable, Sequence


def counted(count: int, noun: str) -> str:
    """As in "1 offer" and "1,200 offers"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], most: int) -> str:
    """The first items between commas, then "and 12 more" if there are others."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def quoted(names: Sequence[str], most: int | None = None) -> str:
    """Names as a list in a sentence, each in quotes; all of them, or as `listed` shortens it."""
    return listed([f"“{name.strip()}”" for name in names], most or len(names))


def quoted_with_and(names: Iterable[str]) -> str:
    """As in: “Sales” and “Marketing”."""
    return " and ".join(f"“{name}”" for name in names)
