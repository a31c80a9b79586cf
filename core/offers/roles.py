"""Choose the columns that play each role: by their names where the content agrees, then by content alone."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from ..phrasing import quoted
from . import scores
from .cells import as_text
from .columns import ROLES, Columns, Roles, resolve_roles
from .content import Content, own_words, sample_rows, share_under_other_titles, shared_words
from .names import SURE, WEAK, exported_results, is_opinion, name_score
from .vocabulary import JOBS

Score = Callable[[str, Content], float]
COPY_SHARE = 0.8  # a column with this share of its words in another is that one's HTML, plain or short form
MAX_INTRODUCTION_WORDS = 8  # an introduction changes by a town or a title from job to job, and by little else
MAX_INTRODUCTION_BYTES = 2_000  # of distinct text for each offer
MAX_SHARED_TEXTS = 0.35  # reposts put a text under a second title too, but for fewer jobs than this
MAX_ROLE_COLUMNS = 8  # a list flattened into numbered columns could give hundreds
MAX_CANDIDATES = 500  # judging a column takes about a millisecond
MIN_ID_AGREEMENT = 0.9  # rows with one id have one title, but for a few that were edited
NARROW_TABLE = 3  # with this many columns at most, the short text beside the description is the title


def find_columns(table: pa.Table, asked: Roles) -> tuple[Columns, tuple[str, ...]]:
    """The columns, and notices about the choice. A role that is `asked` for is kept; "" keeps it empty."""
    given = resolve_roles({role: name for role, name in asked.items() if name is not None}, table.column_names)
    choice = _Choice(sample_rows(_candidates(table, given)), given)
    _choose_by_name(choice)
    _choose_by_content(choice)
    _complete_description(choice)
    if "id" not in given and not identifies_jobs(table, Columns.from_roles(choice.roles)):
        choice.roles.pop("id", None)
    if "label" not in choice.roles:
        choice.notices += [
            f"“{name}” was not taken for labels, because nearly every offer has its own. Choose it to use it anyway."
            for name, content in choice.free().items()
            if name_score(name, "label") >= SURE and scores.is_nearly_unique(content)
        ]
    return Columns.from_roles(choice.roles), tuple(choice.notices)


def _candidates(table: pa.Table, given: Mapping[str, tuple[str, ...]]) -> pa.Table:
    """The columns worth judging: none of ours and, in a very wide table, the telling names, then the fullest."""
    asked = {name for names in given.values() for name in names}
    table = table.drop_columns(list(exported_results(table.column_names) - asked))
    if table.num_columns <= MAX_CANDIDATES:
        return table
    names, sizes = table.column_names, [column.nbytes for column in table.columns]
    is_named = cache(lambda words: any(name_score(words, role) for role in ROLES))
    ranks = [(name in asked, is_named(re.sub(r"\d", "", name)), size) for name, size in zip(names, sizes, strict=True)]
    best = sorted(range(len(names)), key=ranks.__getitem__, reverse=True)[:MAX_CANDIDATES]
    return table.select(sorted(best))


def identifies_jobs(table: pa.Table, columns: Columns) -> bool:
    """Whether rows with one id are one job. They are not in exports pasted together, each numbered from 1."""
    if not (columns.id and columns.title):
        return True
    pairs = pa.table({"id": as_text(table[columns.id]), "title": as_text(table[columns.title])})
    pairs = pairs.filter(pc.not_equal(pairs["id"], ""))
    jobs = len(pairs.group_by(["id", "title"], use_threads=False).aggregate([]))
    return pc.count_distinct(pairs["id"]).as_py() >= MIN_ID_AGREEMENT * jobs


class _Choice:
    """The roles given so far, and the content of every column."""

    def __init__(self, sample: pa.Table, given: Mapping[str, tuple[str, ...]]) -> None:
        self.given = given
        self.roles = dict(given)
        self.contents = {
            name: Content(column) for name, column in zip(sample.column_names, sample.columns, strict=True)
        }
        self.notices: list[str] = []

    def main(self, role: str) -> Content | None:
        return self.contents[self.roles[role][0]] if self.roles.get(role) else None

    def free(self) -> dict[str, Content]:
        taken = {name for names in self.roles.values() for name in names}
        return {name: content for name, content in self.contents.items() if name not in taken}

    def ranked(self, score: Score) -> list[str]:
        """The free columns that fit, best first."""
        fits = {name: score(name, content) for name, content in self.free().items()}
        return sorted((name for name in fits if fits[name] > 0), key=lambda name: -fits[name])

    def fill(self, role: str, score: Score) -> None:
        """Give an empty role its best column."""
        if role not in self.roles and (ranked := self.ranked(score)):
            self.roles[role] = (ranked[0],)

    def extend(self, role: str, score: Score, *, copies: bool = True) -> None:
        """Add every column that fits to a role that the user has not chosen."""
        for name in [] if role in self.given else self.ranked(score):
            held = self.roles.get(role, ())
            if len(held) < MAX_ROLE_COLUMNS and (copies or not self.is_copy(name, held)):
                self.roles[role] = (*held, name)

    def is_copy(self, name: str, others: tuple[str, ...]) -> bool:
        return any(shared_words(self.contents[name], self.contents[other]) > COPY_SHARE for other in others)


def _choose_by_name(choice: _Choice) -> None:
    choice.fill("company_description", partial(scores.named_prose, "company_description"))
    choice.fill("title", scores.named_title)
    has_prose = any(choice.contents[name].variety > scores.VARIED for name in choice.ranked(scores.prose))
    choice.fill("description", partial(scores.named_description, has_other_prose=has_prose))
    titles = choice.main("title")
    has_jobs = titles is not None and titles.mentions(JOBS) > scores.MIN_JOB_SHARE
    of_employers = has_jobs and any(name_score(name, "company") for name in choice.contents)
    of_opinions = any(map(is_opinion, choice.roles.get("description", ())))
    choice.fill("label", partial(scores.named_label, of_opinions=of_opinions, of_employers=of_employers))
    choice.fill("profile", partial(scores.named_prose, "profile"))
    choice.extend("profile", _further_profile, copies=False)
    choice.fill("company", scores.named_company)
    choice.fill("date", scores.date)
    choice.fill("positions", scores.positions)
    choice.fill("id", scores.identifier)
    choice.extend("place", scores.place)
    choice.extend("pay", scores.pay)
    if choice.roles.get("pay"):
        choice.extend("pay", scores.pay_terms)


def _further_profile(name: str, content: Content) -> float:
    return scores.named_prose("profile", name, content) if name_score(name, "profile") > WEAK else 0


def _choose_by_content(choice: _Choice) -> None:
    choice.fill("description", scores.prose)
    beside_text = len(choice.contents) <= NARROW_TABLE and bool(choice.roles.get("description"))
    choice.fill("title", partial(scores.job_names, beside_text=beside_text))
    if not any(choice.roles.get(role) for role in ("title", "description", "profile")):
        choice.fill("description", scores.any_text)
    choice.fill("pay", scores.unnamed_pay)
    text = choice.main("title") or choice.main("description")
    may_be_marks = len(choice.contents) == 2 and not choice.roles.get("title")  # those beside opinions
    choice.fill("label", partial(scores.job_families, text=text, may_be_marks=may_be_marks))


def _complete_description(choice: _Choice) -> None:
    """Add the duties to the description. If it then says nothing of the job, read the profile as the description."""
    if "description" in choice.given:
        return
    choice.extend("description", scores.duties, copies=False)
    found = choice.roles.get("description", ())
    introductions = tuple(name for name in found if _is_introduction(choice, name))
    if introductions != found:
        choice.roles["description"] = (*(name for name in found if name not in introductions), *introductions)
        return
    profile = () if "profile" in choice.given else choice.roles.get("profile", ())
    others = [name for name in choice.ranked(scores.prose) if not choice.is_copy(name, found)]
    stand_ins = [name for name in (*others[:1], *profile) if not (found and _is_introduction(choice, name))]
    if stand_ins:
        choice.roles["description"] = (*stand_ins, *found)
        choice.roles["profile"] = tuple(name for name in choice.roles.get("profile", ()) if name not in stand_ins)
        reason = f"{quoted(found)} says little about the job" if found else "No column holds a description"
        choice.notices.append(f"{reason}, so the clusters are made from {quoted(stand_ins)} too.")


def _is_introduction(choice: _Choice, name: str) -> bool:
    """Whether a text is nearly the same for all the jobs of an employer."""
    text, titles = choice.contents[name], choice.main("title")
    if titles is None or text.volume > MAX_INTRODUCTION_BYTES * text.count:
        return False
    if share_under_other_titles(text, titles) > MAX_SHARED_TEXTS:
        return True
    own = own_words(text, titles, choice.main("company"))
    return own is not None and own <= min(MAX_INTRODUCTION_WORDS, text.words / 2)
