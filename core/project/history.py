"""The steps that led to an analysis, and those that were undone."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Step:
    """One change. It holds its result as well as its cause, so that undoing and reopening compute nothing."""

    sentence: str
    time: str  # ISO 8601, in UTC
    sections: dict[str, str]  # the member that holds each section that it changed
    action: str | None = None  # None for the file that was opened, and for the edits that came with it
    arguments: Any = None


@dataclass(frozen=True)
class History:
    """What a journal's events add up to. The first step holds every section, and cannot be undone."""

    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()  # the next to redo comes first
    version: int = 0  # how many changes there were, undos included, so it never comes back to an earlier value

    def after(self, event: dict[str, Any]) -> "History":
        """The history with one more of the journal's events."""
        match event:
            case {"event": "step", "step": step}:
                return History((*self.done, Step(**step)), (), self.version + (step["action"] is not None))
            case {"event": "go", "to": int(kept)} if kept > 0:
                steps = self.done + self.undone
                return replace(self, done=steps[:kept], undone=steps[kept:], version=self.version + 1)
        raise ValueError(f"The journal holds an unknown event: {event}")

    @property
    def can_undo(self) -> bool:
        """Whether there is a step besides the first."""
        return len(self.done) > 1

    def sections(self) -> dict[str, str]:
        """The member that holds each section of the analysis as it stands."""
        return {name: member for step in self.done for name, member in step.sections.items()}
