import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from offermap import OffermapError, PayRule, read_offers
from offermap.core.offers.pay_text import parse_pay

COLUMNS = ["pay_min", "pay_max", "pay_period", "pay_currency", "pay_yearly"]
NO_PAY = [None] * 5


def pay_of(rule=None, **columns):
    """The results of the first offer."""
    table = pd.DataFrame({name: value if isinstance(value, list) else [value] for name, value in columns.items()})
    found = (rule or PayRule()).convert(table.assign(title="Nurse"))
    return [None if pd.isna(value) else value for value in found[COLUMNS].iloc[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mensuel de 2650,00 Euros sur 13 mois", [2650, 2650, "month", "EUR", 34450]),
        ("Mensuel de 2000.0 Euros à 2400.0 Euros sur 12.0 mois", [2000, 2400, "month", "EUR", 26400]),
        ("Annuel de 42000.0 Euros sur 13.0 mois", [42000, 42000, "year", "EUR", 42000]),
        ("Horaire de 13.50 Euros sur 12.0 mois", [13.5, 13.5, "hour", "EUR", 13.5 * 35 * 52]),
        ("$53K-$91K (est.)", [53000, 91000, "year", "USD", 72000]),
        ("$61K", [61000, 61000, "year", "USD", 61000]),
        ("$17-$24 Per Hour(Glassdoor est.)", [17, 24, "hour", "USD", 20.5 * 2080]),
        ("£18 per hour", [18, 18, "hour", "GBP", 18 * 2080]),
        ("£12.50ph, 37.5 hours per week", [12.5, 12.5, "hour", "GBP", 26000]),
        ("Band 5: £28,407 to £34,581 p.a.", [28407, 34581, "year", "GBP", 31494]),
        ("Up to £400 a day", [400, 400, "day", "GBP", 104000]),
        ("£30,000 + £500 monthly bonus", [30000, 30000, "year", "GBP", 30000]),
        ("$120,000.00/yr - $150,000.00/yr", [120000, 150000, "year", "USD", 135000]),
        ("$2,100 a week", [2100, 2100, "week", "USD", 109200]),
        ("$70,000 - $80,000 CAD", [70000, 80000, "year", "CAD", 75000]),
        ("45.000 € brutto/Jahr", [45000, 45000, "year", "EUR", 45000]),
        ("3.200,50 € bis 3.800 € monatlich", [3200.5, 3800, "month", "EUR", 42003]),
        ("CHF 90'000 – 110'000 pro Jahr", [90000, 110000, "year", "CHF", 100000]),
        ("15,50 €/Std.", [15.5, 15.5, "hour", "EUR", 32240]),
        ("45-50k€", [45000, 50000, "year", "EUR", 47500]),
        ("38,5 K€ brut par an", [38500, 38500, "year", "EUR", 38500]),
        ("Entre 32\u202f000 et 38\u00a0000 € / an", [32000, 38000, "year", "EUR", 35000]),
        ("1.400 euros brutos al mes en 14 pagas", [1400, 1400, "month", "EUR", 19600]),
        ("18.000€ - 21.000€ Bruto/año", [18000, 21000, "year", "EUR", 19500]),
        ("₹6,00,000 a year", [600000, 600000, "year", "INR", 600000]),
        ("4,000 ETB Monthly", [4000, 4000, "month", "ETB", 48000]),
        ("25,000 ETB Fixed", [25000, 25000, None, "ETB", None]),
        ("2 500 €", [2500, 2500, None, "EUR", None]),
    ],
)
def test_the_usual_spellings(text, expected):
    assert pay_of(salary=text) == expected


