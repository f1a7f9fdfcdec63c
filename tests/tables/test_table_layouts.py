"""The same samples as arrays, in columns, with one-hot labels, in two files, and as ARFF."""

from pathlib import Path

import numpy as np
import pytest
from table_support import CASES, assert_flowers, read, write

from lvqnet import configure, lvqnet, read_table, vec2ind

ARFF = """% Blumen
@RELATION flowers

@ATTRIBUTE 'Länge in cm' REAL
@attribute leaves {3, 5}
@attribute kind {'weiße Rose', 郁金香}
@DATA
1.5, 3, 'weiße Rose'
?, 5, 郁金香
2.5, ?, 郁金香
"""


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("features_only.csv", {"labels": CASES / "labels_only.csv"}),
        ("samples_in_columns.csv", {"transpose": True}),
        ("onehot_last.csv", {"label": ["is_p", "is_q", "is_r"]}),
        ("names.arff", {}),
        ("arrays_onehot.mat:Feat", {"labels": CASES / "arrays_onehot.mat:Kind", "transpose": True}),
    ],
)
def test_each_layout_gives_the_same_samples(name, options):
    table = read_table(CASES / name, **options)
    assert np.allclose(
        table.P, np.loadtxt(CASES / "features_only.csv", delimiter=",").T, atol=0.006
    )
    assert np.array_equal(vec2ind(table.T), np.loadtxt(CASES / "labels_only.csv"))
    later = read_table(CASES / name, like=configure(lvqnet(3), table), **options)
    assert np.array_equal(later.P, table.P) and np.array_equal(later.T, table.T)


def test_samples_in_columns_with_names():
    text = "Flowers/length;1,5;3,5;1,25/# by me/width;2,25;4;2/kind;rose;tulip;rose/"
    assert_flowers(read(text, transpose=True))


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ("a rose/a tulip/a rose/", ["a rose", "a tulip"]),
        ("kind/rose/tulip/rose/", ["rose", "tulip"]),
        ("rose,tulip,rose/", ["rose", "tulip"]),
        ("0 1 0/", ["0", "1"]),
        ("0/1/0/", ["0", "1"]),
        ("rose,tulip/1,0/0,1/1,0/", ["rose", "tulip"]),
        ("1 0 1/0 1 0/", ["1", "2"]),
        ("id,kind/1,rose/2,tulip/3,rose/", ["rose", "tulip"]),
    ],
)
def test_labels_in_a_second_file(labels, names):
    Path(write(labels)).rename("labels.csv")
    assert_flowers(
        read("length,width/1.5,2.25/3.5,4/1.25,2/", labels="labels.csv"), classNames=names
    )


def test_labels_must_match_the_samples():
    with pytest.raises(ValueError, match="60 labels, but there are 2 samples"):
        read("1.5,2/3,4/", labels=CASES / "labels_only.csv")


@pytest.mark.parametrize(
    ("row", "message"), [("1,1", "a single 1"), ("2,0", "a single 1"), ("0,0", "no label")]
)
def test_one_hot_columns_are_checked(row, message):
    with pytest.raises(ValueError, match=f"line 3.*{message}"):
        read(f"x,p,q/1.5,1,0/2.5,{row}/3.5,0,1/", label=["p", "q"])


@pytest.mark.parametrize("cells", [("0", "1"), ("False", "True"), ("-1.0", "1.0")])
def test_one_hot_columns_are_noticed_in_any_spelling(cells):
    rows = ([f"{q}.5", *(cells[q % 3 == k] for k in range(3))] for q in range(9))
    text = "x,p,q,r/" + "".join(",".join(row) + "/" for row in rows)
    with pytest.raises(ValueError, match=r"label=\['p', 'q', 'r'\]"):
        read(text)
    assert vec2ind(read(text, label=["p", "q", "r"]).T).tolist() == [1, 2, 3] * 3


def test_arff():
    Path("t.txt").write_text(ARFF, "utf-8")
    with pytest.warns(UserWarning):
        table = read_table("t.txt")
    assert table.P.tolist() == [[1.5, 2, 2.5], [1, 0, 0], [0, 1, 0]]
    assert table.inputNames == ["Länge in cm", "leaves=3", "leaves=5"]
    assert table.classNames == ["weiße Rose", "郁金香"]
    with pytest.raises(ValueError, match="line 9, column 'Länge in cm' is a gap"):
        read_table("t.txt", missing="refuse")
    Path("t.txt").write_text(ARFF + "{0 1.5, 2 郁金香}", "utf-8")
    with pytest.raises(ValueError, match=r"as ARFF: line 11.*save it as CSV"):
        read_table("t.txt")


def test_arff_with_every_kind_of_quote():
    lines = [
        "@relation r",
        '@attribute "the length" numeric % in cm',
        "   % indented",
        "@attribute note string",
        r"""@attribute kind{x,'y 1', "it's", 'a\'b, 5%'}""",
        "@data",
        "1,a,x",
        "  % indented",
        "2 'b c' 'y 1'",
        "3,'',\"it's\"",
        r"4,?,'a\'b, 5%' % last",
    ]
    Path("t.arff").write_text("\n".join(lines), "utf-8")
    with pytest.warns(UserWarning, match="4 rows|a 0/1 input|gap"):
        table = read_table("t.arff", categories="note")
    assert (table.inputNames[0], table.P[0].tolist()) == ("the length", [1, 2, 3, 4])
    assert [table.classNames[k - 1] for k in vec2ind(table.T)] == ["x", "y 1", "it's", "a'b, 5%"]


def test_an_old_workbook_with_an_unsorted_directory():
    table = read_table(CASES / "unsorted_directory.xls")
    assert (table.P.shape, table.inputNames) == ((2, 12), ["length", "mass"])


def test_a_sheet_is_named_as_an_array_is():
    book = CASES / "labels_sheet.xlsx"
    table = read_table(f"{book}:inputs", labels=f"{book}:classes")
    assert table.P[:, 0].tolist() == [0.719, 0.227, 1.162] and "oak" in table.classNames
    assert read_table(CASES / "one_array.mat").P.shape == (2, 20)
