"""Find the occupations in a company's own table, whichever way it is laid out."""

import re

import pandas as pd

from ..errors import OffermapError
from ..offers.labels import label_key
from ..text.scanner import unaccented

FIELDS = ("code", "titles", "description", "name", "family")
_CODE = "code|id|codigo|kode|ref|reference|number|numero"
_TITLES = r"titles|other names|alt\w*|synonym\w*|sinonimos|alias\w*|appellations|intitules|examples"
_DESCRIPTION = r"description|descripcion|\w*beschreibung|definition|duties|tasks|missions|keywords|summary"
_NAME = (
    r"name|nom|nombre|title|titre|titulo|label|libelle|intitule|\w*bezeichnung|occupation|role|metier|beruf|puesto"
    "|job|position|poste|emploi|cargo|stelle"
)
_FAMILY = (
    r"parent|\w*famil\w+|\w*categor\w+|kategorie|function|fonction|group\w*|gruppe|domaine?|area|berufsfeld|filiere"
    r"|department|departamento|abteilung|(?:level|niveau|nivel|ebene) \d"
)
_GRADE = "level|niveau|nivel|grade|band|seniority"
_SUB = r"sub\w*|sous"


def own_occupations(table: pd.DataFrame) -> pd.DataFrame:
    """The table's occupations, with a column for each of `FIELDS`."""
    table = table.apply(lambda column: column.str.strip())
    if table.shape[1] == 1 and not _is(table.columns[0], f"(?:{_NAME}|{_FAMILY}|{_CODE})s?"):
        table = pd.DataFrame({"name": [table.columns[0], *table.iloc[:, 0]]})  # a bare list, with no header
    found = _fields(table)
    jobs = pd.DataFrame({field: table[name] for field, name in found.items()})
    jobs = jobs.reindex(columns=list(FIELDS), fill_value="")
    # A parent may be another row, given by its code or its name. Such a row is a family, and no occupation.
    names = dict(zip(jobs["code"], jobs["name"], strict=True)) | {"": ""}
    jobs["family"] = [names.get(parent, parent) for parent in _filled_down(jobs["family"])]
    # As with labels, "Food" and "FOOD." are one family, under its first spelling.
    jobs["family"] = jobs["family"].groupby(jobs["family"].map(label_key)).transform("first")
    is_parent = jobs["name"].isin(jobs["family"][jobs["family"] != jobs["name"]]) & (jobs["family"] != jobs["name"])
    # An occupation may come on several rows, one for each of its titles.
    rows = jobs[~is_parent].groupby(["code", "name"], as_index=False)
    jobs = rows.agg({"titles": "\n".join, "description": "first", "family": "first"})
    return jobs.assign(titles=jobs["titles"].str.split(r"[\n|;,]", regex=True))


def _is(header: str, words: str) -> bool:
    plain = " ".join(re.findall(r"[a-z]+|\d", unaccented(re.sub("(?<=[a-z])(?=[A-Z])", " ", header).lower())))
    return bool(re.search(rf"\b(?:{words})\b", plain))


def _fields(table: pd.DataFrame) -> dict[str, str]:
    """The column of each field. Of several levels, the one with the most values names the occupations."""
    values = {name: table[name][table[name] != ""].nunique() for name in table.columns}
    free = sorted(values, key=lambda name: -values[name])
    found: dict[str, str] = {}

    def take(field: str, candidates: list[str]) -> None:
        if candidates:
            found[field] = candidates[0]
            free.remove(candidates[0])

    def own(words: str) -> list[str]:
        """Not "Parent code" or "Family name", which describe the level above."""
        return [name for name in free if _is(name, words) and not _is(name, _FAMILY)]

    take("code", own(_CODE))
    take("titles", own(_TITLES))
    take("description", [name for name in free if _is(name, _DESCRIPTION)])
    levels = [name for name in free if _is(name, _FAMILY) and not _is(name, f"{_CODE}|parent")]
    others = [name for name in free if not _is(name, f"{_FAMILY}|{_CODE}|{_GRADE}")]
    finest = sorted([*levels, *others], key=lambda name: -values[name])
    take("name", [name for name in others if _is(name, _NAME)] or finest or own(_CODE))
    if "name" not in found and "titles" in found:
        found["name"] = found.pop("titles")
    if "name" not in found:
        raise OffermapError("The framework has no column of names. Add one, headed “name”.")
    if "code" not in found:  # "Family code" is the occupation's own where the families are the occupations
        take("code", [name for name in free if _is(name, _CODE) and table[name].is_unique and not _is(name, "parent")])
    above = [name for name in free if _is(name, _FAMILY)]
    take("family", sorted(above, key=lambda name: (_is(name, _CODE), _is(name, _SUB), _is(name, "group"))))
    return found


def _filled_down(families: pd.Series) -> pd.Series:
    """People write a family once, beside the first of its occupations."""
    written = families[families != ""]
    is_outline = len(written) and families.iloc[0] != "" and written.is_unique
    return families.where(families != "").ffill() if is_outline else families
