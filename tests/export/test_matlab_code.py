from pathlib import Path

import numpy as np
import pytest
from border_cases import border_cases
from matlab_like import needs_octave, octave, write
from sample_networks import AWKWARD_NAMES, with_metric
from support import may_train_badly, ten_point_net

from lvqnet import Network, genFunction
from lvqnet.toolbox.network import layers_of, scaled

OLD = Path(__file__).parents[1] / "data" / "from_0_2_0" / "near.m"  # written by that release


@pytest.mark.parametrize(
    "name", ["my net.m", "2x.m", "end.m", "zeros.m", "W21.m", "f(1);x.m", "a\n"]
)
def test_function_names_must_be_matlabs(name):
    with pytest.raises(ValueError, match="MATLAB function name"):
        genFunction(ten_point_net(), name)


def test_the_suffix_must_name_a_language():
    with pytest.raises(ValueError, match=r"\.py .* \.m .*a\.txt"):
        genFunction(ten_point_net(), "a.txt")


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


@needs_octave
@may_train_badly
def test_the_function_equals_sim_under_octave():
    cases = border_cases()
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
