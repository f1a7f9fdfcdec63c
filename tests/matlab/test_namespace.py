"""What `from lvqnet.matlab import *` brings, and what it says about the rest of the toolbox."""

import pickle
import re

import numpy as np
import pytest
from support import ROOT, TEN_P, TEN_T, output_of

import lvqnet
import lvqnet.matlab as m
from lvqnet.matlab.not_offered import NOT_IN_PYTHON


def star_import():
    names = {}
    exec("from lvqnet.matlab import *", names)
    return {name: value for name, value in names.items() if name != "__builtins__"}


def test_it_has_every_top_level_name_and_the_top_level_gains_none():
    names = star_import()
    assert set(lvqnet.__all__) < set(names)
    assert names["Network"] is lvqnet.Network
    assert not {"randn", "randi", "crossvalind", "plotpv", *NOT_IN_PYTHON} & set(lvqnet.__all__)


def test_importing_it_changes_nothing_at_the_top_level():
    star_import()
    assert m.lvqnet().as_matlab and m.newlvq(TEN_P, 4, [0.5, 0.5]).as_matlab
    assert not lvqnet.lvqnet().as_matlab
    assert not m.lvqnet(as_matlab=False).as_matlab


def test_heavy_libraries_load_on_first_use():
    script = """
import sys
from lvqnet.matlab import lvqnet, randn, train
print({"matplotlib", "numba", "scipy"} & set(sys.modules))
from lvqnet.matlab import *
print("numba" in sys.modules)
"""
    assert output_of("-c", script).split() == ["set()", "False"]


def test_its_functions_can_be_sent_to_workers():
    for name in "train", "lvqnet", "learnlv1", "learnlv3", "randn":
        assert pickle.loads(pickle.dumps(getattr(m, name))) is getattr(m, name)


def test_the_manual_has_every_name():
    pages = [ROOT / "docs" / name for name in ("porting.md", "random-numbers.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    added = set(star_import()) - set(lvqnet.__all__)
    assert [name for name in added if not re.search(rf"[` ]{name}\b", text)] == []


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("RandStream('mrg32k3a')", r"rng\(seed\)"),
        ("RandStream.setGlobalStream(None)", r"rng\(seed\)"),
        ("x, t = cancer_dataset()", "read_table"),
        ("x, t = cancer_dataset", "read_table"),
        ("initlvq(P, 4, T)", "newlvq"),
        ("trainlvq(0, 0, P, T, [])", r"train\(Network"),
        ("simulvq(P, 0, 0)", r"sim\(Network"),
        ("adapt(net, con2seq(P), con2seq(T))", r"adapt\(net, P, T\)"),
        ("train(net, P, T, [], [], {'P': P, 'T': T})", "divideFcn"),
        ("train(net, P, T, 'useParallel', 'yes')", r"takes \(net, P, T\)"),
        ("train(net, P, T, useGPU='yes')", "useGPU"),
        ("sim(net, P, [], [], T)", "perform"),
        ("perform(net, T, T, [1])", "weights"),
        ("save('net.mat', 'net')", r"save\(net, 'net.mat'\)"),
        ("genFunction(net, 'f', 'MatrixOnly', 'yes')", "Leave out the options"),
        ("learnlv1('pdefaults')", "learnParam"),
        ("learnlv2(P, P, [], [], [], [], [])", "gW, gA, D, LP, LS"),
    ],
)
def test_what_is_not_offered_gets_advice(line, advice):
    names = star_import() | {"P": TEN_P, "T": TEN_T, "net": m.newlvq(TEN_P, 4, [0.5, 0.5])}
    with pytest.raises((NotImplementedError, AttributeError), match=f"not offered.*{advice}"):
        exec(line, names)


def test_placeholders_at_the_end_of_a_call_are_dropped():
    net = m.train(m.lvqnet(4), TEN_P, TEN_T, [], [])
    assert np.array_equal(net.W21, m.train(m.lvqnet(4), TEN_P, TEN_T, rng=0).W21)
    assert np.array_equal(m.sim(net, TEN_P, [], np.empty((0, 0))), net(TEN_P))


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(m, "no_such_function")
