"""Executing one notebook with papermill."""

import logging
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from threading import Event
from typing import Any

import papermill
from nbclient.exceptions import DeadKernelError

from clozecortex._io.atomic import keep_access
from clozecortex._io.cache import content_key
from clozecortex._io.errors import InputError
from clozecortex._io.progress import announce
from clozecortex.report import claimed, discard_unfinished, kernel_settings
from clozecortex.study._kernel import with_kernel
from clozecortex.study._notebooks import cells_of, check_parameters, outdated_twin, read_notebook


class NotebookError(InputError):
    """A notebook stopped before its end."""


def run_notebook(
    notebook: Path,
    parameters: Mapping[str, Any],
    out_dir: Path,
    cwd: Path,
    halt: Event | None = None,
) -> Path:
    """Execute a notebook with paths relative to `cwd`, and return the executed copy.

    halt: for a run beside others, on a thread that Ctrl-C does not reach. Setting it stops the run.
    """
    out_dir = out_dir.expanduser().resolve()
    check_parameters(notebook, [*parameters, "out_dir"])
    values = {name: value for name, value in parameters.items() if value is not None}
    values["out_dir"] = str(out_dir)
    executed, partial = (out_dir / f"{notebook.stem}{end}.ipynb" for end in ("", ".partial"))
    if executed.with_suffix("") == notebook.resolve().with_suffix(""):
        raise InputError(f"The results would overwrite {executed}. Choose another folder for them.")
    source = read_notebook(notebook)
    source.metadata.pop("jupytext", None)  # or saving the executed copy would write a script too
    source.metadata["clozecortex"] = {"cells": content_key(cells_of(source))}

    def execute(kernel: type) -> None:
        papermill.execute_notebook(
            source,
            # papermill takes braces in this path for the names of parameters.
            str(partial).replace("{", "{{").replace("}", "}}"),
            values,
            kernel_name="python3",
            language="python",
            kernel_manager_class=kernel,
            extra_arguments=[
                "--IPKernelApp.log_level=ERROR",
                "--HistoryManager.enabled=False",  # it would keep the user's paths elsewhere
            ],
            progress_bar=False,
            stderr_file=sys.stderr,
        )

    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    with claimed(out_dir, notebook.stem):
        _check_replaceable(executed)
        _check_replaceable(partial)
        twin = outdated_twin(notebook)
        announce(f"Running {notebook}" + (f", and not the older {twin.name}" if twin else ""))
        settings = kernel_settings(out_dir, notebook.stem)
        if halt:
            # The runs' progress bars would overwrite each other. NumPy's threads would spin while
            # they wait for a core that another run has, and the engines do not use them.
            settings |= {"TQDM_DISABLE": "1", "OPENBLAS_NUM_THREADS": "1"}
        if executed.exists():
            partial.touch()
            keep_access(executed, partial)
        try:
            with_kernel(execute, cwd, settings, halt or Event())
        except (papermill.PapermillExecutionError, DeadKernelError) as error:
            raise NotebookError(
                f"{notebook.stem} failed{_describe(error)}\n"
                f"The notebook as far as it ran: {partial}"
            ) from error
        finally:
            discard_unfinished(out_dir)
        return partial.replace(executed)


def _check_replaceable(copy: Path) -> None:
    """Refuse to write over a notebook, unless a run wrote it and nobody has edited it since."""
    if not os.path.lexists(copy):
        return
    try:
        notebook = read_notebook(copy)
    except InputError:
        if copy.name.endswith(".partial.ipynb"):
            return  # its run was killed while saving it
    else:
        cells = content_key(cells_of(notebook))
        unedited = notebook.metadata.get("clozecortex", {}).get("cells", cells) == cells
        written_as = notebook.metadata.get("papermill", {}).get("output_path")
        if str(written_as).endswith(".partial.ipynb") and unedited:
            return
    raise InputError(
        f"{copy} has been edited, or no run wrote it, and it would be overwritten. Move it, or "
        "choose another folder for the results."
    )


def _describe(error: Exception) -> str:
    if not isinstance(error, papermill.PapermillExecutionError):
        return (
            ": its kernel died, most likely for want of memory. Try less data or a smaller model."
        )
    if error.ename in ("InputError", "DownloadError", "WriteError"):
        return f" in cell {error.exec_count}: {error.evalue}"
    source = re.sub(r"(?m)^", "    ", error.source)
    return f" in cell {error.exec_count}:\n{source}\n{error.ename}: {error.evalue}"
