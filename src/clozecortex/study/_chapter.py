"""A notebook's output: shown as it runs, and written to its folder when it finishes."""

import hashlib
import html
import math
import re
import shutil
import weakref
from contextlib import ExitStack
from importlib.metadata import version
from numbers import Integral
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, Image, Markdown, display
from matplotlib.figure import Figure

from clozecortex._io.atomic import write_files
from clozecortex._io.cache import file_key
from clozecortex._io.progress import announce
from clozecortex._io.scratch import discard, scratch_beside
from clozecortex._io.writing import to_csv
from clozecortex.datasets._registry import Dataset
from clozecortex.language._model import LanguageModel
from clozecortex.plots._theme import mark_simulated, render
from clozecortex.plots._views import View
from clozecortex.study._folder import (
    STAGING,
    claimed,
    earlier_run,
    free_name,
    notebook_name,
    outdated,
    spared,
)
from clozecortex.study._markdown import cell_text, html_table, plain
from clozecortex.study._results import FORMAT_VERSION, to_json

_PACKAGES = ["clozecortex", "torch", "transformers", "numpy", "scipy", "pandas", "scikit-learn"]
_PAGE = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{caption}</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<body style="font-family: sans-serif; max-width: 48em; margin: auto">{view}<p>{caption}</p>'
)


class Chapter:
    """Collects tables and figures. Nothing is written until `finish`, so a run that fails leaves
    the results of the last good one as they were.

    A file in `out_dir` is replaced only if an earlier run of this notebook wrote it, and it has
    been neither edited nor used as input. Otherwise the new one is written beside it, as NAME-2.

    notebook: its name, for when Jupyter or plain papermill runs it. A folder that holds another
        notebook's results is refused.
    """

    def __init__(self, out_dir: str | Path, notebook: str | None = None) -> None:
        self._folder = Path(out_dir).expanduser().absolute()
        self._notebook = notebook_name(self._folder, notebook)
        self._files: dict[str, str | bytes] = {}
        self._large: dict[str, Path] = {}
        self._about: dict[str, Any] = {}
        self._simulated = ""
        earlier_run(self._folder)  # which refuses a run.json or findings.json that is not ours
        self._claim = ExitStack()
        self._claim.enter_context(claimed(self._folder, self._notebook))
        self._staging = scratch_beside(self._folder / STAGING)
        weakref.finalize(self, self._claim.close)
        weakref.finalize(self, discard, self._staging)

    def describe(self, dataset: Dataset, lm: LanguageModel | None, size: str) -> None:
        """Say what the chapter runs on. If that is simulated, every later figure is marked."""
        self._simulated = dataset.simulated
        self._about |= {
            "data": dataset.name,
            "simulated": bool(dataset.simulated),
            "size": size,
            "model": lm and lm.name,
            "revision": lm and lm.revision,
            "window": lm and lm.window,
            "precision": lm and lm.precision,
        }
        kind = "real data" if dataset.citation else "your own data"
        rows = {
            "Data": f"{dataset.name}: {dataset.title}",
            "Size": size,
            "Source": dataset.citation,
            "Licence": dataset.licence,
            "Model": lm
            and f"{lm.name}, revision {lm.revision[:10]}, window of {lm.window:,} tokens, "
            + ("float32" if lm.precision == "float32" else f"rounded to {lm.precision} for speed"),
            "Note": dataset.note,
        }
        lines = [f"- **{label}:** {plain(text)}" for label, text in rows.items() if text]
        self.say(f"**This run uses {'SIMULATED data' if dataset.simulated else kind}.**\n", *lines)

    def say(self, *lines: str) -> None:
        """Show Markdown that was built from this run's numbers."""
        if text := "\n".join(filter(None, lines)):
            # A hyphen before a number is a minus sign.
            display(Markdown(re.sub(r"(?<=[ (])-(?=\d)", "−", text)))

    def save(self, table: pd.DataFrame, name: str) -> str:
        """Keep a table as NAME.csv without showing it, so that it stays out of the book.

        Returns the name that the file will have.
        """
        marked = table.assign(simulated=True) if self._simulated else table
        self._files[f"{name}.csv"] = to_csv(marked)
        return free_name(self._folder, f"{name}.csv", self._files)

    def path_for(self, name: str) -> Path:
        """Where to write a file too large for memory, which `finish` copies to this name.

        The path stays good for as long as the chapter exists.
        """
        self._staging.mkdir(exist_ok=True)
        return self._large.setdefault(name, self._staging / name)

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
        values = {
            name: int(value) if isinstance(value, Integral) else float(value)
            for name, value in findings.items()
            if math.isfinite(value)
        }
        # Claimed anew, since the last cell may be run a second time.
        with self._claim, claimed(self._folder, self._notebook):
            names = self._write(values)
        for wanted, name in names.items():
            if name != wanted:
                announce(f"Left {self._folder / wanted} as it was, and wrote {name} beside it.")
                self.say(
                    f"**{plain(wanted)} was left as it was**, since it is an input, was edited, or "
                    f"was not written by this notebook. This run's is {plain(name)}."
                )

    def _write(self, findings: dict[str, float]) -> dict[str, str]:
        """Returns the name under which each file was written."""
        large = {name: path for name, path in self._large.items() if path.exists()}
        contents: dict[str, str | bytes | Path] = {**self._files, **large}
        names = {name: free_name(self._folder, name, contents) for name in contents}
        files = {names[name]: content for name, content in contents.items()}
        stale = outdated(self._folder, files)
        hashes = spared(self._folder, [*files, *(path.name for path in stale)])
        folders = {names[name]: path for name, path in large.items() if path.is_dir()}
        hashes |= {name: _sha256(files[name]) for name in files.keys() - folders.keys()}
        about = {
            "format_version": FORMAT_VERSION,
            "notebook": self._notebook,
            **self._about,
            "versions": {name: version(name) for name in _PACKAGES},
            "files": sorted(files),
            "sha256": dict(sorted(hashes.items())),
        }
        if "figure" in self._about:
            about["figure"] = names[self._about["figure"]]
        for name, path in folders.items():  # always under a new name, having no hash
            shutil.copytree(path, self._folder / name)
            del files[name]
        # findings.json takes its place last, so a folder that has it has the rest.
        files = {"findings.json": to_json(findings), "run.json": to_json(about), **files}
        write_files({self._folder / name: content for name, content in files.items()})
        for path in stale:
            path.unlink()
        return names


def _sha256(content: str | bytes | Path) -> str:
    if isinstance(content, Path):
        return file_key(content)
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
