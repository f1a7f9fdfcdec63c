"""The shared stream: sizes, seeding, MATLAB's legacy mode, and worker processes."""

import json
import multiprocessing
import os
from pathlib import Path

import numpy as np
import pytest
from support import TEN_P, TEN_T, output_of

from lvqnet.matlab import lvqnet, rand, randi, randn, randperm, rng, train
from lvqnet.random.generators import seeded
from lvqnet.random.stream import stream_for, temporarily_seeded


def test_sizes_are_matlabs():
    for draw in rand, randn:
        assert isinstance(draw(), float)
        assert draw(3).shape == draw([3]).shape == draw(3.0).shape == (3, 3)
        assert draw(2, 3).shape == draw([2, 3]).shape == draw(np.array([[2, 3]])).shape == (2, 3)
        assert draw(np.zeros(3).shape).shape == (3,)
        assert draw(1, 0).shape == (1, 0)
        rng(4)
        in_order = draw(1, 24)[0]
        rng(4)
        assert draw(2, 3, 4).ravel(order="F").tolist() == in_order.tolist()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rand(196_400), r"n x n; for a row, give 1, n"),
        (lambda: randn(-1), "each size given to randn must be"),
        (lambda: rand(2, 2.5), "whole number"),
        (lambda: rand(2, "single"), "each size given to rand must be a number"),
        (lambda: rand("state"), "takes one seed"),
        (lambda: rand("state", 214_503.7), r"rng\('shuffle'\)"),
        (lambda: randn("twister", 1), "'seed', 'state'"),
        (lambda: randperm(3, 4), "k must be from 0 to 3"),
        (lambda: rng(2**32), "seed must be from 0"),
        (lambda: rng(1, "philox"), "'twister', 'v4', 'v5uniform', 'v5normal'"),
    ],
)
def test_a_refusal_leaves_the_stream_alone(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
    assert round(rand(), 4) == 0.8147


def test_rng_keeps_the_generator_until_default():
    rng(9, "v4")
    rng(5)
    assert rand() == seeded(5, "v4").random(1)[0]
    rng("shuffle")
    rng(5)
    assert rand() == seeded(5, "v4").random(1)[0]
    rng("default")
    assert round(rand(), 4) == 0.8147


def test_shuffle_gives_new_numbers():
    assert len({(rng("shuffle"), rand()) for _ in range(5)}) == 5


@pytest.mark.parametrize("generator", ["twister", "v4", "v5normal"])
def test_after_rng_rand_and_randn_share_a_state(generator):
    rng(2, generator)
    own = seeded(2, generator)
    assert [randn(), rand(), randn()] == [*own.normal(1), *own.random(1), *own.normal(1)]


def test_after_keywords_rand_and_randn_have_separate_states():
    rand("seed", 2)
    randn("seed", 2)
    uniform, normal = seeded(2, "v4").random(2), seeded(2, "v4").normal(2)
    assert [rand(), randn(), rand(), randn()] == [uniform[0], normal[0], uniform[1], normal[1]]


def test_what_is_not_known_is_refused():
    rng(0, "v5uniform")
    with pytest.raises(ValueError, match="unknown"):
        randn()
    rand("state", 0)
    with pytest.raises(ValueError, match=r"unconfirmed.*randn\('state', 0\)"):
        randn()
    rng("default")
    randn("state", 0)
    for draw in rand, lambda: randi(3), lambda: randperm(3), lambda: train(lvqnet(4), TEN_P, TEN_T):
        with pytest.raises(ValueError, match=r"unconfirmed.* rand\('state', 0\)"):
            draw()


def test_leaving_legacy_mode_takes_a_generator():
    rand("twister", 0)
    with pytest.raises(ValueError, match=r"rng\(seed, 'twister'\) or rng\('default'\)"):
        rng(1)
    assert round(rand(), 4) == 0.5488
    rng(1, "twister")
    assert round(randn(), 4) == -0.649


def test_training_draws_from_the_generator_in_use():
    rand("state", 3)
    net, tr = train(lvqnet(4), TEN_P, TEN_T)
    assert rand() == seeded(3, "v5uniform").random(10 * tr.num_epochs + 1)[-1]
    assert np.array_equal(train(lvqnet(4), TEN_P, TEN_T, rng=seeded(3, "v5uniform")).W21, net.W21)


def test_a_seed_argument_always_means_the_twister():
    rng(0, "v4")
    assert stream_for(1).random(1)[0] == 0.417022004702574


def test_a_run_under_way_follows_a_new_seed():
    stream = stream_for(None)
    rng(1)
    assert stream.random(1)[0] == 0.417022004702574


JOBS = """
import os
from lvqnet import iris_dataset, lvqnet, rand, rng, train
from lvqnet.random.stream import temporarily_seeded

{seeding}
DATA = rand()

def unseeded(_):
    net = lvqnet(3, as_matlab=True)
    net.trainParam.epochs = 1
    return train(net, *iris_dataset()).W21.sum(), DATA, os.getpid()

def seeded(seed):
    rng(seed)
    return rand()
"""

MAIN = """
if __name__ == "__main__":
    import json, multiprocessing, sys

    def one_job_a_worker(job, arguments):
        if sys.argv[1] == "loky":
            from joblib.externals.loky import ProcessPoolExecutor
            results = []
            for argument in arguments:
                with ProcessPoolExecutor(1) as pool:
                    results.append(pool.submit(job, argument).result())
            return results
        with multiprocessing.get_context(sys.argv[1]).Pool(1, maxtasksperchild=1) as pool:
            return pool.map(job, arguments, chunksize=1)

    print(json.dumps([one_job_a_worker(unseeded, [0, 0]), one_job_a_worker(seeded, [1]), rand()]))
"""


# joblib lists its own methods there too, which a script that does not import it lacks.
START_METHODS = [way for way in multiprocessing.get_all_start_methods() if "loky" not in way]


@pytest.mark.parametrize(
    ("method", "seeding"),
    [
        ("spawn", ""),
        *[(way, "rng(0)") for way in [*START_METHODS, "loky"]],
    ],
)
def test_workers_do_not_repeat_one_another(method, seeding):
    jobs = JOBS.format(seeding=seeding)
    if method == "loky":  # it imports modules again, but not the script
        pytest.importorskip("joblib")
        Path("jobs.py").write_text(jobs, encoding="utf-8")
        jobs = "from jobs import *"
    Path("script.py").write_text(jobs + MAIN, encoding="utf-8")
    runs, [after_rng], parents_next = json.loads(output_of("script.py", method))
    weights, data, processes = map(set, zip(*runs, strict=True))
    assert len(weights) == len(processes) == 2
    assert after_rng == 0.417022004702574
    assert [*data, parents_next] == seeded(0).random(2).tolist()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_bare_fork_parts_from_a_parent_in_legacy_mode():
    script = """
import os
from lvqnet import rand, rng
rand("state", 0)
if os.fork() == 0:
    first = rand()
    rng(1)
    print(first, rand(), flush=True)
    os._exit(0)
os.wait()
print(rand())
"""
    childs, after_rng, parents = map(float, output_of("-c", script).split())
    assert childs != parents == 0.9501292851471754
    assert after_rng == 0.417022004702574


def test_a_temporary_seed_leaves_the_stream_where_it_was():
    rand("state", 3)
    expected = rand(1, 2)
    rand("state", 3)
    first = rand()
    with pytest.raises(KeyboardInterrupt), temporarily_seeded(1):
        assert rand() == np.random.RandomState(1).random()
        raise KeyboardInterrupt
    assert [[first, rand()]] == expected.tolist()
