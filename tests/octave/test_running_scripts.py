"""The command: how scripts are read and run, how failures are told, and how it ends."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from octave_support import COMMAND, TEN_POINTS, environment, needs_octave, passes, run, write

from lvqnet.cli import main
from lvqnet.octave.scripts import source_of

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.m"], "apt install octave.*brew install octave.*Windows"),
        (["a.m", "missing.m"], "there is no script missing.m"),
        (["window.mlapp"], "program with a window"),
        (["window.fig"], "program with a window"),
        (["a.m", "--encoding", "klingon"], "such as gbk"),
        (["a.m", "--map", "C:thesis=."], "in quotes"),
        (["a.m", "--map", r"C:\thesis=gone"], "no folder gone"),
    ],
)
def test_refusals_before_octave_starts(arguments, message, monkeypatch, capsys):
    write("a.m", "")
    monkeypatch.setenv("PATH", "")
    assert main(["run", *arguments]) == 2
    assert re.search(message, capsys.readouterr().err)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("%% 导入数据\ndisp('训练集病例总数')\n", "gbk"),
        ("disp('正确率')\n", "gbk"),
        ("% Größe der Stichprobe\ndisp('précision')\n", "cp1252"),
        ("disp('café')\n", "cp1252"),
        ("% Обучение сети\ndisp('точность')\n", "cp1251"),
        ("disp('猫')\n", "utf-8-sig"),
    ],
)
def test_encodings_are_detected(text, encoding):
    assert source_of(Path(write("a.m", text.replace("\n", "\r\n"), encoding))) == text


@needs_octave
def test_scripts_share_a_workspace_and_run_from_their_own_folders():
    first = """%% 清空环境变量\r
clc; clear all; close all; fclose all;\r
disp('训练集病例总数');\r
here = mfilename('fullpath');\r
x = twice(rand); greet();\r
assert(minmax(1), 'mine');\r
part\r
assert([x, from_part, twice(1)], [2 * 0.8147236863931789, 30, 2]);\r
cd ..\r
assert(size(rand(2)), [2 2]);\r
pause; pause(0.01);\r
age = input('Age? ');\r
function y = twice(x)  % if it's the end\r
    v = [x x]';\r
    if x > 0, y = plus_one(v(end)) + x - 1 + 0 * numel('end'); y = 2 * x; end\r
end\r
%{\r
function\r
%}\r
function y = ...\r
    plus_one(x)\r
y = x + 1;\r
end"""
    write("第一 章/it's one.m", first, "gbk")
    write("第一 章/greet.m", "function greet\n% 显示结果\ndisp('良性乳腺肿瘤确诊')\nend\n", "gbk")
    write("第一 章/minmax.m", "function r = minmax(~)\nr = 'mine';\nend\n")
    write("第一 章/twice.m", "function y = twice(~)\ny = 0;\nend\n")
    write("第一 章/part.m", "from_part = twice(3);\nfunction y = twice(x)\ny = 10 * x;\nend\n")
    second = "net = train(net, P, T);\nrun('../last');\ndisp(here); disp(age); disp(pwd);"
    write("two/train.m", TEN_POINTS + second)
    write("two/random.py", "raise SystemExit")
    write("last.m", "function r = last\nr = 77; helper();\nfunction helper\nhidden();\n")
    write("private/hidden.m", "function hidden\ndisp('a function file');\n")
    result = run("第一 章/it's one.m", "two/train", typed="42\n")
    assert (result.returncode, result.stderr) == (0, "")
    for line in "训练集病例总数", "良性乳腺肿瘤确诊", "a function file", "ans = 77", "42":
        assert f"{line}\n" in result.stdout
    assert f"""{Path.cwd() / "第一 章" / "it's one"}\n""" in result.stdout
    assert result.stdout.endswith(f"{Path.cwd() / 'two'}\n")


@needs_octave
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("disp(1)\n\nnewlvq([0 1], -2);", ["a.m, line 3: newlvq: S1"]),
        ("\n[f, p] = uigetfile('*.png');", ["a.m, line 2: uigetfile: there is no display"]),
        ("trapz()", ["a.m, line 1: Invalid call to trapz"]),
        ("keyboard", ["a.m, line 1: keyboard: there is no terminal"]),
        ('disp(1)\nx = ["a", 5];', ["a.m, line 2: ", "['a', 5] to join them"]),
        ("x = 1;\ny = (3 +;", ["a.m, line 2: ", "syntax error"]),
        (
            "\nf('Q:\\data')\nfunction f(d)\ndir(d)\nend",
            ["a.m, line 4: ", "called from a.m, line 2", r"Q:\data=FOLDER"],
        ),
    ],
)
def test_an_error_gives_its_place_and_stops_the_run(text, expected):
    result = run(write("a.m", text), write("b.m", "disp('too far')"))
    assert result.returncode == 2 and "too far" not in result.stdout
    assert all(part in result.stderr for part in expected), result.stderr
    assert "lvqnet_" not in result.stderr


@needs_octave
def test_a_relative_path_outlives_its_script():
    write("work/lib/helper.m", "function r = helper()\nr = 7;\nend\n")
    first = "addpath('.\\LIB');"
    second = "disp(helper); rmpath lib; disp(exist('helper'))\nload cancer_dataset"
    result = run(write("work/a.m", first), write("work/b.m", second))
    assert result.stdout == "7\n0\n"
    assert re.search(r"b.m, line 2: .*\n.*Only iris_dataset is included", result.stderr)


@needs_octave
def test_an_installed_package_is_loaded_and_a_missing_one_is_named():
    fields = "Name: tiny\nVersion: 1.0.0\nDate: 2020-01-01\nCategories: tests\n"
    fields += "".join(f"{x}: x\n" for x in ["Author", "Maintainer", "Title", "Description"])
    write("tiny/DESCRIPTION", fields), write("tiny/COPYING", "")
    write("tiny/inst/tinyrnd.m", "function r = tinyrnd()\nr = rand();\nend\n")
    write("tiny/inst/minmax.m", "function r = minmax(~)\nr = 0;\nend\n")
    home = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(Path.cwd()))
    install = "tar('tiny.tar', 'tiny'); pkg install -local tiny.tar"
    subprocess.run(["octave", "-Wf", "--eval", install], env=environment(**home), check=True)
    result = passes(
        """
