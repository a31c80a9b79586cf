"""A change to an analysis as data: the name of an action, and its arguments."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..progress import Progress, silent
from .schema import Ids

Change = Callable[..., Analysis]
Describe = TypeVar("Describe", bound=Callable[..., str])

ROW_PARAMETERS = ("row", "rows")  # the log names offers by their stable ids, and not by these


@dataclass(frozen=True)
class Action:
    """Something that a user can change. `describe` takes the same arguments as `change`, and gives a sentence."""

    change: Change
    describe: Callable[..., str]
    slow: bool = False  # it runs in the background, and `change` takes `progress`
    refit: bool = False  # it names no cluster or offer, so it can follow edits made while it ran

    @property
    def name(self) -> str:
        """What saved histories call it."""
        return self.describe.__name__


ACTIONS: dict[str, Action] = {}


def action(change: Change, slow: bool = False, refit: bool = False) -> Callable[[Describe], Describe]:
    """Register `change` under the name of the function that describes it. Saved histories hold that name."""

    def register(describe: Describe) -> Describe:
        ACTIONS[describe.__name__] = Action(change, describe, slow or refit, refit)
        return describe

    return register


@dataclass(frozen=True)
class Call:
    """An action with its arguments, by name."""

    action: Action
    arguments: dict[str, Any]

    @classmethod
    def of(cls, change: Change, *positional: Any, **named: Any) -> "Call":
        """The call `change(analysis, *positional, **named)` of a registered action."""
        found = [known for known in ACTIONS.values() if known.change is change]
        if not found:
            raise TypeError(f"{change.__qualname__} is not an action. Register it in core/project/actions.py.")
        parameters = signature(change).parameters.values()
        names = [one.name for one in parameters if one.kind is Parameter.POSITIONAL_OR_KEYWORD][1:]
        return cls(found[0], _plain(dict(zip(names[: len(positional)], positional, strict=True)) | named))

    def apply(self, analysis: Analysis, progress: Progress = silent) -> Analysis:
        """The analysis once the change is made."""
        reporting = {"progress": progress} if self.action.slow else {}
        return self.action.change(analysis, **self.arguments, **reporting)

    def sentence(self, before: Analysis) -> str:
        """What the history says of the change."""
        return self.action.describe(before, **self.arguments)

    def logged(self, before: Analysis) -> dict[str, Any]:
        """The arguments, with stable ids in place of rows."""
        return _converting_rows(self.arguments, Ids(before.offers).of)

    @classmethod
    def from_log(cls, name: str, logged: dict[str, Any], before: Analysis) -> "Call":
        """The call whose arguments `logged` gave."""
        return cls(ACTIONS[name], _converting_rows(logged, Ids(before.offers).rows))


def _converting_rows(arguments: dict[str, Any], convert: Callable[[list[int]], np.ndarray]) -> dict[str, Any]:
    converted = dict(arguments)
    for name in ROW_PARAMETERS:
        if isinstance(value := arguments.get(name), list):
            converted[name] = convert(value).tolist()
        elif value is not None:
            converted[name] = convert([value]).item()
    return converted


def _plain(value: Any) -> Any:
    """The value as the log will give it back, so that an action and its replay get the same arguments."""
    if isinstance(value, np.ndarray | np.generic | pd.Index | pd.Series):
        return value.tolist()
    if isinstance(value, set | frozenset):
        return _plain(sorted(value))
    if isinstance(value, tuple | list | range):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    return value
