import csv
import json
import os
import random
import subprocess
import sys
import warnings
from pathlib import Path
from runpy import run_path

import numpy as np
import pandas as pd
import pytest
from border_cases import border_cases
from sample_networks import AWKWARD_NAMES
from support import may_train_badly, ten_point_net, with_settings

from lvqnet import Network, fitlvq, genFunction, lvqnet, read_table, train
from lvqnet.toolbox.network import layers_of, scaled

OTHER_PYTHONS = filter(None, os.environ.get("LVQNET_OTHER_PYTHONS", "").split(os.pathsep))
on_each_python = pytest.mark.parametrize("python", [sys.executable, *OTHER_PYTHONS])

SCRIPT = """
import json, runpy, sys, warnings
warnings.filterwarnings("ignore", ".*no category")
def answers(file, samples):
    module = runpy.run_path(file)
    classes = [module["classify"](sample) for sample in samples]
    return classes, [module["_distances"](p) for p in samples if isinstance(p, list)]
print(json.dumps([answers(*case) for case in json.load(sys.stdin)]))
"""

COLOURS = ["red", "Dark  green", "größer", "None", "-", "it's"]
SPELLINGS = {
    "mass": [None, np.nan, "", " NA ", "?", "-", "none", "1.5", " 2e-1 ", 3],
    "colour": [None, np.nan, "", "n/a", "RED.", "dark green", "GRO\u0308SSER", "\ufeffred", "new"],
    "doors": [None, 2, 2.0, "2.0", "+2", "4e+00", "2,5", 2.5, "25e-1", "2.50", 7],
    "is new": [None, True, False, "TRUE", "false", 1],
}


def classifier_of(net):
    genFunction(net, "model.py")
    return run_path("model.py")["classify"]


def answers_from(python, cases):
    """Return each case's classes and distances, from a Python with no packages."""
    for n, (net, _) in enumerate(cases):
        genFunction(net, f"f{n}.py")
    request = json.dumps([(f"f{n}.py", samples) for n, (_, samples) in enumerate(cases)])
    command = [python, "-I", "-S", "-W", "error", "-c", SCRIPT]
    return json.loads(subprocess.check_output(command, input=request, text=True))


@pytest.fixture
def rows():
    """A table with categories and gaps, in which every column bears on the class."""
    draw, rows = random.Random(0), []
    for _ in range(120):
        colour, doors, is_new = draw.randrange(6), draw.randrange(3), draw.random() < 0.5
        mass = draw.gauss(1, 1)
        row = [mass, COLOURS[colour], ["2", "2.5", "4"][doors], str(is_new)]
        row = ["" if draw.random() < 0.06 else cell for cell in row]
        kind = "abc"[(colour + doors + is_new + (mass > 1)) % 3]
        rows.append(dict(zip([*SPELLINGS, "kind"], [*row, kind], strict=True)))
    return rows


