"""Where bytes come from: a file on disk, or an upload."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes = field(repr=False)
