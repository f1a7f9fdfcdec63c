import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from matlab_like import needs_octave, network, octave, write
from sample_networks import AWKWARD_NAMES, SHAPES, with_metric
from support import TEN_P, TEN_T, may_train_badly, ten_point_net, with_settings

from lvqnet import (
    Network,
    adapt,
    configure,
    iris_dataset,
    learnlv1,
    load,
    lvqnet,
    newlvq,
    save,
    train,
)
from lvqnet.tables.coding import CodedInput, Coding
from lvqnet.toolbox.network import rule_of, with_temperature

pytestmark = may_train_badly
DATA = Path(__file__).parents[1] / "data"
OLD = DATA / "from_0_1_0"  # written by that release, from every fifth iris


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)  # quicker; see test_loading.py


def busy_network():
    """The network in data/format_1.mat, which our own `save` wrote."""
    net = newlvq(TEN_P, 4, [0.6, 0.4], 0.25, "learnlv2")
    net.initFcn, net.divideFcn = "sample", "divideind"
    net.divideParam = {"trainInd": range(8), "valInd": [8, 9]}
    stream = np.random.RandomState(1)
    net = train(with_settings(net, epochs=0), TEN_P, TEN_T, rng=stream)  # the start, apart
    with_settings(net, epochs=3, goal=-1, min_change=1e-9, show=5)
    return train(net, TEN_P, TEN_T, rng=stream)


def state_of(net, leave_out=()):
    """Everything that a network holds, with types, in a form that compares exactly."""
    names = "hiddenSize inputRange as_matlab sharesFromData waiting initFcn learnParam learnState"
    names += " trainFcn trainParam divideFcn divideParam adaptFcn metric inputNames classNames"
    names += " temperature processFcn processSettings coding" + " W21 W32" * net.configured
    state = {name: getattr(net, name) for name in names.split()} | {"rule": rule_of(net).name}
    state |= vars(net.tr) if net.tr else {}
    with np.printoptions(floatmode="unique", threshold=10**6):
        return {k: repr(v) for k, v in state.items() if k not in leave_out}


def named_with_a_metric():
    """The network in data/format_2.mat, which our own `save` wrote."""
    net = Network([[-2, 0], [0, 1], [2, 0]], [[1, 0, 1], [0, 1, 0]])
    net.learnFcn, net.divideFcn, net.adaptFcn = "learnlv20", "divideind", "trains"
    net.divideParam = {"trainInd": range(6), "testInd": [6, 7]}  # the last two are in no set
    net.trainFcn, net.inputNames, net.classNames = "trainc", ["x ", ""], ["größer", "😀\n"]
    net = train(with_settings(net, epochs=3, goal=None, decay=0.5), TEN_P, TEN_T)
    return with_metric(net, np.arange(8.0).reshape(2, 2, 2) / 3, temperature=1.25)


def from_a_table():
    """The network in data/format_3.mat, which our own `save` wrote."""
    P = np.vstack([TEN_P[0] ** 2 + 10, TEN_P[1] > 0, np.ones(10)])
    net = newlvq(P, 2, as_matlab=True)
    net.processFcn, net.trainFcn = "mapstd", "trainc"
    net = train(with_settings(net, epochs=2), P, TEN_T)
    net.inputNames, net.classNames = ["size", "färg=grön", "färg=😀"], ["no", "yes"]
    inputs = CodedInput(3, None, 10.1), CodedInput(1, "grön", 0.0), CodedInput(1, "😀", 0.0)
    net.coding = Coding(("", "färg", "kind", "size"), inputs, (2,))
    return with_temperature(net, 0.7)


def with_awkward_categories():
    net = Network(np.ones((1, len(AWKWARD_NAMES))), [[1]])
    inputs = (CodedInput(k, text or None, k / 3) for k, text in enumerate(AWKWARD_NAMES))
    net.coding = Coding(tuple(AWKWARD_NAMES), tuple(inputs), ())
    return net


def to_be_scaled(net, processFcn="mapminmax"):
    net.processFcn = processFcn
    return net


def placed_before_its_scaling_is_learned():
    net = to_be_scaled(ten_point_net())
    net.W21 = TEN_P.T[:4]
    return net


