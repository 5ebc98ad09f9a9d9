import datetime
import math
import random

import openpyxl
import pandas as pd
import pytest

from lessonlab.lessons import LessonError, frames
from lessonlab.lessons.frames import Column, numbers, read_table, reject
from lessonlab.lessons.ids import positions

COLUMNS = {"group": Column(), "share": Column("number", aliases=("proportion",)), "note": Column(required=False)}


@pytest.fixture
def read(tmp_path):
    def read(text, columns=COLUMNS, **options):
        (tmp_path / "t.csv").write_bytes(text.encode())
        return read_table(tmp_path / "t.csv", columns, **options)

    return read


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("group,share\n007,0.25\nNA,0.75\n", [2, 3]),
        ("\ufeffClass 4;\r\n\r\n Share ;GROUP\r\n0,25;007\r\n;\r\n0,75; NA \r\n", [4, 6]),
        ("group,share\n007,0.25\nNA,0.75\n\nTotal:,100%\n", [2, 3]),
        ("sep=;\ngroup;proportion\n007;25 %\nNA;75%", [2, 3]),
        ("group\tshare\tx\n'007\t.25\t\t\t\n\ufeffGroup\tShare\tx\nNA\t7.5E-1\n", [2, 4]),
        (',group,share,x\n0,007,"0,25","a\nb"\n1,NA,"0,75",\n', [2, 3]),
    ],
)
def test_tables_as_people_save_them(read, text, rows):
    frame = read(text)
    assert frame.to_dict("list") == {"group": ["007", "NA"], "share": [0.25, 0.75]}
    assert list(frame.index) == rows


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("group;share\na;1,234", [1.234]),
        ("group;share\na;1.234\nb;0.5", [1.234, 0.5]),
        ("group;share\na;1.234,5\nb;−1 000,5", [1234.5, -1000.5]),
        ('group,share\na,"1,234"\nb,"1,234,567"\nc,1.234', [1234, 1234567, 1.234]),
    ],
)
def test_decimal_marks(read, text, shares):
    assert list(read(text)["share"]) == shares


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column is named 'group'"),
        ("group,size\na,1", "no column is named 'share'"),
        ("group,share\n\n", "no rows"),
        ("group,share,Share\na,1,2", "two columns are named 'share'"),
        ("group,share\na,1\nb,0,5", "row 3: more cells"),
        ("Title\ngroup,share\na,1\nb", "row 4: the cell under 'share' is empty"),
        ('group,share\n"a,1\nb,2', "row 2: unexpected end"),
        ("group,share\na,1\nb,lots", "row 3: the share 'lots' is not a number"),
        ("group,share\na,1\nb,2\nTotal,1.5", "row 4: this looks like a total"),
        ("group,share\na,NaN", "not a number"),
        ("group,share\na,1e999", "not a number"),
        ("group;share\na;0,5\nb;1.200", "row 3: the share '1.200' may hold thousands or decimals"),
        ("group;share\na;0.5\nb;1,200", "thousands or decimals"),
        ("group,share\na,50%\nb,30", "row 3: the share '30' has no % sign"),
    ],
)
def test_a_bad_table(read, text, message):
    with pytest.raises(LessonError, match=message) as error:
        read(text)
    assert "t.csv" in str(error.value)


def test_other_columns_blanks_and_rejection(read):
    frame = read(
        "group;share;Pre Test\na;;1,5\nb;NA;\n", COLUMNS | {"share": Column("number", blank=True)}, others=True
    )
    assert frame["share"].isna().all()
    assert list(numbers(frame, "Pre Test")) == pytest.approx([1.5, math.nan], nan_ok=True)
    with pytest.raises(LessonError, match=r"t.csv, row 3: 'b' is odd; fix it\.$"):
        reject(frame, frame["group"] == "b", "'{group}' is odd; fix it")


def test_defaults_and_a_bare_header(read):
    columns = COLUMNS | {"note": Column(required=False, default="none")}
    assert read("group,share\na,1", columns).to_dict("list") == {"group": ["a"], "share": [1], "note": ["none"]}
    assert read("group,share\n\n", columns, empty=True).to_dict("list") == {"group": [], "share": [], "note": []}


def test_names_match_loosely_only_where_one_fits():
    known = ["1", "2", "02", "1.1", "Draft 3", "0", "é"]
    places = {"01": 0, "1.0": 0, "1,0": 0, "02": 2, "2.0": -1, "1.10": -1, "1,000": -1, "-1": -1, "draft-3": 4, "00": 5}
    places["E\u0301"] = 6
    assert list(positions(pd.Series(list(places)), known)) == list(places.values())


def test_the_limit(read, monkeypatch):
    monkeypatch.setattr(frames, "MAX_ROWS", 2)
    with pytest.raises(LessonError, match="limit"):
        read("group,share\n" + "a,1\n" * 3)


def test_a_workbook_keeps_hidden_digits_and_padded_ids(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Classes"], ["Group", "Share", "When"], [7, 1.234, datetime.datetime(2020, 3, 4)], ["b", 0.256]]:
        book.active.append(row)
    for cell, form in {"A3": "000", "B3": "0.0", "B4": "0%"}.items():
        book.active[cell].number_format = form
    book.create_sheet("Notes").append(["group"])
    book.save(tmp_path / "t.xlsx")
    assert read_table(tmp_path / "t.xlsx", COLUMNS, others=True).to_dict("list") == {
        "group": ["007", "b"],
        "share": [1.234, 0.256],
        "When": ["2020-03-04 00:00:00", ""],
    }
    book.active["B4"] = "=1/4"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(LessonError, match="row 4: the share is a formula"):
        read_table(tmp_path / "t.xlsx", COLUMNS)


@pytest.mark.parametrize("style", [None, {"sep": ";", "decimal": ","}, {"sep": "\t"}, {}])
def test_what_pandas_holds_or_writes_reads_back(read, style):
    rng = random.Random(0)
    groups = ["x" + "".join(rng.choices(',;"\n\té a', k=3)) + "y" for _ in range(200)]
    shares = [round(rng.gauss(0, 1) * 10 ** rng.randint(-8, 8), rng.randint(0, 12)) for _ in groups]
    table = pd.DataFrame({"group": groups, "share": shares})
    frame = read_table(table, COLUMNS) if style is None else read(table.to_csv(index=False, **style))
    assert frame.to_dict("list") == table.to_dict("list")
