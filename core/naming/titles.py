"""The phrases that cover a group's titles, for jobs that the catalogue lacks and for languages that it lacks."""

from typing import NamedTuple

import numpy as np

from .sample import Sample
from .title_phrases import Key

ACRONYM = 0.3  # what a phrase is worth if a word of it may be an employer's acronym
MODIFIER = 0.5  # and without the title's main noun, like "civil" in "civil engineer"
USUAL = 0.6  # a longer phrase replaces a shorter one if it is in more than this share of its titles
MAX_PHRASE_LENGTH = 35  # characters, which leaves room for a word before it


class Cover(NamedTuple):
    """A phrase, and the places in a sample of the offers that it names."""

    name: str
    places: np.ndarray
    is_remainder: bool = False  # as in "Other legal jobs", which is listed after the kinds that it leaves out


def cover_titles(sample: Sample, most: int, fewest: int = 1, widest: float = 1, jobs_only: bool = False) -> list[Cover]:
    """Greedily, at `most` so many phrases, each for `fewest` or more titles that no earlier one holds.

    What follows a comma or a dash is passed over, since it names a team or a town, and so is a phrase in more than
    the `widest` share of the titles. With `jobs_only`, a phrase must hold the title's main noun, and no acronym.
    """
    worths = {
        key: {
            place: (1 if phrase.is_plain else ACRONYM) * (1 if phrase.has_noun else MODIFIER)
            for place, phrase in titles.items()
            if phrase.in_head and (not jobs_only or (phrase.has_noun and phrase.is_plain))
        }
        for key, titles in sample.phrases.items()
        if fewest <= len(titles) <= widest * len(sample) and len(sample.spelling(key)) <= MAX_PHRASE_LENGTH
    }
    covers: list[Cover] = []
    while len(covers) < most and (worths := {key: left for key, left in worths.items() if len(left) >= fewest}):
        key = _completed(max(worths, key=lambda key: (sum(worths[key].values()), len(key), key)), worths)
        covered = worths[key].keys()
        covers.append(Cover(sample.sampler.wording.heading(sample.spelling(key)), np.array(list(covered))))
        worths = {
            other: {place: worth for place, worth in left.items() if place not in covered}
            for other, left in worths.items()
        }
    return covers


def _completed(key: Key, titles: dict[Key, dict[int, float]]) -> Key:
    """The phrase's usual form: "college aide" for "aide"."""
    usual = (form for form in titles if set(key) <= set(form) and len(titles[form]) > USUAL * len(titles[key]))
    return max(usual, key=lambda form: (len(form), len(titles[form]), form))
