"""What a group of offers can be called: a family, a field or an occupation, each a set of occupations."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..jobs.catalogue import DATA, catalogue, csv_rows

OCCUPATION, FIELD, FAMILY = range(3)
NO_KIND = -1


@dataclass(frozen=True, eq=False)
class Kinds:
    """Every kind of job in one language: the catalogue's occupations in order, then its fields, then its families.

    A field, such as "Procurement", is narrower than a family and has a name that can be joined to another.
    """

    names: list[str]
    short_names: list[str]  # "Finance" for "Finance and accounting", to stand in a longer name
    levels: np.ndarray  # (kinds,)
    members: np.ndarray  # (occupations, kinds) whether each occupation is of each kind
    field_of: np.ndarray  # (occupations,) each one's field among the kinds, or NO_KIND
    family_of: np.ndarray  # (occupations,)
    leadership: int  # the field of directors, whose titles do not tell one rank from another
    catch_alls: list[int]  # management and government, which say little in a name; their fields say more
    offices: int  # the field of heads of offices, which may be offices of anything

    def overlap(self, kinds: np.ndarray) -> np.ndarray:
        """For each pair of these kinds, whether an occupation is of both."""
        return self.members[:, kinds].T @ self.members[:, kinds]


@cache
def kinds_in(language: str) -> Kinds:
    """The kinds of job, in one of the catalogue's languages."""
    framework = catalogue()
    lines = {line["id"]: line for line in csv_rows(DATA / "fields.csv")}
    fields = [id for id in lines if id not in framework.families]
    count = len(framework.occupations)
    field_numbers = {job: number for number, id in enumerate(fields, count) for job in lines[id]["occupations"].split()}
    field_of = np.array([field_numbers.get(job.id, NO_KIND) for job in framework.occupations])
    family_of = framework.family_of + count + len(fields)

    levels = np.repeat([OCCUPATION, FIELD, FAMILY], [count, len(fields), len(framework.families)])
    lineage = np.column_stack([np.arange(count), field_of, family_of])
    members = (lineage[:, :, None] == np.arange(len(levels))).any(axis=1)
    narrow = [job.wording(language).group for job in framework.occupations] + [lines[id][language] for id in fields]
    family_names = framework.family_names(language)
    short = [lines.get(id, {}).get(language, name) for id, name in zip(framework.families, family_names, strict=True)]
    leadership, offices = (count + fields.index(id) for id in ("leadership", "office_management"))
    catch_alls = [count + len(fields) + list(framework.families).index(id) for id in ("management", "public")]
    return Kinds(
        narrow + family_names, narrow + short, levels, members, field_of, family_of, leadership, catch_alls, offices
    )
