from pathlib import Path

import pytest
import scipy.io
from matlab_like import network, write
from support import TEN_P, TEN_T, from_midpoint, run_python, ten_point_net

from lvqnet import save, train, vec2ind
from lvqnet.cli import main

CLASSES = vec2ind(TEN_T)


@pytest.fixture(autouse=True)
def files(fresh_start):
    save(train(from_midpoint(ten_point_net(keep="last")), TEN_P, TEN_T), "net.mat")
    write({"P": TEN_P, "s": {"T": TEN_T}, "classes": CLASSES, "wrong": 3 - CLASSES}, "data.mat")


def test_show(capsys):
    mlp = network(layer={"transferFcn": "tansig"})
    assert main(["show", write({"a": network(), "mlp": mlp, "P": TEN_P, "note": "hi"})]) == 0
    shown = capsys.readouterr().out
    for words in ("a: LVQ network 2-3-2", "not an LVQ network", "P: 2 x 10 array", "note: text"):
        assert words in shown


def test_sim_takes_data_from_the_same_file_or_another(capsys):
    write({"net": scipy.io.loadmat("net.mat")["net"], "P": TEN_P})
    for command in ("sim file.mat -P P", "sim net.mat --inputs data.mat:P --name net"):
        assert main(command.split()) == 0
        assert capsys.readouterr().out.split() == list(map(str, CLASSES))


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("-T data.mat:s.T", 0),
        ("-T data.mat:classes -Y data.mat:classes", 0),
        ("-T data.mat:classes -Y data.mat:wrong", 1),
        ("-T data.mat:classes --seed 5 --search 3", 1),
    ],
)
def test_compare(options, status, capsys):
    assert main(f"compare net.mat -P data.mat:P {options}".split()) == status
    assert ("Likely causes" in capsys.readouterr().out) == bool(status)


def test_export():
    Path("f.m").write_text("mine")
    assert main(["export", "net.mat", "f.m"]) == 2
    assert main(["export", "net.mat", "f.m", "--overwrite"]) == 0
    assert Path("f.m").read_text().startswith("function [Y, classes] = f(P)")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("show absent.mat", "absent.mat"),
        ("sim net.mat -P data.mat:Q", "no array 'Q'; found P (array)"),
        ("sim net.mat -P data.mat:classes", "must have 2 rows"),
        ("export data.mat f.m", "no LVQ network"),
        ("sim net.mat", "required"),
    ],
)
def test_errors_take_one_line(command, message):
    result = run_python("-m", "lvqnet", *command.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
