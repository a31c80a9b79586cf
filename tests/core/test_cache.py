import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from offermap import analyse, merge, read_offers, rename
from offermap.core.cache import KEPT_RESULTS, Cache, derived, if_ready


def test_a_result_lasts_until_what_it_reads_changes(small_table):
    calls = []

    @derived("clusters")
    def size(analysis, cluster=1, progress=None):
        calls.append(cluster)
        return int((analysis.clusters == cluster).sum())

    analysis = analyse(read_offers(small_table))
    assert if_ready(size, analysis) is None
    assert size(analysis) == size(rename(analysis, 1, "Mine"), cluster=1, progress=print) == 12
    assert if_ready(size, analysis, 1) == 12
    assert size(merge(analysis, [1, 2])) == 24
    assert size(analysis) == 12
    assert calls == [1, 1, 1]


def test_a_refit_frees_what_came_from_the_earlier_text(small_table):
    analysis = analyse(read_offers(small_table))
    analysis.table()
    old_corpus, old_points = weakref.ref(analysis.corpus), weakref.ref(analysis.points)
    analysis = analyse(analysis.offers, excluded_words="comptable", previous=analysis)
    assert old_corpus() is None and old_points() is None


def test_threads_that_ask_together_share_one_computation():
    cache, started, calls = Cache(), Event(), []

    def compute():
        calls.append(started.wait())
        return object()

    with ThreadPoolExecutor(4) as pool:
        results = [pool.submit(cache.get, "slow", (), compute) for _ in range(4)]
        started.set()
    assert len(calls) == len({result.result() for result in results}) == 1


def test_the_least_recently_used_arguments_go_first():
    cache = Cache()
    for query in [*range(KEPT_RESULTS), 0, "one more"]:
        cache.get("search", (), lambda: "found", query)
    assert (cache.peek("search", (), 0), cache.peek("search", (), 1)) == ("found", None)


def test_an_analysis_can_be_sent_to_another_process(english_analysis):
    assert pickle.loads(pickle.dumps(english_analysis)).sizes == english_analysis.sizes
