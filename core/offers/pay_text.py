"""Read pay as adverts write it, in English, French, Spanish and German, and its plainer forms in other languages."""

import re
from typing import NamedTuple

from .names import without_accents

# The longest signs come first, since several end in a dollar.
CURRENCIES = {
    "CAD": r"ca?\$|\$ ?ca\b",
    "AUD": r"au?\$",
    "NZD": r"nz\$",
    "USD": r"us ?\$|u\$s",
    "SGD": r"sg?\$",
    "HKD": r"hk\$",
    "MXN": r"mx\$",
    "BRL": r"r\$|reais",
    "EUR": r"[€¤]|euros?",  # ¤ is what a wrong code page makes of the euro sign
    "GBP": r"£|pounds",
    "INR": r"₹|rs\.|rupees",
    "RUB": r"₽|руб\w*",
    "PLN": r"zł",
    "ETB": r"birr",
    "MAD": r"dhs?|dirhams?",
    "NGN": r"₦",
    "PHP": r"₱",
    "CNY": r"元|rmb",
    "JPY": r"円",
    "$": r"\$|dollars?|dolares",
    **dict.fromkeys(["AED", "ARS", "CHF", "CLP", "COP", "CZK", "DKK", "EGP", "HUF", "KES", "MYR", "NOK", "PEN"], ""),
    **dict.fromkeys(["QAR", "RON", "SAR", "SEK", "TND", "UAH", "UYU", "XAF", "XOF", "ZAR"], ""),
}
PERIODS = {
    "hour": r"hour(?:ly)?|hrs?|p/?h|h|horaire|heure|horas?|stunden?(?:lohn|satz)?|stundlich|std|час"
    r"|uur|ora|orari[oa]|godz\w*",
    "day": r"day|daily|p/?d|j|jour(?:nee|nalier)?|tjm|dia|diari[oa]s?|tag(?:essatz)?|taglich|dag|giorno",
    "week": r"week(?:ly)?|wk|p/?w|semaine|hebdo(?:madaire)?|semana(?:l|les)?|woche|wochentlich",
    "month": r"month(?:ly)?|mo|mth|pcm|p/?m|mois|mensuel(?:le)?s?|mes|mensual(?:es)?|(?:brutto)?monat\w*|mtl|месяц|月"
    r"|maand|mese|mensil[ei]|mensal|mies\w*",
    "year": r"year(?:ly)?|yr|annum|annual(?:ly|i[sz]ed)?|p[./ ]?a|(?:(?<=par )|(?<=/)|(?<=/ )|(?<=l'))an|annee"
    r"|annuel(?:le)?s?|ano|anual(?:es)?|sba|(?:brutto)?jahr\w*|год|年|jaar|ann(?:o|u[aoi])|ral",
}
NO_DOUBT_OF_A_YEAR = 15_000, 1_000_000  # in these currencies, such an amount is no month's pay
STRONG_CURRENCIES = {"$", "USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD"}

LEAST_BARE_AMOUNT = 100  # among words, and with no currency or period, a smaller number is a grade or a count

_LETTERS_BEFORE, _LETTERS_AFTER = r"(?<![^\W\d])", r"(?![^\W\d])"


def _whole(pattern: str) -> str:
    """Never within a word, though a sign may touch one: "45k€", "12$/hr"."""
    return rf"(?:{_LETTERS_BEFORE}|(?<=\dk)|(?![a-z]))(?:{pattern})(?:{_LETTERS_AFTER}|(?<![a-z]))"


def _named(patterns: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"({_whole(pattern)})" for pattern in patterns.values()))


_SIGNS = {code: "|".join(filter(None, [code.lower().strip("$"), sign])) for code, sign in CURRENCIES.items()}
CURRENCY = _whole("|".join(_SIGNS.values()))
_CURRENCY, _PERIOD = _named(_SIGNS), _named(PERIODS)
_NUMBER = r"\d{1,3}(?:(?:,\d\d)*,\d{3}|(?:[ .,']\d{3})+)(?:[.,]\d\d?)?(?!\d)|\d+(?:[.,]\d+)?"
_AMOUNT = rf"({_NUMBER})(?: ?(k(?![a-df-z])|mil\b|tsd\b))?"
_BETWEEN = r"[^\d+;]{0,16}?(?:[-~]|\b(?:to|and|a|et|y|hasta|bis|und|до)\b)[^\d+;]{0,6}?"
_RANGE = re.compile(rf"(?<![\d.,]){_AMOUNT}(?:{_BETWEEN}{_AMOUNT})?")
_INSTALMENTS = re.compile(
    r"(?:sur|en|por|[x*]) ?(1[2-6](?:[.,]\d)?) ?(?:mois|pagas|months|(?:monats)?gehalter\w*|$)"
    r"|\b(1[2-6])\.? ?(?:pagas|mensualidades|monatsgehalt\w*|e(?:me)? mois)"
)
# Hours of work, commissions, grades and pension plans are numbers, but no pay.
_NOT_PAY = re.compile(
    r"\d[\d.,]* ?%|401 ?\(?k\)?|\b(?:band|grade|level|niveau|echelon|coefficient|indice|grupo|cct|e[gp]?|tv\w+) ?\d+\w?"
    r"|(?<![\d.,])[1-4]?\d(?:[.,]\d+)? ?(?:h|hours|hrs|heures|horas|stunden|std|days|jours|dias|tage|ans|years)\b\.?"
    r"(?: ?(?:/|per|a|par|pro|a la)? ?(?:week\w*|wk|sem\w*|hebdo\w*|woche))?"
)
_UNREADABLE = re.compile(
    r"^\W*-1(?:\.0+)?$|mill?i[oa]|\d ?(?:m|bn|lpa|lakhs?|lacs?)\b|\d ?(?:[万萬千만]|тыс)|bi-?weekly|fortnight|quincen"
)
# Where pay is written in another script or in crowns, zlotys or forints, a month's can have five figures.
_WEAK_CURRENCY = re.compile(r"[\u0370-\u1fff\u3040-\ud7af]|(?<![a-z])(?:kr|kc|ft|lei|tl|rs|wynagrodzenie)\b")
_SCIENTIFIC = re.compile(r"\d+(?:[.,]\d+)?e[-+]?\d\d?")  # as R writes 100000: "1e+05"
_IN_CENTS = re.compile(r"\bcents\b")
_FRENCH_HOUR = re.compile("horaire|heure")


