"""What scripts read and write: MAT files, workbooks and figures."""

import io
import re
import zipfile
from pathlib import Path

import matlab_like
import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pytest
import scipy.io
from octave_support import TEN_POINTS, fails, needs_gnuplot, needs_octave, passes
from openpyxl.chart import BarChart
from support import ROOT, ten_point_net

import lvqnet
from lvqnet.octave.files import Note
from lvqnet.octave.wire import decode, encode
from lvqnet.octave.workbooks import readmatrix, xlsread, xlswrite

NAN = np.nan


@needs_octave
def test_save_and_load():
    lvqnet.save(ten_point_net(epochs=12), "from_python.mat")
    Path("2 rows.txt").write_text("1 2\n3 4\n")
    Path("Data").mkdir()
    Path("hdf5.mat").write_bytes(hdf5 := b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(400))
    passes(
        TEN_POINTS
        + r"""
net = train(net, P, T);
s(2).nets = {1, net};
f = @(x) x;
word = '猫é';
save one net
save('everything.mat');
parts = struct('keep', 1, 'drop', 2);
save('data\parts', '-struct', 'parts', '-regexp', '^k');
save one P -append
save('matrix.txt', 'P', '-ascii');
W = net.IW{1};
clear net s word P
load everything
assert({net.IW{1}, s(2).nets{2}.IW{1}, word}, {W, W, '猫é'});
assert(sort(fieldnames(load('ONE.mat'))), {'P'; 'net'});
assert(fieldnames(load('one', 'net')), {'net'});
assert(fieldnames(load('everything', '-regexp', '^wo', 'zz')), {'word'});
assert(load('Data/parts.mat'), struct('keep', 1));
assert(load('matrix.txt'), P);
load '2 rows.txt'
assert(X2_rows, [1 2; 3 4]);
assert(load('one', 'nothing'), struct());
load iris_dataset
assert(size(irisTargets), [3 150]);
theirs = load('from_python');
assert(theirs.net.trainParam.epochs, 12);
assert(size(sim(train(theirs.net, P, T), P)), [2 10]);
"""
        + fails("save one nothing", "no variable 'nothing'")
        + fails("load missing", "missing")
        + fails("save hdf5 P -append", "cannot append.*v7.3")
        + fails("save one P -append -v4", "cannot append")
        + fails("save one.mat P -append -ascii", "cannot append")
    )
    assert [path.read_bytes() for path in Path().glob("hdf5*")] == [hdf5]
    assert not Path("one").exists()
    assert np.array_equal(lvqnet.load("one").W21, lvqnet.load("everything", "s(2).nets{2}").W21)


@needs_octave
def test_a_network_that_matlab_saved_is_never_lost():
    """The file is laid out as MATLAB's are, but written by us."""
    matlab_like.write({"net": matlab_like.network()}, "net.mat")
    original = Path("net.mat").read_bytes()
    for name in "a", "b", "c", "d", "e", "f", "g", "sub/plain":
        Path(name).parent.mkdir(exist_ok=True)
        Path(f"{name}.mat").write_bytes(original)
    Path("net_original_1.mat").write_text("an earlier copy, so that the next is number 2")
    scipy.io.savemat("plain.mat", {"x": 1})
    result = passes(
        """
warning off
load net
save net net
save net net
save plain net
delete a.mat
copyfile('plain.mat', 'b.mat');
copyfile('plain.mat', 'sub');
movefile('plain.mat', 'c.mat');
fclose(fopen('d.mat', 'w'));
x = 1; save e.mat x -ascii
imwrite(uint8(1), 'f.mat', 'png'); dlmwrite('g.mat', 1, '-append'); unlink('g.mat');
delete('*.mat'); delete('*.mat', 'a_original_1.mat');
copyfile('a_original_1.mat', 'deep/er/'); rmdir('deep', 's');
movefile('*.mat', 'away'); delete('away/*');
assert(~copyfile('missing', 'sub') && copyfile('sub', 'both') && movefile('both', 'moved'));
"""
    )
    copies = {path.as_posix(): path.read_bytes() for path in Path().rglob("*_original_*")}
    assert Path("moved/plain.mat").exists() and not Path("both/plain.mat").exists()
    copies = {name: data for name, data in copies.items() if Path(name).parent.name in ("", "sub")}
    names = ["net_original_2.mat", "a_original_1_original_1.mat"]
    names += [f"{x}_original_1.mat" for x in [*"abcdefg", "sub/plain"]]
    assert copies == dict.fromkeys(names, original)
    assert "kept as" in result.stderr and "net_original_2.mat" in result.stderr


