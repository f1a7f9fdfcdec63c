"""Categories and gaps, and a second table that lines up with the first."""

import pickle
import random
import tracemalloc

import numpy as np
import pytest
from scipy.sparse import issparse
from support import with_settings
from table_support import CASES, read, workbook, write

from lvqnet import Network, load, lvqnet, read_table, save, train, vec2ind
from lvqnet.tables import coding
from lvqnet.toolbox.data import labelled

pytestmark = pytest.mark.filterwarnings("ignore:.*(made a 0/1 input|filled .* gap)")

FRUIT = "size,colour,kind/1,red,cherry/2,red,cherry/?,green,pear/9,green,pear/7,NA,plum/4,red,plum/"
FRUIT_P = [[1, 2, 4, 9, 7, 4], [0, 0, 1, 1, 0, 0], [1, 1, 0, 0, 0, 1]]


def column(*cells):
    """Return a table whose column x has these cells."""
    return "y,x,kind/" + "".join(f"0.5,{cell},{'aab'[q % 3]}/" for q, cell in enumerate(cells))


def trained(table):
    return train(with_settings(lvqnet(6), epochs=1), table, rng=0)


@pytest.fixture
def net(recwarn):
    result = trained(read(FRUIT))
    recwarn.clear()
    return result


def test_what_is_coded_and_filled_is_said():
    with pytest.warns(UserWarning) as caught:
        table = read(FRUIT)
    assert table.P.tolist() == FRUIT_P
    assert table.inputNames == ["size", "colour=green", "colour=red"]
    filled, coded = (str(warning.message) for warning in caught)
    assert "1 in column 'size', 1 in column 'colour'" in filled
    assert "column 'colour' ('green', 'red')" in coded


@pytest.mark.parametrize("change", [str, str.upper, str.lower, str.title])
@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize(("encoding", "newline"), [("utf-16", "\r\n"), ("utf-8-sig", "\r")])
def test_other_forms_give_the_same_inputs(change, delimiter, encoding, newline, net):
    path = write(change(FRUIT).replace(",", delimiter), encoding, newline)
    assert read_table(path).P.tolist() == FRUIT_P
    table = read_table(path, like=net)
    assert (table.P.tolist(), vec2ind(table.T).tolist()) == (FRUIT_P, [1, 1, 2, 2, 3, 3])


def test_the_fill_is_the_median():
    for seed in range(20):
        values = np.random.default_rng(seed).normal(size=3 + seed).tolist()
        assert read(column(*values, "?")).P[1, -1] == np.median(values)


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["2", "3", "4", "5more"] * 5, ["2", "3", "4", "5more"]),
        (["2", "3.0"] * 3_000 + ["3", "5more"] * 500, ["2", "3", "5more"]),
        (
            [f"make {chr(65 + q % 17)}" for q in range(100)],
            [f"make {c}" for c in "ABCDEFGHIJKLMNOPQ"],
        ),
        (["none", "-", "low", "NA"] * 2, ["-", "low", "none"]),
        (["AA", "Aa", "aa"] * 2 + ["aa"], ["AA", "Aa", "aa"]),
        (["20-29", "30-39"] * 2, ["20-29", "30-39"]),
    ],
    ids=["doors", "late text", "makes", "none", "genotypes", "bands"],
)
def test_categories(cells, categories):
    table = read(column(*cells))
    assert table.inputNames[1:] == [f"x={category}" for category in categories]
    assert table.P[1:].sum() == len(cells) - cells.count("NA")


def test_spellings_of_a_category_are_merged():
    with pytest.warns(UserWarning, match="counted 'red' and 'Red' as one"):
        assert read(column("red", "Red", "red ", "blue")).P[2].tolist() == [1, 1, 1, 0]


def test_codes_and_truth_values():
    assert read(column(10, 2, "2.0", "?"), categories="x").P[1:].tolist() == [
        [1, 0, 0, 0],
        [0, 1, 1, 0],
    ]
    path = workbook(a=[["x", "kind"], [True, "a"], [False, "b"], [True, "b"]])
    assert read_table(path).inputNames == ["x=FALSE", "x=TRUE"]