class Pay(NamedTuple):
    """Pay as stated. The period and the currency are empty where they are not."""

    least: float
    most: float
    period: str
    currency: str  # ISO 4217, or "$" for a dollar of no named country
    instalments: float = 12  # of a monthly amount, in a year
    french_hours: bool = False  # an hour's pay, written in French


def folded(text: str) -> str:
    """In lower case, with no accents and with one kind of space, dash and apostrophe."""
    plain = without_accents(text.lower())
    return " ".join(re.sub("[‐-―−]", "-", plain).replace("’", "'").replace("_", " ").split())


def parse_pay(text: str, *context: str) -> Pay | None:
    """The first amount or range in a text, or None for "competitive", 0, -1 and the like.

    Each of `context`, such as another cell or a header, gives the period or the currency if the text does not.
    """
    text = folded(text)
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.2f}"
    if _UNREADABLE.search(text):
        return None
    instalments = _INSTALMENTS.search(text)
    text = _NOT_PAY.sub(" ", _INSTALMENTS.sub(" ", text))
    if not (found := _RANGE.search(text)) or not (amounts := _amounts(found, context)):
        return None
    # What follows a "+" is a bonus or a benefit, with a period of its own.
    texts = [text[: found.end()] + re.split(r" \+|\+\S|\bplus\b|;", text[found.end() :])[0], *map(folded, context)]
    currencies = [_first(_CURRENCY, CURRENCIES, some) for some in texts]
    currency = next((code for code in currencies if code not in ("", "$")), "$" if "$" in currencies else "")
    period = next(filter(None, (_first(_PERIOD, PERIODS, some) for some in texts)), "")
    least, most = min(amounts), max(amounts)
    if not (period or currency) and most < LEAST_BARE_AMOUNT and re.search("[a-z]", text):
        return None
    is_strong = currency in STRONG_CURRENCIES if currency else not any(map(_WEAK_CURRENCY.search, texts))
    if not period and is_strong and NO_DOUBT_OF_A_YEAR[0] <= least <= most < NO_DOUBT_OF_A_YEAR[1]:
        period = "" if any(_UNREADABLE.search(some) for some in texts) else "year"
    months = float((instalments[1] or instalments[2]).replace(",", ".")) if instalments else 12
    return Pay(least, most, period, currency, months, period == "hour" and any(map(_FRENCH_HOUR.search, texts)))


def _amounts(found: re.Match[str], context: tuple[str, ...]) -> list[float]:
    first, first_in_thousands, second, second_in_thousands = found.groups()
    amounts = [_number(first)] + ([_number(second)] if second else [])
    # One "k" serves a whole range, as in "45-50k", and a header's serves its column.
    in_thousands = (
        first_in_thousands
        or second_in_thousands
        or any(re.search(r"\bk ?[€$£]|[€$£] ?k\b", folded(some)) for some in context)
    )
    if in_thousands:
        amounts = [amount * 1000 if amount < 1000 else amount for amount in amounts]
    elif any(_IN_CENTS.search(folded(some)) for some in context):
        amounts = [amount / 100 for amount in amounts]
    return [amount for amount in amounts if amount > 0]


def _number(written: str) -> float:
    """A mark is the decimal one unless exactly three digits follow it, in a number that is cut in threes."""
    if re.fullmatch(r"[1-9]\d{0,2}(?:\D\d{2,3})*\D\d{3}|\d+", written):
        return float(re.sub(r"\D", "", written))
    whole, decimals = re.split(r"\D(?=\d+$)", written)
    return float(re.sub(r"\D", "", whole) + "." + decimals)


def _first(pattern: re.Pattern[str], names: dict[str, str], text: str) -> str:
    """The name of the pattern's first match. A bare dollar gives way to a later "CAD"."""
    found = [list(names)[(match.lastindex or 1) - 1] for match in pattern.finditer(text)]
    return next((name for name in found if name != "$"), found[0] if found else "")
