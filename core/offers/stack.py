"""Put several files' offers in one table, role under role, even when their headers differ."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from .cells import TEXT, as_text, is_filled, unique_names
from .model import ROLES, find_name, resolve_roles
from .roles import find_columns
from .source import Part

Roles = Mapping[str, str | None]


def stack(parts: Sequence[Part], files: Sequence[str], asked: Roles) -> tuple[Part, Roles]:
    """One table with a last column that names each row's file, and the roles to read it with."""
    tables = [part.table for part in parts]
    notices = [f"{file}: {notice}" for file, part in zip(files, parts, strict=True) for notice in part.notices]
    if all(set(table.column_names) == set(tables[0].column_names) for table in tables):
        table = _concatenated(tables)
        columns, remarks = find_columns(table, asked)
        roles = asdict(columns)
        notices += remarks
    else:
        resolve_roles(asked, list(dict.fromkeys(name for table in tables for name in table.column_names)))
        roles = dict.fromkeys(ROLES)
        seen: list[str] = []
        for place, file in enumerate(files):
            tables[place], remarks = _aligned(tables[place], file, asked, roles, seen)
            seen += tables[place].column_names
            notices += [f"{file}: {remark}" for remark in remarks]
        table = _concatenated(tables)
    origins = [pa.repeat(pa.scalar(file, TEXT), len(part.table)) for file, part in zip(files, parts, strict=True)]
    table = table.append_column(unique_names([*table.column_names, "file"])[-1], pa.chunked_array(origins))
    return Part(table, tuple(notices)), {role: name or "" for role, name in roles.items()}


def _aligned(
    table: pa.Table, file: str, asked: Roles, shared: dict[str, str | None], seen: list[str]
) -> tuple[pa.Table, tuple[str, ...]]:
    """Rename a table's role columns to the `shared` names, to which it adds the roles that it is first to have."""
    names = table.column_names
    columns, remarks = find_columns(table, {role: name and find_name(name, names) for role, name in asked.items()})
    own = {role: name for role, name in asdict(columns).items() if name}
    if not own.keys() & {"title", "description"}:
        raise OffermapError(f"No title or description was found in “{file}”. Open it alone to choose its columns.")
    renamed: dict[str, str] = {}
    for role, name in own.items():
        target = shared[role]
        if target is None:
            taken = [other for other in shared.values() if other]
            target = shared[role] = unique_names([*seen, name])[-1] if name in taken else name
        is_spare = target in names and target not in own.values() and not asked.get(role)
        if not (is_spare and pc.any(is_filled(table[target])).as_py()):  # a column of that very name needs no stand-in
            renamed[name] = target
    others = [name for name in names if name not in renamed]
    reserved = [*renamed.values(), *(shared[role] for role in ROLES if shared[role] and shared[role] not in names)]
    kept = unique_names([*map(str, reserved), *others])[len(reserved) :]
    renamed.update(zip(others, kept, strict=True))
    moves = [f"“{name}” was read as “{new}”." for name, new in renamed.items() if name != new]
    return table.rename_columns([renamed[name] for name in names]), (*remarks, *moves)


def _concatenated(tables: Sequence[pa.Table]) -> pa.Table:
    """A column that a file lacks is empty there, and one whose type differs between files becomes text."""
    kinds: dict[str, set[pa.DataType]] = defaultdict(set)
    for table in tables:
        for field in table.schema:
            kinds[field.name].add(field.type)

    def column(table: pa.Table, name: str) -> pa.ChunkedArray:
        kind = next(iter(kinds[name])) if len(kinds[name]) == 1 else TEXT
        cells = table[name] if name in table.column_names else pa.chunked_array([pa.nulls(len(table), kind)])
        return as_text(cells) if kind == TEXT else cells

    return pa.concat_tables(pa.table({name: column(table, name) for name in kinds}) for table in tables)