@pytest.fixture
def table(rows):
    with open("table.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    with pytest.warns(UserWarning, match="gaps|category"):
        return read_table("table.csv", categories=["doors", "is new"])


@pytest.fixture
def net(table):
    net = with_settings(lvqnet(30), epochs=2)
    net.processFcn = "mapstd"
    return train(net, table)


@on_each_python
@may_train_badly
def test_the_module_equals_sim_in_every_bit(python):
    cases = border_cases()
    answers = answers_from(python, [(net, P.T.tolist()) for net, P in cases])
    for (net, P), (classes, distances) in zip(cases, answers, strict=True):
        assert classes == net.classify(P).tolist()
        assert np.array_equal(distances, layers_of(net).distances(scaled(net, P)).T)
    assert 0 in answers[0][0]  # a neuron without a class has won


@on_each_python
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_dict_is_read_as_the_network_reads_it(python, rows, table, net):
    draw = random.Random(1)
    samples = rows[:30] + [
        {draw.choice([key, f" {key.upper()}"]): value for key, value in sample.items()}
        for column, values in SPELLINGS.items()
        for sample in (row | {column: value} for value in values for row in draw.sample(rows, 3))
    ]
    samples += [dict(zip(table.inputNames, p, strict=True)) for p in table.P.T[:10].tolist()]
    nets = [net, fitlvq(table, metric="local", prototypes_per_class=2)]
    answers = answers_from(python, [(net, samples) for net in nets])
    for net, (classes, _) in zip(nets, answers, strict=True):
        assert classes == [net.classify(sample, names=True)[0] for sample in samples]
        assert {*classes} == {"a", "b", "c"}


def test_a_row_of_a_dataframe_is_read_by_its_names(rows, net):
    classify = classifier_of(net)
    frame = pd.DataFrame(rows).iloc[:, ::-1]
    assert [classify(row) for _, row in frame.iterrows()] == [*map(classify, rows)]


def test_only_an_unseen_category_gets_a_warning(rows, net):
    classify = classifier_of(net)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        as_a_gap = classify(rows[0] | {"colour": "NA"})
    with pytest.warns(UserWarning, match="'colour' is 'pink'"):
        assert classify(rows[0] | {"colour": "pink"}) == as_a_gap


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda row: {"mass": 1}, "lacks the key 'colour'"),
        (lambda row: row | {"mass": "heavy"}, "'mass' must be a finite number, got 'heavy'"),
        (lambda row: row | {"mass": np.inf}, "'mass' must be a finite number"),
        (lambda row: row | {"mass": 10**400}, "'mass' must be a finite number"),
        (lambda row: row | {"mass": 1e200}, "too large"),
        (lambda row: row | {"colour": ["red"]}, "'colour' must be one value"),
        (lambda row: [1, 2], "sequence of 12 numbers"),
        (lambda row: "1" * 12, "sequence of 12 numbers"),
        (lambda row: None, "sequence of 12 numbers"),
        (lambda row: [np.nan] * 12, "'mass' must be a finite number"),
    ],
)
def test_a_bad_sample_is_a_clear_error(change, message, rows, net):
    with pytest.raises(ValueError, match=message):
        classifier_of(net)(change(rows[0]))


@pytest.mark.parametrize(
    ("names", "message"),
    [(None, "must be a sequence"), (["x", "x"], "must be a sequence"), (["x", "y"], "'y' must be")],
)
def test_a_network_from_arrays_guesses_no_names_and_fills_no_gaps(names, message):
    net = ten_point_net()
    net.inputNames = names
    with pytest.raises(ValueError, match=message):
        classifier_of(net)({"x": 1, "y": None})


def test_names_stay_text():
    names = [*AWKWARD_NAMES, "'''", '"""', "%(inputs)s", "x<=1", "a\\", "\u2028", "long " * 50]
    net = Network(np.eye(len(names)), np.eye(len(names)))
    net.inputNames = net.classNames = names
    classify = classifier_of(net)
    assert [classify({other: other == name for other in names}) for name in names] == names


def test_a_neuron_without_a_class_is_named_as_the_network_names_it():
    net = Network([[0], [4]], [[1, 0]])
    net.classNames = ["low"]
    assert [*map(classifier_of(net), [[1], [3]])] == net.classify([1, 3], names=True).tolist()


@pytest.mark.parametrize("name", ["my-model.py", "class.py", "math.py"])
def test_the_name_must_be_one_to_import(name):
    with pytest.raises(ValueError, match="Python module's name"):
        genFunction(ten_point_net(), name)


def test_only_our_unedited_module_is_replaced():
    genFunction(ten_point_net(), path := Path("model.py"))
    genFunction(Network([[0]], [[1]]), path)
    path.write_bytes(edited := path.read_bytes() + b"LIMIT = 3\n")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        genFunction(ten_point_net(), path)
    assert path.read_bytes() == edited
