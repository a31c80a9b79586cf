"""Choose the column that plays each role: by its name where the content agrees, then by content alone."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import pyarrow as pa

from .content import EMPLOYERS, FAMILIES, JOBS, REQUIREMENTS, TERMS_OF_WORK, Content, predictability, sample_rows
from .model import ROLES, Columns, resolve_roles
from .names import is_about_something_else, is_deadline, is_opinion, name_score

_PROSE_WORDS = 10  # a column of longer cells holds sentences, not names
_SURE = 3  # a name's score from which it is trusted over the content


def find_columns(table: pa.Table, asked: Mapping[str, str | None]) -> tuple[Columns, tuple[str, ...]]:
    """The columns, and notices about the choice. A role that is `asked` for is kept; "" keeps it empty."""
    given = resolve_roles({role: name for role, name in asked.items() if name is not None}, table.column_names)
    choice = _Choice(sample_rows(table), given)
    choice.fill("company_description", partial(choice.named_prose, "company_description"))
    choice.fill("title", choice.named_title)
    choice.fill("description", choice.named_description)
    choice.fill("label", choice.named_label)
    choice.fill("profile", partial(choice.named_prose, "profile"))
    choice.fill("company", choice.named_company)
    choice.fill("date", choice.date)
    choice.fill("description", choice.prose)
    choice.fill("title", choice.job_names)
    if not (choice.roles.get("title") or choice.roles.get("description")):
        choice.fill("description", choice.any_text)
    choice.fill("label", choice.job_families)
    return Columns(**choice.roles), choice.notices()


class _Choice:
    """The roles given so far. Each scoring method rates a free column for one role; 0 rules it out."""

    def __init__(self, sample: pa.Table, given: Mapping[str, str | None]) -> None:
        self.roles = dict(given)
        self._contents = {name: Content(sample[name]) for name in sample.column_names}

    def _free(self) -> dict[str, Content]:
        return {name: content for name, content in self._contents.items() if name not in self.roles.values()}

    def fill(self, role: str, score: Callable[[str, Content], float]) -> None:
        if role not in self.roles:
            scores = {name: score(name, content) for name, content in self._free().items()}
            if scores and max(scores.values()) > 0:
                self.roles[role] = max(scores, key=scores.__getitem__)

    def notices(self) -> tuple[str, ...]:
        if "label" in self.roles:
            return ()
        return tuple(
            f"“{name}” was not taken for labels, because nearly every offer has its own. Choose it to use it anyway."
            for name, content in self._free().items()
            if name_score(name, "label") >= _SURE and _is_nearly_unique(content)
        )

    def named_title(self, name: str, content: Content) -> float:
        score = name_score(name, "title")
        if not (score and content.count) or (score < _SURE and not _is_short_text(content)):
            return 0
        if score < 2 and content.mentions(JOBS) < 0.1:  # "name" may be a person's
            return 0
        return score + content.filled + content.variety / 10

    def named_description(self, name: str, content: Content) -> float:
        score = name_score(name, "description")
        if not (score and content.count) or (score < _SURE and not content.is_text):
            return 0
        if content.words < _PROSE_WORDS and score < _SURE and any(map(self._is_better_prose, self._free())):
            return 0
        if score < 2 and content.words < _PROSE_WORDS / 2:
            return 0
        return score + math.log(content.volume) - 2 * bool(name_score(name, "profile"))

    def _is_better_prose(self, name: str) -> bool:
        content = self._contents[name]
        return self.prose(name, content) > 0 and content.variety > 0.5

    def named_prose(self, role: str, name: str, content: Content) -> float:
        score = name_score(name, role)
        if not (score and content.is_text) or content.words < (4 if score >= _SURE else _PROSE_WORDS / 2):
            return 0
        return score + content.filled

    def named_label(self, name: str, content: Content) -> float:
        score = name_score(name, "label")
        if not score or _is_nearly_unique(content):
            return 0
        if score == 4:
            return score + 1 if content.count else 0.1
        if content.is_date or content.mentions(TERMS_OF_WORK) > 0.6 or (score < _SURE and content.words > _PROSE_WORDS):
            return 0
        if content.distinct < 2:
            return score / 10 if score >= _SURE else 0
        if score <= 1 and (content.distinct > 11 or self._has_employers()):  # there, a rating is the employer's
            return 0
        if score == 1 and is_opinion(self.roles.get("description") or ""):
            score += _SURE
        if 1 < score < 2 and content.variety > 0.5:
            return 0
        return score + content.filled - content.variety - content.is_number / 2

    def _has_employers(self) -> bool:
        return any(name_score(name, "company") for name in self._contents) and any(
            content.mentions(JOBS) > 0.2 for name, content in self._contents.items() if name == self.roles.get("title")
        )

    def named_company(self, name: str, content: Content) -> float:
        score = name_score(name, "company")
        return score + content.filled if score >= 1.8 and _is_short_text(content) and "@" not in name else 0

    def date(self, name: str, content: Content) -> float:
        return name_score(name, "date") + content.filled if content.is_date and not is_deadline(name) else 0

    def prose(self, name: str, content: Content) -> float:
        if content.words < _PROSE_WORDS or not content.is_text or is_about_something_else(name):
            return 0
        return content.volume * (1 - 0.9 * content.mentions(REQUIREMENTS))

    def job_names(self, name: str, content: Content) -> float:
        if not _is_short_text(content) or is_about_something_else(name) or content.mentions(TERMS_OF_WORK) > 0.8:
            return 0
        jobs = content.mentions(JOBS)
        is_beside_text = len(self._contents) <= 3 and self.roles.get("description") and content.variety > 0.5
        is_family = content.variety < 0.2 and content.mentions(FAMILIES) > max(jobs, 0.5)
        is_title = (jobs > 0.15 and not is_family) or (is_beside_text and not name_score(name, "label"))
        return (jobs + content.variety) * content.filled if is_title else 0

    def any_text(self, name: str, content: Content) -> float:
        return content.volume if content.is_text or name_score(name, "description") else 0

    def job_families(self, name: str, content: Content) -> float:
        if is_about_something_else(name) or any(name_score(name, role) for role in ROLES):
            return 0
        if content.distinct < 2 or content.variety > 0.4 or content.words > _PROSE_WORDS or content.is_date:
            return 0
        if content.mentions(TERMS_OF_WORK) > 0.5 or content.mentions(EMPLOYERS) > 0.3:
            return 0
        if not content.is_text:  # the marks beside opinions
            return len(self._contents) == 2 and content.distinct <= 11 and not self.roles.get("title")
        text = self.roles.get("title") or self.roles.get("description")
        foretold = predictability(self._contents[text].cells.to_pylist(), content.cells.to_pylist()) if text else 0
        evidence = max(foretold, 0) + content.mentions(FAMILIES) / 2
        return evidence * content.filled if evidence >= 0.5 else 0


def _is_short_text(content: Content) -> bool:
    return content.is_text and content.words < _PROSE_WORDS


def _is_nearly_unique(content: Content) -> bool:
    return content.count >= 10 and content.variety > 0.75
