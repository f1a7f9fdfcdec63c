"""DataFrames and single cases go in as their files would, and names win over position."""

import numpy as np
import pandas as pd
import pytest
from support import output_of, with_settings
from table_support import CASES, read

from lvqnet import (
    Network,
    compare,
    confusion,
    evaluate,
    explain,
    fitlvq,
    iris_dataset,
    lvqnet,
    newlvq,
    perform,
    probabilities,
    read_table,
    scores,
    sim,
    train,
    vec2ind,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*(made a 0/1 input|filled .* gap)")

P, T = iris_dataset()
INPUTS, SPECIES = ["sl", "sw", "pl", "pw"], ["setosa", "versicolor", "virginica"]
IRIS = pd.DataFrame(P.T, columns=INPUTS).assign(species=np.array(SPECIES)[vec2ind(T) - 1])


def trained(*data, **options):
    return train(with_settings(lvqnet(6, **options), epochs=3), *data, rng=0)


def messy():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"mass": random.normal(size=40), "legs": random.integers(0, 5, 40)})
    frame["colour"] = random.choice(["red", "None", "dark, blue"], 40)
    frame["grade"] = pd.Categorical(random.choice(["low", "high"], 40))
    frame["wet"] = random.random(40) < 0.5
    frame["count"] = pd.array(random.integers(0, 9, 40), "Int64")
    frame["ripe"] = pd.array(random.random(40) < 0.5, "boolean")
    frame["typed"] = pd.array(random.choice(["1,5", "2", "?"], 40, p=[0.5, 0.4, 0.1]), "string")
    for q, name in enumerate(["mass", "colour", "grade", "count", "ripe", "typed"]):
        frame.loc[q, name] = None
    return frame.assign(kind=np.where(frame["legs"] > 1, "1.10", "b")).set_axis(range(7, 47))


@pytest.mark.parametrize(
    "options",
    [{}, {"label": "wet", "ignore": [0]}, {"categories": "legs"}, {"missing": "drop"}],
    ids=str,
)
def test_a_frame_reads_as_its_file_does(options, recwarn):
    messy().to_csv("t.csv", index=False)
    ours, its = read_table(messy(), **options), read_table("t.csv", **options)
    assert (ours.P.tobytes(), ours.T.tobytes()) == (its.P.tobytes(), its.T.tobytes())
    assert (ours[2:], ours.coding) == (its[2:], its.coding)


def test_frames_that_are_turned_or_split():
    for table in (
        read_table(IRIS.T, transpose=True),
        read_table(IRIS[INPUTS], labels=IRIS["species"]),
    ):
        assert np.array_equal(table.P, P) and np.array_equal(table.T, T)
        assert table[2:] == (INPUTS, SPECIES)


def test_frames_and_dicts_are_coded_as_in_training():
    frame = messy()
    net = fitlvq(table := read_table(frame), metric="diagonal", prototypes_per_class=1, rng=0)
    for use in (sim, scores, probabilities):
        assert np.array_equal(use(net, frame[frame.columns[::-1]]), use(net, table.P))
    for q, sample in enumerate(frame.to_dict("records")[:8]):
        expected = scores(net, table.P[:, q])
        assert np.array_equal(scores(net, sample), expected)
        assert np.array_equal(scores(net, frame.iloc[q]), expected)
    assert str(explain(net, sample)) == str(explain(net, table.P[:, q]))
    assert str(evaluate(net, frame)) == str(evaluate(net, table))
    assert str(evaluate(net, frame, table.T)) == str(evaluate(net, table))


@pytest.mark.parametrize("rows", [[], [60], [0, 60, 120, 1], range(150)])
@pytest.mark.parametrize("names", [INPUTS, range(4)])
def test_rows_are_samples_when_the_columns_have_the_names(rows, names):
    frame = IRIS.set_axis([*names, "species"], axis=1)
    net = trained(read_table(frame))
    assert np.array_equal(net.classify(frame.iloc[rows, :4]), net.classify(P)[[*rows]])


def test_numbers_that_name_columns_win_over_positions():
    frame = IRIS.set_axis([4, 3, 2, 1, 0], axis=1)
    assert read_table(frame, label=0, ignore=1)[2:] == (["4", "3", "2"], SPECIES)
    net = trained(read_table(frame))
    assert np.array_equal(scores(net, frame[[1, 2, 3, 4]].iloc[0]), scores(net, P[:, 0]))


def test_labels_in_another_order_than_the_rows_are_refused():
    shuffled = IRIS[INPUTS].sample(frac=1, random_state=0)
    with pytest.raises(ValueError, match=r"another order.*\.loc"):
        read_table(shuffled, labels=IRIS["species"])
    table = read_table(shuffled, labels=IRIS["species"].loc[shuffled.index])
    assert np.array_equal(table.T, T[:, shuffled.index])


def test_otherwise_columns_are_samples():
    net, four = trained(read_table(IRIS)), P[:, [0, 60, 120, 1]]
    assert np.array_equal(net.classify(pd.DataFrame(four, INPUTS, [*"abcd"])), net.classify(four))
    for other in (net, trained(P, T)):  # but a square one is easily meant the other way
        with pytest.warns(UserWarning, match="each column.*inputNames"):
            classes = other.classify(pd.DataFrame(four, columns=[*"abcd"]))
        assert np.array_equal(classes, other.classify(four))
    assert np.array_equal(net.classify(pd.DataFrame(P)), net.classify(P))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (IRIS[INPUTS].head(4).rename(columns={"pw": "width"}), "input 'pw'.*'width'"),
        (IRIS.set_axis([*"abcde"], axis=1), "input 'sl'.*It has 'a'"),
        (IRIS.head(3).assign(sw=[1, "wide", 2]), r"row 1 .*column 'sw': 'wide'"),
        (IRIS.head(2).assign(sw=[1, np.inf]), r"row 1 .*column 'sw': 'inf'"),
        ({"sl": 1, "sw": 2, "pl": 3}, "input 'pw'"),
        ({}, "no columns"),
        (dict.fromkeys(INPUTS, (1, 2)), "one sample.*DataFrame"),
    ],
)
def test_what_does_not_fit_is_named(given, message):
    with pytest.raises((ValueError, TypeError), match=message):
        trained(read_table(IRIS)).classify(given)


