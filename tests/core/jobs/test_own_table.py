import pytest

from offermap import read_framework
from offermap.core.offers import Upload


def occupations(text):
    found = read_framework(Upload("ours.csv", text.encode())).occupations
    return {job.wording("en").titles: job.family for job in found}


@pytest.mark.parametrize(
    "text",
    [
        "Job Level,Job Family,Job Title\nP1,Care,Nurse\nP2,Care,Midwife\nP1,Food,Cook",
        "Job Family Group,Job Family,Job Profile Name\nA,Care,Nurse\nA,Care,Midwife\nB,Food,Cook",
        "Family Code,Family Name,Job Code,Job Name\nC,Care,1,Nurse\nC,Care,2,Midwife\nF,Food,3,Cook",
        "Famille;Sous-famille;Emploi\nCare;X;Nurse\nCare;Y;Midwife\nFood;Z;Cook",
        "Jobfamilie;Stellenbezeichnung;Stellen-ID\nCare;Nurse;1\nCare;Midwife;2\nFood;Cook;3",
        "Level 1,Level 2\nCare,Nurse\nCare,Midwife\nFood,Cook",
        "Department,Position\nCare,Nurse\nCARE.,Midwife\nFood,Cook",
        "Family,Speciality\nCare,Nurse\n,Midwife\nFood,Cook",
        "code,label,parent\n1,Care,\n11,Nurse,1\n12,Midwife,1\n2,Food,\n21,Cook,2",
    ],
)
def test_every_layout_gives_the_same_occupations(text):
    assert occupations(text) == {("Nurse",): "Care", ("Midwife",): "Care", ("Cook",): "Food"}


def test_a_bare_list_keeps_its_first_name():
    assert set(occupations("Nurse\nCook\nBaker")) == {("Nurse",), ("Cook",), ("Baker",)}


def test_titles_on_several_rows_are_gathered():
    assert ("Care", "Nurse", "Midwife") in occupations("Family,Titles\nCare,Nurse\nCare,Midwife\nFood,Cook")
