import re

import numpy as np
import pandas as pd
import pytest
from support import blobs

from lvqnet import Network, explain, fitlvq, ind2vec, init, lvqnet, negdist, read_table, sim

NET = Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]])


def test_the_textbook_example():
    forward = explain(NET, [2, 3])
    assert forward.Hv.tolist() == [[-1], [-np.sqrt(5)], [-np.sqrt(17)]]
    assert (forward.Ha.tolist(), forward.y.tolist()) == ([[1], [0], [0]], [[1], [0]])
    assert (forward.rival, forward.contributions) == (None, None)
    assert r"-1 \\ -2.2361 \\ -4.1231" in forward._repr_latex_()


def test_a_large_network_is_brief():
    W21 = np.random.default_rng(0).normal(size=(243, 121))
    text = str(explain(Network(W21, ind2vec(np.arange(243) % 30 + 1)), W21[100]))
    assert "Neuron 100 is nearest, so p is in class 11." in text
    assert any(line.split()[:2] == ["100", "11"] for line in text.splitlines())
    assert len(text.splitlines()) < 30


def test_numbering_from_1_changes_only_the_words():
    forward = explain(NET, [6, 3], first=1)
    assert [line.split()[0] for line in str(forward).splitlines()[2:5]] == ["1", "2", "3"]
    assert "Neuron 3 is nearest" in str(forward)
    assert "Neuron 3 is nearest" in forward._repr_latex_()
    assert forward.winner == 2
    with pytest.raises(ValueError, match="first must be"):
        explain(NET, [6, 3], first=2)


def test_names_are_shown_and_put_the_inputs_in_order():
    net = NET.copy()
    net.classNames, net.inputNames = ["0", "7"], ["length", "width"]
    forward = explain(net, pd.Series({"width": 3, "length": 6}))
    assert "p = [length; width] = [6; 3]" in str(forward)
    assert [line.split()[1] for line in str(forward).splitlines()[2:5]] == ["0", "0", "7"]
    assert "so p is in class 7." in str(forward)
    assert r"\text{length} \\ \text{width}" in forward._repr_latex_()


def test_names_stay_text_in_a_formula():
    net = NET.copy()
    net.classNames, net.inputNames = [r"$$}\href{x}{y}%", "b"], ["<img src=x>", "a_b &\n\nc"]
    typeset = explain(net, [2, 3])._repr_latex_()
    assert r"\$\$\}\backslash\text{href}\{\text{x}\}\{\text{y}\}\%" in typeset
    assert r"{<}\text{img src=x}{>} \\ \text{a}\_\text{b }\&\text{  c}" in typeset
    assert len(re.findall(r"(?<!\\)\$", typeset)) == 4


def test_a_sample_too_large_to_measure_is_refused():
    with pytest.raises(ValueError, match="1e\\+200"):
        explain(NET, [1e200, 0])


def fitted(P, T, metric):
    return fitlvq(P, T, metric=metric, prototypes_per_class=2, rng=0)


@pytest.mark.parametrize("metric", ["euclidean", "diagonal", "matrix", "local"])
def test_contributions_add_up_to_the_lead_over_the_nearest_rival(metric):
    P, T = blobs(60, R=4)
    P *= [[1e-3], [1], [50], [1e6]]
    net = fitted(P, T, metric)
    for p in P.T[:12]:
        forward = explain(net, p)
        d, classes = -forward.Hv[:, 0], net.neuronClasses
        assert np.array_equal(forward.y, sim(net, p))
        assert d[forward.rival] == d[classes != classes[forward.winner]].min()
        lead = d[forward.rival] ** 2 - d[forward.winner] ** 2
        assert forward.contributions.sum() == pytest.approx(lead)
        if metric == "diagonal":
            won, lost = (net.metric.omega * (p - net.W21[[forward.winner, forward.rival]])) ** 2
            assert forward.contributions == pytest.approx(lost - won)