assert([tinyrnd(), minmax([2 1])], [0.8147236863931789, 1, 2]);
try, unifrnd(0, 1); disp('the statistics package'); catch problem, disp(problem.message); end
""",
        **home,
    )
    assert "statistics package" in result.stdout


def read_until(descriptor, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([descriptor], [], [], 60)[0], seen
        more = os.read(descriptor, 4096)
        assert more, seen
        seen += more


def processes_with(marker):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            found += [folder.name] * (marker.encode() in (folder / "environ").read_bytes())
    return found


ENDLESS = "net = lvqnet(3); net.trainParam.epochs = Inf; [x, t] = iris_dataset; "


@needs_octave
@on_linux
@pytest.mark.parametrize(
    ("number", "work", "status"),
    [("SIGINT", "train(net, x, t);", 130), ("SIGKILL", "while true, end", -9)],
)
def test_output_comes_at_once_and_no_process_is_left(number, work, status, tmp_path):
    write("a.m", f"{ENDLESS} fprintf('started'); {work}")
    (scratch := tmp_path / "scratch").mkdir()
    options = {"env": environment(TMPDIR=str(scratch)), "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "a.m"], **options) as process:
        try:
            read_until(process.stdout.fileno(), "started")
            assert len(processes_with(str(scratch))) == 3
        finally:
            process.send_signal(getattr(signal, number))
        assert process.wait(30) == status
    deadline = time.monotonic() + 30 * (number == "SIGKILL")  # else the command has waited
    while processes_with(str(scratch)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not processes_with(str(scratch)) and not list(scratch.iterdir())


@needs_octave
@on_linux
def test_the_prompt_goes_on_after_ctrl_c(tmp_path):
    ours, theirs = os.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    env = environment(TERM="dumb", OCTAVE_HISTFILE=str(tmp_path / "history"))
    process = subprocess.Popen(COMMAND, env=env, start_new_session=True, **streams)
    try:
        read_until(ours, ">> ")
        os.write(ours, f"{ENDLESS} net.trainParam.showCommandLine = 1; train(net, x, t)\n".encode())
        read_until(ours, "Epoch 25/")
        os.killpg(process.pid, signal.SIGINT)
        read_until(ours, ">> ")
        os.write(ours, b"rng(0); disp(rand)\n")
        read_until(ours, "0.8147")
        os.write(ours, b"exit\n")
        assert process.wait(30) == 0
    finally:
        process.kill()
        os.close(ours), os.close(theirs)
