"""What is saved of an analysis: one section for each of its fields. docs/saved-analyses.md describes the format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..analysis import Addition, Analysis
from ..categories import Categories, at_rows
from ..fitting import remember_corpus
from ..jobs.catalogue import Framework
from ..jobs.frameworks import framework_of, framework_table
from ..jobs.skill_list import Skill
from ..offers import Offers
from ..offers.identity import offer_ids, remember_ids
from ..offers.pay import PayRule
from ..scope import Scope
from ..settings import Settings
from .members import Members, decode, encode
from .partitions import read_partition, write_partition
from .records import read_record, write_record

VERSION = 2


@dataclass(frozen=True)
class Ids:
    """Turns the rows of some offers into their stable ids, and back."""

    offers: Offers

    def of(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """The id of each of these rows."""
        return offer_ids(self.offers)[np.asarray(rows, np.int64)]

    def rows(self, ids: Sequence[int] | np.ndarray) -> np.ndarray:
        """The row of each of these ids."""
        rows = self._index.get_indexer(pd.Index(np.asarray(ids, np.uint64)))
        if (rows < 0).any():
            raise LookupError("No offer has this id.")
        return rows

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(offer_ids(self.offers))


@dataclass(frozen=True)
class Section:
    """How the field `name` of an analysis is written as plain data, and read. A file without it gives the default."""

    name: str
    write: Callable[[Any, Ids], Any] = lambda value, _: value
    read: Callable[[Any, Ids], Any] = lambda saved, _: saved


def _fitted(name: str) -> Section:
    return Section(name, lambda value, _: write_record(value), lambda saved, _: read_record(saved))


def _write_decisions(decisions: dict[int, str], ids: Ids) -> dict[str, Any]:
    codes, labels = pd.factorize(np.array(list(decisions.values()), object))
    return {"offers": ids.of(list(decisions)), "labels": labels.tolist(), "codes": codes.astype(np.int32)}


def _read_decisions(saved: dict[str, Any], ids: Ids) -> dict[int, str]:
    labels = np.array(saved["labels"], object)[saved["codes"]]
    return dict(zip(ids.rows(saved["offers"]).tolist(), labels.tolist(), strict=True))


def _write_categories(categories: Categories, ids: Ids) -> dict[str, Any]:
    saved: dict[str, Any] = {"renamed": list(categories.renamed.items()), "adopted": None}
    if (adopted := categories.adopted) is not None:
        rows = np.flatnonzero(adopted.codes >= 0)
        saved["adopted"] = {"offers": ids.of(rows), "labels": list(adopted.categories), "codes": adopted.codes[rows]}
    return saved


def _read_categories(saved: dict[str, Any], ids: Ids) -> Categories:
    if (adopted := saved["adopted"]) is not None:
        labels = pd.Categorical.from_codes(adopted["codes"], adopted["labels"])
        adopted = at_rows(len(ids.offers), ids.rows(adopted["offers"]), labels)
    return Categories(dict(saved["renamed"]), adopted)


def _write_skills(skills: tuple[Skill, ...], _: Ids) -> list[dict[str, Any]]:
    return [{"names": s.names, "kind": s.kind, "spellings": s.spellings, "unless": s.unless} for s in skills]


def _read_skills(saved: list[dict[str, Any]], _: Ids) -> tuple[Skill, ...]:
    return tuple(Skill(tuple(s["names"]), s["kind"], tuple(s["spellings"]), tuple(s["unless"])) for s in saved)


def _write_framework(framework: Framework | None, _: Ids) -> dict[str, Any] | None:
    return {"name": framework.name, "occupations": framework_table(framework)} if framework else None


SECTIONS = (
    Section("settings", lambda settings, _: settings.flat(), lambda saved, _: Settings().change(**saved)),
    _fitted("corpus"),
    _fitted("space"),
    Section("points"),
    Section("partition", lambda partition, _: write_partition(partition), lambda saved, _: read_partition(saved)),
    _fitted("suggestion"),
    Section("fit_notices", read=lambda saved, _: tuple(saved)),
    Section("tuned_on_labels"),
    Section("addition", lambda added, _: added and asdict(added), lambda saved, _: saved and Addition(**saved)),
    Section("pay_rule", lambda rule, _: vars(rule), lambda saved, _: PayRule(**saved)),
    Section("own_skills", _write_skills, _read_skills),
    Section(
        "framework", _write_framework, lambda saved, _: saved and framework_of(saved["name"], saved["occupations"])
    ),
    Section("overruled", _write_decisions, _read_decisions),
    Section("decisions", _write_decisions, _read_decisions),
    Section("categories", _write_categories, _read_categories),
    Section(
        "scope",
        write=lambda scope, _: {"unit": scope.unit, "filters": scope.filters, "period": scope.period},
        read=lambda saved, _: Scope(**saved),
    ),
)


def write_sections(analysis: Analysis, members: Members, since: Analysis | None = None) -> dict[str, str]:
    """Put the sections among the members, and give each one's name there. With `since`, only those that changed."""
    ids, sections = Ids(analysis.offers), {}
    if since is None or since.offers is not analysis.offers:
        since = None  # other offers have other ids, which any section may hold
        sections["offers"] = {"offers": analysis.offers, "ids": offer_ids(analysis.offers)}
    for section in SECTIONS:
        value = getattr(analysis, section.name)
        if since is None or value is not getattr(since, section.name):
            sections[section.name] = section.write(value, ids)
    return {name: members.put({"value": encode(value, members)}) for name, value in sections.items()}


def read_section(name: str, sections: Mapping[str, str], members: Members) -> Any:
    """One section as plain data."""
    return decode(members.get(sections[name])["value"], members)


def read_sections(sections: Mapping[str, str], members: Members, onto: Analysis | None = None) -> Analysis:
    """The analysis that these sections make up, or `onto` with them in place of its own."""
    if onto is None or "offers" in sections:
        saved = read_section("offers", sections, members)
        onto, offers = None, saved["offers"]
        remember_ids(offers, saved["ids"])
    else:
        offers = onto.offers
    ids = Ids(offers)
    values = {
        section.name: section.read(read_section(section.name, sections, members), ids)
        for section in SECTIONS
        if section.name in sections
    }
    if onto is None:
        return remember_corpus(Analysis(offers, **values))
    analysis = replace(onto, **values, cache=onto.cache.copy())
    for stage in values.keys() & {"corpus", "space", "points"}:
        analysis.cache.forget(getattr(onto, stage))
    return remember_corpus(analysis)
