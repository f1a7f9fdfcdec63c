import numpy as np
import pandas as pd
import pytest
from support import with_settings

from lvqnet import adapt, configure, confusion, iris_dataset, lvqnet, scores, sim, train

P, T = iris_dataset()
INPUTS, CLASSES = ["sl", "sw", "pl", "pw"], ["setosa", "<b>versicolor", "virginica"]
TABLE, TARGETS = pd.DataFrame(P, INPUTS), pd.DataFrame(T, CLASSES)


def trained(P=TABLE, T=TARGETS):
    return train(with_settings(lvqnet(6), epochs=2), P, T, rng=1)


def test_names_come_from_a_text_index():
    assert (trained().inputNames, trained().classNames) == (INPUTS, CLASSES)
    assert trained(pd.DataFrame(P), T).inputNames is None
    assert train(trained(P, T), TABLE, T).inputNames == INPUTS


def test_the_same_names_in_another_order_are_reordered():
    net, order = trained(), [2, 0, 3, 1]
    for function in (sim, scores):
        assert np.array_equal(function(net, TABLE.iloc[order]), function(net, P))
    assert net.classify(TABLE.iloc[order, 149]) == 3
    shuffled = TABLE.iloc[order], TARGETS.iloc[[1, 2, 0]]
    assert np.array_equal(adapt(net, *shuffled).W21, adapt(net, P, T).W21)


def test_names_given_before_sizing_order_the_first_data():
    net = with_settings(lvqnet(6), epochs=2)
    net.inputNames, net.classNames = INPUTS, CLASSES
    assert np.array_equal(train(net, TABLE[::-1], TARGETS[::-1], rng=1).W21, trained().W21)
    net.inputNames = INPUTS[:3]
    with pytest.raises(ValueError, match="inputNames must hold 4 names, got 3"):
        train(net, P, T)


def test_repeated_names_match_by_position():
    table = pd.DataFrame(P, ["a", "b", "a", "c"])
    net = trained(table)
    assert np.array_equal(scores(net, table.iloc[[1, 0, 3, 2]]), scores(net, P))


@pytest.mark.parametrize("call", [sim, lambda net, P: train(net, P, T)])
def test_other_names_are_refused(call):
    with pytest.raises(ValueError, match=r"input 'pw'. It has .*'width'.*to_numpy"):
        call(trained(), TABLE.rename(index={"pw": "width"}))


def test_configure_takes_the_new_datas_names():
    assert configure(trained(), TABLE[:2], T).inputNames == INPUTS[:2]
    assert configure(trained(), P[:2], T).inputNames is None


def test_a_copy_has_its_own_names():
    net = trained()
    net.copy().classNames[0] = "changed"
    assert net.classNames == CLASSES


def test_tables_in_a_notebook_keep_names_as_text():
    net = trained()
    matrix = confusion(T, net(P), classNames=net.classNames)
    for page in (net._repr_html_(), matrix._repr_html_()):
        assert page.startswith("<table")
        assert ("&lt;b&gt;versicolor" in page, "<b>" in page) == (True, False)
    assert "".join(f"<td>{count}</td>" for count in matrix.cm[1]) in matrix._repr_html_()
    assert f"(best)</th><td>{net.tr.best_perf:.4g}</td>" in net.tr._repr_html_()