@pytest.mark.parametrize("top", ["", "sky,wind,play/", "Weather//sky,wind,play/"])
def test_a_table_of_words_alone(top):
    table = read(top + "sun,weak,yes/rain,weak,no/sun,strong,no/rain,strong,no/sun,weak,yes/")
    assert table.P.shape == (4, 5) and table.classNames == ["no", "yes"]
    assert (table.inputNames is None) == (not top)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            column(*"abcdefghijklmnopqrst"),
            r"names rather than categories.*ignore=\['x'\].*categories=\['x'\]",
        ),
        (column(*[1, 2, 3] * 9, "1.5x"), r"line 29, column 'x': '1.5x' is not a finite number"),
        (column(*[1, 2, 3] * 90, "x", "x"), "'x' is not a finite"),
        (column(*[*range(40), *["unknown"] * 20] * 3), "'unknown' is not a finite"),
        (column(*[f"{q} kg" for q in range(30)] * 4), "'0 kg' is not a finite"),
        (column(*[1, "?", "?"] * 7), r"column 'x' \(14 of 21\).*ignore=\['x'\]"),
        (FRUIT + "1,red,/", "line 8, column 'kind' has no label.*missing='drop'"),
        ("kind,x,legs/" + "a,1.5,2/b,2.5,4/a,1,6/" * 3, "label='kind' or label='legs'"),
        (column(*[f"c{q}" for q in range(1_001)] * 2), "1,001 categories, past the limit"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_is_still_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_gaps_in_a_rare_class():
    path = CASES / "gaps_in_rare_class.csv"
    assert read_table(path).T.sum(axis=1).tolist() == [30, 570]
    with pytest.warns(UserWarning, match="25 of 600.*14 of 30 'cracked'"):
        read_table(path, missing="drop")
    with pytest.warns(UserWarning, match="No sample of 'c' is left"):
        assert read("1,a/2,b/?,c/", missing="drop").classNames == ["a", "b"]


def test_rows_without_a_label_can_go_alone(net):
    text = FRUIT + "100,blue,/"
    with pytest.raises(ValueError, match=r"use missing='drop-unlabelled'.*all 3 rows"):
        read(text)
    for like in (None, net):
        with pytest.warns(UserWarning, match=r"dropped 1 of 7 rows.*line 8"):
            assert read(text, missing="drop-unlabelled", like=like).P.tolist() == FRUIT_P


def test_many_classes_give_a_sparse_T(monkeypatch):
    dense = read(FRUIT).T
    monkeypatch.setattr(coding, "MAX_DENSE_TARGETS", 17)
    table = read(FRUIT)
    assert issparse(table.T) and np.array_equal(table.T.toarray(), dense)
    assert trained(table).classNames == table.classNames


def test_memory_stays_in_proportion():
    draw = random.Random(0)
    path = write(column(*(f"c{draw.randrange(40)}" for _ in range(30_000))))
    read_table(path)
    tracemalloc.start()
    P, peak = read_table(path).P, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * P.nbytes


LATER = "COLOUR,id,size,kind/red,a,?,plum/red,b,3,pear/red,c,8,plum/"
LATER_P = [[4, 3, 8], [0, 0, 0], [1, 1, 1]]


def test_like_gives_the_inputs_and_classes_of_the_network(net):
    save(net, "net.mat")
    table = read(LATER, like=load("net.mat"))
    assert (table.P.tolist(), vec2ind(table.T).tolist()) == (LATER_P, [3, 2, 3])
    assert (table.inputNames, table.classNames) == (net.inputNames, net.classNames)


@pytest.mark.parametrize("text", ["size,colour/3,red/", "3,red", "size,colour,kind/3,red,/"])
def test_like_without_labels(text, net):
    table = read(text, like=net)
    assert table.P.tolist() == [[3], [0], [1]] and table.T is None


def test_like_with_a_new_category_and_class(net):
    with pytest.warns(UserWarning) as caught:
        table = read("size,colour,kind/3,blue,fig/4,red,pear/", like=net)
    assert table.P.tolist() == [[3, 4], [0, 0], [0, 1]]
    assert (table.classNames[3:], vec2ind(table.T).tolist()) == (["fig"], [4, 2])
    assert ["'blue'" in str(caught[0].message), "'fig'" in str(caught[1].message)] == [True, True]


def test_like_refuses_what_it_cannot_use(net):
    with pytest.raises(ValueError, match="no column for the network's input 'colour'"):
        read("size,kind/1,pear/", like=net)
    with pytest.raises(ValueError, match="line 3, column 'size': 'big'"):
        read("size,colour/1,red/big,red/", like=net)


def test_a_table_passed_whole_is_matched_by_its_names(net):
    table = pickle.loads(pickle.dumps(read(LATER, ignore="id")))
    lined_up = labelled(table, net=net)
    assert (lined_up.P.tolist(), lined_up.targets.tolist()) == (LATER_P, [3, 2, 3])
    assert np.array_equal(net.classify(table), net.classify(LATER_P))


def test_codes_that_look_like_numbers_in_the_second_table():
    net = trained(read(column(*["2", "4", "5more"] * 3, "2")))
    table = read(column(4, 2))
    lined_up = labelled(table, net=net)
    expected = [[0, 1], [1, 0], [0, 0]]
    assert lined_up.P[1:].tolist() == read(column(4, 2), like=net).P[1:].tolist() == expected


def test_names_that_the_user_changed_are_the_ones_that_count(net):
    net.inputNames = ["Masse", "Farbe=green", "Farbe=red"]
    text = LATER.replace("COLOUR", "Farbe").replace("size", "Masse")
    assert read(text, like=net).P.tolist() == LATER_P
    assert np.array_equal(net.classify(read(text, ignore="id")), net.classify(LATER_P))


def test_a_column_may_be_named_as_a_class_is():
    text = "a,b,kind/1.5,2,a/3,4,b/"
    assert read(text, like=trained(read(text))).P.tolist() == [[1.5, 3], [2, 4]]


def test_a_network_with_names_but_no_coding():
    net = Network(np.eye(3), np.eye(3))
    net.inputNames = ["size", "colour=green", "colour=red"]
    assert read("colour,size/red,3/", like=net).P.tolist() == [[3], [0], [1]]
    with pytest.raises(ValueError, match="no value to fill it with"):
        read("colour,size/red,?/", like=net)
    assert vec2ind(read("colour,size,k/red,3,3/red,4,1/", like=net).T).tolist() == [3, 1]


def test_truth_values_under_many_gaps_are_categories():
    table = read(column(*[""] * 1_500, *["True", "False"] * 1_000))
    assert table.inputNames == ["y", "x=False", "x=True"]
