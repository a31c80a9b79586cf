"""The one cache of derived results. An analysis owns one, and shares it with those that are made from it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from inspect import signature
from operator import attrgetter
from threading import Lock
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

KEPT_RESULTS = 24  # for each function: enough for one a cluster, and a bound on what typed queries can hold


@dataclass(eq=False)
class _Entry:
    lock: Lock = field(default_factory=Lock)  # a page waits for background work, rather than repeating it
    result: Any = None
    ready: bool = False


@dataclass(eq=False)
class _Slot:
    inputs: tuple[Any, ...]
    entries: dict[Hashable, _Entry] = field(default_factory=dict)  # by arguments, the last used last


class Cache:
    """For each name, the results of its latest inputs. It is safe to use from several threads."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, _Slot] = {}
        self._lock = Lock()

    def get(
        self, name: Hashable, inputs: tuple[Any, ...], compute: Callable[[], Result], arguments: Hashable = ()
    ) -> Result:
        """Return `compute()`, which runs only if `inputs` have changed or `arguments` are new under this name."""
        with self._lock:
            slot = self._slots.get(name)
            if slot is None or not same(slot.inputs, inputs):
                slot = self._slots[name] = _Slot(inputs)
            entry = slot.entries.pop(arguments, _Entry())
            slot.entries[arguments] = entry  # now the last used
            if len(slot.entries) > KEPT_RESULTS:
                del slot.entries[next(iter(slot.entries))]
        with entry.lock:
            if not entry.ready:
                entry.result, entry.ready = compute(), True
            return entry.result

    def peek(self, name: Hashable, inputs: tuple[Any, ...], arguments: Hashable = ()) -> Any:
        """Return what `get` would, or None if it would have to compute it."""
        slot = self._slots.get(name)
        entry = slot.entries.get(arguments) if slot and same(slot.inputs, inputs) else None
        return entry.result if entry else None

    def copy(self) -> "Cache":
        """A cache with the same results, in which new inputs replace nothing of this one's."""
        copied = Cache()
        with self._lock:
            copied._slots = dict(self._slots)
        return copied

    def forget(self, stale: object) -> None:
        """Drop what was derived from this object, directly or not, so that its memory can be freed."""
        with self._lock:
            names = [name for name, slot in self._slots.items() if any(value is stale for value in slot.inputs)]
            dropped = [entry for name in names for entry in self._slots.pop(name).entries.values()]
        for entry in dropped:
            if entry.result is not None:
                self.forget(entry.result)

    def __reduce__(self) -> tuple[type["Cache"], tuple[()]]:
        return Cache, ()  # locks cannot be pickled, and the results can be computed again


def derived(*inputs: str) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Remember a function of an analysis in that analysis's cache, until one of the named attributes changes.

    The function's first parameter is the analysis. Its others must be hashable, except `progress`, which is ignored.
    With no names, the result holds for that very analysis alone. Callers must not change what they are given.

        @derived("corpus", "clusters")
        def characteristic_terms(analysis, count=30): ...
    """
    getters = [attrgetter(name) for name in inputs]

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        parameters = signature(function)
        name = function.__code__.co_filename, function.__qualname__  # a page defines its functions anew on each run

        def lookup(*positional: Any, **named: Any) -> tuple[Cache, Hashable, tuple[Any, ...], Hashable]:
            bound = parameters.bind(*positional, **named)
            bound.apply_defaults()
            analysis, *arguments = (value for key, value in bound.arguments.items() if key != "progress")
            values = tuple(getter(analysis) for getter in getters) or (analysis.identity,)
            hashable = tuple(tuple(item) if isinstance(item, list) else item for item in arguments)
            return analysis.cache, name, values, hashable

        @wraps(function)
        def cached(*positional: Arguments.args, **named: Arguments.kwargs) -> Result:
            cache, _, values, arguments = lookup(*positional, **named)
            return cache.get(name, values, lambda: function(*positional, **named), arguments)

        cached.lookup = lookup  # type: ignore[attr-defined]
        return cached

    return decorate


def if_ready(
    function: Callable[Arguments, Result], *positional: Arguments.args, **named: Arguments.kwargs
) -> Result | None:
    """The result of a `@derived` function if it is already known, and otherwise None."""
    cache, *entry = function.lookup(*positional, **named)  # type: ignore[attr-defined]
    return cache.peek(*entry)


def remember(function: Callable[[Any], Result], analysis: Any, result: Result) -> None:
    """Take `result`, which was computed earlier, as that of a `@derived` function."""
    cache, name, inputs, arguments = function.lookup(analysis)  # type: ignore[attr-defined]
    cache.get(name, inputs, lambda: result, arguments)


def same(old: Any, new: Any) -> bool:
    """Plain values and flat arrays are compared by content; tables, matrices and stages of the analysis by identity."""
    if old is new:
        return True
    if type(old) is not type(new):
        return False
    if isinstance(old, tuple | list):
        return len(old) == len(new) and all(map(same, old, new))
    if isinstance(old, dict):
        return same(list(old.items()), list(new.items()))
    if isinstance(old, pd.Categorical):
        return old.categories.equals(new.categories) and np.array_equal(old.codes, new.codes)
    if isinstance(old, np.ndarray):
        return old.ndim == 1 and np.array_equal(old, new)
    return isinstance(old, Hashable) and bool(old == new)
