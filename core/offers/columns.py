"""Which columns play which role."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from ..errors import OffermapError
from ..phrasing import quoted
from ..settings import PARTS

Asked = str | Sequence[str] | None  # for one role: a column, several, "" for none, or None for no choice
Roles = Mapping[str, Asked]


@dataclass(frozen=True)
class Columns:
    """The name of the main column of each role, or None. `of` gives all the columns of a role."""

    title: str | None = None
    description: str | None = None
    label: str | None = None
    profile: str | None = None
    company_description: str | None = None
    company: str | None = None
    date: str | None = None
    id: str | None = None
    place: str | None = None
    pay: str | None = None
    positions: str | None = None
    further: tuple[tuple[str, str], ...] = ()  # a role and a column, for each column after a role's main one

    @classmethod
    def from_roles(cls, roles: Mapping[str, Sequence[str]]) -> "Columns":
        """Build from each role's columns, the main one first."""
        main = {role: names[0] for role, names in roles.items() if names}
        return cls(**main, further=tuple((role, name) for role in ROLES for name in roles.get(role, ())[1:]))

    def of(self, role: str) -> tuple[str, ...]:
        """All the columns of a role, the main one first."""
        main = getattr(self, role)
        return (main, *(name for other, name in self.further if other == role)) if main else ()

    def main(self) -> dict[str, str | None]:
        """Each role's main column."""
        return {role: getattr(self, role) for role in ROLES}

    def by_role(self) -> dict[str, tuple[str, ...]]:
        """Each role's columns, as `from_roles` takes them."""
        return {role: self.of(role) for role in ROLES}


ROLES = tuple(field.name for field in fields(Columns) if field.name != "further")
TEXT_ROLES = PARTS
PLURAL_ROLES = ("description", "profile", "company_description", "place", "pay")  # may take several columns


def resolve_roles(roles: Roles, names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The real names of the columns asked for, whatever their case and outer spaces."""
    if unknown := roles.keys() - set(ROLES):
        raise OffermapError(f"There is no role called “{min(unknown)}”. The roles are: {', '.join(ROLES)}.")
    resolved = {}
    for role, asked in roles.items():
        resolved[role] = tuple(dict.fromkeys(resolve_name(role, name, names) for name in asked_names(asked)))
        if len(resolved[role]) > 1 and role not in PLURAL_ROLES:
            raise OffermapError(f"Only one column can be the {role}. Choose one of: {quoted(resolved[role])}.")
    return resolved


def asked_names(asked: Asked) -> list[str]:
    """A choice for one role as a list, which is empty for no column."""
    return [name for name in ([asked] if isinstance(asked, str) else asked or ()) if name]


def find_name(asked: str, names: Sequence[str]) -> str | None:
    """The column of that name, despite case and spacing."""
    return asked if asked in names else next((name for name in names if caseless(name) == caseless(asked)), None)


def resolve_name(use: str, asked: str, names: Sequence[str]) -> str:
    """As `find_name`, refusing an unknown name with the list of real ones."""
    name = find_name(asked, names)
    if name is None:
        raise OffermapError(
            f"There is no column “{asked}” to use as the {use.replace('_', ' ')}. Choose among: {quoted(names)}."
        )
    return name


def caseless(text: str) -> str:
    """A text without its case, its spacing or its Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
