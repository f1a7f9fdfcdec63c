"""How the commands read and write tables."""

import csv
import datetime
import random
import re
import shlex
from functools import cache
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from command_support import accuracy_in, run
from scipy.io import savemat
from support import ROOT, with_settings

from lvqnet import (
    Network,
    fitlvq,
    iris_dataset,
    load,
    lvqnet,
    probabilities,
    read_table,
    save,
    train,
    vec2ind,
)
from lvqnet.cli import inputs, main
from lvqnet.matfiles.reading import read

QUICK = "--metric diagonal --prototypes 1"
CASES = ROOT / "tests" / "data" / "cases"
REAL = ROOT.parent / "shared" / "tables"
SPECIES = ["setosa", "versicolor", "virginica"]


@cache
def read_once(content):
    """Reading a MAT-file starts a process, and most tests use the same two files."""
    Path("copy.mat").write_bytes(content)
    return read("copy.mat")


@cache
def saved(inputNames=None, classNames=None):
    net = Network([[0, 10], [10, 0]], np.eye(2))
    net.inputNames, net.classNames = inputNames, classNames
    save(net, path := Path("named.mat"), overwrite=True)
    return path.read_bytes()


def name_the_network(inputNames=("length", "width"), classNames=("rose", "tulip")):
    Path("named.mat").write_bytes(saved(inputNames, classNames))


@pytest.fixture(autouse=True)
def files(fresh_start, force, monkeypatch):
    force("core")
    monkeypatch.setattr(inputs, "read", lambda path, names: read_once(Path(path).read_bytes()))
    run("example")
    Path("bare.mat").write_bytes(saved())
    name_the_network()


def write(text, name="new.csv"):
    Path(name).write_text(text.replace("/", "\n"), encoding="utf-8")


def rows_of(name, delimiter=","):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def test_a_label_that_never_repeats_must_be_confirmed():
    write("1,a/2,b/3,c/4,d/5,e/")
    assert "say so with --label 1" in run("train new.csv -o net.mat", 2).err
    run("train new.csv -o net.mat --label 1 --epochs 1")


def test_a_test_table_is_matched_by_names():
    write("id,x,y,kind/a,0,1,b/b,1,0,b/c,9,8,c/d,8,9,c/e,20,0,d/f,21,1,d/", "old.csv")
    write("kind,y,x/d,0,19/c,9,9/a,0,0/")
    out, err = run("train old.csv --ignore id -o net.mat --test new.csv --epochs 1 --neurons 3")
    assert "(2 of 3; new.csv)" in out and "the class 'a'" in err
    assert "not held out" in run("train iris.csv -o net.mat --test iris.csv --epochs 1").err


def test_sheets():
    book = openpyxl.Workbook()
    for sheet, shift in ((book.active, 0), (book.create_sheet("Later"), 0.5)):
        for x in (0, 1, 8, 9):
            sheet.append([x + shift, "low" if x < 5 else "high"])
    book.save("book.xlsx")
    out, err = run("train book.xlsx -o net.mat --test-sheet Later --epochs 1 --neurons 2")
    assert "(4 of 4; book.xlsx, sheet 'Later')" in out and "--sheet can also pick 'Later'" in err


@pytest.mark.parametrize(
    "text",
    [
        "length,width/1,9/8,2/",
        "width,kind,id,Length/9,,a,1/2,?,b,8/",
        "1,9/8,2/",
        "1,9,rose/8,2,lily/",
        "tulip;1,5;9/tulip;8;2/",
    ],
)
def test_sim_finds_the_inputs(text):
    write(text)
    assert run("sim named.mat -P new.csv").out == "rose\ntulip\n"


def test_sim_on_one_sample_or_one_input():
    write("8,2")
    assert run(f"sim named.mat -P '{Path('new.csv').resolve()}'").out == "tulip\n"
    save(Network([[0], [4]], np.eye(2)), "line.mat")
    write("x/1/3.5/")
    assert run("sim line.mat -P new.csv").out == "1\n2\n"


def test_sim_finds_a_numeric_label():
    write("0.5,9,2/8,3,1/")
    out, err = run("sim bare.mat -P new.csv")
    assert out == "1\n2\n" and re.search("used column 0 .*column 1 .*not column 2", err)
    write("2,0.5,9/1,8,3/")
    assert "--label" in run("sim bare.mat -P new.csv", 2).err
    assert run("sim bare.mat -P new.csv --label 0").out == "1\n2\n"
    write("0.5,?,2/")
    assert "is a gap" in run("sim bare.mat -P new.csv", 2).err


