"""Finding out whether the database can save a move."""

from core.runtime.use_cases import write
from core.storage.properties import Property
from core.storage.transactions import Writer


@write
def probe(tx: Writer) -> None:
    """It changes a row, because an empty transaction succeeds even on a full or read-only disk."""
    tx.put(Property("probed_at", str(tx.now)))