def with_matlabs_idle_rate():
    net = newlvq(TEN_P, 4, [0.5, 0.5], as_matlab=True)
    with pytest.warns(UserWarning, match="ignored"):
        net.trainParam.lr = 0.5
    net.learnParam.lr = 1.5
    return net


def with_names(net):
    net.inputNames, net.classNames = ["only"], AWKWARD_NAMES
    return net


def of_a_thousand_classes():
    net = Network(np.arange(2000.0)[:, None], np.repeat(np.eye(1000), 2, axis=1))
    net.classNames = [f"né {k}" if k % 2 else str(k) for k in range(1000)]
    return with_metric(net, np.arange(1000.0).reshape(1000, 1, 1))


def waiting_for_kmeans():
    net = lvqnet(7, 0.3, as_matlab=True)
    net.initFcn, net.divideFcn = "kmeans", "dividerand"
    return with_settings(net, epochs=np.inf, showWindow=False)


def snapshot():
    snapshots = []
    train(ten_point_net(), TEN_P, TEN_T, callback=snapshots.append)
    return snapshots[0]


@pytest.mark.parametrize(
    "make",
    [
        busy_network,
        waiting_for_kmeans,
        snapshot,
        named_with_a_metric,
        from_a_table,
        with_awkward_categories,
        lambda: to_be_scaled(lvqnet()),
        lambda: to_be_scaled(ten_point_net()),
        lambda: configure(to_be_scaled(lvqnet(4), "mapstd"), TEN_P / 7 + 5, TEN_T),
        lambda: train(to_be_scaled(ten_point_net(epochs=2)), TEN_P / 7 + 5, TEN_T),
        lambda: train(to_be_scaled(with_settings(lvqnet(2), epochs=2)), TEN_P[0] / 7, TEN_T),
        placed_before_its_scaling_is_learned,
        with_matlabs_idle_rate,
        ten_point_net,
        of_a_thousand_classes,
        lambda: with_names(lvqnet()),
        lambda: train(Network([[-0.0]], [[1]]), [5e-324], [1]),
        lambda: load(write({"net": network()})),
    ],
)
def test_everything_round_trips(make):
    net = make()
    save(net, "net")
    assert state_of(load("net.mat")) == state_of(net)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_shape_of_metric_round_trips(shape):
    R, S2, random = shape[-1], shape[0], np.random.default_rng(0)
    net = with_metric(Network(random.random((S2, R)), np.eye(S2)), random.random(shape))
    save(net, "net.mat")
    assert state_of(load("net.mat")) == state_of(net)


@pytest.mark.parametrize(
    ("version", "path", "value", "message"),
    [
        (2, "metric.omega", np.ones((2, 4)), "omega must be 2 x 2 x 2"),
        (2, "metric.scale", [1, np.nan], "scale must be finite"),
        (2, "metric.kind", "cosine", "kind must be one of"),
        (2, "metric.temperature", -1, "temperature must be at least 0"),
        (3, "temperature", np.inf, "temperature must be finite"),
        (3, "processFcn", "mapsin", "processFcn .* must be one of"),
        (3, "processSettings", {"xmean": 0, "xstd": 1, "ymean": 0, "ystd": 1}, "3 inputs, got 1"),
        (3, "processSettings.xstd", [1, 1, np.nan], "finite number for every input"),
        (3, "coding.inputColumns", [1, 2, 5], "coding do not fit"),
        (3, "coding.labelColumns", 0, "labelColumns must hold whole numbers"),
        (3, "coding.fills", [1, 2], "coding do not fit"),
        (3, "coding.categories", [1, 2, 3], "categories must be a list of text"),
    ],
)
def test_a_field_that_does_not_fit_is_refused(version, path, value, message):
    net = scipy.io.loadmat(DATA / f"format_{version}.mat")["net"]
    outer, _, field = path.rpartition(".")
    (net[outer][0, 0] if outer else net)[field][0, 0] = value
    with pytest.raises(ValueError, match=message):
        load(write({"net": net}))


def test_names_that_were_spoilt_in_place_are_not_saved():
    net = named_with_a_metric()
    net.classNames.append("one too many")
    with pytest.raises(ValueError, match="classNames must hold 2 names"):
        save(net, "net.mat")


