import os
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
from matlab_like import NOTHING, W21, W32, cell, network, write
from support import MATLAB_NETS, TEN_P, TEN_T, needs_matlab_nets
from test_matlab_nets import BUILD, stored

from lvqnet import init, load, save, train
from lvqnet.files import reading


@pytest.mark.parametrize("compressed", [False, True])
def test_weights_and_settings_come_across(compressed):
    net = load(write({"net": network(), "x": 1}, do_compression=compressed))
    assert np.array_equal(net.W21, W21)
    assert net.neuronClasses.tolist() == [1, 2, 0]
    assert (net.learnFcn, net.learnParam) == ("learnlv2", {"lr": 0.2, "window": 0.3})
    settings = net.trainParam
    assert (net.trainFcn, settings.epochs, settings.keep, settings.max_fail) == (
        "trainc",
        7,
        "last",
        np.inf,
    )
    assert net.divideParam == {"trainInd": [0, 1, 2], "valInd": [3], "testInd": []}
    assert init(net).W21[0].tolist() == [3, 4]
    settings.goal, settings.max_fail = -1, 6
    trained = train(net, TEN_P, TEN_T)
    assert (trained.tr.stop, trained.tr.valInd.tolist()) == ("validation", [3])
    assert not np.array_equal(trained.W21, W21)


def test_version_6_defaults_and_sparse_weights():
    LW = cell(NOTHING, scipy.sparse.csc_matrix(W32 * 1.0), NOTHING, NOTHING, rows=2)
    write({"net": network(version="6", trainParam={"goal": 0.5}, divideFcn=NOTHING, LW=LW)})
    net = load("file")
    assert (net.trainParam.epochs, net.trainParam.goal, net.divideFcn) == (100, 0.5, None)
    assert np.array_equal(net.W32, W32)


def test_an_lvqnet_that_was_never_trained():
    net = load(write({"net": network(IW=cell(np.empty((3, 0)), NOTHING))}))
    assert not net.configured
    assert train(net, TEN_P, TEN_T).W21.shape == (3, 2)


def test_networks_inside_structs_and_cells():
    other = network(IW=cell(W21 + 1, NOTHING))
    path = write({"s": {"best": network(), "runs": cell(1, other)}})
    with pytest.raises(ValueError, match=r"several networks.*s\.best, s\.runs\{2\}"):
        load(path)
    assert np.array_equal(load(path, "s.runs{2}").W21, W21 + 1)
    with pytest.raises(ValueError, match=r"no network named 'net', only: s\.best"):
        load(path, name="net")


def test_the_only_lvq_network_needs_no_name():
    path = write({"mlp": network(layer={"transferFcn": "tansig"}), "lvq": network()})
    assert np.array_equal(load(path).W21, W21)


def nested(depth):
    return {"inner": nested(depth - 1)} if depth else network()


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (network(layer={"transferFcn": "tansig"}), r"not an LVQ network: found 2 layers \(tansig"),
        (network(learning={"weightFcn": "mandist"}), "not an LVQ network.*mandist"),
        (network(learning={"delays": [0, 1]}), "not an LVQ network.*delays"),
        (network(biasConnect=[[1], [0]]), "not an LVQ network.*biases"),
        (network(outputConnect=[[1, 1]]), "not an LVQ network.*outputConnect"),
        (network(inputs={"processFcns": cell("mapminmax")}), "processing function 'mapminmax'"),
        (network(IW=cell(W21 * np.nan, NOTHING)), "W21 must be finite"),
        (network(IW=cell(W21[:2], NOTHING)), "W32 must have 2 columns"),
        (network(layers=3), "damaged"),
        (np.ones(3), r"no LVQ network: found net \(array\)"),
        (nested(40), "nest more than 32 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(value, message):
    with pytest.raises(ValueError, match=rf"file\.mat.*{message}"):
        load(write({"net": value}))


def test_a_setting_that_we_lack_warns_and_keeps_the_weights():
    with pytest.warns(UserWarning, match="got 'trainb'") as caught:
        net = load(write({"net": network(trainFcn="trainb")}))
    assert caught[0].filename == __file__
    assert np.array_equal(net.W21, W21)


def test_an_unknown_rule_classifies_but_does_not_train():
    net = load(write({"net": network(learning={"learnFcn": "learnk"})}))
    assert net(W21[1]).tolist() == [[0], [1]]
    with pytest.raises(ValueError, match="rule 'learnk'"):
        train(net, TEN_P, TEN_T)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a MAT file"),
        (b"1,2,3\n" * 50, "not a MAT file"),
        (b" " * 124 + b"\0\2IM", r"S = load\('it''s.mat'\); save\('it''s_v7.mat', .*'-v7'\)"),
    ],
)
def test_foreign_files(content, message):
    Path("it's.mat").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        load("it's.mat")


