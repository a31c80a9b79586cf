"""Give each offer an occupation, with a confidence and the next best guesses."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pandas as pd

from ..arrays import best_columns
from ..batches import in_batches
from ..offers import Columns, Offers, as_offers, with_results
from ..settings import DEFAULT_PARTS
from ..text.language import check_language
from ..text.ngrams import text_keys
from ..text.stream import one_hot
from ..text.tokenised import TokenisedText
from .catalogue import Framework, catalogue
from .matcher import Scorer, matcher

NO_OCCUPATION = -1
GUESSES = 3  # kept for each offer, so that a user who overrules the first has others at hand
BATCH_ROWS = 1024  # so that a table of their scores stays in the processor's cache
GROUP_DIGITS = 2  # the first digits of a code name a group of related ones
SHARPNESS = 9  # turns scores into log-odds
NO_MATCH = 0.6  # the score of "none of these", which takes its share of the chances
MIN_SCORE = 0.4  # under it, an offer shares no more with an occupation than any text would
CEILING = 0.85  # even an exact title has this chance of being given the same code by someone else
CATALOGUE_WEIGHT = 1.5  # of what the catalogue says of an offer and of another framework's occupation


@dataclass(frozen=True, eq=False)
class Coding:
    """The occupations of some offers, in one framework."""

    framework: Framework
    guesses: np.ndarray  # (offers, GUESSES) into `framework.occupations`, the best first; NO_OCCUPATION for none
    chances: np.ndarray  # (offers, GUESSES) that each guess's code is right
    families: np.ndarray  # (offers, the catalogue's families): each one's chance, whatever the framework

    @property
    def occupations(self) -> np.ndarray:
        """Each offer's best guess."""
        return self.guesses[:, 0]

    def table(self, language: str) -> pd.DataFrame:
        """`family`, `occupation`, `code` and `code_confidence`, with the names in that language."""
        jobs, families = self.framework.occupations, self.framework.family_names(language)
        known = pd.DataFrame(
            {
                "family": [families[family] for family in self.framework.family_of],
                "occupation": [job.wording(language).name for job in jobs],
                "code": [job.code for job in jobs],
            },
            dtype="str",
        )
        confidence = np.where(self.occupations == NO_OCCUPATION, np.nan, self.chances[:, 0].astype(float).round(2))
        return known.reindex(self.occupations).reset_index(drop=True).assign(code_confidence=confidence)


@dataclass(frozen=True)
class OccupationCoder:
    """Codes any offers, with no clustering. Dask can map it over the partitions of a table.

    `framework` comes from `read_framework`, and `language` is a code such as "fr". By default they are the built-in
    catalogue, and the language of the offers.
    """

    framework: Framework | None = None
    language: str | None = None

    def __post_init__(self) -> None:
        if self.language:
            check_language(self.language)

    def code(self, offers: Offers | pd.DataFrame) -> pd.DataFrame:
        """The offers, with `family`, `occupation`, `code` and `code_confidence`."""
        if isinstance(offers, pd.DataFrame) and offers.empty:  # as when Dask asks what the columns will be
            return with_results(offers, _blank(self.framework or catalogue(), 0).table(self.language or "en"))
        return next(self.code_batches([as_offers(offers)]))

    def code_batches(self, batches: Iterable[Offers]) -> Iterator[pd.DataFrame]:
        """As `code`, for the parts of one file. The first one's language gives the names of all."""
        named_in = self.language
        for offers in batches:
            text = TokenisedText(offers)
            languages = pd.Categorical([self.language] * len(offers)) if self.language else text.languages
            named_in = named_in or languages.categories[0]
            yield with_results(offers.table, code_offers(text, languages, self.framework).table(named_in))


def code_offers(
    text: TokenisedText, languages: pd.Categorical, framework: Framework | None = None, rows: np.ndarray | None = None
) -> Coding:
    """Code all the offers, or some rows of them. Each is read on its own, so any batching gives one result.

    `languages` holds every offer's. The default framework is the built-in catalogue, with its ISCO-08 codes.
    """
    framework = framework or catalogue()
    rows = np.arange(len(text)) if rows is None else rows
    coding = _blank(framework, len(rows))
    spoken = np.asarray(languages.codes)[rows]
    for language in np.unique(spoken):
        places = np.flatnonzero(spoken == language)
        _fill(coding, places, rows[places], text, languages.categories[language])
    return coding


