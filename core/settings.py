"""Every choice that shapes an analysis, grouped by the stage that it governs. None means "choose for me"."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from .errors import OffermapError, check_choice

DEFAULT_PARTS = ("title", "description")
PARTS = (*DEFAULT_PARTS, "profile", "company_description")
PAPER_METHODS = ("ca", "lsa-tf", "lsa-tfidf", "lsa-logentropy")
METHODS = ("recommended", *PAPER_METHODS)
LOCAL_WEIGHTS = ("frequency", "binary", "logarithm")
GLOBAL_WEIGHTS = ("none", "normalisation", "idf", "entropy")
DISSIMILARITIES = ("cosine", "euclidean")
CLUSTERERS = ("merged", "ward", "kmeans", "average", "complete", "mixture")

MAX_CLUSTERS = 200  # more could not be read, or edited
MAX_DIMENSIONS = 500  # the paper stops at 200, and the SVD's time grows with each
AS_IN_PAPER = {"tagger": True, "drop_boilerplate": False, "group_reposts": False, "set_aside_foreign": False}


@dataclass(frozen=True)
class Filter:
    """Keep the offers whose `column` holds one of `values`."""

    column: str
    values: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(map(str, _several(self.values))))


@dataclass(frozen=True)
class TextSettings:
    """Which offers and words are read, and how they become terms."""

    language: str | None = None
    parts: tuple[str, ...] = DEFAULT_PARTS
    filters: tuple[Filter, ...] = ()
    excluded_words: tuple[str, ...] = ()
    min_offers: int | None = None  # a term must be in this many offers
    tagger: bool = False
    drop_boilerplate: bool = True
    group_reposts: bool = True
    set_aside_foreign: bool = True
    fit_offers: int = 10_000  # the model is fitted on at most this many, and the rest are projected

    def __post_init__(self) -> None:
        if not self.parts:
            raise OffermapError(f"Choose at least one part of the offers: {', '.join(PARTS)}.")
        for part in self.parts:
            check_choice("part of an offer", part, PARTS)
        _check_range("least number of offers for a term", self.min_offers, 1, 10**9)
        _check_range("number of offers to fit on", self.fit_offers, 10, 10**9)


@dataclass(frozen=True)
class SpaceSettings:
    """How term counts become coordinates."""

    method: str = "recommended"
    dimensions: int | None = None
    local_weight: str | None = None  # these two replace an LSA method's own weights
    global_weight: str | None = None

    def __post_init__(self) -> None:
        check_choice("method", self.method, METHODS)
        check_choice("local weight", self.local_weight, LOCAL_WEIGHTS)
        check_choice("global weight", self.global_weight, GLOBAL_WEIGHTS)
        _check_range("number of dimensions", self.dimensions, 1, MAX_DIMENSIONS)
        if (self.local_weight or self.global_weight) and not self.method.startswith("lsa"):
            raise OffermapError(f"Weights apply to the LSA methods, not to {self.method}. Choose lsa-tf, for example.")


@dataclass(frozen=True)
class ClusterSettings:
    """How coordinates become clusters."""

    clusters: int | None = None
    dissimilarity: str = "cosine"
    clusterer: str | None = None

    def __post_init__(self) -> None:
        check_choice("dissimilarity", self.dissimilarity, DISSIMILARITIES)
        check_choice("clusterer", self.clusterer, CLUSTERERS)
        _check_range("number of clusters", self.clusters, 1, MAX_CLUSTERS)


@dataclass(frozen=True)
class Settings:
    """Every choice that shapes an analysis. `Settings().change(clusters=8)` makes one; `flat` lists the names."""

    text: TextSettings = field(default_factory=TextSettings)
    space: SpaceSettings = field(default_factory=SpaceSettings)
    clustering: ClusterSettings = field(default_factory=ClusterSettings)

    @property
    def clusterer(self) -> str:
        """The one that was asked for, or else the method's own."""
        return self.clustering.clusterer or ("merged" if self.space.method == "recommended" else "ward")

    @property
    def as_in_paper(self) -> bool:
        """Whether the text steps are the paper's."""
        return all(getattr(self.text, name) == value for name, value in AS_IN_PAPER.items())

    def flat(self) -> dict[str, Any]:
        """Every setting by its own name, as `change` takes them."""
        return vars(self.text) | vars(self.space) | vars(self.clustering)

    def change(self, as_in_paper: bool | None = None, **changes: Any) -> "Settings":
        """A copy with some settings changed, whichever stage they belong to. None restores a default."""
        if as_in_paper is not None:
            steps = AS_IN_PAPER if as_in_paper else {name: not value for name, value in AS_IN_PAPER.items()}
            changes = steps | changes
        for name in changes:
            check_choice("setting", name, self.flat())
        defaults = Settings().flat()
        changes = {name: defaults[name] if value is None else value for name, value in changes.items()}
        changes = {
            name: _several(value) if isinstance(self.flat()[name], tuple) else value for name, value in changes.items()
        }
        stages = (self.text, self.space, self.clustering)
        changed: list[Any] = [
            replace(stage, **{name: value for name, value in changes.items() if name in vars(stage)})
            for stage in stages
        ]
        return Settings(*changed)


def _several(value: Any) -> tuple[Any, ...]:
    """One word stands for itself, not for its letters."""
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


def _check_range(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        bound = f"at least {least}" if value < least else f"at most {most:,}"
        raise OffermapError(f"The {what} must be {bound}, not {value:,}.")
