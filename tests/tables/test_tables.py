"""One table in the many forms in which users keep it."""

import csv
import datetime
import os
import random
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from support import ROOT, output_of
from table_support import BARE, CASES, CLEAN, NAMES, REAL, P, assert_flowers, read, workbook, write

from lvqnet import read_table, vec2ind
from lvqnet.tablefiles import file_table, workbooks
from lvqnet.tablefiles.file_table import FileTable


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.rstrip("/"),
        *(CLEAN.replace(",", sign) for sign in ("\t", ";", "|", " ", " , ", "   ")),
        "Flower survey, 2024//length;width;kind/1,5;2,25;rose//3,5;4;tulip/1,25;2;rose/;;/",
        "Flower survey, 2024/" + CLEAN,
        "Flowers,May,Leeds//" + CLEAN,
        "Samples:,3/By:,me/" + CLEAN,
        "sep=;/" + CLEAN.replace(",", ";"),
        "size,size,out/" + CLEAN,
        "length,width,kind/-,-,-/" + BARE,
        "# by me, in May, at home/" + CLEAN + "% the end/",
        "# " + CLEAN.replace(",", " "),
        CLEAN.replace("/", ",/"),
        CLEAN.replace("/", "//"),
        ",,,,/,length,,width,kind/,1.5,,2.25,rose/,3.5,,4,tulip/,1.25,,2,rose/",
        '"length","width","kind"/"1,5","2,25","rose"/"3,5",4, "tulip"/"1,25",2,rose/',
        "length;width;kind/1,5;2.25;rose/3.5;4;tulip/1,25;2;rose/",
        "length\twidth\tkind/1.5\t\t2.25\trose/3.5\t4\ttulip/1.25\t2\t\trose/",
    ],
)
def test_forms_with_a_header(text):
    assert_flowers(read(text))


@pytest.mark.parametrize("top", ["", "Flower survey, 2024//", "Flowers/", "# a remark/"])
@pytest.mark.parametrize("sign", ",; ")
def test_forms_without_a_header(top, sign):
    assert_flowers(read(top + BARE.replace(",", sign)), None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline):
    text = CLEAN.replace("length", "Länge").replace("tulip", "weiß")
    assert_flowers(read_table(write(text, encoding, newline)), ["Länge", "width"], ["rose", "weiß"])


@pytest.mark.parametrize(
    ("encoding", "labels"), [("cp1252", ["Ja", "Måske"]), ("gbk", ["女", "男"])]
)
def test_an_old_code_page_is_named_or_given(encoding, labels):
    path = write("x,kind/" + "".join(f"{q}.5,{labels[q % 2]}/" for q in range(200)), encoding)
    with pytest.warns(UserWarning, match=r"was assumed.*encoding='NAME'"):
        read_table(path)
    assert read_table(path, encoding=encoding).classNames == labels
    with pytest.raises(ValueError, match="is not all utf-8"):
        read_table(path, encoding="utf-8")


def test_a_given_encoding_skips_the_mark_of_excel():
    assert_flowers(read_table(write(CLEAN, "utf-8-sig"), encoding="UTF8"))


def test_a_header_that_starts_with_a_comment_sign():
    np.savetxt("t.txt", np.vstack([P, [1, 2, 1]]).T, delimiter=",", header="length,width,kind")
    assert_flowers(read_table("t.txt"), NAMES, ["1", "2"])
    text = CLEAN.replace("length", "# rooms")
    with pytest.warns(UserWarning, match="'# rooms'.*header=True"):
        assert_flowers(read(text), ["rooms", "width"])
    assert_flowers(read(text, header=True), ["# rooms", "width"])
    assert_flowers(read(CLEAN.replace("length", "#")), ["#", "width"])


def test_a_title_above_one_input():
    assert read("Survey, 2024/x,kind/1.5,a/2.5,b/").inputNames == ["x"]
    with pytest.warns(UserWarning, match="made a 0/1 input"):
        assert read("Survey, 2024/x,kind/" + "a,1/b,2/" * 3).inputNames == ["x=a", "x=b"]
    assert read("Survey, 2024//1.5,a/2.5,b/").inputNames is None
    with pytest.raises(ValueError, match=r"line 1: .*the header, a title.*header=True"):
        read("Survey, 2024/1.5,a/2.5,b/")


