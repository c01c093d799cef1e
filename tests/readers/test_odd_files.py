import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest

import clozecortex as cc
from clozecortex.datasets._registry import SAMPLES
from clozecortex.readers._tables import read_table
from clozecortex.readers._workbooks import read_sheets
from clozecortex.readers.tables._covariates import numeric_columns


def workbook(path, **more):
    book = openpyxl.Workbook()
    for place, value in {"B3": "word", "C3": "n", "B4": "NA", "C4": 7, "B6": True, **more}.items():
        book.active[place] = value
    book.create_sheet("empty")
    book.save(path)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("stray", ["E9", "C1048576", "XFD1048576"])
def test_a_stray_cell_changes_nothing_and_costs_little(tmp_path, stray):
    clean, odd = workbook(tmp_path / "a.xlsx"), workbook(tmp_path / "b.xlsx", **{stray: " "})
    tables = [read_table(path, {}, ["word"]) for path in (clean, odd)]
    pd.testing.assert_frame_equal(*tables)
    assert tables[1].to_dict("list") == {"word": ["NA", "true"], "n": ["7", ""]}
    assert tables[1].index.tolist() == [4, 6]

    far = workbook(tmp_path / "c.xlsx", **{stray: "x"})
    assert next(read_sheets(far))[1][-1][0] == int(stray.lstrip("CDEFX"))
    # Linux's own count of the peak, since getrusage's is inherited from this process.
    code = "import sys, pathlib; from clozecortex.readers._workbooks import read_sheets;"
    code += "list(read_sheets(pathlib.Path(sys.argv[1])));"
    code += "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    if sys.platform == "linux":
        assert int(subprocess.check_output([sys.executable, "-c", code, far])) < 150_000  # kB


@pytest.mark.parametrize("name", ["bnc.zip", "talk.docx", "talk.xlsx"])
@pytest.mark.parametrize(
    ("field", "value", "cause"), [("flag_bits", 1, "password"), ("compress_type", 9, "Deflate64")]
)
def test_a_zip_that_cannot_be_read_is_explained(tmp_path, name, field, value, cause):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.write(SAMPLES / "corpus/SD1.xml", "word/document.xml")
        setattr(archive.infolist()[0], field, value)
    with pytest.raises(cc.InputError, match=f"{name} .*{cause}"):
        cc.read_transcript(tmp_path / name)


def test_a_covariate_that_cannot_adjust_is_refused_or_warned_of():
    table = pd.DataFrame(
        {
            "age": ["", "NA", ""],
            "smoker": ["yes", "", "yes"],
            "years": ["9", "", "12"],
            "sex": ["f", "F", "f"],
            "drug": ["None", "clozapine", "none"],
        }
    )
    for name, cause in ("age", "blank for everyone"), ("smoker", "'yes' or blank"):
        with pytest.raises(cc.InputError, match=f"'{name}' is {cause}"):
            numeric_columns(table, [name], "the table")
    for name, cause in ("years", "blank in 1 of 3"), ("sex", "the same for everyone"):
        with pytest.warns(UserWarning, match=f"'{name}' is {cause}"):
            numeric_columns(table, [name], "the table")
    assert numeric_columns(table, ["drug"], "the table")["drug_none"].tolist() == [1, 0, 1]
