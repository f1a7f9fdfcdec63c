"""Memory follows the data, not classes x samples."""

import tracemalloc

import numpy as np
import pytest
import scipy.sparse
from support import may_train_badly, with_settings

from lvqnet import Network, confusion, ind2vec, lvqnet, scores, sim, train, vec2ind


def sparse_targets(S2, Q):
    return scipy.sparse.eye(S2, format="csc")[:, np.arange(Q) % S2]


@may_train_badly
@pytest.mark.filterwarnings("ignore:MATLAB's rounding")
def test_a_sparse_t_stays_sparse(force):
    force("engine")
    P, T = np.random.default_rng(0).normal(size=(4, 100_000)), sparse_targets(1000, 100_000)
    net = with_settings(lvqnet(1000), epochs=1)
    net.initFcn = "sample"
    train(net, P[:, :1000], T[:, :1000])  # so that loading the engine is not counted
    tracemalloc.start()
    train(net, P, T)
    assert vec2ind(T)[-1] == 1000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * P.nbytes


@pytest.mark.parametrize(
    ("value", "message"),
    [(2, r"sample 1 .* has \[0\.0, 2\.0\]"), (0, r"sample 1 .* \[0\.0, 0\.0\]")],
)
def test_a_faulty_sparse_t(value, message):
    T = sparse_targets(2, 4)
    T.data[1] = value
    with pytest.raises(ValueError, match=message):
        train(lvqnet(2), [[0, 1, 2, 3]], T)


@pytest.mark.parametrize("function", [sim, scores])
def test_an_oversized_result_is_refused(function):
    net = Network(np.arange(1000)[:, None], np.eye(1000))
    with pytest.raises(ValueError, match=r"1000 x 600000.*net\.classify\(P\)"):
        function(net, np.zeros(600_000))


def test_confusion_with_many_classes():
    c, cm, ind, _ = confusion(ind2vec([1, 2000]), ind2vec([1, 7], 2000))
    assert (c, cm.sum(), ind[1999][6].tolist(), ind[6][1999].tolist()) == (0.5, 2, [1], [])