def test_an_accent_far_down_the_file():
    assert read("1.5,2.25,rose/" * 20_000 + "1,2,é/" * 2).classNames == ["rose", "é"]


@pytest.mark.parametrize("delimiter", ["", "\t"])
def test_save_ascii(delimiter):
    np.savetxt("t.txt", np.vstack([P, [1, 2, 1]]).T, "%16.7e", delimiter, delimiter + "\n")
    assert_flowers(read_table("t.txt"), None, ["1", "2"])


def test_lvq_pak():
    assert_flowers(read("2/# flowers/1.5 2.25 #/3.5 4 A/1.25 2 #/"), None, ["#", "A"])
    assert_flowers(read("2/1.5 2.25 1 weight=2/3.5 4 2 fixed=1,2/1.25 2 1 B/"), None, ["1", "2"])
    table = read_table(CASES / "pak_topology.dat")
    assert (table.P.shape, table.T.shape) == ((4, 60), (3, 60))
    with pytest.raises(ValueError, match=r"line 3, column 1 .*is a gap"):
        read("2/1.5 2.25 A/3.5 x B/1 2 B/", missing="refuse")
    with pytest.raises(ValueError, match="has no labels in column 2"):
        read("2/1.5 2.25/3.5 4/")


def test_workbooks_with_numbers_as_text():
    rows = [["1.5", 2.25, "rose"], [3.5, "4", "tulip"], ["1,25", 2, "rose"]]
    header = [*NAMES, "kind"]
    assert_flowers(read_table(workbook(a=[["Survey"], [], *([None, *r] for r in [header, *rows])])))
    assert_flowers(read_table(ROOT / "tests" / "data" / "flowers_by_xlwt.xls"))

    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [header, *rows]
    )
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    assert_flowers(read_table("t.ods"))


def test_sheets():
    path = workbook(Notes=[["Read me"]], Data=[[1, "a"], [2, "b"]])
    assert read_table(path, sheet="Data").P.tolist() == read_table(path, sheet=1).P.tolist()
    with pytest.raises(ValueError, match="Try sheet='Data'"):
        read_table(path)
    with pytest.raises(ValueError, match="one of 'Notes', 'Data'"):
        read_table(path, sheet="Other")


def test_a_hidden_sheet_is_passed_over():
    book = openpyxl.Workbook()
    book.active.append([7, "old"])
    book.create_sheet("Data").append([1, "new"])
    book.active.sheet_state, book.active = "hidden", 1
    book.save("t.xlsx")
    assert read_table("t.xlsx").classNames == ["new"]
    assert read_table("t.xlsx", sheet=0).classNames == ["old"]


@pytest.mark.parametrize("header", [[], [["x", "y", "kind"]]])
def test_formulas_without_values_are_refused(header):
    path = workbook(a=[*header, *([q + 0.5, q % 2, '=IF(A1>2,"a","b")'] for q in range(6))])
    with pytest.raises(ValueError, match="a formula here, but not its value"):
        read_table(path)
    assert read_table(path, ignore=2).classNames == ["0", "1"]


@pytest.mark.parametrize("value", [True, datetime.date(2024, 5, 1)])
def test_dates_and_switches_are_not_numbers(value):
    with pytest.raises(ValueError, match=r"line 3, column 'x'"):
        read_table(workbook(a=[["x", "kind"], [1, "a"], [value, "b"], [2, "a"], [3, "b"]]))


def test_a_stored_number_has_no_thousands():
    assert read_table(workbook(a=[["1,5", "a"], [1.234, "b"]])).P.tolist() == [[1.5, 1.234]]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('"1,500",a/"2,000.5",b/', [1500, 2000.5]),
        ("1.500;a/2.000,5;b/", [1500, 2000.5]),
        ("1,500;a/0,250;b/", [1.5, 0.25]),
        ("1.500,a/2.250,b/", [1.5, 2.25]),
        ("1 500,5;a/\u22122;b/", [1500.5, -2]),
    ],
)
def test_other_cells_tell_the_decimal_mark(text, values):
    assert read(text).P.tolist() == [values]


@pytest.mark.parametrize(("text", "point"), [('7,a/"1,500",b/', 1500), ("7;a/1.500;b/", 1.5)])
def test_an_ambiguous_number_needs_the_option(text, point):
    with pytest.raises(ValueError, match=r"line 2, column 0 .*'1.500' is .* with decimal='\.'"):
        read(text)
    assert read(text, decimal=".").P[0, 1] == point
    assert read(text, decimal=",").P[0, 1] == 1501.5 - point


