import tomllib
from pathlib import Path

import pytest

from offermap.dashboard.report import wording
from offermap.dashboard.report.wording import Wording


def flat(phrases, prefix=""):
    for key, value in phrases.items():
        yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def phrases_in(language):
    path = Path(wording.__file__).with_name("phrases") / f"{language}.toml"
    return dict(flat(tomllib.loads(path.read_text(encoding="utf-8"))))


def fields_of(phrases):
    texts = (phrase for phrase in phrases.values() if isinstance(phrase, str))
    return {field for text in texts for _, field, _, _ in Wording("en", "jobs").parse(text) if field}


def test_both_languages_have_every_phrase():
    assert phrases_in("en").keys() == phrases_in("fr").keys()
    assert fields_of(phrases_in("fr")) <= fields_of(phrases_in("en"))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1,200 jobs", "1 job", "70%", "<1%", ">99%", "€41,500", "1 Mar 2026"]),
        ("fr", ["1 200 offres", "1 offre", "70 %", "<1 %", ">99 %", "41 500 €", "1er mars 2026"]),
    ],
)
def test_figures_are_written_as_the_language_writes_them(language, expected):
    words = Wording(language, "jobs", "EUR")
    written = [*map(words.counted, (1200, 1)), *map(words.percent, (365 / 522, 0.001, 0.999))]
    written += [words.money(41_500.4), words.day("2026-03-01")]
    assert [" ".join(text.split()) for text in written] == expected
