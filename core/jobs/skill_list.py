"""Lists of skills: the built-in catalogue, a user's own table, and ESCO's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd

from ..errors import OffermapError
from ..offers import Upload
from ..text.scanner import unaccented
from .catalogue import DATA, LANGUAGES, csv_rows
from .tables import read_tables

KINDS = ("tool", "knowledge", "certification", "language", "quality")
DOUBTFUL = "?"  # ends a spelling that is also an everyday word, and counts only in a telling context
MAX_SKILLS = 30_000  # ESCO, the largest list, has about 14,000
ESCO_TABLES = re.compile(r"(skills|\w+SkillsCollection)_\w\w\.csv")
# What the headers of a user's table may say. A header serves one field, in this order.
HEADERS = {
    "unless": r"unless|except|exclu|sauf|salvo|ausser",
    "spellings": r"spelling|synonym|sinonimo|alias|other|\balt|variant|autres|otros|keyword",
    "kind": r"kind|type|tipo|\bart\b|categor|kategorie",
    "name": r"name|\bnom|skill|competenc|kompetenz|habilidad|label|libelle|term",
}
KIND_WORDS = {
    "tool": r"tool|software|techno|outil|logiciel|herramienta|werkzeug|program",
    "certification": r"certif|zertif|licen|lizenz|permi|diplom",
    "language": r"langu|idioma|sprache",
    "quality": r"qualit|cualidad|soft|personal|etre|eigenschaft",
}


@dataclass(frozen=True)
class Skill:
    """A skill, and the ways in which offers write it."""

    names: tuple[str, ...]  # one for each of LANGUAGES, or one for all
    kind: str
    spellings: tuple[str, ...]
    unless: tuple[str, ...] = ()  # longer phrases in which a spelling means something else: "excel at"

    def name(self, language: str = "en") -> str:
        """In that language if there is one, and otherwise in the first."""
        return dict(zip(LANGUAGES, self.names, strict=False)).get(language, self.names[0])


@cache
def built_in_skills() -> tuple[Skill, ...]:
    """The catalogue in data/skills. A language's first spelling is the name; an empty cell stands for the English."""
    skills = []
    for path in sorted((DATA / "skills").glob("*.csv")):
        for row in csv_rows(path):
            spellings = [_split(row[language] or row["en"]) for language in LANGUAGES]
            names = tuple(own[0].removesuffix(DOUBTFUL) for own in spellings)
            distinct = dict.fromkeys(spelling for own in spellings for spelling in own)
            skills.append(Skill(names, row["kind"], tuple(distinct), _split(row["unless"])))
    return tuple(skills)


def with_built_in(own: Iterable[Skill]) -> tuple[Skill, ...]:
    """The catalogue, then a user's skills. One that has the name of an earlier one adds its spellings to it.

    A spelling that the catalogue doubts stays doubtful: listing "Go" must not make a skill of every "go".
    """
    skills = list(built_in_skills())
    places = {name.casefold(): place for place, skill in enumerate(skills) for name in skill.names}
    doubted = {found.casefold(): found for skill in skills for found in skill.spellings if found.endswith(DOUBTFUL)}
    for skill in own:
        spellings = tuple(doubted.get(found.casefold() + DOUBTFUL, found) for found in skill.spellings)
        place = places.setdefault(skill.name().casefold(), len(skills))
        if place == len(skills):
            skills.append(replace(skill, spellings=spellings))
        else:
            known = skills[place]
            merged = tuple(dict.fromkeys(known.spellings + spellings))
            skills[place] = replace(known, spellings=merged, unless=known.unless + skill.unless)
    return tuple(skills)


def read_skills(source: str | Path | Upload) -> tuple[Skill, ...]:
    """Read a list of skills: ESCO's download (its folder, zip or table of skills), or a table of your own.

    Your table has a name on each line and, if it has a header, any of: kind, spellings, unless.
    """
    file = source if isinstance(source, Upload) else Path(source)
    tables = read_tables(file, ESCO_TABLES)
    skills = [skill for table in tables for skill in (_esco(table) if "conceptUri" in table else _own_table(table))]
    if not 0 < len(skills) <= MAX_SKILLS:
        raise OffermapError(
            f"A list needs 1 to {MAX_SKILLS:,} skills, and “{file.name}” has {len(skills):,}. "
            "Give a table with one skill on each line, or ESCO's download."
        )
    return tuple(dict.fromkeys(skills))


def named_skills(names: Sequence[str], kind: str = "knowledge") -> tuple[Skill, ...]:
    """Skills that are written only as they are named."""
    return tuple(Skill((name,), kind, (name,)) for name in map(str.strip, names) if name)


def _esco(table: pd.DataFrame) -> list[Skill]:
    """ESCO was not written for matching, so its single words are doubtful, and the catalogue keeps its spellings."""
    if not {"preferredLabel", "skillType"} <= set(table.columns):
        raise OffermapError("This table of ESCO's holds no skills. Give skills_en.csv, or the whole download.")
    taken = {spelling.removesuffix(DOUBTFUL).casefold() for skill in built_in_skills() for spelling in skill.spellings}
    skills = []
    for row in table.to_dict("records"):
        label = row["preferredLabel"].strip()
        plain = re.sub(r"\s*\(.*\)$", "", label)  # "Python (computer programming)"
        if plain and plain.casefold() not in taken:
            new = [found for found in (plain, *_split(row.get("altLabels", ""))) if found.casefold() not in taken]
            spellings = tuple(found if " " in found else found + DOUBTFUL for found in new)
            skills.append(Skill((label[0].upper() + label[1:],), "knowledge", spellings))
    return skills


def _own_table(table: pd.DataFrame) -> list[Skill]:
    columns: dict[str, str] = {}
    for field, pattern in HEADERS.items():
        for header in table.columns:
            is_header = len(table.columns) > 1 or re.fullmatch(rf"(\w+ )?({HEADERS['name']})\w{{0,3}}", _plain(header))
            if is_header and header not in columns.values() and re.search(pattern, _plain(header)):
                columns.setdefault(field, header)
    if not columns:  # a bare list, whose first skill was read as a header
        return list(named_skills([table.columns[0], *table.iloc[:, 0]]))
    unused = [header for header in table.columns if header not in columns.values()]
    if "name" not in columns and not unused:
        raise OffermapError("The list of skills has no column of names. Add one, headed “name”.")
    columns["name"] = columns.get("name") or unused[0]
    rows = pd.DataFrame({field: table[header].str.strip() for field, header in columns.items()})
    skills = []
    for row in rows[rows["name"] != ""].reindex(columns=list(HEADERS), fill_value="").to_dict("records"):
        kind = next((kind for kind, words in KIND_WORDS.items() if re.search(words, _plain(row["kind"]))), "knowledge")
        spellings, unless = (_split(re.sub("[;,]", "|", row[field])) for field in ("spellings", "unless"))
        skills.append(Skill((row["name"].removesuffix(DOUBTFUL),), kind, (row["name"], *spellings), unless))
    return skills


def _plain(text: str) -> str:
    return unaccented(text.lower())


def _split(cell: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.split(r"[|\n]", cell) if part.strip())