def test_repeated_names_match_by_position():
    name_the_network(inputNames=("x", "x"))
    write("x,kind,x/1,a,9/8,b,2/")
    assert run("sim named.mat -P new.csv").out == "rose\ntulip\n"
    write("x,x,x/1,2,3/")
    assert "more columns named 'x'" in run("sim named.mat -P new.csv", 2).err


def test_a_dropped_row_keeps_its_place():
    write("length;width/1,5;9/?;1/8;2/")
    assert "line 3, column 'length'" in run("sim named.mat -P new.csv", 2).err
    assert run("sim named.mat -P new.csv --missing drop").out == "rose\n\ntulip\n"
    run("sim named.mat -P new.csv --missing drop -o out.csv")
    expected = [["1,5", "9", "rose"], ["?", "1", ""], ["8", "2", "tulip"]]
    assert rows_of("out.csv", ";") == [["length", "width", "predicted class"], *expected]


def test_sim_adds_probabilities():
    run(f"train iris.csv -o net.mat {QUICK}")
    run("sim net.mat -P iris.csv -o out.tsv")
    header, *rows = rows_of("out.tsv", "\t")
    assert header[4:] == ["species", "predicted class", "probability"]
    expected = probabilities(load("net.mat"), iris_dataset()[0])
    assert [row[5] for row in rows] == [SPECIES[k] for k in expected.argmax(axis=0)]
    assert np.allclose([float(row[6]) for row in rows], expected.max(axis=0), atol=1e-4)


def test_text_stays_text():
    name_the_network(classNames=("=1+1", "007"))
    write("@note,length,width/=A1,-1,9/-2+3,8,2/")
    run("sim named.mat -P new.csv -o out.csv")
    header, *rows = rows_of("out.csv")
    assert header[0] == "'@note"
    assert rows == [["'=A1", "-1", "9", "'=1+1"], ["'-2+3", "8", "2", "007"]]
    run("sim named.mat -P new.csv -o out.xlsx")
    _, *rows = openpyxl.load_workbook("out.xlsx").active.rows
    assert [[c.value for c in row] for row in rows] == [
        ["=A1", -1, 9, "=1+1"],
        ["-2+3", 8, 2, "007"],
    ]
    assert [cell.data_type for cell in rows[0]] == list("snns")


@pytest.mark.parametrize(
    "note",
    [
        "a-b",
        "-3",
        "-3-4",
        "+A1",
        " =1",
        "-",
        '"a;b"',
        '"-A1"',
        '"-;A1"',
        ' "a"',
        "-1,5",
        "",
        "a\tb",
        '"a/b"',
        'a"b',
    ],
)
@pytest.mark.parametrize(("suffix", "delimiter"), [("csv", ";"), ("tsv", "\t")])
def test_any_text_is_written_back(note, suffix, delimiter):
    write(f"note;length;width/{note};-1,5;9/x;8;2/")
    run(f"sim named.mat -P new.csv -o out.{suffix}")
    rows = rows_of(f"out.{suffix}", delimiter)
    [cell] = next(csv.reader([note.replace("/", "\n")], delimiter=";", skipinitialspace=True)) or [
        ""
    ]
    is_formula = cell in ("-3-4", "+A1", "=1", "-A1", "-;A1")
    assert rows[1][0] == "'" * is_formula + cell
    assert [row[1:] for row in rows[1:]] == [["-1,5", "9", "rose"], ["8", "2", "tulip"]]


def test_tables_are_not_overwritten():
    write("1,9/")
    for _ in range(2):
        run("sim named.mat -P new.csv -o out.csv")
    write("edited", "out.csv")
    for output in ("out.csv", "new.csv --overwrite", "named.mat --overwrite", "out.ods"):
        run(f"sim named.mat -P new.csv -o {output}", 2)
    run("example out.csv", 2)
    assert (rows_of("out.csv"), rows_of("new.csv")) == ([["edited"]], [["1", "9"]])
    run("sim named.mat -P new.csv -o out.csv --overwrite")
    assert rows_of("out.csv") == [["1", "9", "rose"]]


def test_show():
    out = run("show iris.csv").out
    assert re.search(r"4 +species +text +setosa", out) and "virginica (50)" in out
    assert "Not ready to train on" in run("show iris.csv --ignore species").out


