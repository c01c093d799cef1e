import openpyxl
import pandas as pd
import pytest

from clozecortex import InputError
from clozecortex._io.writing import to_csv
from clozecortex.readers._columns import find_column
from clozecortex.readers._files import read_text
from clozecortex.readers._numbers import numbers
from clozecortex.readers._tables import one_spelling, read_table
from clozecortex.readers.tables._covariates import numeric_columns

COLUMNS = {"id": ("subject",), "word": (), "score": ()}
CLEAN = "id,word,score\n007,null,0.5\nP1,café’s,\n"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN.replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace("\n", "\r"), "mac_roman"),
        (CLEAN.replace(",", "\t"), "utf-8"),
        ("My study\n\nSubject;Word;SCORE\n007;null;0,5\n;;\nP1;café’s;n/a\n", "utf-8"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(write, content, encoding):
    path = write("table.csv", content, encoding)
    table = read_table(path, COLUMNS, COLUMNS)
    assert table["id"].tolist() == ["007", "P1"]
    assert table["word"].tolist() == ["null", "café’s"]
    assert numbers(table["score"], path).fillna(-1).tolist() == [0.5, -1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (bytes(range(256)), "not a text file"),
        ("id,word\n1,a\n", "no column score"),
        ("id,word,score\n", "no rows"),
        ("id,word,score\n1,a,b,2\n", "line 2: 4 cells"),
        ("id,word,score\n1,a,2\n1,a,high\n", "line 3: score is 'high'"),
    ],
)
def test_a_bad_table_is_refused_with_the_place(write, content, message):
    path = write("table.csv", content)
    with pytest.raises(InputError, match=message):
        numbers(read_table(path, COLUMNS, COLUMNS)["score"], path)


def test_text_is_no_formula_but_a_negative_number_stays_a_number():
    table = pd.DataFrame({"word": ["=1+1", "a"], "value": [-1.5, 2]})
    assert to_csv(table) == "word,value\n'=1+1,-1.5\na,2\n"


def test_what_was_written_reads_back(write):
    table = pd.DataFrame({"id": "007", "word": ["=1+1", "-ish", "'tis"], "score": 1})
    assert read_table(write("a.csv", to_csv(table)), COLUMNS, [])["word"].tolist() == [
        "=1+1",
        "-ish",
        "'tis",
    ]


def test_a_workbook_is_searched_for_the_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the study"])
    sheet = book.create_sheet()
    for row in (
        ["Title"],
        [],
        [None, "ID", "Word", "Score"],
        [None, "007", True, 3],
        [None, 12, "NA", "x"],
    ):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx", COLUMNS, COLUMNS)
    assert table.to_numpy().tolist() == [["007", "true", "3"], ["12", "NA", "x"]]
    assert table.index.tolist() == [4, 5]