def test_label_and_ignore():
    text = "kind,id,length,width/rose,a,1.5,2.25/tulip,b,3.5,4/rose,c,1.25,2/"
    assert_flowers(read(text, label="kind", ignore=["id"]))
    assert_flowers(read(text, label=np.int64(0), ignore=-3))
    assert_flowers(read(CLEAN.replace("/", ",note/"), ignore="note"))
    assert_flowers(read("#f00,1.5,2.25/#ff0,3.5,4/#f00,1.25,2/", label=0), None, ["#f00", "#ff0"])


def test_row_names_as_r_writes_them():
    text = '"length" "width" "kind"/"1" 1.5 2.25 "rose"/"2" 3.5 4 "tulip"/"3" 1.25 2 "rose"/'
    assert_flowers(read(text, ignore=0))


def test_repeated_names():
    text = "x,x,kind/" + BARE
    assert_flowers(read(text), ["x", "x"])
    with pytest.raises(ValueError, match="'x' at positions 0, 1"):
        read(text, ignore=["x"])


def test_headers_of_numbers():
    assert_flowers(read("400,410,class/" + BARE), ["400", "410"])
    assert_flowers(read("400,410,plant/" + BARE, header=True), ["400", "410"])
    assert read("0,1,2,3/1.5,2.5,3.5,1/4.5,5.5,6.5,2/").inputNames == ["0", "1", "2"]
    assert_flowers(read("0,1,2/" + BARE), ["0", "1"])
    with pytest.warns(UserWarning, match="left out column 0"):
        assert read(",0,1,2/0,5,6,1/1,7,8,2/2,5,5,1/").P.tolist() == [[5, 7, 5], [6, 8, 5]]
    with pytest.warns(UserWarning, match="took line 1 as a sample.*header=True"):
        assert read("0,1,2,3/1,2,3,1/4,5,6,3/").P.shape == (3, 3)
    assert read("1,2,target/3,4,clutter/", header=False).P.shape == (2, 2)


@pytest.mark.parametrize(
    ("labels", "names", "classes"),
    [
        (["10", "9", "-1", "9"], ["-1", "9", "10"], [3, 2, 1, 2]),
        (["1", "1.0", " 1", "2e+00"], ["1", "2"], [1, 1, 1, 2]),
        (["b", "10", "9", "9.0"], ["10", "9", "b"], [3, 1, 2, 2]),
        (["007", "010", "007"], ["007", "010"], [1, 2, 1]),
        (["1.5", "5.0e-01", "0.5"], ["0.5", "1.5"], [2, 1, 1]),
        (["None", "-", "Na"], ["-", "Na", "None"], [3, 1, 2]),
        (["\u00e9", "e\u0301"], ["\u00e9"], [1, 1]),
        ([str(2**60), str(2**60 + 1)], [str(2**60), str(2**60 + 1)], [1, 2]),
    ],
)
def test_classes(labels, names, classes):
    table = read("x,kind/" + "".join(f"1.5,{label}/" for label in labels))
    assert (table.classNames, vec2ind(table.T).tolist()) == (names, classes)


