"""The report: one HTML file with no script and no link, whose charts are those of the pages, drawn as SVG."""

import re
from pathlib import Path
from typing import Any

import altair as alt
import jinja2
import pandas as pd
import vl_convert

from offermap.core.analysis import Analysis
from offermap.core.describe.columns import shares_within
from offermap.core.describe.description import characteristic_terms, summary, typical_offers
from offermap.core.describe.grouping import group_by
from offermap.core.describe.stability import stabilities
from offermap.core.labels.contingency import contingency
from offermap.dashboard.charts import figures
from offermap.dashboard.charts.agreement import contingency_chart
from offermap.dashboard.charts.listing import headlines
from offermap.dashboard.charts.map import WIDTH
from offermap.dashboard.charts.palette import cluster_colour
from offermap.dashboard.report import captions, scores

TEMPLATE = Path(__file__).with_name("report.html")
TERMS, TITLES, LABELS = 10, 5, 4  # on a cluster's card
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LOOK = {"font": "Arial, Helvetica, sans-serif", "view": {"stroke": None}, "axis": {"domain": False, "ticks": False}}


def report_html(analysis: Analysis) -> str:
    offers_map = figures.offers_map(analysis)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        analysis=analysis,
        captions=captions,
        map=_svg(offers_map),
        tree=_svg(figures.cluster_dendrogram(analysis)),
        cards=_cards(analysis),
        agreement=_agreement(analysis),
        settings=_settings(analysis),
    )


def _svg(chart: alt.TopLevelMixin) -> str:
    """Vega escapes the text that it draws."""
    _embed_data(chart)
    return vl_convert.vegalite_to_svg(_fit_for_xml(chart.to_dict() | {"config": LOOK}), allowed_base_urls=[])


def _fit_for_xml(spec: Any) -> Any:
    """On a character that XML forbids, vl-convert aborts the whole process."""
    if isinstance(spec, dict):
        return {_fit_for_xml(key): _fit_for_xml(value) for key, value in spec.items()}
    if isinstance(spec, list | tuple):
        return [_fit_for_xml(item) for item in spec]
    return NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", spec) if isinstance(spec, str) else spec


def _embed_data(chart: alt.TopLevelMixin) -> None:
    """Altair would ask its global transformer, which Streamlit swaps while another thread draws a page."""
    if isinstance(chart.data, pd.DataFrame):
        chart.data = alt.to_values(chart.data)
    for layer in getattr(chart, "layer", ()):
        _embed_data(layer)


def _cards(analysis: Analysis) -> list[dict[str, Any]]:
    terms, stability, label = (
        characteristic_terms(analysis, TERMS),
        stabilities(analysis),
        analysis.offers.columns.label,
    )
    labels = group_by(analysis, "label") if label else None
    return [
        {
            "number": cluster,
            "name": name,
            "colour": cluster_colour(cluster),
            "offers": analysis.sizes[cluster],
            "share": analysis.sizes[cluster] / sum(analysis.sizes.values()),
            "stability": captions.stability(stability[cluster]),
            "sentences": [sentence for _, sentence in summary(analysis, cluster, 2)],
            "terms": terms[cluster].to_dict("records"),
            "titles": list(dict.fromkeys(headlines(analysis, typical_offers(analysis, cluster)[:50])))[:TITLES],
            "labels": shares_within(labels, analysis.clusters == cluster, analysis.weights)
            .rename(columns={"name": "value", "size": "offers"})
            .head(LABELS)
            .to_dict("records")
            if labels
            else [],
        }
        for cluster, name in analysis.names.items()
    ]


def _agreement(analysis: Analysis) -> dict[str, Any] | None:
    if (agreement := analysis.agreement) is None or (found := contingency(analysis)) is None:
        return None
    return {
        "verdict": scores.verdict(analysis),
        "caveats": scores.caveats(analysis),
        "scores": scores.score_rows(agreement).to_dict("records"),
        "chart": _svg(contingency_chart(found).properties(width=WIDTH)),
    }


def _settings(analysis: Analysis) -> dict[str, str]:
    """Every setting, with what was chosen for those left to offermap."""
    settings = analysis.settings
    chosen = {
        "language": analysis.corpus.vocabulary.language,
        "dimensions": analysis.space.dimensions,
        "clusters": len(analysis.partition.fitted_names),
        "clusterer": settings.clusterer,
        "filters": tuple(f"{kept.column} is {' or '.join(kept.values)}" for kept in settings.text.filters),
    }
    columns = {f"{role} column": name for role, name in analysis.offers.columns.main().items() if name}
    return {name.replace("_", " "): _shown(value) for name, value in (settings.flat() | chosen | columns).items()}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "default" if value is None else str(value)
