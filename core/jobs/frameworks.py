"""Read another framework of occupations: ESCO, ROME or O*NET as downloaded, or a company's own table."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import OffermapError
from ..offers import Upload
from .catalogue import ANY_LANGUAGE, Framework, Occupation, Wording
from .own_table import FIELDS, own_occupations
from .tables import read_tables

MAX_OCCUPATIONS = 10_000  # ESCO, the largest, has about 3,000
# The official downloads hold dozens of tables, of which these describe the occupations.
OFFICIAL_TABLES = re.compile(
    r"(occupations_\w\w|ISCOGroups_\w\w|.*cr_gd_dp_appellations.*|Occupation Data"
    r"|(Alternate|Sample of Reported) Titles)\.(csv|txt|xlsx)"
)


def read_framework(source: str | Path | Upload) -> Framework:
    """Read a table, or the folder or zip of an official download.

    A company's table has a name for each job, and any of: code, parent, other titles, description.
    """
    file = source if isinstance(source, Upload) else Path(source)
    tables = read_tables(file, OFFICIAL_TABLES)
    for column, read in (("iscoGroup", _esco), ("numero_fiche_rome", _rome), ("O*NET-SOC Code", _onet)):
        if any(column in table for table in tables):
            try:
                return framework_of(file.name, read(tables))
            except (KeyError, StopIteration) as error:
                raise OffermapError(
                    f"“{file.name}” lacks part of the official download. Give the whole folder or zip, unchanged."
                ) from error
    if len(tables) != 1:
        raise OffermapError(f"“{file.name}” holds no framework. Give ESCO, ROME or O*NET as downloaded, or one table.")
    return framework_of(file.name, own_occupations(tables[0]))


def _esco(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """The families are ISCO's two-digit groups."""
    jobs = next(table for table in tables if "iscoGroup" in table)
    groups: dict[str, str] = {}
    for table in tables:
        if "iscoGroup" not in table:
            groups |= dict(zip(table["code"], table["preferredLabel"], strict=True))
    names = jobs["preferredLabel"]
    return pd.DataFrame(
        {
            "code": jobs["code"],
            "name": names.str[:1].str.upper() + names.str[1:],
            "family": jobs["iscoGroup"].str[:2].map(groups).fillna(""),
            "titles": jobs["altLabels"].str.split("\n"),
            "description": jobs["description"],
        }
    )


def _rome(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """One table nests the domains, the sheets and their titles: each row belongs to the last heading above it."""
    rows = next(table for table in tables if "numero_fiche_rome" in table)
    domain, field, sheet = (
        rows[name] for name in ("code_grand_domaine", "code_domaine_professionnel", "numero_fiche_rome")
    )
    rows = rows.assign(
        code=(domain + field + sheet).where(sheet != "").ffill(),
        family=rows["intitule"].where((domain != "") & (field == "")).ffill(),
    )
    titles = rows.groupby("code")["libelle_appellation_long"].agg(list)
    sheets = rows[sheet != ""]
    return sheets[["code", "family"]].assign(name=sheets["intitule"], titles=sheets["code"].map(titles))


def _onet(tables: list[pd.DataFrame]) -> pd.DataFrame:
    jobs = next(table for table in tables if "Description" in table)
    titles: dict[str, list[str]] = {code: [] for code in jobs["O*NET-SOC Code"]}
    for table in tables:
        for column in table.columns.intersection(["Alternate Title", "Reported Job Title"]):
            for code, title in zip(table["O*NET-SOC Code"], table[column], strict=True):
                titles.get(code, []).append(title)
    jobs = jobs.rename(columns={"O*NET-SOC Code": "code", "Title": "name", "Description": "description"})
    return jobs.assign(titles=jobs["code"].map(titles))


def framework_table(framework: Framework) -> dict[str, list[Any]]:
    """The columns from which `framework_of` makes this framework again."""
    wordings = [job.wording(ANY_LANGUAGE) for job in framework.occupations]
    return {
        "code": [job.code for job in framework.occupations],
        "name": [wording.name for wording in wordings],
        "family": [job.family for job in framework.occupations],
        "titles": [list(wording.titles) for wording in wordings],
        "description": [wording.words for wording in wordings],
    }


def framework_of(name: str, table: pd.DataFrame | dict[str, list[Any]]) -> Framework:
    """An occupation with no parent is its own family, and one with no code has its name for a code."""
    jobs = pd.DataFrame(table)
    jobs = jobs[jobs["name"] != ""].reindex(columns=list(FIELDS), fill_value="")
    if not 0 < len(jobs) <= MAX_OCCUPATIONS:
        raise OffermapError(f"A framework needs 1 to {MAX_OCCUPATIONS:,} occupations, and “{name}” has {len(jobs):,}.")
    occupations = []
    for job in jobs.to_dict("records"):
        wording = Wording(job["name"], job["name"], _cleaned([job["name"], *job["titles"]]), job["description"])
        code, family = job["code"] or job["name"], job["family"] or job["name"]
        occupations.append(Occupation(f"{code} {job['name']}", code, family, {ANY_LANGUAGE: wording}))
    occupations = sorted({occupation.id: occupation for occupation in occupations}.values(), key=lambda job: job.id)
    families = {occupation.family: {ANY_LANGUAGE: occupation.family} for occupation in occupations}
    return Framework(name, tuple(occupations), families)


def _cleaned(titles: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(title.strip() for title in titles if title.strip()))
