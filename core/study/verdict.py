"""Read a comparison: a ranking, the setting to use, and why, in plain sentences."""

from dataclasses import dataclass

import pandas as pd

from ..phrasing import counted
from .comparison import SERIES, Study

NOISE = 0.03  # on one file, a smaller difference in kappa is luck
ROUNDING = 0.005  # a smaller lead does not show in a kappa with two decimals
PLATEAU = 3  # a setting is judged with its neighbours in dimensions, so that a lucky peak does not win
RANKED = {"methods": SERIES, "clusterers": ["clusterer"], "parts": ["parts"]}
NAMES = {
    "recommended": "Recommended",
    "ca": "CA",
    "lsa-tf": "LSA frequency",
    "lsa-tfidf": "LSA TF-IDF",
    "lsa-logentropy": "LSA log-entropy",
    "euclidean": "Euclidean",
    "merged": "merged k-means",
    "ward": "Ward, then k-means",
    "kmeans": "plain k-means",
    "average": "average linkage",
    "complete": "complete linkage",
    "mixture": "Gaussian mixture",
    "company_description": "company",
}


@dataclass(frozen=True)
class Verdict:
    """A comparison's answer."""

    row: int  # the setting to use, in the study's table and trials
    sentences: tuple[str, ...]  # the first is the answer


def name_of(value: str) -> str:
    """A method, a dissimilarity, a clusterer or a list of parts, as a reader sees it."""
    return " + ".join(NAMES.get(item, item) for item in value.split(","))


def describe(study: Study, row: int) -> str:
    """One row's setting, as it stands in a sentence."""
    setting = study.table.loc[row]
    method = "the recommended method" if setting.method == "recommended" else name_of(setting.method)
    if study.vary == "clusterers":
        return f"{method} with {name_of(setting.clusterer)}"
    if study.vary == "parts":
        return f"{method} on {name_of(setting.parts)}"
    if setting.method == "recommended":
        return method
    dimensions = counted(setting.dimensions, "dimension")
    return f"{method} with {name_of(setting.dissimilarity)} and {dimensions}"


def ranking(study: Study) -> pd.DataFrame:
    """Best first. Methods are summed up over their dimensions; clusterers and parts, over the methods.

    `swing` is kappa's standard deviation. Without labels, methods go by consensus and the rest stay as tried.
    """
    ranked = study.table.groupby(RANKED[study.vary], as_index=False, sort=False).agg(
        kappa=("kappa", "mean"),
        best_kappa=("kappa", "max"),
        swing=("kappa", "std"),
        stability=("stability", "mean"),
        consensus=("consensus", "mean"),
        largest_share=("largest_share", "mean"),
    )
    if study.labels is not None or study.vary == "methods":
        level = "consensus" if study.labels is None else "kappa"
        ranked = ranked.sort_values(level, ascending=False, kind="stable", ignore_index=True)
    return ranked.dropna(axis="columns", how="all")


def verdict(study: Study) -> Verdict:
    """The setting to use, and why. The first trial stays unless a rival beats it by more than luck."""
    if study.labels is None:
        return Verdict(0, _without_labels(study))
    table = study.table
    kappa = table.kappa
    curves = table.groupby([*SERIES, "clusterer", "parts"]).kappa
    plateau = curves.transform(
        lambda curve: curve.rolling(PLATEAU, min_periods=1, center=True).mean().clip(upper=curve)
    )
    rival = int(plateau[1:].idxmax())
    peak = "A higher peak was passed over, because the neighbouring dimensions do not bear it out."
    asides = [peak] if kappa.max() > max(kappa[0], kappa[rival]) + ROUNDING else []
    if plateau[rival] >= kappa[0] + NOISE:
        row = rival
        answer = (
            f"Your labels are best matched by {describe(study, rival)}: a kappa of {kappa[rival]:.2f} out of 1, "
            f"against {kappa[0]:.2f} for {describe(study, 0)}."
        )
    else:
        row = 0
        reach = f"Its best rival, {describe(study, rival)}, reaches {kappa[rival]:.2f}"
        close = ", which is too close to tell from luck" if kappa[rival] >= kappa[0] else ""
        answer = (
            f"Use {describe(study, 0)}: it matches your labels with a kappa of {kappa[0]:.2f} out of 1. {reach}{close}."
        )
    return Verdict(row, (answer, *asides, *(_on_methods(study) if study.vary == "methods" else _on_choices(study))))


def _on_methods(study: Study) -> list[str]:
    curves = ranking(study).query("method != 'recommended'")
    levels, best = curves.groupby("dissimilarity").kappa.mean(), curves.iloc[0]
    sentences = [
        f"Of the paper's methods, {_curve(best)} has the best mean kappa over the dimensions ({best.kappa:.2f}).",
        f"Cosine averages {levels['cosine']:.2f}, and Euclidean distance {levels['euclidean']:.2f}.",
    ]
    # A method that is always bad is steady too, so only those near the top compete.
    swings = curves[curves.kappa >= best.kappa - NOISE].get("swing", pd.Series()).dropna()
    if len(swings) > 1:
        sentences.append(
            f"Of those within {NOISE} of that best, {_curve(curves.loc[swings.idxmin()])} depends least on the "
            f"number of dimensions (give or take {swings.min():.2f})."
        )
    return sentences


def _on_choices(study: Study) -> list[str]:
    ranked = ranking(study)
    if len(ranked) < 2:
        return ["These offers have only one part to read, so only the methods differ."]
    best, worst = (f"{name_of(ranked.iloc[place, 0])} ({ranked.kappa.iloc[place]:.2f})" for place in (0, -1))
    return [f"Averaged over the methods, {best} does best and {worst} worst."]


def _without_labels(study: Study) -> tuple[str, ...]:
    answer = f"Without two or more labels no setting can be scored, so use {describe(study, 0)}."
    if study.vary != "methods":
        return answer, "Avoid any choice that puts most of the offers in one cluster."
    best = ranking(study).query("method != 'recommended'").iloc[0]
    return (
        answer,
        f"Of the paper's methods, {_curve(best)} agrees most with the others ({best.consensus:.2f}), "
        "which on labelled files has marked one of the best.",
        "Stability alone misleads: a method that puts most offers in one cluster is very stable.",
    )


def _curve(ranked: pd.Series) -> str:
    return f"{name_of(ranked.method)} with {name_of(ranked.dissimilarity)}"
