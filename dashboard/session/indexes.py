"""The index, thesaurus and topics of the current analysis. Renaming or regrouping clusters rebuilds none of them."""

from dataclasses import replace

from offermap.core.analysis import Analysis
from offermap.core.words.index import Index, build_index
from offermap.core.words.stream import text_columns
from offermap.core.words.thesaurus import Thesaurus, build_thesaurus
from offermap.core.words.topics import Topics, find_topics
from offermap.dashboard.session import state


def index_of(analysis: Analysis) -> Index:
    with state.progress_bar() as progress:
        depends_on = (analysis.corpus, *text_columns(analysis.offers))
        return replace(state.derived("index", depends_on, lambda: build_index(analysis, progress)), analysis=analysis)


def thesaurus_of(analysis: Analysis) -> Thesaurus:
    index = index_of(analysis)
    with state.progress_bar() as progress:
        return replace(
            state.derived("thesaurus", (index.stream,), lambda: build_thesaurus(index, progress)), index=index
        )


def topics_of(analysis: Analysis, count: int) -> Topics:
    with state.progress_bar() as progress:
        topics = state.derived("topics", (analysis.corpus, count), lambda: find_topics(analysis, count, progress))
    return replace(topics, analysis=analysis)