@pytest.mark.parametrize(
    "text", ["competitive", "0", "-1", "0-0", "$0.00", "Selon profil", "Grade 7", "35h, 10% bonus", "TVöD E13"]
)
def test_no_figure_is_invented(text):
    assert pay_of(salary=[text, "£20,000"]) == NO_PAY


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Salary From": "0", "Salary To": "29.95", "Salary Frequency": "Hourly"}, [29.95, 29.95, "hour", None, 62296]),
        (
            {"min_amount": 500, "max_amount": 600.0, "interval": "daily", "currency": "CAD"},
            [500, 600, "day", "CAD", 143000],
        ),
        ({"med_salary": 7, "max_salary": 60000, "min_salary": 40000}, [40000, 60000, "year", None, 50000]),
        ({"Salaire annuel (k€)": "42"}, [42000, 42000, "year", "EUR", 42000]),
        ({"hourly_rate": [21.375, 17.5]}, [21.375, 21.375, "hour", None, 44460]),
        ({"salary": "$80K", "location": "Toronto, Canada"}, [80000, 80000, "year", "CAD", 80000]),
        ({"salary": ["", "$9"], "description": ["Salary: $52,000", ""]}, NO_PAY),
    ],
)
def test_several_columns_and_their_headers(columns, expected):
    assert pay_of(**columns) == expected


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Join us.<b>Salary:</b> $52,143 - $75,000 Office title: Accountant II", [52143, 75000]),
        ("Rémunération entre 23 600 et 40 000 € brut annuel.", [23600, 40000]),
        ("SALARIO: 1160 BRUTOS AL MES MÁS PLUS.", [1160, 1160]),
        ("Wir bieten ein Jahresgehalt von 48.000 EUR.", [48000, 48000]),
        ("Earn $15-$18 per hour, starting today.", [15, 18]),
        ("Competitive salary plus a $2,000 signing bonus and a 401(k).", [None, None]),
        ("You will manage a budget of $40,000 and pay 300 suppliers.", [None, None]),
        ("Sueldo en mano: $ 450.000", [None, None]),
        ("Piloter la masse salariale (18,5 millions d’euros).", [None, None]),
    ],
)
def test_a_description_gives_pay_only_where_it_is_plainly_stated(text, amounts):
    offers = read_offers(pd.DataFrame({"title": ["Nurse"], "description": [text]}), description="description", pay="")
    np.testing.assert_array_equal(PayRule().convert(offers)[COLUMNS[:2]].iloc[0], np.array(amounts, float))


def test_the_rule_can_be_changed_within_reason():
    assert pay_of(PayRule(hours=37.5, weeks=48), salary="£10 an hour")[-1] == 18000
    with pytest.raises(OffermapError, match="at most 7"):
        PayRule(days=8)


@given(st.integers(1, 999_999), st.integers(0, 99), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_amount_survives_any_usual_separators(whole, cents, marks):
    written = f"{whole:,}".replace(",", marks[0]) + (f"{marks[1]}{cents:02}" if cents else "")
    assert parse_pay(f"{written} €").least == pytest.approx(whole + cents / 100)


@given(st.text("0123456789 .,-k€$h%xsur'"))
def test_no_text_breaks_the_parser(text):
    pay = parse_pay(text)
    assert pay is None or 0 < pay.least <= pay.most


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Salaris": "€ 2.800 - € 3.500 per maand"}, [2800, 3500, "month", "EUR", 37800]),
        ({"Retribuzione": "9 € all'ora"}, [9, 9, "hour", "EUR", 18720]),
        ({"verguetung": "15,50 €/Std."}, [15.5, 15.5, "hour", "EUR", 32240]),
        ({"pay.min_cents": "5000000", "pay.max_cents": "7000000"}, [50000, 70000, "year", None, 60000]),
        ({"salary_min": "8.5E+04", "salary_max": "1e+05"}, [85000, 100000, "year", None, 92500]),
        ({"salary": "32 000 kr"}, [32000, 32000, None, None, None]),
        ({"Зарплата": "60000"}, [60000, 60000, None, None, None]),
        ({"薪资": "15-25K"}, [15000, 25000, None, None, None]),
        ({"薪资": "1.5-2万/月"}, NO_PAY),
        ({"payrate": "3-5 Lacs PA"}, NO_PAY),
        ({"Salaris": "Schaal 10"}, NO_PAY),
        ({"salary": "DOE, 2 weeks vacation"}, NO_PAY),
        ({"Compensation Grade": "12"}, NO_PAY),
        ({"salary_min": "", "salary_is_predicted": "1"}, NO_PAY),
    ],
)
def test_other_boards_pay_is_read_and_no_figure_is_invented(columns, expected):
    assert pay_of(**columns) == expected
