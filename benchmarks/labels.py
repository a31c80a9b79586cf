"""Measure the classifier and the proposals on any labelled files; by default, on the samples.

python benchmarks/labels.py classify [FILE ...]    kappa on a fifth of the offers, whose labels are blanked; five folds
python benchmarks/labels.py few [FILE ...]         kappa on all the offers but five of each label
python benchmarks/labels.py audit [FILE ...]       the share of 5% flipped labels among the 10% most doubted
python benchmarks/labels.py proposals [FILE ...]   how often the first three undo a random split and a merger
"""

from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import StratifiedKFold

import offermap
from offermap.core.labels.proposals import proposals
from offermap.core.offers import Offers

SAMPLES = sorted((Path(__file__).parents[1] / "sample_data").glob("offers_??.csv"))
FEW = 5  # labelled offers for each label
FLIPPED, DOUBTED = 0.05, 0.1
FIRST_PROPOSALS = 3
MIN_RECOVERED = 0.75  # a split undoes a merger if it puts back this share of the two labels' offers, on average
MIN_LABEL_SIZE = 20  # a smaller label is neither split nor merged


def relabelled(offers: Offers, labels: np.ndarray) -> Offers:
    return replace(offers, table=offers.table.assign(**{str(offers.columns.label): labels}))


def blanked_kappa(offers: Offers, labels: np.ndarray, blanks: list[np.ndarray]) -> float:
    """Blank each set of rows in turn, and compare what is predicted for them with their labels."""
    predicted = []
    for rows in blanks:
        given = labels.copy()
        given[rows] = ""
        predicted += offermap.classify(relabelled(offers, given)).results()["predicted_label"].iloc[rows].tolist()
    return cohen_kappa_score(labels[np.concatenate(blanks)], list(map(str, predicted)))


def classify(offers: Offers, labels: np.ndarray, draws: int) -> dict[str, float]:
    folds = StratifiedKFold(5, shuffle=True, random_state=0).split(labels, labels)
    return {"kappa": blanked_kappa(offers, labels, [hidden for _, hidden in folds])}


def few(offers: Offers, labels: np.ndarray, draws: int) -> dict[str, float]:
    blanks = []
    for seed in range(draws):
        shuffled = pd.Series(labels).sample(frac=1, random_state=seed)
        blanks.append(shuffled.index[shuffled.groupby(shuffled).cumcount() >= FEW].to_numpy())
    return {"kappa": blanked_kappa(offers, labels, blanks)}


def audit(offers: Offers, labels: np.ndarray, draws: int) -> dict[str, float]:
    found = []
    for seed in range(draws):
        random, given = np.random.default_rng(seed), labels.copy()
        flipped = random.choice(len(labels), int(FLIPPED * len(labels)), replace=False)
        for row in flipped:
            given[row] = random.choice(labels[labels != labels[row]])
        doubts = pd.Series(offermap.classify(relabelled(offers, given)).doubt)
        found.append(np.isin(flipped, doubts.nlargest(int(DOUBTED * len(labels))).index).mean())
    return {"found": float(np.mean(found))}


def undone(offers: Offers, labels: np.ndarray, draws: int) -> dict[str, float]:
    sizes, outcomes = pd.Series(labels).value_counts(), []
    for seed in range(draws):
        random, given = np.random.default_rng(seed), labels.copy()
        halved, one, other = random.choice(sorted(sizes.index[sizes >= MIN_LABEL_SIZE]), 3, replace=False)
        given[labels == halved] = random.choice(["First half", "Second half"], sizes[halved])
        given[(labels == one) | (labels == other)] = "Mixed"

        merges = splits = False
        for proposal in proposals(offermap.analyse(relabelled(offers, given)))[:FIRST_PROPOSALS]:
            merges |= set(proposal.labels) == {"First half", "Second half"}
            if proposal.labels == ("Mixed",):
                in_second_part = pd.Series(proposal.parts).groupby(labels[proposal.rows]).mean()
                splits = (1 + abs(in_second_part[one] - in_second_part[other])) / 2 >= MIN_RECOVERED
        outcomes.append({"merges the halves": merges, "splits the merger": splits, "both": merges and splits})
    return pd.DataFrame(outcomes).mean().to_dict()


def main() -> None:
    tasks = {"classify": classify, "few": few, "audit": audit, "proposals": undone}
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", choices=tasks)
    parser.add_argument("files", nargs="*", type=Path, default=SAMPLES)
    parser.add_argument("--draws", type=int, default=5, help="how many random draws of each file")
    arguments = parser.parse_intermixed_args()

    scores = {}
    for path in arguments.files:
        offers = offermap.read_offers(path)
        offers = offers.take(np.flatnonzero(offers.labels.notna()))
        scores[path.stem] = tasks[arguments.task](offers, np.asarray(offers.labels, object), arguments.draws)
    table = pd.DataFrame(scores).T
    table.loc["mean"] = table.mean()
    print(table.round(3))


if __name__ == "__main__":
    main()