def test_missing_files_and_folders():
    with pytest.raises(FileNotFoundError, match="absent"):
        load("absent.mat")
    with pytest.raises(ValueError, match="not a regular file"):
        load(".")


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_FILE_BYTES", 999, "past the limit"),
        ("BASE_SECONDS", 0, "limit of 0 s"),
        ("MAX_VALUES", 9, "more than 9"),
    ],
)
def test_limits(limit, value, message, monkeypatch):
    monkeypatch.setattr(reading, limit, value)
    with pytest.raises(ValueError, match=message):
        load(write({"net": network()}))


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit needs Linux")
def test_a_small_file_cannot_take_much_memory():
    huge = scipy.sparse.csc_matrix((10**6, 10**3))
    with pytest.raises(ValueError, match="limit of 512 MiB"):
        load(write({"net": network(IW=cell(huge, NOTHING))}))


@pytest.mark.filterwarnings("ignore:.*setting that lvqnet lacks")
@pytest.mark.parametrize("seed", range(int(os.environ.get("LVQNET_DAMAGED_FILES", 24))))
def test_damage_ends_in_a_clear_error_or_a_sound_network(seed):
    path = Path(write({"net": network()}, do_compression=seed % 8 == 0))
    if seed % 2:
        path = Path(__file__).parents[1] / "data" / "format_1.mat"
    random, content = np.random.default_rng(seed), bytearray(path.read_bytes())
    if seed % 5 == 0:
        del content[random.integers(len(content)) :]
    else:
        for position in random.integers(128, len(content), random.integers(1, 4)):
            content[position] = random.integers(256)
    Path("damaged.mat").write_bytes(content)
    try:
        net = load("damaged.mat")
    except ValueError as error:
        assert "damaged.mat" in str(error)
    else:
        assert np.isfinite(net.W21).all()
        assert net(np.zeros(net.W21.shape[1])).sum() <= 1


@needs_matlab_nets
@pytest.mark.parametrize("file", [*BUILD, "audio_classless_neuron.mat"])
def test_networks_that_matlab_saved(file):
    net, fields = load(MATLAB_NETS / file), stored(file)[1]
    save(net, "ours.mat")
    for opened in (net, load("ours.mat")):
        assert np.array_equal(opened.W21, fields["IW"][0, 0])
        assert np.array_equal(opened.W32, fields["LW"][1, 0])
        assert opened.trainParam.epochs == fields["trainParam"]["epochs"][0, 0]


@needs_matlab_nets
@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("refuse_patternnet.mat", "not an LVQ network: found 2 layers .tansig"),
        ("refuse_competlayer_in_struct.mat", "not an LVQ network: found 1 layer .compet"),
        ("refuse_v73.mat", r"-v7\.3.*'-v7'"),
    ],
)
def test_other_files_that_matlab_saved(file, message):
    with pytest.raises(ValueError, match=f"{file}.*{message}"):
        load(MATLAB_NETS / file)
