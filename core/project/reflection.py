"""Dataclasses as plain data, by their annotations. That ties them to today's classes, so it suits caches alone."""

from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints


def as_data(value: Any) -> Any:
    """The value, with each dataclass in it replaced by its name and its fields."""
    if is_dataclass(value):
        parts = {part.name: as_data(getattr(value, part.name)) for part in fields(value) if part.compare}
        return {"type": type(value).__name__, "fields": parts}
    if isinstance(value, dict):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [as_data(item) for item in value]
    return value


def from_data(data: Any, kind: Any) -> Any:
    """The value of type `kind` that `as_data` was given. Only the types that the annotations name are built."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        if data is None and NoneType in inner:
            return None
        named = [option for option in inner if is_dataclass(option) and option.__name__ == data["type"]]  # type: ignore[union-attr]
        return from_data(data, (named or inner)[0])
    if origin is tuple:
        kinds = inner[:1] * len(data) if inner[-1] is ... else inner
        return tuple(from_data(item, item_kind) for item, item_kind in zip(data, kinds, strict=True))
    if origin is list:
        return [from_data(item, inner[0]) for item in data]
    if origin is dict:
        return {key: from_data(item, inner[1]) for key, item in data.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{name: from_data(item, hints[name]) for name, item in data["fields"].items()})
    return data
