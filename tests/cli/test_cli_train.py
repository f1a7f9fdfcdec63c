"""`lvqnet train`: what it fits, what it reports, and what it refuses."""

import re
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from command_support import accuracy_in, run, write_noise
from support import ROOT, with_settings

from lvqnet import crossvalidate, fitlvq, iris_dataset, load, lvqnet, read_table, rng, train
from lvqnet.cli import models, training

QUICK = "--metric diagonal --prototypes 1"


@pytest.fixture(autouse=True)
def iris(fresh_start):
    run("example")


def test_it_saves_what_fitlvq_gives_and_prints_what_crossvalidate_gives():
    out = run(f"train iris.csv -o net --seed 3 --folds 3 {QUICK}").out
    settings = {"metric": "diagonal", "prototypes_per_class": 1}
    net, table = load("net.mat"), read_table("iris.csv")
    assert np.array_equal(net.W21, fitlvq(table, **settings, rng=3).W21)
    assert (net.classNames, net.inputNames) == (table.classNames, table.inputNames)
    report = crossvalidate(lambda P, T: fitlvq(P, T, **settings), table, folds=3, rng=3)
    assert str(report) in out and "matter most:\n  petal" in out
    assert re.search(r"\nHeld-out accuracy: 9\d\.\d% \(14\d of 150; 3-fold cross-val", out)
    assert "--balanced" not in out


@pytest.mark.parametrize(
    ("options", "processFcn"),
    [
        ("", "mapstd"),
        ("--scale minmax", "mapminmax"),
        ("--scale none", None),
        ("--as-matlab", None),
        ("--as-matlab --scale std", "mapstd"),
    ],
)
def test_a_classic_rule_gives_what_train_gives(options, processFcn):
    run(f"train iris.csv -o net.mat --neurons 9 --epochs 5 --lr 0.1 --folds 2 {options}")
    expected = with_settings(lvqnet(9, 0.1, as_matlab="matlab" in options), epochs=5)
    expected.processFcn = processFcn
    expected, net = train(expected, table := read_table("iris.csv")), load("net.mat")
    assert np.array_equal(net.W21, expected.W21)
    assert (net.processFcn, net.coding) == (processFcn, table.coding)
    assert np.array_equal(net(table.P), expected(table.P))


def test_rules_joined_by_a_plus_train_in_turn():
    run("train iris.csv -o net.mat --rule learnlv1+learnlv2 --epochs 3 --scale none --folds 2")
    rng(0)
    expected = train(with_settings(lvqnet(), epochs=3), *iris_dataset())
    expected.learnFcn = "learnlv2"
    assert np.array_equal(load("net.mat").W21, train(expected, *iris_dataset()).W21)


@pytest.mark.parametrize("options", ["--metric euclidean", "--neurons 160 --epochs 1"])
def test_repeated_noise_scores_as_noise(options):
    write_noise("noise.csv", Q=100, times=3)
    out = run(f"train noise.csv -o net.mat {options}").out
    assert accuracy_in(out) < 65 and re.search("copies.*200", out)


@pytest.mark.parametrize("options", ["", "--epochs 20"])
def test_balanced_finds_the_rare_class(options):
    shutil.copy(ROOT / "tests" / "data" / "cases" / "rare_class.csv", ".")
    assert "try --balanced" in run(f"train rare_class.csv -o net.mat {options}").out
    out = run(f"train rare_class.csv -o net.mat --balanced {options}").out
    assert float(re.search(r"([\d.]+) +[\d.]+ +30\n", out)[1]) >= 24 / 30
    assert "try --balanced" not in out and "balanced accuracy" in out


def test_a_large_table_needs_fewer_folds_unless_they_are_asked_for(monkeypatch):
    monkeypatch.setattr(training, "_ENOUGH", 50)
    command = "train iris.csv -o net.mat --epochs 1"
    assert re.search(r"of 6\d; 5-fold cross-validation, stopped after 2\)", run(command).out)
    assert "of 150; 5-fold cross-validation)" in run(f"{command} --folds 5").out


@pytest.mark.parametrize("options", ["", "--epochs 2"])
def test_three_samples_are_enough(options):
    Path("new.csv").write_text("1.5,2.25,rose\n3.5,4,tulip\n1.25,2,rose\n")
    assert "of 3; 3-fold" in run(f"train new.csv -o net.mat {options}").out