def test_compare():
    P, T = iris_dataset()
    net = train(with_settings(lvqnet(4, as_matlab=True), epochs=2), P, T)
    save(net, "net.mat")
    tables = {"P": P.T, "T": T.T, "classes": vec2ind(T), "Y": net.classify(P), "W": net.W21}
    for name, table in tables.items():
        np.savetxt(f"{name}.txt", table)
    run("compare net.mat -P iris.csv -Y Y.txt")
    run("compare net.mat -P P.txt -T T.txt")
    run("compare net.mat -P P.txt -T classes.txt")
    run("compare net.mat -P iris.csv -Y classes.txt", 1)
    run("compare net.mat -P iris.csv --initial W.txt", 1)
    assert "no label column" in run("compare net.mat -P P.txt", 2).err
    run("compare net.mat -P P.txt -Y Y.txt")
    assert "Outputs: " in run("compare net.mat -P P.txt -Y classes.txt", 1).out


def case(name):
    return shlex.quote(str(CASES / name))


def advice_in(error):
    """Return the flags that a message advises first."""
    return re.search(r'[Uu]se ((--\w+ ("[^"]*"|[\w-]+) ?)+)', error)[1]


def test_categories_and_gaps_from_train_to_sim():
    out = run(f"train {case('categories.csv')} -o net.mat {QUICK}").out
    assert "120 samples" in out and "paint=red" in out and accuracy_in(out) > 97
    write("coated,weight,paint/yes,?,RED/no,0.5,green/yes,0.1,mauve/")
    out, err = run("sim net.mat -P new.csv")
    assert out.split()[:2] == ["keep", "scrap"] and len(out.split()) == 3
    assert "1 in column 'weight'" in err and "'mauve'" in err
    write("0.5,green,no")
    assert run("sim net.mat -P new.csv").out == "scrap\n"


@pytest.mark.parametrize(
    ("arguments", "Q"),
    [
        (f"{case('arrays_onehot.mat')} -P Feat -T Kind", 60),
        (f"{case('arrays_label_last.mat:fit_rows')} --test check_rows", 30),
        (f"{case('samples_in_columns.csv')} --transpose", 60),
        (f"{case('features_only.csv')} -T {case('labels_only.csv')}", 60),
        (f"{case('onehot_last.csv')} --label is_p --label is_q --label is_r", 60),
    ],
    ids=["arrays", "rows", "transposed", "two files", "one-hot"],
)
def test_train_on_other_layouts(arguments, Q):
    out = run(f"train {arguments} -o net.mat {QUICK}").out
    assert f"Read {Q} samples" in out and "4 inputs" in out and "3 classes" in out
    assert accuracy_in(out) > 80


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("arrays_onehot.mat", r"Feat \(4 x 60\), Kind \(3 x 60\).*-P X -T Y"),
        ("onehot_last.csv", "--label is_p --label is_q --label is_r"),
        ("samples_in_columns.csv", "--transpose"),
        ("no_label_rounded.csv", "may have no label column"),
        ("labels_by_row_order.csv", "may have no label column(?!.*--label 1)"),
        ("packed_vector.csv", "several numbers in one cell"),
        ("packed_brackets.csv", "several numbers in one cell"),
        ("", "is a folder"),
    ],
)
def test_train_stops_with_the_real_cause(name, message):
    error = run(f"train {case(name)} -o net.mat", 2).err.replace(str(CASES), "")
    assert re.search(message, error) and len(error) < 500
    assert not Path("net.mat").exists()


def test_arff_then_a_new_row():
    run(f"train {case('names.arff')} -o net.mat {QUICK}")
    assert run(f"sim net.mat -P {case('names_new_rows.csv')}").out == "p\n"


def test_sim_on_an_array_in_columns_or_in_rows(monkeypatch):
    monkeypatch.setattr(inputs, "read", read)
    savemat("data.mat", {"P": [[1, 8, 2], [9, 2, 9]], "rows": [[1, 9, 1], [8, 2, 2], [2, 9, 1]]})
    for name in ("P", "rows"):
        assert run(f"sim bare.mat -P data.mat:{name}").out == "1\n2\n1\n"
    run("sim named.mat -P data.mat:P -o out.csv")
    assert rows_of("out.csv")[:2] == [["length", "width", "predicted class"], ["1", "9", "rose"]]


