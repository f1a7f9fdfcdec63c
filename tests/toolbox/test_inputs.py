"""Ordinary variations of the data give the same result; bad data get a clear error."""

import re

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from support import TEN_P, TEN_T, blobs, counts, may_train_badly, ten_point_net, with_settings

from lvqnet import adapt, configure, ind2vec, init, lvqnet, mapminmax, scores, sim, train

pytestmark = may_train_badly
P = np.random.default_rng(0).integers(0, 256, (9, 20)).astype(float)
T = ind2vec([1, 2] * 10)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


FORMS = {
    "lists": np.ndarray.tolist,
    "uint8": lambda a: a.astype(np.uint8),
    "float32": lambda a: a.astype(np.float32),
    "big-endian": lambda a: a.astype(">f8"),
    "matrix": lambda a: a.view(np.matrix),
    "DataFrame": pd.DataFrame,
    "nullable DataFrame": lambda a: pd.DataFrame(a).astype("Int64"),
    "Fortran": np.asfortranarray,
    "read-only": read_only,
    "reversed strides": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "masked": np.ma.array,
    "sparse": scipy.sparse.csc_matrix,
}


def trained(P, T):
    return train(with_settings(lvqnet(4), epochs=3, keep="last"), P, T, rng=1)


@pytest.mark.parametrize("form", FORMS)
def test_any_form_of_the_data_gives_the_same_network(form):
    net = trained(FORMS[form](P), FORMS[form](T))
    assert np.array_equal(net.W21, trained(P, T).W21)
    assert np.array_equal(net(FORMS[form](P)), net(P))


def test_boolean_targets():
    assert np.array_equal(trained(P, T == 1).W21, trained(P, T).W21)


def test_a_vector_is_many_samples_of_one_input():
    assert np.array_equal(trained(P[0], T).W21, trained(P[:1], T).W21)


def spoilt(value):
    data = TEN_P.copy()
    data[1, 3] = data[0, 7] = value
    return data


@pytest.mark.parametrize(
    ("P", "T", "message"),
    [
        (np.ones((5, 2)), ind2vec([1, 2, 1, 2, 1]), r"P is 5 x 2 and T is 2 x 5\. Transposing P"),
        (TEN_P, TEN_T.T, "Transposing T"),
        (TEN_P.T, TEN_T.T, "transpose"),
        (np.ones((10, 3)), TEN_T.T, "Transposing both"),
        (TEN_P, [1, 1, 1, 2, 2, 2, 2, 1, 1, 1], "ind2vec"),
        (TEN_P, [[0, 1] * 5], "ind2vec"),
        (TEN_P, np.arange(10)[:, None], "ind2vec"),
        (TEN_P, TEN_T * 0.9, "a single 1 in each column"),
        (TEN_P, TEN_T + 0.5 * (1 - TEN_T), "a single 1 in each column"),
        (TEN_P, np.ones((2, 10)), "a single 1 in each column"),
        (TEN_P, np.where(TEN_T, 1, np.nan), "sample 0 .* has"),
        (spoilt(np.nan), TEN_T, "sample 3 "),
        (spoilt(-np.inf), TEN_T, "sample 3 "),
        (np.ma.masked_equal(spoilt(77), 77), TEN_T, "sample 3 "),
        (TEN_P * 1j, TEN_T, "P must be a rectangular array of real numbers"),
        (TEN_P.astype(str), TEN_T, "P must be a rectangular array of real numbers"),
        ([[1, 2], [3]], TEN_T, "P must be a rectangular array of real numbers"),
        (None, TEN_T, "P must be a rectangular array of real numbers"),
        (np.ones((2, 2, 10)), TEN_T, "got shape 2 x 2 x 10"),
        (np.ones((2, 0)), np.ones((2, 0)), "non-empty"),
    ],
)
def test_bad_data(P, T, message):
    for net in (lvqnet(4), ten_point_net()):
        with pytest.raises((TypeError, ValueError), match=message):
            train(net, P, T)


def test_targets_must_have_the_networks_classes():
    with pytest.raises(ValueError, match=r"T must have 2 rows.*ind2vec\(classes, 2\)"):
        train(ten_point_net(), TEN_P, ind2vec([1] * 10))


@pytest.mark.parametrize("function", [sim, scores])
def test_bad_samples_to_classify(function, both_paths):
    with pytest.raises(ValueError, match=r"must have 2 rows.*got shape 10 x 2.*pass P\.T"):
        function(ten_point_net(), TEN_P.T)
    late = np.zeros((2, 40_000))
    late[1, 39_998] = np.inf
    for data, sample in [(spoilt(np.nan), 3), (late, 39_998), (np.asfortranarray(late), 39_998)]:
        with pytest.raises(ValueError, match=f"sample {sample} "):
            function(ten_point_net(), data)


def test_a_class_missing_from_a_split():
    net = train(lvqnet(4), [[0, 1]], ind2vec([1, 2], 3))
    assert (counts(net), net([0]).shape) == ([2, 2, 0], (3, 1))


@pytest.mark.parametrize(
    "data",
    [blobs(2, 50, 2)[0], [[5, 5], [0, 1]], [[1, 1], [2, 2]]],
    ids=["more features than samples", "a constant feature", "duplicates of two classes"],
)
def test_awkward_data_train(data):
    net = train(with_settings(lvqnet(4), epochs=5), data, np.eye(2))
    assert net.tr.num_epochs > 0
    assert np.isfinite(net.W21).all()


@pytest.mark.parametrize("function", [train, adapt, init, configure])
def test_no_call_changes_its_arguments(function):
    net = train(ten_point_net(epochs=1), TEN_P, TEN_T)
    summary, W21, P, T = repr(net), net.W21.copy(), np.asfortranarray(TEN_P), TEN_T.copy()
    result = function(net, P, T)
    result.W21[:] = 0
    assert repr(net) == summary
    assert all(map(np.array_equal, (net.W21, P, T), (W21, TEN_P, TEN_T)))


@pytest.mark.parametrize("cell", ["?", "1,5", "Smith"])
def test_a_bad_cell_is_named(cell):
    table = pd.DataFrame({"length": TEN_P[0], "width": TEN_P[1].astype(str).astype(object)})
    table.loc[7, "width"] = cell
    message = f"P[1, 7] (input 'width', sample 7, counting from 0) is {cell!r}"
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        train(lvqnet(4), table.T, TEN_T)


def test_several_outputs_in_the_place_of_one():
    with pytest.raises(ValueError, match=r"several outputs: write y, settings = "):
        train(lvqnet(), mapminmax(P), T)


def test_text_labels_are_told_how_to_become_numbers():
    for call in (ind2vec, lambda labels: train(lvqnet(), [[1, 2, 3]], labels)):
        with pytest.raises(TypeError, match=r"is 'cat'.*np\.unique\(labels, return_inverse"):
            call(["cat", "dog", "cat"])


def test_a_tables_column_names_are_not_taken_for_methods():
    table = pd.DataFrame(P[:, :4], columns=["filled", "toarray", "tocsc", "dtype"])
    assert np.array_equal(trained(P, T)(table), trained(P, T)(P[:, :4]))