def test_plot():
    for seed in range(2):
        run(f"train iris.csv -o net.mat --plot page.png --folds 2 --seed {seed} {QUICK}")
    height, width, _ = plt.imread("page.png").shape
    assert width > 1.5 * height
    plt.imsave("page.png", np.zeros((2, 2)))
    assert "--overwrite" in run("train iris.csv -o net.mat --plot page.png", 2).err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o nowhere/net.mat", "no folder"),
        ("-o new.csv", "pass --overwrite."),
        ("-o iris.csv --overwrite", "also uses it"),
        ("-o new.csv --test new.csv --overwrite", "also uses it"),
        ("-o a.png --plot a.png", "also uses it"),
        ("-o net.mat --plot nowhere/a.png", "no folder"),
        ("-o net.mat --plot a.txt", "must end in"),
        ("-o net.mat --test new.csv", "'sepal length'"),
        ("-o net.mat --test iris.csv --folds 3", "--folds has no effect"),
        ("-o net.mat --epochs 5 --metric local", "takes neither"),
        ("-o net.mat --rule fitlvq --scale std", "does not take --scale"),
        ("-o net.mat --seed -1", "--seed must be"),
        ("-o net.mat --lr 2", "--lr must be from 0 to 1"),
        ("-o net.mat --lr nan --as-matlab", "--lr must be"),
        ("-o net.mat --epochs -1", "--epochs must be"),
        ("-o net.mat --neurons 2", "--neurons must be at least 3"),
        ("-o net.mat --window 0.3", "--window needs a --rule that takes it"),
        ("-o net.mat --rule learnlv21 --epsilon 0.3", "takes it (learnlv3), got learnlv21"),
        ("-o net.mat --rule learnlv21 --window 2", "--window must be from 0 to 1"),
        ("-o net.mat --test 100%", "below 100%, got 100%"),
        ("-o net.mat --test 0.01%", "holds out none"),
        ("-o net.mat --folds 1", "--folds must be at least 2"),
        ("-o net.mat --folds 151", "151 folds need"),
    ],
)
def test_it_refuses_before_it_fits(monkeypatch, options, message):
    for model in (models.LearnedMetric, models.Classic):
        monkeypatch.setattr(model, "fit", None)
    Path("new.csv").write_text("a,b\n1,2\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in run(f"train iris.csv {options}", 2).err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def write_ages():
    random, classes = np.random.default_rng(0), np.arange(900) % 3
    ages = 40 + 15 * np.eye(3)[classes, :2] + 10 * random.normal(size=(900, 2))
    np.savetxt("ages.csv", np.c_[ages, classes], "%.6g", ",")


@pytest.mark.parametrize("mode", ["", "--as-matlab"])
def test_a_later_rule_that_only_does_harm_is_undone(mode):
    write_ages()
    common = f"ages.csv --neurons 3 --epochs 50 --folds 2 {mode}"
    run(f"train {common} -o first.mat --rule learnlv1")
    err = run(f"train {common} -o both.mat --rule learnlv1+learnlv21").err
    is_undone = np.array_equal(load("both.mat").W21, load("first.mat").W21)
    assert is_undone == ("keeps learnlv1's weights" in err) == (not mode)


def test_a_share_is_set_aside_and_the_tested_network_is_saved():
    common = "iris.csv --test 30% --neurons 6 --epochs 5"
    out = run(f"train {common} -o net.mat").out
    assert " of 45; 30.0% of the table" in out and "network that is tested" in out
    assert re.findall(r"(?:setosa|versicolor|virginica)(?: +\d\.\d+){3} +(\d+)", out) == ["15"] * 3
    assert load("net.mat").tr.target_shape == (3, 105)
    run(f"sweep {common} -o best.mat")
    run(f"train {common} -o other.mat --seed 1")
    assert np.array_equal(load("best.mat").W21, load("net.mat").W21)
    assert not np.array_equal(load("other.mat").inputRange, load("net.mat").inputRange)


def test_a_share_keeps_copies_out_of_the_test():
    write_noise("noise.csv", Q=100, times=3)
    assert (
        accuracy_in(run("train noise.csv -o net.mat --test 40% --neurons 120 --epochs 1").out) < 70
    )


def test_window_and_epsilon_reach_the_rule():
    run("train iris.csv -o net.mat --rule learnlv3 --window 0.4 --epsilon 0.2 --epochs 1 --folds 2")
    assert dict(load("net.mat").learnParam) == {"lr": 0.01, "window": 0.4, "epsilon": 0.2}
