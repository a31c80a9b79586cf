"""Templates: `[this|that]` stands for one of its alternatives, `{name}` for one entry of a list of words."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, TypeVar

Item = TypeVar("Item")
Table = dict[str, Any]
Words = Mapping[str, Sequence[str]]

GAP = re.compile(r"(\[[^\]]*\]|\{\w+\})")


@cache
def read_wording(name: str) -> Table:
    return tomllib.loads((Path(__file__).parent / "wording" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def parse(template: str) -> tuple[str, list[tuple[str | list[str], str]]]:
    """The opening text, then each gap (a list's name, or alternatives) with the text that follows it."""
    opening, *rest = GAP.split(template)
    gaps = [gap[1:-1] if gap[0] == "{" else gap[1:-1].split("|") for gap in rest[::2]]
    return opening, list(zip(gaps, rest[1::2], strict=True))


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


class Dice(Random):
    """A seeded source of choices that also fills templates."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def favour_first(self, items: Sequence[Item]) -> Item:
        """Early items come often and late ones seldom, as employers and jobs do on a job board."""
        return items[int(self.random() ** 1.7 * len(items))]

    def fill(self, template: str, words: Words) -> str:
        text, gaps = parse(template)
        for gap, following in gaps:
            options = words[gap] if isinstance(gap, str) else gap
            chosen = options[int(self.random() * len(options))]
            text += (self.fill(chosen, words) if "{" in chosen or "[" in chosen else chosen) + following
        return text