@pytest.fixture
def workbook():
    book = openpyxl.Workbook()
    for row in ["Title"], ["name", "a", "b", "kind"], ["x", 1, 2.5, "u"], ["y", "?", 4, "v"]:
        book.active.append(row)
    book.create_sheet("Second")["C3"] = 7
    book.save("book.xlsx")
    return book


def same(actual, expected):
    return np.array_equal(actual, expected, equal_nan=True)


def test_reading_workbooks_and_text(workbook):
    numbers, text, raw = xlsread("BOOK")
    assert same(numbers, [[1, 2.5], [NAN, 4]])
    assert text[3].tolist() == ["y", "?", "", "v"] and raw[2].tolist() == ["x", 1, 2.5, "u"]
    assert same(next(xlsread("book.xlsx", "C1:C9")), [[2.5], [4]])
    assert same(next(xlsread("book.xlsx", np.array([[2.0]]))), [[7]])
    assert same(next(xlsread("book.xlsx", "sheet", "B3")), [[1]])
    assert same(readmatrix("book.xlsx"), [[NAN, 1, 2.5, NAN], [NAN, NAN, 4, NAN]])
    assert same(readmatrix("book.xlsx", "Sheet", "Second", "Range", "C3:D3"), [[7, NAN]])
    assert same(readmatrix("book.xlsx", "Range", "B:C"), [[1, 2.5], [NAN, 4]])
    assert same(readmatrix("book.xlsx", "Range", np.array([[3.0, 2, 3, 3]])), [[1, 2.5]])
    assert same(next(xlsread("book.xlsx", "C3:B3")), [[1, 2.5]])
    Path("t.csv").write_bytes("größe;b\r\n1;2\r\n\r\n;4\r\n\r\n".encode("cp1252"))
    assert same(readmatrix("t.csv"), [[1, 2], [NAN, 4]])
    Path("t.csv").write_text("a;b\n1,5;2\n-0,25;4\n")
    assert same(next(xlsread("t.csv")), [[1.5, 2], [-0.25, 4]])
    with pytest.raises(ValueError, match=r"no sheet 'Third'\. It has: Sheet, Second"):
        next(xlsread("book.xlsx", "Third"))
    with pytest.raises(ValueError, match="past the limit"):
        next(xlsread("book.xlsx", "A1:ZZ1000000"))


def test_xlswrite_keeps_the_rest_and_copies_what_it_would_lose(workbook):
    xlswrite("book.xlsx", np.array([[0.1 + 0.2, NAN]]), "Second", "A1")
    xlswrite("book.xlsx", decode(encode(["=a", 2]))[0], "New")
    assert next(xlsread("book.xlsx", "Second"))[[0, 2], [0, 2]].tolist() == [0.1 + 0.2, 7]
    assert [*xlsread("book.xlsx", "New")][2].tolist() == [["=a", 2]]
    assert next(xlsread("book.xlsx")).shape == (2, 2)
    assert not list(Path().glob("*original*"))

    workbook.active.add_chart(BarChart())
    workbook.save("chart.xlsx")
    before = Path("chart.xlsx").read_bytes()
    with pytest.warns(Note, match="kept as chart_original_1"):
        xlswrite("chart.xlsx", np.ones((1, 1)))
    xlswrite("chart.xlsx", np.zeros((1, 1)))
    assert [copy.read_bytes() for copy in Path().glob("chart_original*")] == [before]


