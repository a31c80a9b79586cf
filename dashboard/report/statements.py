"""The findings in words, for the Overview page, the library and the reports."""

from dataclasses import dataclass, field
from typing import Any

from offermap.core.analysis import Analysis
from offermap.core.findings.findings import Finding, findings
from offermap.dashboard.report.wording import Wording, default_language


@dataclass(frozen=True)
class Statement:
    """A finding in words.

    Attributes:
        topic: What it is about, such as "clusters", "pay" or "skills".
        headline: One sentence that stands alone.
        detail: The counts behind it.
        facts: The names and figures of both, as data.
    """

    topic: str
    headline: str
    detail: str
    facts: dict[str, Any] = field(repr=False)

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}"


def statements(analysis: Analysis, language: str | None = None) -> list[Statement]:
    """The analysis's findings in "en" or "fr"; by default, in the offers' language."""
    language = language or default_language(analysis)
    return [worded(finding, language, analysis.scope.unit) for finding in findings(analysis)]


def worded(finding: Finding, language: str, unit: str) -> Statement:
    words = Wording(language, unit, finding.facts.get("currency", ""))
    key = f"findings.{finding.topic}.{finding.kind}"
    headline, detail = (words.say(f"{key}.{part}", **finding.facts) for part in ("headline", "detail"))
    return Statement(finding.topic, headline, detail, finding.facts)
