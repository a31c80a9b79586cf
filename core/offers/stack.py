"""Put several files' offers in one table, role under role, even when their headers differ."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from ..phrasing import listed
from .cells import CELL, TEXT, as_text, is_filled, unique_names
from .columns import PLURAL_ROLES, Asked, Columns, Roles, asked_names, caseless, find_name, resolve_roles
from .names import named_texts, offer_likeness
from .roles import find_columns, identifies_jobs
from .source import Part
from .typed import as_cells

MIN_SHARED_NAMES = 0.5  # a summary beside the offers shares a name or two with them, not most
MAX_LISTED = 12  # in a notice: a sheet for each month


def stack(parts: Sequence[Part], sources: Sequence[str], asked: Roles, origin: str = "file") -> Part:
    """One table whose last column, `origin`, names each row's source."""
    tables = _spelt_alike([part.table for part in parts])
    notices = [f"{source}: {notice}" for source, part in zip(sources, parts, strict=True) for notice in part.notices]
    roles: Roles | None = None
    if any(set(table.column_names) != set(tables[0].column_names) for table in tables):
        resolve_roles(asked, list(dict.fromkeys(name for table in tables for name in table.column_names)))
        shared: dict[str, list[str]] = defaultdict(list)
        seen: list[str] = []
        for place, source in enumerate(sources):
            tables[place], remarks = _aligned(tables[place], source, asked, shared, seen)
            seen += [name for name in tables[place].column_names if name not in seen]
            notices += [f"{source}: {remark}" for remark in remarks]
        roles = Columns.from_roles(shared).by_role()
        if not (asked.get("id") or identifies_jobs(concatenated(tables), Columns.from_roles(shared))):
            roles = {**roles, "id": ""}
    table = concatenated(tables)
    origins = [pa.repeat(pa.scalar(name, TEXT), len(rows)) for name, rows in zip(sources, tables, strict=True)]
    table = table.append_column(unique_names([*table.column_names, origin])[-1], pa.chunked_array(origins))
    encodings = dict.fromkeys(part.encoding for part in parts if part.encoding)
    return Part(table, tuple(notices), ", ".join(encodings) or None, roles)


def stack_alike(parts: Mapping[str, Part], asked: Roles, origin: str) -> Part:
    """Of the tables of one workbook or archive, the one that looks most like offers, and those that resemble it."""
    tables = {name: part.table for name, part in parts.items()}
    best = max(tables.values(), key=lambda table: offer_likeness(table.column_names, table.nbytes))
    alike = [name for name, table in tables.items() if table is best or (len(table) and _is_alike(table, best))]
    part = stack([parts[name] for name in alike], alike, asked, origin) if len(alike) > 1 else parts[alike[0]]
    if len(parts) == 1:
        return part
    others = [name for name in parts if name not in alike]
    notice = f"{origin.capitalize()}s read: {listed(alike, MAX_LISTED)}."
    if others:
        notice += f" Left out: {listed(others, MAX_LISTED)}."
    return replace(part, notices=(*part.notices, notice))


def _is_alike(table: pa.Table, best: pa.Table) -> bool:
    """Whether a table names the same texts as the best, and either both of them or most of its other columns."""
    texts = named_texts(best.column_names)
    own, wanted = set(map(caseless, table.column_names)), set(map(caseless, best.column_names))
    is_close = len(own & wanted) > MIN_SHARED_NAMES * len(own | wanted)
    return texts <= named_texts(table.column_names) and (len(texts) == 2 or is_close)


def _spelt_alike(tables: Sequence[pa.Table]) -> list[pa.Table]:
    """Names that differ only in case or spacing take their first spelling."""
    spellings: dict[str, str] = {}
    respelt = []
    for table in tables:
        names = [spellings.setdefault(caseless(name), name) for name in table.column_names]
        respelt.append(table.rename_columns(names) if len(set(names)) == len(names) else table)
    return respelt


def _aligned(
    table: pa.Table, source: str, asked: Roles, shared: dict[str, list[str]], seen: list[str]
) -> tuple[pa.Table, tuple[str, ...]]:
    """Rename a table's main columns to the `shared` names, to which it adds the columns that it is first to have."""
    names = table.column_names
    present = {role: _present(wanted, names) for role, wanted in asked.items()}
    columns, remarks = find_columns(table, present)
    if not (columns.title or columns.description):
        raise OffermapError(f"No title or description was found in “{source}”. Open it alone to choose its columns.")
    # A column of pay keeps its name, which tells a minimum from a maximum or a period.
    own = {role: name for role, name in columns.main().items() if name and role != "pay"}
    renamed: dict[str, str] = {}
    for role, name in own.items():
        if not shared[role]:
            is_taken = any(name in others for others in shared.values())
            shared[role].append(unique_names([*seen, name])[-1] if is_taken else name)
        target = shared[role][0]
        is_spare = target in names and target not in own.values() and not asked.get(role)
        if not (is_spare and pc.any(is_filled(table[target])).as_py()):  # a column of that very name needs no stand-in
            renamed[name] = target
    others = [name for name in names if name not in renamed]
    reserved = [*renamed.values(), *(found[0] for found in shared.values() if found and found[0] not in names)]
    renamed.update(zip(others, unique_names([*reserved, *others])[len(reserved) :], strict=True))
    for role in PLURAL_ROLES:
        shared[role] += [renamed[name] for name in columns.of(role) if renamed[name] not in shared[role]]
    moves = [f"“{name}” was read as “{new}”." for name, new in renamed.items() if name != new]
    return table.rename_columns([renamed[name] for name in names]), (*remarks, *moves)


def _present(asked: Asked, names: Sequence[str]) -> Asked:
    """The columns asked for that a table has. With none of them, the table's own is looked for."""
    if not asked_names(asked):
        return asked
    return [found for name in asked_names(asked) if (found := find_name(name, names))] or None


def concatenated(tables: Sequence[pa.Table]) -> pa.Table:
    """A column that a file lacks is empty there, and one whose type differs between files is typed cell by cell."""
    kinds: dict[str, set[pa.DataType]] = defaultdict(set)
    for table in tables:
        for field in table.schema:
            kinds[field.name].add(field.type)

    def column(table: pa.Table, name: str) -> pa.ChunkedArray:
        kind = next(iter(kinds[name])) if len(kinds[name]) == 1 else CELL
        if name in table.schema.names:
            cells = table[name]
        else:
            cells = pa.chunked_array([pa.nulls(len(table), TEXT if kind == CELL else kind)])
        return as_cells(cells) if kind == CELL else as_text(cells) if kind == TEXT else cells

    return pa.concat_tables(pa.table({name: column(table, name) for name in kinds}) for table in tables)
