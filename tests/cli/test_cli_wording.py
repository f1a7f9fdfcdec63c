"""What the command prints names labels and flags, and never Python's spellings."""

import re

import numpy as np
import pytest
from command_support import run, write_noise

from lvqnet import lvqnet, save

PYTHON = r"Param|Fcn|\bnet\.[a-l]|=|\(net|\bP\b|_|loadmat"


def write(rows):
    np.savetxt("new.csv", rows, "%.3g", ",")


def test_a_users_text_stays_as_typed():
    assert "search=3.csv" in run("train search=3.csv -o net.mat", 2).err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--lr 0 --epochs 1", "did not improve on the start"),
        ("--neurons 2 --as-matlab --epochs 1", "never outputs class 2.*raise --neurons"),
        ("--neurons 9 --lr 0 --epochs 1", "never outputs.*class 9.*--balanced"),
        ("--metric diagonal --prototypes 1", "class '?9.*--balanced"),
    ],
)
def test_warnings(options, words):
    # Noise, but for a point that many samples of class 1 share with the only one of class 9.
    noise = np.c_[np.random.default_rng(0).normal(size=(60, 2)), [1, 2, 3, 5, 6] * 12]
    write([*noise, *[[9, 9, 1]] * 60, [9, 9, 9]])
    err = run(f"train new.csv -o net.mat --folds 2 {options}").err
    assert re.search(words, err) and not re.search(PYTHON, err)


def test_divergence():
    write_noise("new.csv", Q=60, S2=5)
    err = run("train new.csv -o net.mat --neurons 5 --lr 0.9 --epochs 20").err
    assert re.search("diverged.*lower --lr", err) and not re.search(PYTHON, err)


@pytest.mark.parametrize("lr", [0.5, 0.9])
def test_a_score_that_is_the_starts_says_so(lr):
    run("example")
    out, err = run(f"train iris.csv -o net.mat --rule learnlv2 --lr {lr} --epochs 2 --folds 2")
    assert "those of the start" in err and err.count("\n") == 1
    assert "did not improve on the start in" in out


@pytest.mark.parametrize(
    ("R", "value", "command", "words"),
    [
        (2, 1e200, "train new.csv -o n.mat --epochs 1 --scale none", "input 1 of sample 3"),
        (2, 1e200, "train new.csv -o n.mat", "input 1 of sample 3"),
        (1001, 1, "train new.csv -o n.mat --metric matrix", "--metric matrix would"),
        (2, 1, "train new.csv -o n.mat --prototypes 100000000", "--prototypes"),
        (2, 1, "sim blank.mat -P new.csv", "before it was trained"),
        (2, 1, "export blank.mat f.m", "before it was trained"),
    ],
)
def test_errors(R, value, command, words):
    rows = np.c_[np.random.default_rng(0).normal(size=(20, R)), [1, 2] * 10]
    rows[3, 1] = value
    write(rows)
    save(lvqnet(), "blank.mat")
    err = run(command, 2).err
    assert words in err and not re.search(PYTHON, err)
