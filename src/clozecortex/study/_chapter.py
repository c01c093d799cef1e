"""A notebook's output: shown as it runs, and written to its folder when it finishes."""

import html
import math
import re
from contextlib import suppress
from importlib.metadata import version
from numbers import Integral
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, Image, Markdown, display
from matplotlib.figure import Figure

from clozecortex._io.atomic import write_files
from clozecortex._io.errors import InputError
from clozecortex._io.tables import to_csv
from clozecortex.datasets._registry import Dataset
from clozecortex.language._model import LanguageModel
from clozecortex.plots._theme import mark_simulated, render
from clozecortex.plots._views import View
from clozecortex.study._markdown import cell_text, html_table, plain
from clozecortex.study._results import FORMAT_VERSION, read_json, to_json

_PACKAGES = ["clozecortex", "torch", "transformers", "numpy", "scipy", "pandas", "scikit-learn"]
_PAGE = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{caption}</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<body style="font-family: sans-serif; max-width: 48em; margin: auto">{view}<p>{caption}</p>'
)


class Chapter:
    """Collects tables and figures. Nothing is written until `finish`, so a run that fails leaves
    the results of the last good one as they were."""

    def __init__(self, out_dir: str | Path) -> None:
        self._folder = Path(out_dir).expanduser()
        self._files: dict[str, str | bytes] = {}
        self._large: dict[str, Path] = {}
        self._about: dict[str, Any] = {}
        self._simulated = ""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make the folder {self._folder}: {error.strerror}. Choose another out_dir."
            ) from error

    def describe(self, dataset: Dataset, lm: LanguageModel | None, size: str) -> None:
        """Say what the chapter runs on. If that is simulated, every later figure is marked."""
        self._simulated = dataset.simulated
        self._about |= {
            "data": dataset.name,
            "simulated": bool(dataset.simulated),
            "size": size,
            "model": lm and lm.name,
            "revision": lm and lm.revision,
        }
        kind = "real data" if dataset.citation else "your own data"
        rows = {
            "Data": f"{dataset.name}: {dataset.title}",
            "Size": size,
            "Source": dataset.citation,
            "Licence": dataset.licence,
            "Model": lm and f"{lm.name}, revision {lm.revision[:10]}",
            "Note": dataset.note,
        }
        lines = [f"- **{label}:** {plain(text)}" for label, text in rows.items() if text]
        self.say(f"**This run uses {'SIMULATED data' if dataset.simulated else kind}.**\n", *lines)

    def say(self, *lines: str) -> None:
        """Show Markdown that was built from this run's numbers."""
        if text := "\n".join(filter(None, lines)):
            # A hyphen before a number is a minus sign.
            display(Markdown(re.sub(r"(?<=[ (])-(?=\d)", "−", text)))

    def save(self, table: pd.DataFrame, name: str) -> None:
        """Keep a table as NAME.csv without showing it, so that it stays out of the book."""
        marked = table.assign(simulated=True) if self._simulated else table
        self._files[f"{name}.csv"] = to_csv(marked)

    def path_for(self, name: str) -> Path:
        """Where to write a file too large for memory. It takes this name at `finish`."""
        return self._large.setdefault(name, self._folder / f".{name}.part")

    def table(self, table: pd.DataFrame, name: str) -> None:
        """Show a short table, and keep it as NAME.csv."""
        self.save(table, name)
        rows = [
            [cell_text(str(label), cell) for label, cell in zip(table.columns, row, strict=True)]
            for row in table.astype(object).to_numpy()
        ]
        display(HTML(html_table([str(label).replace("_", " ") for label in table.columns], rows)))

    def left_out(self, table: pd.DataFrame) -> None:
        """List the recordings that could not be read, if there are any."""
        if len(table):
            self.say(f"**{len(table)} recording(s) could not be read, and are left out:**")
            self.table(table, "left_out")

    def figure(
        self, figure: Figure, name: str, caption: str, headline: bool = False, diagram: bool = False
    ) -> None:
        """Show a figure with its caption, and keep it as NAME.png and NAME.pdf.

        The `headline` figure stands for the chapter on the Findings page. A `diagram` shows no
        data, so it is never marked as simulated.
        """
        if self._simulated and not diagram:
            mark_simulated(figure, self._simulated)
        image = render(figure, "png")
        self._files |= {f"{name}.png": image, f"{name}.pdf": render(figure, "pdf")}
        if headline:
            self._about |= {"figure": f"{name}.png", "caption": caption}
        width = round(figure.get_figwidth() * 96)
        display(Image(image, width=width, alt=caption))
        self.say(f"*{plain(caption)}*")

    def view(self, view: View, name: str, caption: str) -> None:
        """Show an interactive figure with its caption, and keep it as the page NAME.html."""
        markup = view.html(self._simulated)
        self._files[f"{name}.html"] = _PAGE.format(view=markup, caption=html.escape(caption))
        display(HTML(markup))
        self.say(f"*{plain(caption)}*")

    def conclude(self, *lessons: str) -> None:
        """List what was learned, less any empty item, and say if it was learned in simulation."""
        if self._simulated:
            self.say("All of this is from **simulated data**, and says nothing of real people.")
        self.say(*(f"- {lesson}" for lesson in lessons if lesson))

    def record(self, **settings: object) -> None:
        """Keep, in run.json, choices that the numbers cannot be understood without."""
        self._about.setdefault("settings", {}).update(settings)

    def finish(self, **findings: float) -> None:
        """Write the tables, figures, run.json and findings.json, less undefined findings."""
        earlier = []
        with suppress(InputError):
            earlier = read_json(self._folder / "run.json").get("files", [])
        about = {
            "format_version": FORMAT_VERSION,
            **self._about,
            "versions": {name: version(name) for name in _PACKAGES},
            "files": sorted([*self._files, *self._large]),
        }
        values = {
            name: int(value) if isinstance(value, Integral) else float(value)
            for name, value in findings.items()
            if math.isfinite(value)
        }
        files = {"findings.json": to_json(values), "run.json": to_json(about), **self._files}
        write_files({self._folder / name: content for name, content in files.items()})
        for name, path in self._large.items():
            if path.exists():  # not if the last cell is run twice
                path.replace(self._folder / name)
        for name in set(earlier) - {*self._files, *self._large}:
            if not name.startswith("review"):  # that may hold the researcher's own work
                (self._folder / Path(name).name).unlink(missing_ok=True)
