"""The built-in catalogue of families and occupations, and the structure that other frameworks share with it."""

import csv
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

DATA = Path(__file__).with_name("data")
LANGUAGES = ("en", "fr", "es", "de")
ANY_LANGUAGE = ""  # other frameworks come in one language, and do not say which


@dataclass(frozen=True)
class Wording:
    """An occupation in one language."""

    name: str  # of one job: "Attorney"
    group: str  # of many, as on a slide: "Attorneys"
    titles: tuple[str, ...]  # as adverts write them
    words: str  # for its tasks and tools


@dataclass(frozen=True, eq=False)
class Occupation:
    """One kind of job in a framework."""

    id: str
    code: str  # in the built-in catalogue, an ISCO-08 unit group, which several occupations may share
    family: str  # a key of `Framework.families`
    wordings: Mapping[str, Wording]  # by language

    def wording(self, language: str) -> Wording:
        """In that language if there is one, and otherwise in the first."""
        return self.wordings.get(language) or next(iter(self.wordings.values()))


@dataclass(frozen=True, eq=False)
class Framework:
    """A nomenclature of jobs on two levels."""

    name: str
    occupations: tuple[Occupation, ...]
    families: Mapping[str, Mapping[str, str]]  # each one's names, by language

    @cached_property
    def family_of(self) -> np.ndarray:
        """Each occupation's family, as a place in `families`."""
        places = {family: place for place, family in enumerate(self.families)}
        return np.array([places[occupation.family] for occupation in self.occupations])

    def family_names(self, language: str) -> list[str]:
        """In that language where there is one, and otherwise in the first."""
        return [names.get(language) or next(iter(names.values())) for names in self.families.values()]


@cache
def catalogue() -> Framework:
    """The built-in framework, from the files in data/: one for the families, and one for each one's occupations."""
    families = {row["id"]: {code: row[code] for code in LANGUAGES} for row in csv_rows(DATA / "families.csv")}
    occupations = []
    for path in sorted((DATA / "occupations").glob("*.csv")):
        wordings: dict[tuple[str, str], dict[str, Wording]] = defaultdict(dict)
        for row in csv_rows(path):
            titles = tuple(row["titles"].split("|"))
            wordings[row["id"], row["isco"]][row["language"]] = Wording(row["name"], row["group"], titles, row["words"])
        occupations += [Occupation(id, code, path.stem, worded) for (id, code), worded in wordings.items()]
    return Framework("ISCO-08", tuple(occupations), families)


def csv_rows(path: Path) -> list[dict[str, str]]:
    """The rows of one of the catalogue's files."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
