"""`lvqnet sweep`"""

import csv
import multiprocessing
import re
import signal
from concurrent.futures import wait
from pathlib import Path

import numpy as np
import pytest
from command_support import accuracy_in, run, write_noise
from support import ROOT, with_settings

from lvqnet import crossvalidate, load, lvqnet, read_table, train
from lvqnet.cli import figures, models, sweeping


@pytest.fixture(autouse=True)
def iris(fresh_start):
    run("example")


def results(name="rows.csv"):
    with open(name, newline="") as file:
        return list(csv.DictReader(file))


def network_of(row):
    net = lvqnet(int(row["neurons"]), float(row["lr"]), row["rule"])
    net.processFcn = "mapstd"
    return with_settings(net, epochs=int(row["epochs"]))


def test_each_row_is_what_crossvalidate_gives_and_the_best_is_saved():
    grid = "--rule learnlv1 learnglvq --neurons 3 --neurons 6 3 --lr 0.01 0.1 --epochs 2"
    out = run(f"sweep iris.csv {grid} --folds 3 --seed 2 --results rows.csv -o best").out
    rows, table = results(), read_table("iris.csv")
    assert len({(row["rule"], row["neurons"], row["lr"]) for row in rows}) == len(rows) == 8
    for row in rows:
        report = crossvalidate(network_of(row), table, folds=3, rng=2)
        spread = report.fold_accuracies.std(ddof=1)
        written = [float(row[name]) for name in ("accuracy", "accuracy_std", "fold_3")]
        assert np.allclose(written, [report.accuracy, spread, report.fold_accuracies[2]], atol=1e-6)
        assert re.search(
            f"{row['rank']} +{row['rule']} .* {report.accuracy:.1%} +±{spread:.1%}", out
        )
    assert rows == sorted(rows, key=lambda row: row["accuracy"], reverse=True)
    best = load("best.mat")
    assert np.array_equal(best.W21, train(network_of(rows[0]), table, rng=2).W21)
    assert best.classNames == table.classNames and "best of 8 scores is optimistic" in out


def test_a_test_table_gives_the_honest_figure():
    header, *lines = Path("iris.csv").read_text().splitlines()[2:]
    for name, half in (("old.csv", lines[::2]), ("new.csv", lines[1::2])):
        Path(name).write_text("\n".join([header, *half]))
    out = run("sweep old.csv --neurons 3 6 --epochs 2 --test new.csv -o best.mat").out
    right = load("best.mat").classify(read_table("new.csv").P) == np.repeat([1, 2, 3], 25)
    assert accuracy_in(out) == round(100 * right.mean(), 1) and "of 75; new.csv)" in out


def test_the_table_does_not_depend_on_the_cores_or_on_how_workers_start(monkeypatch):
    command = "sweep iris.csv --rule fitlvq learnlv1+learnlv2 --epochs 1 2 --folds 2"
    expected = run(command).out
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(sweeping, "_START", "spawn")
    assert run(command).out == expected


def test_rows_that_went_wrong_are_marked():
    write_noise("noise.csv", Q=60, S2=5)
    run("sweep noise.csv --neurons 5 --lr 0 0.003 1 --epochs 20 --results rows.csv")
    assert {row["lr"]: row["note"][:8] for row in results()} == {
        "0.0": "did not ",
        "0.003": "",
        "1.0": "diverged",
    }


def test_balanced_ranks_by_the_mean_recall():
    table = (ROOT / "tests" / "data" / "cases" / "rare_class.csv").as_posix()
    out = run(f"sweep '{table}' --balanced --neurons 400 2 --epochs 1 --results rows.csv").out
    first, second = results()
    assert first["accuracy"] < second["accuracy"] and "balanced accuracy" in out
    assert first["balanced_accuracy"] > second["balanced_accuracy"]


def test_ctrl_c_keeps_the_rows_that_are_done(monkeypatch):
    def interrupt_after_one_row(trials):
        wait(trials[:2])
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(sweeping, "_wait_for", interrupt_after_one_row)
    write_noise("noise.csv", Q=100)
    before = multiprocessing.active_children()
    grid = "--neurons 2 --epochs 1 10000000 20000000 --folds 2"
    out, err = run(f"sweep noise.csv {grid} --results rows.csv -o best.mat", 130)
    assert [row["epochs"] for row in results()] == ["1"] and "learnlv1" in out
    assert "1 of 3" in err and not Path("best.mat").exists()
    assert multiprocessing.active_children() == before


@pytest.mark.parametrize(
    ("grid", "xlabel", "panels"),
    [
        ("--rule learnlv1 learnlv3 --neurons 3 6 --lr 0.1 0.2 0.3 --epochs 1", "learning rate", 2),
        ("--rule fitlvq learnlv1 --epochs 1 2", "epochs", 1),
        ("--rule fitlvq", "", 1),
    ],
)
def test_the_figure_shows_every_row(grid, xlabel, panels, monkeypatch):
    drawn, draw = [], figures.of_sweep
    monkeypatch.setattr(figures, "of_sweep", lambda *a: drawn.append(draw(*a)) or drawn[0])
    run(f"sweep iris.csv {grid} --folds 2 --plot sweep.svg --results rows.csv")
    assert [ax.get_xlabel() for ax in drawn[0].axes] == [xlabel] * panels
    heights = {f"{y:.6f}" for ax in drawn[0].axes for line in ax.lines for y in line.get_ydata()}
    assert {row["accuracy"] for row in results()} <= heights
    assert "<svg" in Path("sweep.svg").read_text(encoding="utf-8")


MANY = " ".join(map(str, range(3, 1003)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        pytest.param(f"--neurons {MANY} --epochs {MANY}", "1,000,000 combinations", id="many"),
        ("--epochs 10000000000", "could take days"),
        ("--neurons 6 2", "--neurons must be at least 3"),
        ("--lr 0.1 7", "--lr must be from 0 to 1"),
        ("--rule fitlvq --lr 0.1", "does not take --lr"),
        ("--results iris.csv --overwrite", "also uses it"),
        ("--results mine.csv", "--overwrite"),
        ("--results rows.xlsx", "must end in .csv"),
        ("--plot nowhere/a.png", "no folder"),
    ],
)
def test_it_refuses_before_it_fits(monkeypatch, options, message):
    monkeypatch.setattr(models.Classic, "fit", None)
    Path("mine.csv").write_text("mine")
    assert message in run(f"sweep iris.csv {options}", 2).err
    assert Path("mine.csv").read_text() == "mine"


def test_a_rule_gets_no_rows_for_a_parameter_that_it_lacks():
    options = "--rule learnlv1 learnlv21 learnlv1+learnlv3 --window 0.1 0.3 --epsilon 0.1 0.5"
    run(f"sweep iris.csv {options} --neurons 3 --epochs 1 --results rows.csv --plot sweep.svg")
    assert sorted((row["rule"], row["window"], row["epsilon"]) for row in results()) == [
        ("learnlv1", "", ""),
        *(("learnlv1+learnlv3", w, e) for w in ("0.1", "0.3") for e in ("0.1", "0.5")),
        *(("learnlv21", w, "") for w in ("0.1", "0.3")),
    ]
    assert "LVQ1, then LVQ3" in Path("sweep.svg").read_text(encoding="utf-8")
