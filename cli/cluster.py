"""Sort offers into kinds of job, and score the clusters against their labels."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from offermap.cli import options, terminal
from offermap.core.errors import OffermapError


def configure(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(parser)
    parser.add_argument("--save", type=Path, metavar="ANALYSIS", help="keep the analysis, to open or to assign with")
    options.add_settings(parser)


def run(arguments: Namespace) -> None:
    from offermap.core.describe.scoping import scope_sentence
    from offermap.core.labels.cleaning import mapping_sheet
    from offermap.core.offers import TABLE_SUFFIXES

    options.check_outputs(arguments, save=())
    if arguments.save and arguments.save.suffix.lower() in TABLE_SUFFIXES:
        raise OffermapError("--save keeps an analysis, not a table. Use --out, or end the name with .offermap.")
    analysis = options.new_analysis(arguments)
    terminal.notify(analysis.notices)
    if arguments.out:
        options.export(analysis.table(), arguments.out, mapping_sheet(analysis))
    if arguments.save:
        from offermap.core.assignment import model_of
        from offermap.core.project.storage import save_analysis

        model_of(analysis)  # learnt now, it is saved too, and `assign` need not load these offers
        save_analysis(analysis, arguments.save)

    sizes, agreement, columns = analysis.sizes, analysis.agreement, analysis.offers.columns
    summary = {
        "offers": len(analysis.offers),
        "jobs": analysis.job_count,
        "placed": sum(sizes.values()),
        "clusters": len(sizes),
        "language": analysis.corpus.vocabulary.language,
        "columns": columns.main(),
        "encoding": analysis.offers.encoding,
        "method": analysis.settings.space.method,
        "dimensions": analysis.space.dimensions,
        "names": analysis.names,
        "sizes": sizes,
        "notices": analysis.notices,
    }
    roles = (*analysis.settings.text.parts, "label")
    used = [f"{role} “{'” and “'.join(names)}”" for role in roles if (names := columns.of(role))]
    encoding = f" (encoding: {analysis.offers.encoding})" if analysis.offers.encoding else ""
    lines = [
        f"Columns: {', '.join(used)}{encoding}",
        f"{summary['placed']:,} of {summary['offers']:,} offers in {len(sizes)} clusters",
        f"{scope_sentence(analysis)} {analysis.scope.unit.capitalize()} in each cluster:",
    ]
    lines += terminal.cluster_lines(analysis.names, analysis.totals)
    if agreement:
        scores = agreement.scores
        summary |= {"scored": agreement.offers, "scores": asdict(scores)}
        lines.append(
            f"Agreement with “{columns.label}” on {agreement.offers:,} offers: kappa "
            f"{scores.kappa:.3f}, F {'' if scores.f_is_exact else 'at least '}{scores.f:.3f}, Rand {scores.rand:.3f}, "
            f"adjusted Rand {scores.adjusted_rand:.3f}, NMI {scores.nmi:.3f}"
        )
    terminal.show(arguments, summary, [*lines, *filter(None, [analysis.why_no_scores])])
