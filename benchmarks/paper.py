"""Rerun the paper's comparison, with its own text steps, on labelled files: the figures of docs/paper.md.

    python benchmarks/paper.py "Name=offers.csv" ... --chart docs/images/paper.png

It needs spaCy's model for each language.
"""

from argparse import ArgumentParser
from pathlib import Path

import altair as alt
import pandas as pd

import offermap
from offermap.core.study.comparison import SERIES, Study, compare
from offermap.dashboard.charts.compare import curves

CRITERIA = {"consensus": 1, "stability": 1, "largest_share": -1}  # the sign that should go with a high kappa


def grid(study: Study) -> pd.DataFrame:
    return study.table.query("method != 'recommended'")


def figures(study: Study, clusterers: Study) -> dict[str, pd.Series]:
    table = grid(study)
    by_curve, cosine = table.groupby(SERIES), table.query("dissimilarity == 'cosine'")
    pairs = table.pivot(index=["method", "dimensions"], columns="dissimilarity", values="kappa")
    means = by_curve[["kappa", *CRITERIA]].mean()
    correlations = study.correlations.query("'recommended' not in [method, other_method] and method < other_method")
    closest = correlations.correlation.abs().groupby(
        [correlations[name] for name in ("method", "other_method", "axis")]
    )
    return {
        "Mean kappa": means.kappa,
        "Standard deviation of kappa over the dimensions": by_curve.kappa.std(),
        "Stability": means.stability,
        "Largest cluster's share": means.largest_share,
        "Share of settings where cosine wins": pd.Series({"all": (pairs.cosine > pairs.euclidean).mean()}),
        "Mean kappa with cosine, under 100 dimensions": cosine.query("dimensions < 100").groupby("method").kappa.mean(),
        "Kappa with cosine": cosine.query("dimensions in [20, 60, 200]").set_index(["dimensions", "method"]).kappa,
        "Best dimensions with cosine": cosine.set_index("dimensions").groupby("method").kappa.idxmax(),
        "Best kappa with cosine": cosine.groupby("method").kappa.max(),
        "An axis's best |r| with the other method's": closest.max().groupby(level=[0, 1]).mean(),
        "Kappa by clusterer": grid(clusterers).groupby("clusterer").kappa.mean(),
        "Rank correlation with kappa": pd.Series(
            {name: sign * table[name].corr(table.kappa, method="spearman") for name, sign in CRITERIA.items()}
        ),
        "Kappa lost by choosing the curve by": pd.Series(
            {name: means.kappa.max() - means.kappa[(sign * means[name]).idxmax()] for name, sign in CRITERIA.items()}
        ),
    }


def draw(studies: dict[str, Study], path: Path) -> None:
    tables = {name: grid(study) for name, study in studies.items()}
    mean = pd.concat(tables).groupby([*SERIES, "dimensions"], as_index=False).kappa.mean()
    *firsts, last = (
        curves(table, "kappa", "Kappa").properties(title=name, width=250, height=220)
        for name, table in (tables | {"Mean": mean}).items()
    )
    for panel in firsts:
        panel.layer[0].encoding.strokeDash.legend = None
        panel.layer[1].encoding.color.legend = panel.layer[1].encoding.shape.legend = None
    alt.concat(*firsts, last, columns=3).resolve_scale(y="shared", strokeDash="independent").save(path)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="[NAME=]FILE")
    parser.add_argument("--chart", type=Path, help="a .svg or .png file to write")
    arguments = parser.parse_args()
    studies, results = {}, {}
    for given in arguments.files:
        name, _, path = given.rpartition("=")
        name = name or Path(path).stem
        analysis = offermap.analyse(offermap.read_offers(path), as_in_paper=True)
        if analysis.agreement is None:
            parser.error(f"{path}: {analysis.why_no_scores}")
        studies[name] = compare(analysis)
        results[name] = figures(studies[name], compare(analysis, "clusterers"))
    for title in results[name]:
        table = pd.DataFrame({name: found[title] for name, found in results.items()})
        print(f"\n{title}\n{table.assign(Mean=table.mean(axis='columns')).round(3).to_string()}")
    if arguments.chart:
        draw(studies, arguments.chart)


if __name__ == "__main__":
    main()
