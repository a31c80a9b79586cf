"""The one tokenised text of some offers. Term counts, n-grams, postings and skills are all views of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..cache import Cache
from ..offers import Columns, Offers
from ..offers.cells import is_filled
from ..settings import DEFAULT_PARTS, PARTS, TextSettings
from .cleaning import plain_texts
from .language import LanguageDetector
from .tagger import tagged
from .tokeniser import tokenise
from .tokens import Tokens, join

STAND_IN = "stand-in"  # the profile of the offers whose description is blank


class TokenisedText:
    """Each role's tokens, made on first use and once. They depend on no setting, filter or label."""

    def __init__(self, offers: Offers, tagged_in: str | None = None) -> None:
        self._offers = offers
        self._tagged_in = tagged_in
        self.cache = Cache()  # also for what others derive from the tokens alone

    @classmethod
    def of(cls, texts: Iterable[str], *roles: str) -> "TokenisedText":
        """Any texts, such as a query or a catalogue's names, read as these roles; by default as descriptions."""
        table = pd.DataFrame({"text": pd.array(list(texts), dtype="str")})
        return cls(Offers(table, Columns.from_roles(dict.fromkeys(roles or ["description"], ("text",))), "texts"))

    def __len__(self) -> int:
        return len(self._offers)

    def is_of(self, offers: Offers) -> bool:
        """Whether these offers have the same table, and the same columns in the roles of text."""
        same_columns = all(offers.columns.of(role) == self._offers.columns.of(role) for role in PARTS)
        return offers.table is self._offers.table and same_columns

    @property
    def roles(self) -> tuple[str, ...]:
        """The roles of text that have a column, the title first."""
        return tuple(role for role in PARTS if self._offers.columns.of(role))

    def part(self, role: str) -> Tokens:
        """The tokens of one role; empty texts if no column has it."""
        return self.cache.get(role, (), lambda: tokenise(self._source(role)))

    def joined(self, *roles: str) -> Tokens:
        """The tokens of several roles as one text for each offer."""
        return self.cache.get(roles, (), lambda: join([self.part(role) for role in roles or ("",)]))

    def body(self, parts: Sequence[str]) -> Tokens:
        """The chosen parts other than the title, as one text."""
        return self.joined(*self.body_roles(parts))

    def body_roles(self, parts: Sequence[str]) -> tuple[str, ...]:
        """What `body` joins. As in `Offers.body`, an offer's profile stands in for a blank description."""
        roles = tuple(role for role in self.roles if role in parts and role != "title")
        can_stand_in = "description" in roles and "profile" in self.roles and "profile" not in roles
        return (*roles, STAND_IN) if can_stand_in and self._lacks_descriptions else roles

    def written(self, role: str, rows: np.ndarray) -> list[str]:
        """The plain text that these offers' tokens were cut from."""
        some = TokenisedText(self._offers.take_roles(rows), self._tagged_in)
        return plain_texts(some._source(role).combine_chunks()).to_pylist()

    def written_together(self, roles: Sequence[str], rows: np.ndarray) -> list[str]:
        """The plain text whose tokens are those of `joined`."""
        return ["\n".join(texts) for texts in zip(*(self.written(role, rows) for role in roles), strict=True)]

    def as_read(self, settings: TextSettings, language: str) -> "TokenisedText":
        """This text or, for the paper's text steps, the text as a spaCy model rewrites it."""
        if not settings.tagger:
            return self
        return self.cache.get(("tagged", language), (), lambda: TokenisedText(self._offers, language))

    @cached_property
    def detector(self) -> LanguageDetector:
        """What tells the offers' languages, from the title and the description if there is either."""
        roles = [role for role in self.roles if role in DEFAULT_PARTS] or self.roles
        return LanguageDetector([self.part(role) for role in roles or ["title"]])

    @cached_property
    def languages(self) -> pd.Categorical:
        """Each offer's language. The first category is the file's main one."""
        return self.detector.tell(self.detector.survey(np.ones(len(self), bool)))

    @cached_property
    def _lacks_descriptions(self) -> bool:
        return not pc.all(is_filled(self._offers.part("description"))).as_py()

    def _source(self, role: str) -> pa.ChunkedArray:
        if role == STAND_IN:
            texts = self._offers.part("profile")
            texts = pc.if_else(is_filled(self._offers.part("description")), pa.scalar("", texts.type), texts)
        else:
            texts = self._offers.part(role) if role else self._offers.text(None)
        return tagged(texts, self._tagged_in) if self._tagged_in else texts
