"""Fictional employers, each with a sector, products, a layout and sentences that it pastes into its offers."""

from dataclasses import dataclass
from itertools import accumulate

from grammar import Dice, Table, Words, read_wording

SECTOR_PREFERENCE = 2.5  # how much more often a sector hires in its own categories
IN_HTML = 0.04  # share of employers


@dataclass(frozen=True)
class Employer:
    name: str
    language: str
    words: Words
    cumulative_shares: list[float]  # one for each category
    presentation: str
    opening: str
    closing: list[str]
    layout: Table
    spelling: str  # what becomes of a feminine ending written in brackets


def invent_employer(language: str, dice: Dice) -> Employer:
    prose, categories = read_wording(f"prose_{language}"), read_wording("categories")
    sector = dice.pick(prose["sectors"])
    words = prose["words"] | sector["words"]
    stem = dice.fill("{stem}", words)
    name = f"{stem} {dice.fill('{trade}', words)}"
    words |= {
        "company": [name],
        "mailbox": [stem.lower()],
        "city": dice.sample(words["city"], dice.randint(1, 3)),
        "brand": [dice.fill("{brand}", words) for _ in range(4)],
        "heading": [dice.fill("{heading}", words)],
        "mark": [dice.fill("{mark}", words)],
    }
    shares = (
        category["share"] * (SECTOR_PREFERENCE if key in sector["hires"] else 1) for key, category in categories.items()
    )
    return Employer(
        name=name,
        language=language,
        words=words,
        cumulative_shares=list(accumulate(shares)),
        presentation=dice.fill("{presentation}", words),
        opening=dice.fill("{opening}", words) if dice.chance(0.5) else "",
        closing=[dice.fill(sentence, words) for sentence in dice.sample(words["closing"], dice.randint(1, 3))],
        layout=prose["html_layout"] if dice.chance(IN_HTML) else dice.pick(prose["layouts"]),
        spelling=dice.pick(prose["spellings"]),
    )
