"""Find the offers that match a few words, another offer or a CV."""

import sys
from argparse import ArgumentParser, Namespace

from offermap.cli import options, terminal
from offermap.core.words import RANKINGS


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    parser.add_argument("query", metavar="QUERY", help="any text, or - to read it from standard input")
    options.add_output(parser)
    group = parser.add_argument_group("search")
    group.add_argument("--top", type=int, default=20, metavar="N", help="how many offers to list (default: 20)")
    group.add_argument("--ranking", choices=RANKINGS, default="both", help="latent space, BM25 or both (the default)")
    group.add_argument("--in-cluster", type=int, action="append", default=[], metavar="N", help="only this cluster")
    group.add_argument("--with-label", action="append", default=[], metavar="LABEL", help="only this label")
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.words.index import build_index
    from offermap.core.words.search import search, with_input

    options.check_outputs(arguments)
    query = sys.stdin.buffer.read().decode(errors="replace") if arguments.query == "-" else arguments.query
    index = build_index(options.analysis_from(arguments), terminal.progress)
    found = search(
        index,
        query,
        arguments.top,
        ranking=arguments.ranking,
        clusters=arguments.in_cluster,
        labels=arguments.with_label,
    )
    terminal.notify(found.attrs["notices"])
    if arguments.out:
        options.export(with_input(index, found), arguments.out)

    results, lines = terminal.records(found.reset_index()), []
    for rank, offer in enumerate(results, 1):
        about = filter(None, [offer["title"], offer["cluster_name"], offer["label"]])
        lines += [f"{rank:3}  {offer['score']:.2f}  {' | '.join(about)}", f"{'':11}{offer['passage']}"]
    summary = {"query": query, "ranking": arguments.ranking, "results": results, "notices": found.attrs["notices"]}
    terminal.show(arguments, summary, lines or ["No offer matches among those clusters and labels."])
