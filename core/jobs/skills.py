"""Find the skills that offers ask for: in a table, in an analysis's tokens, or in a file larger than memory."""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..batches import in_batches
from ..offers import Offers, Upload, as_offers
from ..offers.columns import Asked
from ..text.scanner import PAUSE
from ..text.stream import offsets_of
from ..text.tokenised import TokenisedText
from ..text.tokens import Tokens
from .skill_boilerplate import MIN_WORDS, employer_sentences
from .skill_list import Skill, named_skills, read_skills, with_built_in
from .skill_matcher import SkillMatcher

JOB_ROLES = ("profile", "description", "title")  # the likeliest to hold a sentence worth quoting comes first
SkillSource = str | Path | Upload | Iterable[Skill | str]


class SkillFinder:
    """Finds the catalogue's skills, and any of your own, in job offers. It needs no clustering.

    Args:
        own: A table of skills or ESCO's download (see `read_skills`), or a list of names.
        language: In which the catalogue's skills are named: "en", "fr", "es" or "de".
    """

    def __init__(self, own: SkillSource = (), language: str = "en") -> None:
        listed = read_skills(own) if isinstance(own, str | Path | Upload) else own
        self.skills = with_built_in(
            skill for item in listed for skill in (named_skills([item]) if isinstance(item, str) else [item])
        )
        self.language = language
        self.boilerplate: np.ndarray | None = None  # the keys of the employers' sentences, once fitted

    @cached_property
    def matcher(self) -> SkillMatcher:
        """The skills, compiled."""
        return SkillMatcher(self.skills)

    @property
    def catalogue(self) -> pd.DataFrame:
        """The name and kind of each skill, by number."""
        names = [skill.name(self.language) for skill in self.skills]
        return pd.DataFrame({"skill": names, "kind": [skill.kind for skill in self.skills]}, dtype="str")

    def fit(self, offers: Offers | pd.DataFrame, **roles: Asked) -> "SkillFinder":
        """Learn the employers' boilerplate. From then on no offer's skills depend on the others, as Dask needs."""
        offers = as_offers(offers, **roles)
        self.boilerplate = employer_sentences(_suspects(offers, self._matches(TokenisedText(offers))))
        return self

    def find(self, offers: Offers | pd.DataFrame, **roles: Asked) -> pd.DataFrame:
        """One row for each offer and skill: `row` (from 0), `skill`, `kind` and `mention`, on the offers' index."""
        if isinstance(offers, pd.DataFrame) and offers.empty:  # as Dask passes, to learn the columns
            empty = pd.DataFrame(columns=["row", "skill", "kind", "mention"], index=offers.index[:0], dtype="str")
            return empty.astype({"row": np.int64})
        offers = as_offers(offers, **roles)
        return self.table(offers, self.mentions(offers, TokenisedText(offers)))

    def find_in_batches(self, batches: Iterable[tuple[Offers, TokenisedText]]) -> Iterator[pd.DataFrame]:
        """What `find` gives for all the batches together, holding one at a time.

        Boilerplate is known only at the end, so each batch's matches wait in a temporary file.
        """
        suspects: list[pd.DataFrame] = []
        sizes: list[int] = []
        with tempfile.TemporaryFile() as waiting:
            for offers, text in batches:
                matches = self._matches(text)
                suspects.append(_suspects(offers, matches))
                matches = matches.drop_duplicates(["row", "skill", "key"])
                matches = matches[~_follows_sure_one(matches)]
                matches = matches.assign(mention=_as_written(offers, matches), row=matches["row"] + sum(sizes))
                pickle.dump(matches[["row", "skill", "key", "mention"]], waiting)
                sizes.append(len(offers))
            boilerplate = employer_sentences(pd.concat(suspects)) if self.boilerplate is None else self.boilerplate
            waiting.seek(0)
            for _ in sizes:
                yield self._named(_first_of_each(pickle.load(waiting), boilerplate))

    def mentions(self, offers: Offers, text: TokenisedText) -> pd.DataFrame:
        """Each offer's first mention of each skill: its `row`, `skill` number, `role`, `sentence` and `words`."""
        matches = self._matches(text)
        boilerplate = employer_sentences(_suspects(offers, matches)) if self.boilerplate is None else self.boilerplate
        return _first_of_each(matches, boilerplate).drop(columns="key")

    def table(self, offers: Offers, mentions: pd.DataFrame) -> pd.DataFrame:
        """Some of `mentions`, as `find` gives them."""
        table = self._named(mentions.assign(mention=_as_written(offers, mentions)))
        return table.set_axis(offers.index[table["row"]])

    def _named(self, mentions: pd.DataFrame) -> pd.DataFrame:
        named = self.catalogue.take(mentions["skill"]).reset_index(drop=True)
        named.insert(0, "row", mentions["row"].to_numpy(np.int64))
        return named.assign(mention=mentions["mention"].array)

    def _matches(self, text: TokenisedText) -> pd.DataFrame:
        """Every match, by row. `key` is that of a sentence that may be boilerplate, and 0 for any other."""
        roles = [role for role in JOB_ROLES if role in text.roles] or ["description"]
        parts = [part for role in roles for part in self._match_role(text.part(role), role)]
        return pd.concat(parts).sort_values("row", kind="stable", ignore_index=True)

    def _match_role(self, tokens: Tokens, role: str) -> list[pd.DataFrame]:
        forms = pa.array(tokens.words.forms, pa.large_string())
        table, sentences = self.matcher.read_forms(tokens.words.forms), tokens.sentences

        def match(rows: slice) -> pd.DataFrame:
            stream = tokens.take(rows)
            found = self.matcher.find(stream.ids, table)
            row = stream.rows_at(found.starts) + rows.start
            sentence = found.sentences + sentences.offsets[rows.start]
            is_suspect = ~found.asked & (sentences.words[sentence] >= MIN_WORDS) & (role == "description")
            columns = {
                "row": row.astype(np.int32),
                "skill": found.skills.astype(np.int32),
                "role": np.full(len(row), JOB_ROLES.index(role), np.int8),
                "sentence": (sentence - sentences.offsets[row]).astype(np.int32),
                "key": sentences.keys[sentence] * is_suspect,
                "words": pd.array(_words(forms, stream.ids, found.starts, found.ends), "str"),
            }
            return pd.DataFrame(columns)

        return in_batches(match, len(tokens))


