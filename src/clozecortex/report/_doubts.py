"""A run's doubts, in the form that may be shared, where a file is known only by a number."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from clozecortex._io.doubts import Doubt
from clozecortex.readers import Account


class Doubts:
    """Those of a dataset's files, and any others that arose, each once."""

    def __init__(self, accounts: Iterable[Account], others: Iterable[Doubt]) -> None:
        accounts = list(accounts)
        of_files = [doubt for account in accounts for doubt in account.doubts]
        self.all = list(dict.fromkeys([*of_files, *others]))
        names = [*(account.name for account in accounts), *(doubt.file for doubt in self.all)]
        self._numbers = {name: n for n, name in enumerate(dict.fromkeys(filter(None, names)), 1)}

    def table(self) -> pd.DataFrame:
        """The whole messages, which stay in the run's folder."""
        files = pd.array([self._numbers.get(doubt.file) for doubt in self.all], dtype="Int64")
        return pd.DataFrame({"doubt": list(map(str, self.all)), "file": files})

    def sentences(self) -> list[str]:
        """One for each different doubt, however many files it is about."""
        counts = Counter(doubt.shared for doubt in self.all if doubt.file)
        said = {}
        for doubt in self.all:
            if not doubt.file:
                said[doubt.shared] = doubt.shared
            elif doubt.shared not in said:
                others = counts[doubt.shared] - 1
                where = f"File {self._numbers[doubt.file]}{doubt.lines}"
                where += f" (and {others} more)" if others else ""
                said[doubt.shared] = f"{where}: {doubt.shared}"
        return list(said.values())