def test_a_waiting_network_is_still_placed_and_no_other_is():
    net = with_settings(ten_point_net(), epochs=0)
    save(net, "net.mat")
    assert len(np.unique(train(load("net.mat"), TEN_P, TEN_T).W21, axis=0)) == 4
    net.W21 = net.W21.copy()  # the midpoint, but chosen
    save(net, "net.mat")
    assert np.array_equal(train(load("net.mat"), TEN_P, TEN_T).W21, net.W21)


@pytest.mark.parametrize(
    ("version", "make"), [(1, busy_network), (2, named_with_a_metric), (3, from_a_table)]
)
def test_a_file_of_each_format_opens_whole(version, make):
    assert state_of(load(DATA / f"format_{version}.mat"), ["time"]) == state_of(make(), ["time"])


@pytest.mark.parametrize("path", sorted(OLD.glob("*.mat")), ids=lambda path: path.stem)
def test_format_1_keeps_its_start_and_any_weights_that_count(path):
    net, stored = load(path), scipy.io.loadmat(path, simplify_cells=True)["net"]
    assert (net.initFcn, net.learnFcn) == (stored["initFcn"], stored["learnFcn"])
    assert np.array_equal(net.learnState, stored["learnState"])
    assert net.waiting == path.stem.startswith("un")
    net.learnFcn, net.initFcn = "learnlv1", "kmeans"
    start = train(with_settings(net, epochs=0), *iris_dataset()).W21
    if net.waiting:
        assert len(np.unique(start, axis=0)) == 6
    else:
        assert np.array_equal(start, stored["W21"])


def test_format_1_gets_masks():
    tr = load(OLD / "divided.mat").tr
    assert tr.valMask[1].shape == (3, 30)
    assert np.flatnonzero(tr.valMask[1][0] == 1).tolist() == tr.valInd.tolist()


def test_a_users_rule_is_saved_by_name_and_never_run():
    def règle(W21, W32, p, t, lr=0.5, note="');%\n", steps=(1, None), weights=np.int8([[1, 2]])):  # noqa: B008
        return learnlv1(W21, W32, p, t, lr)

    for name in ("règle", "learnlv1", "os.system"):
        règle.__name__ = name
        net = train(lvqnet(5, 0.1, règle), TEN_P, TEN_T)
        save(net, "net.mat")
        opened = load("net.mat")
        assert (state_of(opened), opened.learnFcn) == (state_of(net), name)
        with pytest.raises(ValueError, match=r"set net\.learnFcn to that function"):
            train(opened, TEN_P, TEN_T)
    net.learnParam.note = print
    with pytest.raises(TypeError, match=r"learnParam\.note must be"):
        save(net, "net.mat")


def test_a_rules_parameters_may_have_any_name_and_any_default():
    def rule(W21, W32, p, t, items=1, keys="k", get=None, trainInd=0, squash=np.tanh):
        return learnlv1(W21, W32, p, t)

    net = lvqnet(4, learnFcn=rule)
    net.learnParam.get = {1: (2.5, {"a": None})}
    save(net, "net.mat")
    expected = {"items": 1, "keys": "k", "get": {1: (2.5, {"a": None})}, "trainInd": 0}
    opened = load("net.mat")
    assert dict(opened.learnParam) == expected
    opened.learnFcn = rule
    assert dict(opened.learnParam) == expected | {"squash": np.tanh}


def test_a_rule_that_is_given_again_goes_on_where_it_stopped():
    def slowing(W21, W32, p, t, lr=0.1, state=None):
        return learnlv1(W21, W32, p, t, lr) / (1 + state[:, None]), state + 1

    net = train(with_settings(lvqnet(4, 0.3, slowing), epochs=1), TEN_P, TEN_T)
    save(net, "net.mat")
    opened = load("net.mat")
    opened.learnFcn = slowing
    assert np.array_equal(adapt(opened, TEN_P, TEN_T).W21, adapt(net, TEN_P, TEN_T).W21)


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match=r"format version 4.*upgrade"):
        load(write({"net": {"lvqnet_format": 4.0}}))


@pytest.mark.parametrize("kind", ["workspace", "toolbox network", "ours and more", "text"])
def test_other_files_are_replaced_only_on_request(kind):
    save(ten_point_net(), "file.mat")
    ours = scipy.io.loadmat("file.mat")["net"]
    others = {"workspace": {"x": 1}, "toolbox network": {"net": network()}}
    write(others.get(kind, {"net": ours, "x": 1}))
    if kind == "text":
        Path("file.mat").write_text("notes")
    before = Path("file.mat").read_bytes()
    with pytest.raises(FileExistsError, match="overwrite=True"):
        save(lvqnet(), "file.mat")
    assert Path("file.mat").read_bytes() == before
    save(lvqnet(), "file.mat", overwrite=True)
    assert not load("file.mat").configured