def test_a_headerless_table_is_read_as_the_training_table_was():
    write("7,1.5,9,1/3,1,8,1/9,8,2,2/4,9,1,2/", "old.csv")
    run("train old.csv --ignore 0 -o net.mat --epochs 1 --neurons 2")
    for text in ("5,1,9,1/6,8,2,2/", "5,1,9/6,8,3/", "1,9,1/8,2,2/", "1,9/8,2/"):
        write(text)
        assert run("sim net.mat -P new.csv").out == "1\n2\n"


def test_garbled_labels_are_not_scored():
    text = "x,kind\n" + "".join(f"{q % 2 * 9}.{q},{'男女'[q % 2]}\n" for q in range(200))
    Path("old.csv").write_bytes(text.encode("gbk"))
    write("x,kind/0.001,男/9.001,女/")
    command = f"train old.csv --test new.csv -o net.mat {QUICK}"
    assert accuracy_in(run(f"{command} --encoding gbk").out) == 100
    write("x,kind/0.001,ÄÐ/9.001,Å®/")
    Path("old.csv").write_text(text, "utf-8")
    assert "wrong encoding" in run(f"{command} --overwrite", 2).err


def test_sim_says_when_the_samples_are_in_other_units():
    P, T = iris_dataset()
    save(train(with_settings(lvqnet(6), epochs=1), (P - P.mean()) / P.std(), T), "net.mat")
    assert "far outside the training range" in run("sim net.mat -P iris.csv").err
    run(f"train iris.csv -o own.mat {QUICK}")
    assert run("sim own.mat -P iris.csv").err == ""


def test_a_workbook_keeps_its_types():
    others = [datetime.datetime(2024, 5, 1, 9, 30), True, datetime.time(8), 2.5, "007"]
    book = openpyxl.Workbook()
    book.active.append(["length", "width", *"abcde"])
    book.active.append([1, 9, *others])
    book.save("book.xlsx")
    run("sim named.mat -P book.xlsx -o out.xlsx")
    _, row = openpyxl.load_workbook("out.xlsx").active.values
    assert row == (1, 9, *others, "rose") and row[3] is True
    write("length,width,note/1,9,a\uffff\x01/")
    run("sim named.mat -P new.csv -o other.xlsx --encoding utf-8")
    assert openpyxl.load_workbook("other.xlsx").active["C2"].value == "a\ufffd\ufffd"


def test_rows_that_start_like_comments_are_answered():
    write("id,length,width/#SPILL!,1,9/#####,8,2/#NV,1,9/#102,8,2/# 9,9,1/%5,1,9/")
    out, err = run("sim named.mat -P new.csv")
    assert out.split() == ["rose", "tulip", "rose", "tulip", "rose"] and "skipped line 6" in err
    write("id,length,width,note/1,1,9,/2,1,9,/#3,8,2,seldom filled/4,1,9,/")
    assert run("sim named.mat -P new.csv").out.split() == ["rose", "rose", "tulip", "rose"]


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_row_of_empty_cells_keeps_its_place(delimiter):
    write("length,width/1,9/,/8,2/,/".replace(",", delimiter))
    assert run("sim named.mat -P new.csv").out == "rose\n\ntulip\n"


def test_a_row_of_new_words_is_answered_or_refused():
    write("red,round,a/blue,flat,b/red,flat,a/blue,round,b/", "old.csv")
    run(f"train old.csv -o net.mat {QUICK} --folds 2")
    for text in ("mauve,square/blue,flat/", "mauve,square/"):
        write(text)
        assert "--no-header" in run("sim net.mat -P new.csv", 2).err
        assert len(run("sim net.mat -P new.csv --no-header").out.split()) == text.count("/")
    write("mauve,/red,round/dark red,/blue,flat/")
    assert run("sim net.mat -P new.csv").out.split()[1::2] == ["a", "b"]


def test_a_header_for_a_network_without_names():
    write("x,y/1,9/")
    out, err = run("sim bare.mat -P new.csv")
    assert out == "1\n" and "took line 1 as the header" in err
    write("1.5x,#102/1,9/")
    assert "could be the header or a sample" in run("sim bare.mat -P new.csv", 2).err
    assert run("sim bare.mat -P new.csv --header").out == "1\n"


