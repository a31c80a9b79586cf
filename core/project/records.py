"""The fitted parts of an analysis as they are saved: the kind of each record, and its fields.

These names belong to the format. A class can be renamed or moved freely, but a field that is renamed, or that changes
its meaning, needs a new version. A new field needs a default, which older files take.
"""

from typing import Any

from ..clusters.rule import Rule
from ..clusters.subrule import Subrule
from ..clusters.suggestion import Suggestion
from ..space.corrected import CorrectedSpace
from ..space.factors import FactorSpace
from ..space.families import FamilyView
from ..space.recommended import JoinedSpace
from ..text.corpus import Corpus
from ..text.counts import Counts, WordContext
from ..text.lazy_counts import LazyCounts
from ..text.vocabulary import Vocabulary

_JOINED = "term_weights title_weight views view_weights families centre axes shares"
RECORDS: dict[str, tuple[type, str]] = {
    "corpus": (Corpus, "vocabulary counts included order fitted originals foreign notices"),
    "vocabulary": (Vocabulary, "language other_languages stems terms rare_stems boilerplate inherited"),
    "counts": (Counts, "title body unknown words"),
    "word_context": (WordContext, "stems languages language_codes rare_title rare_body"),
    "factor_space": (FactorSpace, "local term_weights axes singular_values total_inertia profiles"),
    "joined_space": (JoinedSpace, _JOINED),
    "corrected_space": (CorrectedSpace, f"{_JOINED} correction"),
    "family_view": (FamilyView, "weight title_weight word_weights evidence expected"),
    "rule": (Rule, "weights biases owners cosine"),
    "subrule": (Subrule, "numbers clusters point_weights title_weights biases"),
    "suggestion": (Suggestion, "clusters tried scores"),
}
_KINDS = {record: kind for kind, (record, _) in RECORDS.items()} | {LazyCounts: "counts"}


def write_record(value: Any) -> Any:
    """A record as plain data, with any records in its fields. Any other value stays as it is."""
    if type(value) not in _KINDS:
        return value
    kind = _KINDS[type(value)]
    return {"kind": kind} | {name: write_record(getattr(value, name)) for name in RECORDS[kind][1].split()}


def read_record(saved: Any) -> Any:
    """What `write_record` was given."""
    if isinstance(saved, list):
        return tuple(saved)
    if not isinstance(saved, dict):
        return saved
    record, names = RECORDS[saved["kind"]]
    return record(**{name: read_record(saved[name]) for name in names.split() if name in saved})