def workbook_with_formulas():
    """Each formula has a stored value, as it has once a spreadsheet program has saved it."""
    stored = {"A1*2": "><v>2.5", "B1+A2": "><v>4", '"a"': ' t="str"><v>a&lt;', "1=1": ' t="b"><v>1'}
    book = openpyxl.Workbook()
    book.active.append([1.25, "=A1*2", "=B1+A2", '="a"', "=1=1"])
    book.active.append([1.5, 0, 0])
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as source, zipfile.ZipFile("sums.xlsx", "w") as target:
        for name in source.namelist():
            text = source.read(name).decode()
            for formula, value in stored.items():
                kind, number = value.split(">", 1)
                bare = rf"><f>{re.escape(formula)}</f><v ?(/>|></v>)"
                text = re.sub(bare, f"{kind}><f>{formula}</f>{number}</v>", text)
            target.writestr(name, text)


def test_xlswrite_keeps_formulas_with_their_values_unless_it_changes_them():
    workbook_with_formulas()
    for place in ("Results", "A1"), ("Results", "A1"), ("Sheet", "H1"):
        xlswrite("sums", np.ones((2, 2)), *place)
        assert [*xlsread("sums", "A1:E1")][2].tolist() == [[1.25, 2.5, 4, "a<", True]]
    assert openpyxl.load_workbook("sums.xlsx").active["C1"].value == "=B1+A2"
    xlswrite("sums", np.zeros((1, 1)), "Sheet", "A1")
    values = openpyxl.load_workbook("sums.xlsx", data_only=True).active.values
    assert next(values)[:4] == (0, None, None, "a<")
    assert not list(Path().glob("*original*"))
    with pytest.raises(ValueError, match=r"no value for the formula =A1\*2"):
        next(xlsread("sums"))


@pytest.mark.filterwarnings("ignore:.*decimal comma")
def test_xlswrite_into_an_old_workbook_keeps_its_values_and_a_copy():
    before = (ROOT / "tests" / "data" / "flowers_by_xlwt.xls").read_bytes()
    Path("old.xls").write_bytes(before)
    *_, cells = xlsread("old")
    with pytest.warns(UserWarning, match=r"written in the \.xlsx format|kept as"):
        xlswrite("old", ["ab", "cd"], "New")
    assert [*xlsread("old")][2].tolist() == cells.tolist()
    assert [*xlsread("old", "New")][1].tolist() == [["a", "b"], ["c", "d"]]
    assert Path("old_original_1.xls").read_bytes() == before


@needs_octave
def test_workbooks_from_a_script(workbook):
    passes(
        """
[numbers, text, raw] = xlsread('book.xlsx', 1, 'A2:D4');
assert({numbers, text{1, 2}, raw{2, 3}, size(raw)}, {[1 2.5; NaN 4], 'a', 2.5, [3 4]});
[status, ~] = xlswrite('out', {'a', 'b'; 1, pi}, 2, 'B2');
assert(status);
assert(readmatrix('out.xlsx', 'Sheet', 2), [1 pi]);
[P, T, names] = read_table('book.xlsx', 'ignore', [1 2]);
assert({P, names}, {[2.5 4], {'b'}});
"""
    )


@needs_octave
@needs_gnuplot
def test_figures_are_saved_and_named():
    Path("out").mkdir()
    Path("out/check_figure_1.png").write_text("mine")
    result = passes(
        TEN_POINTS
        + """
[net, tr] = train(net, P, T);
Y = net(P);
bar = waitbar(0, 'working'); waitbar(0.5, bar); close(bar);
figure(1); plotvec(P, C); hold on; plot(0, 0, 'k*'); plotvec(net.IW{1}', vec2ind(net.LW{2}), 'o');
assert(numel(get(gca, 'children')), 5);
view(net);
assert(gcf, 1);
figure(1);
close all
figure, plotconfusion(T, Y), assert(gcf, 1);
plotroc(T, Y, 'Train', T, Y, 'Test');
plotperform(tr);
chart = confusionchart(confusionmat(C, vec2ind(Y))); chart.Title = 'Counts';
plotpv(P, T); hold on; assert(get(scatter(1:2, 1:2, 'r*'), 'marker'), '*');
figure
""",
        "--figures",
        "out",
    )
    names = [f"out/check_figure_{number}.png" for number in range(2, 9)]
    assert result.stdout.splitlines() == [f"Saved {name}" for name in names]
    assert result.stderr == ""
    assert all(plt.imread(name).std() > 0 for name in names)
    assert Path("out/check_figure_1.png").read_text() == "mine"