def test_a_dict_needs_names_and_a_gap_needs_a_median():
    net = trained(P, T)
    with pytest.raises(ValueError, match="inputNames"):
        net.classify({"sl": 1})
    net.inputNames = INPUTS
    with pytest.raises(ValueError, match="'sl' is a gap"):
        net.classify(dict.fromkeys(INPUTS))


def test_words_are_not_matched_to_class_numbers():
    net = trained(P, T[::-1], as_matlab=True)
    with pytest.warns(UserWarning, match="T is None.*classNames"):
        like = read_table(IRIS, like=net)
    assert like.T is None and np.array_equal(net.classify(like), net.classify(P))
    for table in (like, read_table(IRIS)):
        for use in (evaluate, train):
            with pytest.raises(ValueError, match=r"Set net\.classNames"):
                use(net, table)
        assert compare(trained(P, T, as_matlab=True), table, search=500).max_abs_diff is not None
    net.classNames = SPECIES[::-1]
    assert evaluate(net, like).accuracy == evaluate(net, P, T[::-1]).accuracy


def test_a_waiting_network_takes_the_names():
    net = with_settings(newlvq(np.c_[P.min(axis=1), P.max(axis=1)], 3, [1 / 3] * 3), epochs=1)
    assert train(net, read_table(IRIS, like=net), rng=0).classNames == SPECIES


def test_targets_are_matched_by_their_names():
    net = trained(read_table(IRIS))
    shouted = pd.DataFrame(T, [name.upper() for name in SPECIES]).iloc[[2, 0, 1]]
    assert evaluate(net, P, shouted).accuracy == evaluate(net, P, T).accuracy > 0.8
    assert perform(net, shouted, net(P)) == perform(net, T, net(P))
    assert confusion(shouted, net(P), classNames=SPECIES).c == confusion(T, net(P)).c
    other = shouted.rename(index={"SETOSA": "arctic"})
    for use in (lambda: evaluate(net, P, other), lambda: perform(net, other, net(P))):
        with pytest.raises(ValueError, match=r"'arctic'.*'setosa'"):
            use()


def test_one_hot_columns_with_other_names_are_refused():
    net = trained(read_table(IRIS))
    frame = IRIS[INPUTS].join(pd.DataFrame(T.T[:, ::-1], columns=["c", "b", "setosa"]))
    with pytest.raises(ValueError, match="'c', 'b', 'setosa', but the network's are"):
        read_table(frame, like=net, label=["c", "b", "setosa"])


@pytest.mark.parametrize("rows", ["1,red,a/9,green,b/", "?,red,a/?,green,b/2,red,a/", "1,red,a/"])
def test_a_short_table_is_scored_but_not_trained_on(rows, recwarn):
    net = trained(read("size,colour,kind/" + "1,red,a/2,red,a/8,green,b/9,green,b/" * 3))
    table = read(f"size,colour,kind/{rows}")
    assert evaluate(net, table).accuracy == 1
    with pytest.raises(ValueError, match=r"rather than categories|too many gaps|no input varies"):
        trained(table)


def test_an_identifier_stays_for_a_network_that_takes_it(recwarn):
    kept = read_table(path := CASES / "id_with_holes.csv", keep="id")
    net = trained(kept)
    for table in (read_table(path), read_table(path, like=net)):
        assert np.array_equal(scores(net, table), scores(net, kept.P))


@pytest.mark.parametrize(
    ("known", "given"),
    [(["q_1", "PotId"], ["Pot Id", "q.1"]), (["q_1", "q.1"], ["q.1", "q_1"])],
)
def test_names_match_without_their_punctuation(known, given):
    net = Network(np.eye(2), np.eye(2))
    net.inputNames = known
    assert net.classify(pd.DataFrame([[0, 1]], columns=given)) == 1


@pytest.mark.parametrize(
    ("known", "given"), [(["q_1", "x"], ["q.1", "q 1", "x"]), (["q_1", "q.1"], ["q 1", "q_1"])]
)
def test_unless_that_makes_two_alike(known, given):
    net = Network(np.eye(2), np.eye(2))
    net.inputNames = known
    with pytest.raises(ValueError, match="no column for the network's input 'q"):
        net.classify(dict.fromkeys(given, 1))


def test_evaluate_warns_of_other_units():
    with pytest.warns(UserWarning, match="far outside the training range"):
        evaluate(trained(P, T), P * 10, T)


def test_arrays_never_import_pandas():
    code = """
import sys
from lvqnet import *
P, T = iris_dataset()
net = lvqnet(3); net.trainParam.epochs = 1; net.inputNames = [*"abcd"]
save(train(net, P, T), "net.mat")
net = load("net.mat")
evaluate(net, P, T), net.classify(dict.fromkeys("abcd", 1))
print("pandas" in sys.modules)"""
    assert output_of("-c", code).endswith("False\n")
