"""What became of each line and column of a user's file, and what is in doubt about it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from clozecortex._io.doubts import RAISED, Doubt, doubt
from clozecortex._io.errors import listed


@dataclass
class Account:
    name: str
    format: str = "table"
    # For each unit, such as "lines" or "columns": how many ended as speech, as a time, and so on.
    totals: dict[str, Counter[str]] = field(default_factory=dict)
    parts: dict[str, str] = field(default_factory=dict)  # what each column or tier was taken for
    removed: int = 0  # notes, codes and headings
    doubts: list[Doubt] = field(default_factory=list)

    def count(self, unit: str, kinds: Iterable[str]) -> None:
        self.totals.setdefault(unit, Counter()).update(kinds)

    def assign(self, unit: str, parts: Mapping[str, str]) -> None:
        self.count(unit, parts.values())
        self.parts.update(parts)

    def doubt(self, message: str, lines: Iterable[int] = (), **fields: object) -> None:
        doubt(message, lines, file=self.name, **fields)


_collecting: ContextVar[list[Account] | None] = ContextVar("accounts", default=None)


@contextmanager
def collected(accounts: list[Account]) -> Iterator[list[Account]]:
    """Add to the list the account of every file that is read in this block."""
    token = _collecting.set(accounts)
    try:
        yield accounts
    finally:
        _collecting.reset(token)


@contextmanager
def accounted(account: Account) -> Iterator[Account]:
    """Keep the block's doubts as the file's."""
    n_before = len(RAISED)
    yield account
    account.doubts += RAISED[n_before:]
    if account.totals and (accounts := _collecting.get()) is not None:
        accounts.append(account)


def totals(accounts: Iterable[Account]) -> dict[str, str]:
    """For each unit, its counts over these files, as in "12 (10 speech, 2 header)"."""
    summed: dict[str, Counter[str]] = {}
    for account in accounts:
        for unit, counts in account.totals.items():
            summed.setdefault(unit, Counter()).update(counts)
    return {
        unit: f"{counts.total():,} ({listed(f'{n:,} {kind}' for kind, n in counts.most_common())})"
        for unit, counts in summed.items()
        if counts
    }


def summary(accounts: Sequence[Account]) -> str:
    """One sentence on all the files, or nothing if there are none."""
    if not accounts:
        return ""
    counted = "".join(f"; {unit}: {counts}" for unit, counts in totals(accounts).items())
    removed = sum(account.removed for account in accounts)
    return f"{len(accounts):,} file(s){counted}" + (
        f"; {removed:,} notes, codes and headings removed" if removed else ""
    )