def _blank(framework: Framework, offers: int) -> Coding:
    guesses, chances = np.full((offers, GUESSES), NO_OCCUPATION, np.int16), np.zeros((offers, GUESSES), np.float32)
    return Coding(framework, guesses, chances, np.zeros((offers, len(catalogue().families)), np.float32))


def _fill(coding: Coding, places: np.ndarray, rows: np.ndarray, text: TokenisedText, language: str) -> None:
    """Write these rows' results at those places."""
    by_title = np.argsort(text_keys(text.part("title"), rows))  # a batch scores each of its titles once
    places, rows = places[by_title], rows[by_title]
    framework, built_in = coding.framework, _scorer(catalogue(), text, language)
    other = None if framework is catalogue() else _scorer(framework, text, language)
    into_families = one_hot(catalogue().family_of, len(catalogue().families)).toarray()
    codes, groups = ([job.code[:digits] for job in framework.occupations] for digits in (None, GROUP_DIGITS))
    by_code, in_group = _pooler(codes), pd.get_dummies(groups).to_numpy(np.float32)

    def fill(batch: slice) -> None:
        scores = built_in(rows[batch])
        chances = _chances(scores)
        coding.families[places[batch]] = chances @ into_families
        if other:
            scores = other(rows[batch]) + CATALOGUE_WEIGHT * chances @ _kinship(framework)
            chances = _chances(scores)
        # The likeliest code comes first, and a close call goes to the likelier group of codes.
        of_code = by_code(chances)
        ranking = of_code + chances
        ranking *= chances @ in_group @ in_group.T
        ranking[scores.max(axis=1) < MIN_SCORE] = 0
        best, merits = best_columns(ranking, GUESSES)
        coding.guesses[places[batch]] = np.where(merits > 0, best, NO_OCCUPATION)
        coding.chances[places[batch]] = (merits > 0) * CEILING * np.take_along_axis(of_code, best, axis=1)

    in_batches(fill, len(rows), BATCH_ROWS)


def _scorer(framework: Framework, text: TokenisedText, language: str) -> Scorer:
    """It is kept with the text: making it reads every distinct word, which a merge of two clusters cannot wait for."""
    make = partial(matcher(framework, language).scorer, text.part("title"), text.body(DEFAULT_PARTS))
    return text.cache.get(("scorer", language, framework is catalogue()), (framework,), make)


def _pooler(kinds: list[str]) -> Callable[[np.ndarray], np.ndarray]:
    """A function that gives each occupation the summed chances of all those of its kind."""
    kind_of, distinct = pd.factorize(np.array(kinds))
    members = one_hot(kind_of, len(distinct))
    return lambda chances: np.ascontiguousarray(chances @ members).take(kind_of, axis=1)


def _chances(scores: np.ndarray) -> np.ndarray:
    odds = scores - NO_MATCH
    odds *= SHARPNESS  # in place, since making a table of this size takes longer than the arithmetic
    np.exp(odds, out=odds)
    odds /= 1 + odds.sum(axis=1, keepdims=True)
    return odds


@lru_cache(maxsize=2)
def _kinship(framework: Framework) -> np.ndarray:
    """(the catalogue's occupations, the framework's): how surely each pair is one job, or at least one family.

    It lets the catalogue's titles, in all its languages, speak for a framework that has only a name for each job.
    """
    wordings = [job.wording("") for job in framework.occupations]
    descriptions = [". ".join([*wording.titles[1:], wording.words]) for wording in wordings]
    table = pd.DataFrame({"title": [wording.name for wording in wordings], "description": descriptions})
    text = TokenisedText(Offers(table, Columns(title="title", description="description"), framework.name))
    chances = _chances(_scorer(catalogue(), text, text.languages.categories[0])(np.arange(len(table))))
    chances /= chances.sum(axis=1, keepdims=True)
    jobs = catalogue().occupations
    by_code, by_family = _pooler([job.code for job in jobs]), _pooler([job.family for job in jobs])
    return np.mean([chances, by_code(chances), by_family(chances)], axis=0).T