@pytest.mark.parametrize("R", [1, 2, 3])
def test_sim_gives_one_answer_a_row_or_refuses(R, capsys):
    names = ["a", "b", "c"][:R]
    write("/".join(",".join(row) for row in [[*names, "k"], *([k] * R + [k] for k in "1199")]))
    save(fitlvq(read_table("new.csv"), metric="euclidean", prototypes_per_class=1), "net.mat")
    odd = ["#SPILL!", "#####", "#NV", "#102", "%5", '""', "?", "NA", "-", "1.5x", "#DIV/0!"]
    answered = 0
    for seed in range(100):
        draw = random.Random(seed)
        classes = draw.choices("19", k=draw.randint(3, 8))
        rows = [[f"{k}.5"] * R for k in classes]
        for q in draw.sample(range(len(rows)), draw.randint(1, 2)):
            rows[q][draw.choice([0, draw.randrange(R)])], classes[q] = draw.choice(odd), None
        delimiter, rows = draw.choice(",;\t"), [names] * (seed % 2) + rows
        Path("new.csv").write_text("".join(delimiter.join(row) + "\n" for row in rows), "utf-8")
        status, out = main(["sim", "net.mat", "-P", "new.csv"]), capsys.readouterr().out
        if status != 2:
            answered += 1
            assert len(out.splitlines()) == len(classes), rows
            assert all(k in (None, a) for k, a in zip(classes, out.splitlines(), strict=True))
    assert answered > 40


@pytest.mark.skipif(not REAL.is_dir(), reason="no real tables beside the checkout")
@pytest.mark.parametrize(
    ("name", "Q"),
    [
        ("coins.csv", 100),
        ("mixed_scales.csv", 20),
        ("name_column.csv", 101),
        ("question_marks.csv", 244),
        ("semicolons_no_header.csv", 150),
        ("small_train.csv", 16),
        ("trailing_spaces.txt", 168),
        ("two_header_rows.xlsx", 214),
        ("two_sheets.xlsx", 105),
    ],
)
def test_real_tables_with_the_flags_that_are_advised(name, Q, capsys):
    path = shlex.quote(str(REAL / name))
    command = f"train {path} -o net.mat --epochs 1 --folds 2"
    if main(shlex.split(command)):
        run(f"{command} {advice_in(capsys.readouterr().err)}")
    assert len(run(f"sim net.mat -P {path}").out.splitlines()) == Q


@pytest.mark.parametrize("at", range(3))
def test_a_name_with_empty_cells_keeps_its_place(at):
    rows, answers = ["p1,1,9", "p2,8,2"], ["rose", "tulip"]
    rows.insert(at, "plot seven,,")
    answers.insert(at, "")
    write("/".join(["name,length,width", *rows]))
    assert run("sim named.mat -P new.csv").out.splitlines() == answers
    run("sim named.mat -P new.csv -o out.csv")
    assert rows_of("out.csv")[1:] == [
        [*r.split(","), a] for r, a in zip(rows, answers, strict=True)
    ]


def test_names_that_a_program_respelled():
    run(f"train {case('shift_train.csv')} -o net.mat --epochs 1 --folds 2")
    net = load("net.mat")
    expected = net.classify([[5, 4, 1, 2, 1], [1, 2, 3, 1, 2]], names=True)
    assert run(f"sim net.mat -P {case('shift_test.csv')}").out.split() == [*expected]
    write("no,a,b/1,5,1/")
    error = run("sim net.mat -P new.csv", 2).err
    assert "'q_1'" in error and "delete" not in error


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("label_middle.csv", "--label status"),
        ("dummies_last.csv", "--label bought"),
        ("all_constant.csv", "no input varies"),
    ],
)
def test_train_names_what_else_could_be_meant(name, message):
    assert message in run(f"train {case(name)} -o net.mat", 2).err


def test_show_doubts_the_label_and_leaves_out_identifiers():
    assert "last column may not be the label" in run(f"show {case('no_label.csv')}").err
    table = case("id_with_holes.csv")
    assert "--keep id" in run(f"show {table}").err
    for flag in ("--keep id", "--as-matlab"):
        out = run(f"train {table} -o net.mat --epochs 1 --folds 2 --overwrite {flag}").out
        assert "id, width" in out


def test_sheets_by_name():
    book = case("labels_sheet.xlsx")
    assert "3 inputs" in run(f"show {book}:inputs -T classes").out
    save(Network(np.eye(3), np.eye(3)), "three.mat")
    assert run(f"sim three.mat -P {book}:inputs").out.startswith("3\n")


def test_show_prints_the_prototypes():
    assert re.search(
        r"class +length +width\n.*rose +0 +10\n.*tulip +10 +0", run("show named.mat").out
    )
