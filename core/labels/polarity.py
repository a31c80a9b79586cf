"""Tell labels that are opinions, such as "positive" or 4 stars, from labels that are kinds of job."""

import re
from collections.abc import Iterable

from ..offers import Offers
from ..offers.names import is_opinion
from ..text.scanner import unaccented

RATING = re.compile(r"([+-]?\d\d?(?:[.,]\d+)?) *(?:/ *\d+|stars?|etoiles?)?")
TONES = {
    -1: "negative negatif neg bad mauvais poor unfavourable unfavorable defavorable dissatisfied insatisfait",
    0: "neutral neutre mixed mitige average moyen",
    1: "positive positif pos good bon excellent favourable favorable satisfied satisfait",
}
TONE_OF_WORD = {word: float(tone) for tone, words in TONES.items() for word in words.split()}


def tones(labels: Iterable[str]) -> list[float] | None:
    """How favourable each label is, or None unless they all are opinions."""
    found = [_tone(unaccented(label).lower()) for label in labels]
    known = [tone for tone in found if tone is not None]
    return known if len(known) == len(found) and len(set(known)) > 1 else None


def holds_opinions(offers: Offers) -> bool:
    """Job offers have titles, and their labels may be numbers too."""
    is_free_text = offers.columns.title is None or is_opinion(offers.columns.description or "")
    return is_free_text and tones(offers.labels.categories) is not None


def _tone(label: str) -> float | None:
    if rating := RATING.fullmatch(label):
        return float(rating[1].replace(",", "."))
    very, word = re.subn("^(?:very|tres) ", "", label)[::-1]
    return TONE_OF_WORD[word] * (1 + very) if word in TONE_OF_WORD else None