def test_the_deciding_input_heads_the_table():
    classes = np.arange(90) % 2 + 1
    P = np.random.default_rng(0).normal(size=(14, 90))
    P[9] = (P[9] + 8 * classes) * 1e-4
    net = fitted(P, ind2vec(classes), "matrix")
    net.classNames = ["rose", "tulip"]
    forward = explain(net, P[:, 0], first=1)
    lines = str(forward).splitlines()
    assert f"rival is neuron {forward.rival + 1}, of class tulip" in str(forward)
    assert lines[-11].split()[0] == "p(10)"
    assert lines[-1].split()[:2] == ["4", "others"]
    shown = sum(float(line.split()[-1]) for line in lines[-11:])
    assert shown == pytest.approx(forward.contributions.sum(), rel=1e-4)

    net.inputNames = [f"x_{r}" for r in range(14)]
    assert r"\text{contribution} \\ \text{x}\_\text{9} &" in explain(net, P[:, 0])._repr_latex_()


def test_scaling_is_the_first_step():
    net = lvqnet(2)
    net.processFcn = "mapminmax"
    net = init(net, [[0, 8], [100, 500]], np.eye(2))
    forward = explain(net, [6, 300])
    assert str(forward).splitlines()[:2] == [
        "x = [6; 300]",
        "p = mapminmax(x) = ([6; 300] - [0; 100]) .* [0.25; 0.005] + [-1; -1] = [0.5; 0]",
    ]
    assert (forward.x.tolist(), forward.p.tolist()) == ([[6], [300]], [[0.5], [0]])
    assert np.array_equal(forward.Hv, negdist(net.W21, forward.p))
    assert r"p &= \mathrm{mapminmax}(x)" in forward._repr_latex_()


def test_a_long_scaling_step_is_wrapped_between_its_vectors():
    net, P = lvqnet(2), np.random.default_rng(0).normal(size=(6, 2)) * 1000
    net.processFcn = "mapminmax"
    lines = str(explain(init(net, P, np.eye(2)), P[:, 0])).split("\nneuron")[0].splitlines()
    assert len(lines) > 2
    assert all(len(line) <= 100 and line.isprintable() for line in lines)
    assert all(line.count("[") == line.count("]") for line in lines)


@pytest.mark.parametrize("export", ["to_markdown", "to_latex"])
def test_a_forward_pass_exports_as_a_question_and_its_answer(export):
    write = getattr(explain(NET, [2, 3], first=1), export)
    question, answer = write(question=True), write()
    for sheet in (question, answer):
        assert r"2 & 2 \\ 1 & 5 \\ 6 & 4" in sheet
        assert r"$H_a = \mathrm{compet}(H_v)$ has a 1 for the winner" in sheet
    assert r"2 \\ 3" in question
    assert not re.search(r"\d\.\d{3}|wins", question)
    assert r"-1 \\ -2.2361 \\ -4.1231" in answer
    assert "Neuron 1 wins" in answer
    assert "numbered from 0" in getattr(explain(NET, [2, 3]), export)(question=True)


@pytest.mark.parametrize("metric", ["diagonal", "matrix", "local"])
def test_a_sheet_gives_a_learned_metric(metric):
    P, T = blobs(30, R=3)
    net = fitted(P, T, metric)
    forward = explain(net, P[:, 0])
    question = forward.to_markdown(question=True)
    assert all(f"{x:.5g}" in question for x in net.metric.omega.flat if abs(x) > 0.01)
    assert "Euclidean" not in question
    assert r"$= \Vert \Omega (p - w_{0}) \Vert$" in forward.to_markdown()


def test_one_new_case_may_be_a_dict_or_a_row_of_a_data_frame():
    fruit = pd.DataFrame(
        {
            "mass": [1.0, 1.2, 3.1, 3.5],
            "colour": ["red", "red", "green", "green"],
            "kind": [*"aabb"],
        }
    )
    with pytest.warns(UserWarning, match="colour"):
        table = read_table(fruit)
    net = init(lvqnet(2), table)
    expected = explain(net, table.P[:, 2])
    for case in ({"colour": "green", "mass": 3.1}, fruit.iloc[[2], :2], fruit.iloc[[2]]):
        assert str(explain(net, case)) == str(expected)
        assert explain(net, case).to_latex() == expected.to_latex()
    with pytest.raises(ValueError, match="one sample"):
        explain(net, fruit)