def _words(forms: pa.Array, ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
    """The forms of each run of tokens, joined by spaces."""
    offsets = offsets_of(ends - starts)
    positions = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], ends - starts)
    runs = pa.LargeListArray.from_arrays(offsets, forms.take(ids[positions]))
    return pc.binary_join(runs, pa.scalar(" ", forms.type))


def _suspects(offers: Offers, matches: pd.DataFrame) -> pd.DataFrame:
    """Each sentence that may be boilerplate, with each title that it is under."""
    uses = matches.loc[matches["key"] != 0, ["row", "key"]].drop_duplicates()
    titles = pc.utf8_lower(offers.part("title").take(uses["row"].to_numpy()))
    return pd.DataFrame({"key": uses["key"].to_numpy(), "title": pd.array(titles, "str")}).drop_duplicates()


def _follows_sure_one(matches: pd.DataFrame) -> pd.Series:
    """Whether the offer has already had the skill in a sentence that cannot be boilerplate."""
    is_sure = matches["key"] == 0
    return is_sure.groupby([matches["row"], matches["skill"]]).cumsum() > is_sure


def _first_of_each(matches: pd.DataFrame, boilerplate: np.ndarray) -> pd.DataFrame:
    return matches[~matches["key"].isin(boilerplate)].drop_duplicates(["row", "skill"], ignore_index=True)


def _as_written(offers: Offers, mentions: pd.DataFrame) -> pd.api.extensions.ExtensionArray:
    """The mentions with the hyphens, apostrophes and slashes that tokens lack: "CI/CD", "gestion d'équipe"."""
    written = mentions["words"].to_numpy(object, copy=True)
    has_gaps = mentions["words"].str.contains(" ", regex=False).to_numpy()
    for number, role in enumerate(JOB_ROLES):
        places = np.flatnonzero(has_gaps & (mentions["role"] == number).to_numpy())
        if len(places):
            rows, text_of_place = np.unique(mentions["row"].to_numpy()[places], return_inverse=True)
            texts = offers.part(role).take(rows).to_numpy()
            written[places] = _quotes(written[places], texts[text_of_place])
    return pd.array(written, "str")


def _quotes(mentions: Sequence[str] | np.ndarray, texts: Sequence[str] | np.ndarray) -> list[str]:
    """Each mention as its text has it. The spelling last seen is tried first, since a search is ten times slower."""
    last_seen: dict[str, str] = {}
    patterns: dict[str, re.Pattern[str]] = {}
    quotes = []
    for words, text in zip(mentions, texts, strict=True):
        quote = last_seen.get(words, words)
        if quote not in text:
            if words not in patterns:
                patterns[words] = re.compile(r"\W{1,3}".join(re.escape(w) for w in words.split() if w != PAUSE))
            found = patterns[words].search(text)
            quote = last_seen[words] = found[0] if found else words.replace(f" {PAUSE} ", "/")
        quotes.append(quote)
    return quotes