def test_headers_can_be_mapped_and_the_mapping_wins(write):
    path = write("a.csv", "VP,word,Wort\n1,wrong,right\n")
    table = read_table(path, COLUMNS, ["id"], {"id": "VP", "word": "wort"})
    assert table[["id", "word"]].to_numpy().tolist() == [["1", "right"]]
    with pytest.raises(InputError, match="no column Punkte"):
        read_table(path, COLUMNS, [], {"score": "Punkte"})
    with pytest.raises(InputError, match="Did you mean 'word'"):
        read_table(path, COLUMNS, [], {"words": "Wort"})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,200", "0,85"], [1.2, 0.85]),
        (["1.200", "0.85"], [1.2, 0.85]),
        (["1,004.5", "−２"], [1004.5, -2]),
        (["1.004,5", "1\xa0004,5"], [1004.5, 1004.5]),
        (["1,200", "850"], None),
        (["1.200", "850,5"], None),
    ],
)
def test_a_thousands_mark_is_read_or_refused_and_never_taken_for_a_decimal(cells, expected):
    if expected:
        assert numbers(pd.Series(cells), "a.csv").tolist() == expected
    else:
        with pytest.raises(InputError, match="thousands or a decimal"):
            numbers(pd.Series(cells), "a.csv")


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_an_encoding_that_had_to_be_guessed_is_warned_of(write, encoding):
    with pytest.warns(UserWarning, match="not Unicode, and was read in the"):
        read_table(write("table.csv", CLEAN, encoding), COLUMNS, COLUMNS)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_full_of_transcription_marks_is_read_as_it_is(write, encoding):
    talk = "*CHI:\t↑well ≈ °so° ⌈he⌉ said ‡ it wasn’t there at all . \x151200_1900\x15\n" * 5
    assert read_text(write("talk.cha", talk, encoding)) == talk


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_an_encoding_that_cannot_be_told_is_refused(write, encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_text(write("table.csv", CLEAN, encoding))


def test_only_what_is_garbled_is_repaired(write):
    as_typed = "“ﬁne” ２ &quot;"
    with pytest.warns(UserWarning, match="repaired"):
        assert read_text(write("a.txt", f"cafÃ© \x1b[1m{as_typed}")) == f"café {as_typed}"
    with pytest.warns(UserWarning, match="not Unicode"):
        assert read_text(write("b.txt", "née\n".encode() + b"it\x92s")) == "née\nit’s"


def test_an_html_reference_cannot_break_a_row(write):
    path = write("a.csv", 'id,word,score\n1,"&quot;so&#44;&quot;",2')
    assert read_table(path, COLUMNS, COLUMNS).to_numpy().tolist() == [["1", '"so,"', "2"]]


@pytest.mark.parametrize(
    "headers",
    [("PANSS+", "PANSS-"), ("regressions #", "regressions %"), ("+pred", "-pred"), ("rt", "RT")],
)
def test_headers_that_differ_only_in_a_sign_or_in_case_are_two_columns(write, headers):
    path = write("a.csv", f"id,{','.join(headers)}\na,1,2\nb,3,5")
    table = read_table(path, COLUMNS, ["id"])
    assert numeric_columns(table, headers, "a").to_numpy().tolist() == [[1, 2], [3, 5]]
    for header, value in zip(headers, "12", strict=True):
        assert read_table(path, COLUMNS, ["id"], {"score": header})["score"].iloc[0] == value


def test_a_name_is_not_given_a_column_with_another_sign_or_one_of_two():
    assert find_column(["PANSS +", "Item #"], named="panss+") == "PANSS +"
    assert find_column(["PANSS +", "Item #"], named="item") == "Item #"
    assert find_column(["PANSS+", "PANSS"], named="PANSS-") is None
    with pytest.raises(InputError, match=r"PANSS\+, PANSS- could each be"):
        find_column(["PANSS+", "PANSS-"], named="panss")


def test_a_header_that_stands_twice_loses_no_column(write):
    with pytest.warns(UserWarning, match="both headed rt"):
        table = read_table(write("a.csv", "id,rt,rt\na,1,2"), COLUMNS, ["id"])
    assert table.iloc[0].to_dict() == {"id": "a", "rt": "1", "rt (2)": "2"}


def test_labels_that_differ_only_in_case_are_one_with_a_doubt():
    with pytest.warns(UserWarning, match="Aa and aA"):
        assert one_spelling(pd.Series(["Aa", "b", "aA"])).tolist() == ["Aa", "b", "Aa"]


def test_a_point_among_large_whole_numbers_may_be_thousands():
    with pytest.raises(InputError, match=r"'1\.250', which may be thousands"):
        numbers(pd.Series(["204", "1.250", "", "310"]), "a.csv")
    for cells in ["0", "1.250", "3"], ["204", "1.250", "0.5"], ["1.250", "2.500"]:
        assert numbers(pd.Series(cells), "a.csv").tolist() == list(map(float, cells))


@pytest.mark.parametrize(
    ("cells", "cause"), [(["", "NA"], "blank for everyone"), (["", "x"], "or blank")]
)
def test_a_covariate_that_says_nothing_is_refused_by_name(cells, cause):
    index = pd.MultiIndex.from_product([["a", "b"], [1]], names=["person", "occasion"])
    with pytest.raises(InputError, match=f"'dose' is .*{cause}"):
        numeric_columns(pd.DataFrame({"dose": cells}, index), ["dose"], "the table")


def test_a_header_that_looks_like_a_formula_is_guarded_and_reads_back(write):
    content = to_csv(pd.DataFrame({"id": ["a"], "=1+1": [2]}))
    assert content.startswith("id,'=1+1\n")
    assert list(read_table(write("a.csv", content), COLUMNS, ["id"])) == ["id", "=1+1"]