@pytest.mark.parametrize("gap", ["?", "NA", "NaN", "", "#N\\A"])
@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize("line", [2, 4])
def test_gaps(gap, column, line):
    lines, cells = CLEAN.split("/"), ["7", "8", "lily"]
    cells[column] = gap
    lines.insert(line - 1, ",".join(cells))
    name = [*NAMES, "kind"][column]
    with pytest.raises(ValueError, match=rf"line {line}, column '{name}'.*missing='drop'"):
        read("/".join(lines), missing="refuse")
    with pytest.warns(UserWarning, match=rf"dropped 1 of 4 rows .*line {line}"):
        assert_flowers(read("/".join(lines), missing="drop"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b,c,k/1,?,3,x/2,?,4,y/", {"missing": "drop"}, r"every row.*has a gap.*ignore=\['b'\]"),
        (
            "n,a,m,k/" + "".join(f"p{q},1,r{q},{q % 2}/" for q in range(20)),
            {},
            r"line 2, column 'n': 'p0'.*ignore=\['n', 'm'\].*like=net",
        ),
        ("k,a,b/x,1,2/y,3,4/x,5,6/", {}, "label='k'"),
        (CLEAN + "1.5x,2,rose/", {"missing": "drop"}, r"line 5, column 'length': '1.5x'.*ignore"),
        (CLEAN + "1.5x,2,/", {"missing": "drop"}, r"line 5, column 'length': '1.5x'"),
        ("1.5x,2,rose/" + BARE, {}, r"line 1, column 0 .*'1.5x'.*header=True"),
        ("length,width,kind/a,b,rose/" + BARE, {}, "line 2, column 'length': 'a'"),
        (
            "a,1,2/b,3,4/a,5,6/b,,/a,7,8/b,9,9/",
            {"label": 0, "missing": "refuse"},
            "line 4, column 1 .*gap",
        ),
        ("7,8/" + BARE, {}, "line 1, column 2 .*no label"),
        *((CLEAN + f"{x},2,rose/", {}, f"'{x}' is not a finite") for x in ("inf", "1e999", "1_0")),
        (CLEAN + "1,5,2,rose/", {"missing": "drop"}, "line 5: 'rose' lies outside the 3 columns"),
        (CLEAN + "1,2,a/" * 9_000 + "1,5,2,b/", {}, "line 9005: 'b' lies outside"),
        (CLEAN + '1,2,"rose/3,4,rose/', {}, "line 5: a quote is never closed"),
        (CLEAN + '1,2,"rose/3,4,"rose/', {}, "line 5, column 'kind'.*several lines"),
        (CLEAN, {"label": "sort"}, "label must be one of 'length', 'width', 'kind', or"),
        (CLEAN, {"ignore": [3]}, "position from 0 to 2"),
        (CLEAN, {"label": 2, "ignore": [2]}, "both the label and ignored"),
        (CLEAN, {"ignore": [0, 1]}, "no column left"),
        (CLEAN, {"sheet": "a"}, "not a workbook"),
        (CLEAN, {"missing": "mean"}, "missing must be"),
        (CLEAN, {"encoding": "klingon"}, "encoding must be"),
        ("a 1 2/b 3/a 5 6/b 7 8/", {"label": 0}, "line 2 has too few cells"),
        ("k,x/" + "".join(f"{q % 2},{q}.5/" for q in range(8)), {}, "may have no label column"),
        ("", {}, "is empty"),
        ("length,width,kind/", {}, "no samples"),
        ("PK\x03\x04 cut short", {}, "as a workbook"),
        ("".join(f"1,{q}/" for q in range(2_000)), {}, "2,000 different values in 2,000 rows"),
    ],
    ids=lambda value: str(value)[-30:].replace("\x03\x04", ""),
)
def test_refusals(text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    "options",
    [{"label": 1.5}, {"ignore": [True]}, {"header": 0}, {"like": "net.mat"}, {"labels": [1, 2]}],
)
def test_options_of_the_wrong_type(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        read(CLEAN, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "# 9,9,lily/", "skipped line 5"),
        (CLEAN + "Source: my garden/", "skipped line 5"),
        (CLEAN + "length,width,kind/", "skipped line 5"),
        ("length,width,kind/cm,cm,/" + BARE, "skipped line 2"),
        (",length,width,kind/7,1.5,2.25,rose/0,3.5,4,tulip/2,1.25,2,rose/", "left out column 0"),
        (CLEAN.replace("kind", "kind,notes"), "left out column 'notes'"),
    ],
)
def test_what_is_left_out_is_named(text, message):
    with pytest.warns(UserWarning, match=message):
        assert_flowers(read(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "1,2,Rose/", "'Rose' and 'rose' look alike"),
        ("k,x/" + "".join(f"{q % 2},{q}/" for q in range(8)), "8 different values in 8 rows"),
        ("1,1.1/2,1.10/3,1.1/", "'1.1' and '1.10' look alike, but count as separate"),
        ("400,410,plant/" + BARE * 7, r"'plant' \(line 1\).*header=True"),
        (
            "day,x,k/" + "".join(f"{q * q},1.5,{q % 2}/" for q in range(20)),
            r"counts the rows.*ignore=\['day'\]",
        ),
        ("400,410,plant/1,2,1/3,4,2/5,6,1/7,8,2/", r"'plant' \(line 1\).*header=True"),
        ("n,x,k/" + "1,1.5,a/2,1.5,b/" * 10, r"the label again.*ignore=\['n'\]"),
    ],
    ids=["case", "wrong label", "versions", "header", "counter", "word", "label twice"],
)
def test_doubts(text, message):
    with pytest.warns(UserWarning, match=message) as caught:
        read_table(write(text))
    assert [warning.filename for warning in caught] == [__file__]


