"""Candidates' feedback, in which a word often says the opposite of the phrase that holds it."""

from collections.abc import Iterator
from typing import NamedTuple

from grammar import Dice, capitalise, read_wording

OPPOSITE = {"positive": "negative", "negative": "positive"}
MIXED = 0.2  # share of texts that concede a point to the other side
MISLABELLED = 0.05


class Feedback(NamedTuple):
    feedback: str
    opinion: str


def generate_feedback(count: int, seed: int) -> Iterator[Feedback]:
    dice = Dice(seed)
    wording = read_wording("feedback_en")
    for _ in range(count):
        opinion = dice.pick(list(OPPOSITE))
        words = wording["words"] | wording[opinion]
        remarks = [dice.fill(remark, words) for remark in dice.sample(words["remark"], dice.randint(2, 3))]
        if dice.chance(MIXED):
            concession = dice.fill("{remark}", words | wording[OPPOSITE[opinion]])
            remarks[0] = f"{concession}, but {remarks[0]}"
        if dice.chance(0.5):
            remarks.insert(0, dice.fill("{setting}", words))
        text = " ".join(f"{capitalise(remark)}." for remark in remarks)
        yield Feedback(text, OPPOSITE[opinion] if dice.chance(MISLABELLED) else opinion)
