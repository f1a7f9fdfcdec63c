"""`evaluate` and `Report`. scikit-learn is the reference for every figure."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from markdown_it import MarkdownIt
from sklearn import metrics

from lvqnet import Network, Report, evaluate, ind2vec, lvqnet, plotconfusion, read_table, train
from lvqnet.evaluation.report import weaknesses


def table_of(text):
    Path("table.csv").write_text(text.replace("/", "\n"))
    return read_table("table.csv")


def report_of(targets, outputs, names):
    return Report(np.array(targets), np.array(outputs), list(names))


@pytest.mark.parametrize("seed", range(20))
def test_the_figures_equal_scikit_learns(seed):
    # So few samples leave some classes without a target, an output, or both.
    random = np.random.default_rng(seed)
    S2, Q = random.integers(2, 7), random.integers(3, 30)
    net = Network(random.normal(size=(4, 2)), ind2vec(random.integers(1, S2 + 1, 4), S2))
    P, targets = random.normal(size=(2, Q)), random.integers(1, S2 + 1, Q)
    report, pair = evaluate(net, P, ind2vec(targets, S2)), (targets, net.classify(P))

    scores = metrics.precision_recall_fscore_support
    classes = {"labels": np.arange(1, S2 + 1)}
    ours = report.precision, report.recall, report.f1, report.support
    assert np.allclose(ours, scores(*pair, **classes, average=None, zero_division=0))
    assert np.array_equal(report.confusion, metrics.confusion_matrix(*pair, **classes))
    assert report.accuracy == metrics.accuracy_score(*pair)
    assert report.fold_accuracies is None
    recall = metrics.recall_score(*pair, labels=np.unique(targets), average="macro")
    assert report.balanced_accuracy == pytest.approx(recall)
    for average in ("macro", "weighted"):
        printed = re.search(f"{average} average(.*)", str(report))[1].split()[:3]
        expected = scores(*pair, average=average, zero_division=0)[:3]
        assert np.allclose(np.array(printed, float), expected, atol=0.00051)


def test_the_printed_matrix_faces_as_the_drawn_one_does():
    report = report_of([1, 1, 1, 1, 2, 2], [1, 2, 2, 0, 2, 2], ["cat", "dog"])
    assert report.confusion.tolist() == [[1, 2], [0, 2]]
    title, header, *rows = str(report).split("\n\n")[-1].splitlines()
    assert "rows: output class; columns: target class" in title
    assert header.split()[-2:] == ["cat", "dog"] and "no class" in rows[-1]
    ax = plotconfusion(report.targets, report.outputs, classNames=report.classNames)
    assert [list(map(int, row.split()[-2:])) for row in rows] == ax.images[0].get_array().tolist()


def test_numeric_names_do_not_look_like_counts():
    text = str(report_of([1, 2, 2], [1, 2, 1], ["3", "7.5"]))
    assert "(class 7.5)" in text and re.search(r"class 3 +class 7.5\n", text)


def test_many_or_long_names_still_fit_a_screen():
    classes = np.arange(1, 41)
    many = str(report_of(classes, np.where(classes == 5, 9, classes), map("c{}".format, classes)))
    assert re.search(r"frequent mistakes:\n.*\n +c9 +c5 +1$", many)
    long = str(report_of([1, 2, 3], [1, 2, 3], [letter * 40 for letter in "abc"]))
    assert max(map(len, long.splitlines())) <= 100


def test_names_stay_text_in_markdown_and_in_a_notebook():
    report = report_of([1, 2], [1, 2], ["a|*b*\nc", "<script>"])
    rendered = MarkdownIt().enable("table").render(report.to_markdown())
    for page in (rendered, report._repr_html_()):
        assert page.count("<table") == 2 and page.count("a|*b* c") == 4
        assert "<script>" not in page and "&lt;script&gt;" in page


def test_weaknesses():
    assert weaknesses(report_of([1, 1, 2, 2], [1, 1, 2, 1], "ab")) == []
    missed, no_better = weaknesses(report_of([1] * 9 + [2] * 3, [2] + [1] * 10 + [2], "ab"))
    assert "b (1 of 3 found)" in missed and "no better than always" in no_better


def test_a_table_is_matched_by_its_names():
    net = train(lvqnet(2), table_of("x,y,kind/0,9,b/1,8,b/9,0,c/8,1,c/"))
    report = evaluate(net, table_of("y,x,kind/0,9,c/1,9,c/5,4,a/1,7,c/"))
    assert report.classNames == ["b", "c", "a"]
    assert (report.accuracy, report.support.tolist()) == (0.75, [0, 3, 1])


@pytest.mark.parametrize(
    ("net", "T", "message"),
    [
        (lvqnet(), np.eye(2), "no weights yet"),
        (Network([[0], [4]], np.eye(2)), None, "T is missing"),
        (Network([[0], [4]], np.eye(2)), [[1, 2]], "ind2vec"),
        (Network([[0], [4]], np.eye(2)), np.eye(3, 2), "must have 2 rows"),
    ],
)
def test_bad_arguments(net, T, message):
    with pytest.raises((TypeError, ValueError), match=message):
        evaluate(net, [[0, 4]], T)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
@pytest.mark.parametrize("more", [0, 20, 60])
def test_latex_compiles_with_any_names_and_has_the_markdowns_figures(more):
    names = ["[a] & b_c", r"*\input{x} 100%", "$é^2$ 猫", *(f"kind {k}" for k in range(more))]
    targets = 1 + np.arange(200) % len(names)
    report = Report(targets, np.where(np.arange(200) % 7, targets, 1), names)
    Path("report.tex").write_text(report.to_latex(), encoding="utf-8")
    log = subprocess.run(
        ["pdflatex", "-halt-on-error", "report.tex"], capture_output=True, check=True
    )
    assert b"Overfull \\hbox" not in log.stdout
    figures = re.compile(r"\d\.\d{3}").findall
    assert figures(report.to_latex()) == figures(report.to_markdown())
