"""Tell labels that are opinions, such as "positive" or 4 stars, from labels that are kinds of job."""

import re
from collections.abc import Iterable

import pandas as pd

from ..offers import Offers
from ..offers.names import is_opinion
from ..text.scanner import unaccented

MIN_OPINION_SHARE = 0.8  # of the labelled rows: a few may be "unsure" or "see notes"
RATING = re.compile(r"([+-]?\d\d?(?:[.,]\d+)?) *(?:/ *\d+|stars?|etoiles?)?")
VERY = re.compile("^(?:very|tres) ")
TONES = {
    -1: "negative negatif neg bad mauvais poor unfavourable unfavorable defavorable dissatisfied insatisfait",
    0: "neutral neutre mixed mitige average moyen",
    1: "positive positif pos good bon excellent favourable favorable satisfied satisfait",
}
TONE_OF_WORD = {word: float(tone) for tone, words in TONES.items() for word in words.split()}


def tones(labels: Iterable[str]) -> list[float] | None:
    """How favourable each label is, or None unless they all are opinions, of two tones at least."""
    found = [_tone(label) for label in labels]
    known = [tone for tone in found if tone is not None]
    return known if len(known) == len(found) and len(set(known)) > 1 else None


def opinions_among(labels: pd.Categorical) -> pd.Categorical | None:
    """The labels, missing where one is no opinion; None unless nearly all are opinions."""
    opinions = labels.set_categories([label for label in labels.categories if _tone(label) is not None])
    are_most = opinions.notna().sum() >= MIN_OPINION_SHARE * labels.notna().sum()
    return opinions if are_most and tones(opinions.categories) else None


def holds_opinions(offers: Offers, labels: pd.Categorical) -> bool:
    """Whether the texts are opinions too: job offers have titles, and their labels may also be numbers."""
    is_free_text = offers.columns.title is None or is_opinion(offers.columns.description or "")
    return is_free_text and opinions_among(labels) is not None


def _tone(label: str) -> float | None:
    plain = unaccented(label).lower()
    if rating := RATING.fullmatch(plain):
        return float(rating[1].replace(",", "."))
    tone = TONE_OF_WORD.get(VERY.sub("", plain))
    return 2 * tone if tone and VERY.match(plain) else tone