def test_the_size_limit(monkeypatch):
    path = workbook(a=[[1, "a"]] * 2_000)
    monkeypatch.setattr(workbooks, "MAX_BYTES", os.path.getsize(path))
    for file in (path, write(BARE * 2_000)):
        with pytest.raises(ValueError, match="past the limit"):
            read_table(file)


def test_a_cell_over_several_lines_may_straddle_batches(monkeypatch):
    monkeypatch.setattr(file_table, "_BATCH_CELLS", 1)
    rows = [["a\n1,2,b\nc", q + 0.5, q % 2] for q in range(200)]
    with open("t.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    assert read_table("t.csv", ignore=0).P.tolist() == [[row[1] for row in rows]]


def test_pandas_reads_what_going_row_by_row_would(monkeypatch):
    def outcome():
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                P, T, *names = read_table("t.csv", **options)
            except ValueError as error:
                return str(error)
        return P.tobytes(), T.tobytes(), names, [str(warning.message) for warning in caught]

    def counted(*arguments):
        taken.append((result := quickly(*arguments)) is not None)
        return result

    odd = ["", "?", "NA", "-nan", "inf", "1_0", "1.500", "0x1", '"7"', ' "a"', "#", "a.b", " 2 "]
    notes = [[], [""] * 4, ["Source: me"], ['"a, b"', ""], ["# 1", "2"], ["1", "2", "3", '"a/b"']]
    quickly, taken = FileTable._by_pandas, []
    for seed in range(150):
        draw = random.Random(seed)
        options = draw.choice([{"ignore": 0, "missing": "drop"}, {"categories": 1}, {}])
        delimiter, mark = draw.choice([",.", ";,", ";.", "\t,", " ."])
        form = draw.choice(["%r", "%.2f", "%d", "%.7e"])
        rows = [
            [*((form % draw.gauss(0, 50)).replace(".", mark) for _ in range(3)), draw.choice("ab")]
            for _ in range(8)
        ]
        for _ in range(seed % 3):
            draw.choice(rows)[draw.randrange(4)] = draw.choice(odd)
        for _ in range(seed % 4):
            rows.insert(draw.randrange(9), draw.choice(notes))
        write("".join(delimiter.join(row) + "/" for row in rows))
        monkeypatch.setattr(FileTable, "_by_pandas", counted)
        quick = outcome()
        monkeypatch.setattr(FileTable, "_by_pandas", lambda *_: None)
        assert quick == outcome(), rows
    assert 60 < sum(taken) < len(taken)


@pytest.mark.parametrize("delimiter", ",; ")
@pytest.mark.parametrize("note", ["Source: me", "# 1", "x1,x2,kind", ",,"])
def test_notes_do_not_keep_pandas_from_reading(delimiter, note, monkeypatch, recwarn):
    monkeypatch.delattr(FileTable, "_by_rows")
    text = f"x1,x2,kind/{BARE * 500}{note}/{BARE}{note}/".replace(",", delimiter)
    assert read(text).P.tolist() == np.tile(P, 501).tolist()


def test_the_libraries_load_on_first_use():
    libraries = {"chardet", "pandas", "xlrd", "python_calamine", "openpyxl"}
    code = f"import sys, lvqnet.tablefiles.reading; print({libraries} & set(sys.modules))"
    assert output_of("-c", code) == "set()\n"


@pytest.mark.skipif(not REAL.is_dir(), reason="no real tables beside the checkout")
@pytest.mark.parametrize(
    ("name", "options", "shape", "warning"),
    [
        ("coins.csv", {}, (5, 5, 100), None),
        ("mixed_scales.csv", {}, (6, 3, 20), None),
        ("name_column.csv", {"ignore": ["Nama"]}, (16, 7, 101), None),
        (
            "question_marks.csv",
            {"ignore": [10, 11, 12], "missing": "drop"},
            (10, 2, 216),
            "dropped",
        ),
        ("semicolons_no_header.csv", {}, (4, 3, 150), None),
        ("small_train.csv", {}, (6, 4, 16), None),
        ("question_marks.csv", {"ignore": [10, 11, 12]}, (10, 2, 244), "filled"),
        ("trailing_spaces.txt", {}, (3, 2, 168), None),
        ("two_header_rows.xlsx", {}, (9, 6, 214), "into dates"),
        ("two_sheets.xlsx", {"label": 0}, (5, 3, 105), "the label again"),
        ("two_sheets.xlsx", {"label": 0, "ignore": [1], "sheet": "Testing"}, (4, 3, 45), None),
    ],
)
def test_real_tables(name, options, shape, warning, recwarn):
    table = read_table(REAL / name, **options)
    assert (len(table.P), *table.T.shape) == shape
    assert [warning in str(caught.message) for caught in recwarn] == [True] * bool(warning)


@pytest.mark.parametrize("name", ["id", "No.", "patient_id", "PotId", "ID pot"])
def test_identifiers_are_left_out(name):
    text = f"{name},length,width,kind/7,1.5,2.25,rose/3,3.5,4,tulip/12,1.25,2,rose/"
    with pytest.warns(UserWarning, match=rf"left out .*keep=\['{name}'\]"):
        assert_flowers(read(text))
    assert read(text, keep=name).inputNames == [name, *NAMES]
    assert read(text, ignore=NAMES).inputNames == [name]
    for other in (text.replace("12,", "7,"), text.replace("12,", "1.2,")):
        assert len(read(other).P) == 3
    assert len(read(text.replace(name, "acid")).P) == 3


@pytest.mark.parametrize(
    "text",
    [
        (CASES / "dots_mangled.csv").read_text("utf-8"),
        "0.25,a/" * 5_000 + "12.910.885,a/",
        "12.910.885,a/" * 5_000 + "0.25,a/",
        "1,234,567;0,25;a/7;0,5;b/",
    ],
    ids=["case", "late", "late fraction", "commas"],
)
def test_a_sign_is_not_both_a_decimal_mark_and_for_thousands(text):
    with pytest.raises(ValueError, match=r"line \d+, column .*cannot be both"):
        read(text)


def test_thousands_alone_are_read():
    assert read("12.910.885,a/1.500,b/").P.tolist() == [[12_910_885, 1_500]]
    with pytest.raises(ValueError, match="cannot be both"):
        read_table(pd.read_csv(CASES / "dots_mangled.csv"))


@pytest.mark.parametrize("name", ["temp °C", "size µm", "area m²", "°C µm m²", "Größe (µm)"])
def test_units_in_windows_1252(name):
    with pytest.warns(UserWarning, match="was assumed"):
        table = read_table(write(CLEAN.replace("length", name) + BARE * 20, "cp1252"))
    assert table.inputNames[0] == name


@pytest.mark.parametrize(("delimiter", "mark"), [",.", ";,", " ."])
@pytest.mark.parametrize("note", ["", "Source: made up/"])
def test_every_number_keeps_its_bits(delimiter, mark, note, recwarn):
    random = np.random.default_rng(0)
    values = random.normal(size=2_000) * 10.0 ** random.integers(-300, 300, 2_000)
    cells = [*map(repr, values.tolist()), *(f"{x:.25f}" for x in random.random(500))]
    cells += ["-0", "5e-324", "9007199254740993", "2.2250738585072011e-308", "1" * 30]
    text = "".join(f"{x.replace('.', mark)}{delimiter}-0{delimiter}a/" for x in cells)
    assert read(text + note).P.tobytes() == np.array([[float(x), -0.0] for x in cells]).T.tobytes()


@pytest.mark.parametrize("cell", ["a|b", '"a;b"', "'a, b'"])
def test_other_delimiters_within_cells(cell):
    text = "note," + CLEAN.replace("/", f"/{cell},", 3)
    assert_flowers(read(text, ignore="note"))


def test_a_workbook_without_calamine(monkeypatch):
    monkeypatch.setattr(workbooks, "find_spec", lambda _: None)
    rows = [[*NAMES, "kind"], [1.5, 2.25, "rose"], [3.5, "4", "tulip"], [1.25, 2, "rose"]]
    assert_flowers(read_table(workbook(a=[["Survey"], [], *([None, *row] for row in rows)])))
