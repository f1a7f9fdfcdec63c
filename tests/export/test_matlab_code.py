import itertools
from pathlib import Path

import numpy as np
import pytest
from matlab_like import needs_octave, octave, write
from sample_networks import AWKWARD_NAMES, SHAPES, with_metric
from support import blobs, may_train_badly, ten_point_net, with_settings

from lvqnet import Network, genFunction, lvqnet, train
from lvqnet.toolbox.network import layers_of, scaled

OLD = Path(__file__).parents[1] / "data" / "from_0_2_0" / "near.m"  # written by that release


@pytest.mark.parametrize(
    "name", ["my net.m", "2x.m", "end.m", "zeros.m", "W21.m", "a.txt", "f(1);x.m", "a\n"]
)
def test_function_names_must_be_matlabs(name):
    with pytest.raises(ValueError, match="MATLAB function name"):
        genFunction(ten_point_net(), name)


def test_only_the_names_that_this_code_uses_are_taken():
    net = ten_point_net()
    net.classNames = ["project", "it's a project"]
    genFunction(net, "project.m")
    with pytest.raises(ValueError, match="a name that the code uses"):
        genFunction(with_metric(net, np.ones(2)), "project.m")


def test_only_our_unedited_function_is_replaced():
    path = Path("f.m")
    for unedited in (OLD.read_bytes(), OLD.read_bytes().replace(b"\n", b"\r\n")):
        path.write_bytes(unedited)
        genFunction(ten_point_net(), "f")
    genFunction(Network([[0]], [[1]]), path)
    path.write_bytes(edited := path.read_bytes().replace(b"Q = size", b"P = P / 2;\nQ = size"))
    with pytest.raises(FileExistsError, match="overwrite=True"):
        genFunction(ten_point_net(), path)
    assert path.read_bytes() == edited
    genFunction(ten_point_net(), path, overwrite=True)
    assert b"P / 2" not in path.read_bytes()


def test_a_scaling_that_is_still_to_be_learned_is_refused():
    net = ten_point_net()
    net.processFcn = "mapstd"
    with pytest.raises(ValueError, match="'mapstd', but it has not yet learned"):
        genFunction(net, "f.m")


def scaled_with_samples_on_its_borders(processFcn, R):
    """A trained network, and raw samples that include those midway between two neurons."""
    P, T = blobs(60, R)
    P = P * np.logspace(-3, 4, R)[:, None] + 1000 / 3
    P[1:2] = 0.1  # a constant input, if there are several
    net = with_settings(lvqnet(9), epochs=2)
    net.processFcn = processFcn
    net = train(net, P, T)
    midway = ((net.W21[:, None] + net.W21) / 2).reshape(-1, R).T
    borders = net.processSettings.reverse(midway)
    return net, np.hstack([P, borders, *(np.nextafter(borders, end) for end in (-1e9, 1e9))])


def full_of_ties(R, scale, S2=3):
    P = blobs(200, R)[0] * scale
    W21 = np.repeat(P.T[:15], 2, axis=0)
    W21[1::4] = np.nextafter(W21[1::4], np.inf)  # near ties, as well as exact ones
    return Network(W21, np.arange(1, S2 + 1)[:, None] == np.arange(30) % (S2 + 1)), P


@needs_octave
@may_train_badly
def test_the_function_equals_sim_under_octave():
    cases = [full_of_ties(R, scale) for R, scale in [(1, 1), (13, 1e-30), (30, 1e30)]]
    for shape in SHAPES:
        net, P = full_of_ties(shape[-1], 1e3, shape[0] if len(shape) == 3 else 3)
        cases.append((with_metric(net, np.random.default_rng(0).normal(size=shape)), P))
    for processFcn, R in itertools.product(["mapminmax", "mapstd"], [1, 9]):
        cases.append(scaled_with_samples_on_its_borders(processFcn, R))
    calls = []
    for n, (net, P) in enumerate(cases):
        genFunction(net, f"f{n}.m")
        # Bring out the winner's distance too: equal classes alone would not show the last bit.
        code = Path(f"f{n}.m").read_text("ascii").replace("[Y, classes", "[Y, classes, shortest")
        Path(f"f{n}.m").write_text(code, "ascii")
        calls.append(f"load {write({'P': P}, f'P{n}.mat')}; [Y{n}, c{n}, d{n}] = f{n}(P)")
    out = octave("; ".join(calls))
    for n, (net, P) in enumerate(cases):
        assert np.array_equal(out[f"Y{n}"], net(P))
        assert np.array_equal(out[f"c{n}"][0], net.classify(P))
        shortest = layers_of(net).distances(scaled(net, P)).min(axis=0)
        assert np.array_equal(out[f"d{n}"][0], shortest)


@needs_octave
def test_names_stay_text_and_bad_samples_are_refused_under_octave():
    count = len(AWKWARD_NAMES)
    net = Network(np.arange(count)[:, None], np.eye(count))
    net.classNames = AWKWARD_NAMES
    genFunction(net, "named.m")
    out = octave(
        "[~, c, names, none] = named(4.2); are_text = iscellstr(names); "
        "names = cellfun(@uint8, names, 'UniformOutput', false); refused = 0; "
        "for P = {NaN, 1e200, [1; 2]}, try, named(P{1}); catch, refused += 1; end; end"
    )
    expected = [name.encode(errors="replace") for name in AWKWARD_NAMES]
    assert [name.tobytes() for name in out["names"][0]] == expected
    assert (out["c"], out["are_text"], out["none"].size, out["refused"]) == (5, 1, 0, 3)
