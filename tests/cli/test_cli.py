import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import scipy.io
from command_support import run
from matlab_like import network, write
from support import (
    ROOT,
    TEN_P,
    TEN_T,
    from_midpoint,
    output_of,
    run_python,
    ten_point_net,
    with_settings,
)

from lvqnet import iris_dataset, lvqnet, save, train, vec2ind
from lvqnet.cli import COMMANDS, main, parse
from lvqnet.replay import comparison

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


def into_a_closed_pipe(command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        arguments = [sys.executable, "-m", "lvqnet", *command.split()]
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        result = subprocess.run(arguments, stdout=pipe, stderr=subprocess.PIPE, env=environment)
    return result.returncode, result.stderr


def test_a_closed_pipe_changes_neither_the_status_nor_the_work():
    assert into_a_closed_pipe("compare net.mat -P data.mat:P -T data.mat:wrong") == (1, b"")
    main(["example"])
    assert into_a_closed_pipe("train iris.csv -o new.mat --metric euclidean") == (0, b"")
    assert Path("new.mat").exists()


@pytest.mark.parametrize("error", [KeyError("x"), MemoryError(), ImportError(), SystemExit(1)])
def test_an_unexpected_exception_is_not_a_mismatch(error, monkeypatch, capsys):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(comparison, "compare", fail)
    assert main(["compare", "net.mat", "-P", "data.mat:P", "-T", "data.mat:classes"]) == 2
    assert f"unexpected {error!r}" in capsys.readouterr().err


@pytest.mark.parametrize(("chosen", "printed"), [(None, "猫".encode()), ("cp1252", rb"\u732b")])
def test_names_outside_the_code_page(chosen, printed, monkeypatch):
    Path("pets.csv").write_text("1,猫\n2,é\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", chosen or "")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe := io.BytesIO(), "cp1252"))
    assert main(["show", "pets.csv"]) == 0
    assert printed + b" (1)" in pipe.getvalue()


def test_a_variable_comes_before_a_file_of_its_name(capsys):
    write({"net": scipy.io.loadmat("net.mat")["net"], "P": TEN_P})
    Path("P").write_text("1,2", encoding="utf-8")
    assert main(["sim", "file.mat", "-P", "P"]) == 0
    assert len(capsys.readouterr().out.split()) == 10


def test_demo():
    assert main(["demo", "-o", "page.html"]) == 0
    assert "<script" in Path("page.html").read_text(encoding="utf-8")


def test_the_commands_of_the_manual_and_the_readme():
    P, T = iris_dataset()
    net = train(with_settings(lvqnet(3, as_matlab=True), epochs=2), P, T, rng=0)
    save(net, "work.mat")
    write({"net": scipy.io.loadmat("work.mat")["net"], "P": P, "T": T, "Y": net(P)}, "work.mat")
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    printed = "".join(run(command).out for command in commands_in(page + readme))
    # Figures from a learned metric can differ in the last digit between machines.
    [shown] = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    words = [re.findall("[A-Za-z]+", text) for text in (shown, printed)]
    assert " ".join(words[0]) in " ".join(words[1])


def test_the_commands_of_the_guide():
    page = (ROOT / "docs" / "reports.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})  # makes its table
    for command in commands_in(page):
        run(command)
    assert {"sweep.csv", "sweep.png", "best.png", "classified.csv"} <= set(os.listdir())


def commands_in(page):
    pattern = r"^lvqnet ((?:example|train|sweep|sim|show|compare|export) [^#\n]*)"
    return dict.fromkeys(map(str.strip, re.findall(pattern, page.replace("\\\n", ""), re.M)))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_example_parses(name):
    assert parse([name, *COMMANDS[name].example.split()]).run.__name__ == f"run_{name}"


def test_a_command_imports_only_what_it_needs():
    script = "import sys, lvqnet.cli as p; p.parse(['sweep', 'a.csv']); print(*sys.modules)"
    modules = set(output_of("-c", script).split())
    assert "lvqnet.cli.sweeping" in modules
    assert not modules & {"lvqnet.cli.simulating", "matplotlib", "numba", "scipy"}
