import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scipy.io
from matlab_like import network, write
from support import TEN_P, TEN_T, blobs, may_train_badly, ten_point_net, with_settings

from lvqnet import Network, genFunction, learnlv1, load, lvqnet, newlvq, save, train
from lvqnet.toolbox.network import rule_of

pytestmark = may_train_badly
needs_octave = pytest.mark.skipif(not shutil.which("octave-cli"), reason="GNU Octave is missing")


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
    names += " trainFcn trainParam divideFcn divideParam" + " W21 W32" * net.configured
    state = {name: getattr(net, name) for name in names.split()} | {"rule": rule_of(net).name}
    state |= vars(net.tr) if net.tr else {}
    with np.printoptions(floatmode="unique", threshold=10**6):
        return {k: repr(v) for k, v in state.items() if k not in leave_out}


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
        lambda: train(Network([[-0.0]], [[1]]), [5e-324], [1]),
        lambda: load(write({"net": network()})),
    ],
)
def test_everything_round_trips(make):
    net = make()
    save(net, "net")
    assert state_of(load("net.mat")) == state_of(net)


def test_a_version_1_file_opens_whole():
    opened = load(Path(__file__).parents[1] / "data" / "format_1.mat")
    assert state_of(opened, ["time"]) == state_of(busy_network(), ["time"])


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


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match=r"format version 3.*upgrade"):
        load(write({"net": {"lvqnet_format": 3.0}}))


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


def test_a_failed_save_leaves_the_old_file(monkeypatch):
    def fill_the_disk(file, variables):
        file.write(b"half")
        raise OSError("no space left")

    save(ten_point_net(), "net.mat")
    before = Path("net.mat").read_bytes()
    monkeypatch.setattr(scipy.io, "savemat", fill_the_disk)
    with pytest.raises(OSError, match="no space"):
        save(lvqnet(), "net.mat")
    assert (os.listdir(), Path("net.mat").read_bytes()) == (["net.mat"], before)


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX links and modes")
def test_links_and_permissions_survive():
    Path("real.mat").touch(0o600)
    Path("link.mat").symlink_to("real.mat")
    save(lvqnet(), "link.mat")
    assert Path("link.mat").is_symlink()
    assert Path("real.mat").stat().st_mode & 0o777 == 0o600
    assert not load("real.mat").configured


@pytest.mark.parametrize(
    "name", ["my net.m", "2x.m", "end.m", "zeros.m", "a.txt", "f(1);x.m", "a\n"]
)
def test_function_names_must_be_matlabs(name):
    with pytest.raises(ValueError, match="MATLAB function name"):
        genFunction(ten_point_net(), name)


def test_gen_function_replaces_only_its_own_files():
    for _ in range(2):
        genFunction(ten_point_net(), "f")
    Path("f.m").write_text("% a week of work")
    with pytest.raises(FileExistsError):
        genFunction(ten_point_net(), "f.m")


def octave(code):
    command = ["octave-cli", "--norc", "--eval", f"{code}; save('-v7', 'out.mat')"]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return scipy.io.loadmat("out.mat")


@needs_octave
@pytest.mark.parametrize(("R", "scale"), [(1, 1), (13, 1e-30), (30, 1e30)])
def test_the_generated_function_under_octave(R, scale):
    P = blobs(200, R)[0] * scale
    W21 = np.repeat(P.T[:15], 2, axis=0)
    W21[1::4] = np.nextafter(W21[1::4], np.inf)  # near ties, as well as exact ones
    net = Network(W21, np.arange(1, 4)[:, None] == np.arange(30) % 4)
    genFunction(net, "classify_it.m")
    code = Path("classify_it.m").read_text()
    weights = code[code.index("W21 = [") : code.index("neuron_class = [")]
    out = octave(f"load {write({'P': P})}; [Y, c] = classify_it(P); {weights} 0")
    assert np.array_equal(out["W21"], W21)
    assert np.array_equal(out["Y"], net(P))
    assert np.array_equal(out["c"][0], np.arange(1, 4) @ net(P))


@needs_octave
def test_the_saved_struct_under_octave():
    net = busy_network()
    save(net, "net.mat")
    out = octave("load net.mat; W = net.W21; v = net.tr.valInd; lr = net.learnParam.lr")
    assert np.array_equal(out["W"], net.W21)
    assert (out["v"].tolist(), out["lr"]) == ([[9, 10]], 0.25)
    assert state_of(load("out.mat")) == state_of(net)