def edited(path, change):
    net = scipy.io.loadmat(path, simplify_cells=True)["net"]
    for struct in (net, net["trainParam"]):  # keep the switches as they were
        struct.update({k: bool(v) for k, v in struct.items() if k in ("as_matlab", "showWindow")})
    change(net)
    write({"net": net}, path)


def reweighted(path):
    net = scipy.io.loadmat(path)["net"]
    net["W21"][0, 0][0, 0] += 1
    write({"net": net}, path)


def appended(path):
    more = Path(write({"P": TEN_P}, "more.mat")).read_bytes()[128:]
    Path(path).write_bytes(Path(path).read_bytes() + more)


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    "edit",
    [
        lambda path: edited(path, lambda net: net.update(userdata="a week of work")),
        lambda path: edited(path, lambda net: net["tr"].update(note=1)),
        lambda path: edited(path, lambda net: net["learnParam"].update(note=1)),
        reweighted,
        appended,
    ],
)
def test_an_edit_to_our_own_file_is_not_lost(version, edit):
    shutil.copyfile(DATA / f"format_{version}.mat", "net.mat")
    edit("net.mat")
    assert load("net.mat").configured
    with pytest.raises(FileExistsError, match=r"edited.*overwrite=True"):
        save(lvqnet(), "net.mat")


@pytest.mark.parametrize("version", [2, 3])
def test_our_unedited_file_is_replaced(version):
    shutil.copyfile(DATA / f"format_{version}.mat", "net.mat")
    save(lvqnet(99), "net.mat")
    assert load("net.mat").hiddenSize == 99


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX links and modes")
def test_links_and_permissions_survive():
    Path("real.mat").touch(0o600)
    Path("link.mat").symlink_to("real.mat")
    save(lvqnet(), "link.mat")
    assert Path("link.mat").is_symlink()
    assert Path("real.mat").stat().st_mode & 0o777 == 0o600
    assert not load("real.mat").configured


@needs_octave
def test_the_saved_struct_under_octave():
    net = busy_network()
    save(net, "net.mat")
    out = octave("load net.mat; W = net.W21; v = net.tr.valInd; lr = net.learnParam.lr")
    assert np.array_equal(out["W"], net.W21)
    assert (out["v"].tolist(), out["lr"]) == ([[9, 10]], 0.25)
    assert state_of(load("out.mat")) == state_of(net)


@needs_octave
def test_the_scaling_and_the_coding_under_octave():
    net = from_a_table()
    save(net, "net.mat")
    out = octave(
        "load net.mat; s = net.processSettings; x = ([9; 1; 1] - s.xoffset) .* s.gain + s.ymean; "
        "column = net.coding.columnNames{net.coding.inputColumns(1)}; clear s"
    )
    assert np.array_equal(out["x"], net.processSettings.apply([9, 1, 1]))
    assert out["column"] == "size"
    assert state_of(load("out.mat")) == state_of(net)


@needs_octave
def test_names_and_the_metric_under_octave():
    names = [name for name in AWKWARD_NAMES if name.isprintable() or name.isascii()]
    net = Network(np.ones((len(names), 2)), np.eye(len(names)))
    net = with_metric(net, np.random.default_rng(0).random((len(names), 2, 2)))
    net.classNames, net.inputNames = names, ["a", "b"]
    save(net, "net.mat")
    out = octave(
        "load net.mat; second = net.metric.omega(:, :, 2); "
        "text = cellfun(@(name) uint8(native2unicode(name, 'UTF-8')), net.classNames, "
        "'UniformOutput', false); "
        "net.inputNames{1} = char([195, 169, 240, 159, 152, 128]); save -v7 again.mat net; "
        "clear net"
    )
    assert np.array_equal(out["second"], net.metric.omega[1])
    assert [name.tobytes().decode() for name in out["text"][0]] == names
    net.inputNames = ["é😀", "b"]
    assert state_of(load("again.mat")) == state_of(net)
    with pytest.raises(FileExistsError):
        save(net, "again.mat")
