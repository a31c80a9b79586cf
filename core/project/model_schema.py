"""How the fitted model is saved."""

from typing import Any

from ..clusters.partition import Partition
from .reflection import as_data, from_data


def write_partition(partition: Partition) -> Any:
    return as_data(partition)


def read_partition(saved: Any) -> Partition:
    return from_data(saved, Partition)
