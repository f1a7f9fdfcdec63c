import csv
from pathlib import Path
from runpy import run_path

import numpy as np
import openpyxl
import pytest
from support import blobs, with_settings

from lvqnet import Network, lvqnet, save, train
from lvqnet.cli import main


@pytest.fixture
def net():
    P, T = blobs(spread=0.2)
    net = with_settings(lvqnet(6), epochs=2)
    net.processFcn = "mapstd"
    net = train(net, 1000 + P / 3, T)
    net.inputNames, net.classNames = ["=1+1", "größe, in m"], ["007", "b", "@c"]
    save(net, "net.mat")
    return net


def rows_in(path):
    if path.endswith(".xlsx"):
        cells = list(openpyxl.load_workbook(path).active.iter_rows())
        assert all(cell.data_type != "f" for row in cells for cell in row)
        return [[cell.value for cell in row] for row in cells]
    return list(csv.reader(Path(path).read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize(("path", "guard"), [("out.csv", "'"), ("out.xlsx", "")])
def test_the_table_has_every_bit_of_the_prototypes_and_text_as_text(path, guard, net):
    assert main(["export", "net.mat", path]) == 0
    header, *rows = rows_in(path)
    assert header == ["class", f"{guard}=1+1", "größe, in m"]
    assert [row[0] for row in rows] == ["007", "007", "b", "b", f"{guard}@c", f"{guard}@c"]
    assert np.array_equal([[*map(float, row[1:])] for row in rows], net.prototypes)


def test_a_table_without_names_has_class_numbers():
    save(Network([[0.5], [4.5]], [[0, 0], [1, 0]]), "net.mat")
    assert main(["export", "net.mat", "out.csv"]) == 0
    assert rows_in("out.csv")[1:] == [["2", "0.5"], ["0", "4.5"]]


def test_the_module(net):
    assert main(["export", "net.mat", "model.py"]) == 0
    assert run_path("model.py")["classify"](net.prototypes[2]) == "b"


@pytest.mark.parametrize(("path", "remedy"), [("mine.csv", "--overwrite"), ("mine.ods", ".xlsx")])
def test_a_refusal_leaves_the_file(path, remedy, net, capsys):
    Path(path).write_text("mine")
    assert main(["export", "net.mat", path]) == 2
    assert remedy in capsys.readouterr().err
    assert Path(path).read_text() == "mine"
