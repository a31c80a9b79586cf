import pandas as pd
import pytest

from offermap.core.offers import read_offers
from offermap.core.offers.labels import split_labels


def labelled(labels):
    return read_offers(pd.DataFrame({"title": "Cook", "label": labels}), label="label")


def test_a_placeholder_is_no_label_and_its_cell_is_kept():
    cells = ["N/A", "-", "?", "null", "#N/A", "Non renseigné", "NA", "Food"]
    offers = labelled(cells)
    assert list(offers.labels.codes) == [-1] * 6 + [1, 0]
    assert list(offers.table["label"]) == cells
    assert "in 6 of the offers" in offers.notices[0]
    assert offers.with_columns(label=None).notices == ()


@pytest.mark.parametrize("pattern", ["{}, {}", "{};{}", "{} | {}", "{}\n{}", "{} {}", "{} and {}", "['{}', '{}']"])
def test_several_labels_in_a_cell_are_taken_apart(pattern):
    names = ["Engineering, Architecture, & Planning", "Health", "Mental Health", "Legal Affairs"]
    pairs = [[names[a], names[b]] for a, b in [(0, 1), (3, 0), (2, 3), (1, 3)]]
    parts = split_labels([*names, *(pattern.format(*pair) for pair in pairs)])
    assert list(parts.values()) == [[name] for name in names] + pairs


@pytest.mark.parametrize(
    "scheme",
    [
        ["Sales", "Management", "Sales Management", "Finance", "Care"],
        ["Policy, Research & Analysis", "Technology, Data & Innovation", "Health"],
        ["Gestion / Comptabilité / Finance", "Finance", "Gestion projet / Etudes / R&D"],
        ["Nurse, Registered", "Nurse, Practical", "Driver, Bus", "Driver, Truck"],
    ],
)
def test_a_label_whose_parts_do_not_recur_stays_whole(scheme):
    assert split_labels(scheme) == {label: [label] for label in scheme}


def test_an_offer_is_scored_under_its_commonest_label_and_filtered_by_any():
    offers = labelled(["Sales, Care", "Care", "Care", "Sales", "Food"])
    assert list(offers.labels) == ["Care", "Care", "Care", "Sales", "Food"]
    assert offers.all_labels[0].as_py() == ["Care", "Sales"]
    assert offers.holding("label", ["sales"])[0].tolist() == [True, False, False, True, False]
