"""Find the themes that run through the offers, and each offer's share of them."""

from argparse import ArgumentParser, Namespace

from offermap.cli import options, terminal


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    parser.add_argument("--topics", type=int, metavar="N", help="how many topics to find (default: 10)")
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.words.topics import find_topics

    options.check_outputs(arguments)
    topics = find_topics(options.analysis_from(arguments), arguments.topics, terminal.progress)
    if arguments.out:
        options.export(topics.table(), arguments.out)

    described, model = terminal.records(topics.summary().reset_index()), topics.model
    by_cluster, by_label = topics.against("cluster"), topics.against("label")
    lines = []
    for topic in described:
        number = topic["topic"]
        lines.append(f"{number:3}  {topic['share']:4.0%}  {topic['words']}")
        leaders = [f"{by.index.name} “{by[number].idxmax()}”" for by in (by_cluster, by_label) if len(by)]
        lines.append(f"{'':11}strongest in the {' and the '.join(leaders)}")
        topic["words"] = topics.words(number).word.tolist()
        topic["clusters"], topic["labels"] = by_cluster[number].to_dict(), by_label[number].to_dict()
        topic["best_offers"] = terminal.records(topics.best_offers(number, 5).reset_index())
    ending = "converged" if model.converged else "was stopped, still improving,"
    lines.append(f"The fit {ending} at step {len(model.likelihood)}: log-likelihood {model.likelihood[-1]:.4f} a word.")
    summary = {
        "offers": len(topics.coverage),
        "topics": described,
        "converged": model.converged,
        "likelihood": model.likelihood.tolist(),
    }
    terminal.show(arguments, summary, lines)
