"""What to use in place of the toolbox's functions, and forms of calls, that lvqnet lacks."""

import functools
import inspect
from typing import Any, NoReturn

import numpy as np

from ..text.dialect import worded

# One text serves both ways in. Of a pair, the first is for Python and the second for a script, and
# None marks names that only a script can miss.
_BY_KIND: dict[str, str | tuple[str | None, str]] = {
    "RandStream": "Seed the shared stream: rng(seed) is 'mt19937ar', and rng(seed, generator) "
    "with 'v4', 'v5uniform' or 'v5normal' is 'mcg16807', 'swb2712' or 'shr3cong'. For any other, "
    "such as 'mrg32k3a', save the numbers in MATLAB, or use rng(seed) and expect different ones",
    "cancer_dataset crab_dataset glass_dataset ovarian_dataset simpleclass_dataset "
    "thyroid_dataset wine_dataset": (
        "Only iris_dataset is included. Save the arrays in MATLAB and read them with "
        "scipy.io.loadmat, or read a table with read_table",
        "Only iris_dataset is included. In MATLAB, save the two arrays to a MAT file, and load "
        "that file here",
    ),
    "initlvq": "Use net = newlvq(P, S1, pc); the weights are net.W21 and net.W32",
    "trainlvq": "Use net = train(Network(W1, W2), P, T)",
    "simulvq": "Use sim(Network(W1, W2), P)",
    "nnt2lvq": "Use Network(W1, W2)",
    "learnlvq": "Use learnlv1",
    "competlayer newc newsom selforgmap": (
        "To find clusters without targets, use scipy.cluster.vq.kmeans2; with targets, use lvqnet "
        "or newlvq",
        "lvqnet has LVQ networks alone. With targets, use lvqnet or newlvq; or delete this part",
    ),
    "feedforwardnet newff newp newpnn newpr patternnet perceptron": (
        "Use lvqnet or newlvq for an LVQ network, and scikit-learn for another kind",
        "lvqnet has LVQ networks alone. Use lvqnet or newlvq, or delete this part",
    ),
    "con2seq seq2con": (
        "Pass the matrix itself: adapt(net, P, T) takes its columns in order",
        "num2cell(full(P), 1) makes a sequence, and cell2mat a matrix",
    ),
    "postmnmx premnmx tramnmx": "Use mapminmax(P), whose second output is the settings; then "
    "mapminmax('apply', P2, settings) or mapminmax('reverse', X, settings)",
    "prestd": "Use mapstd(P), whose second output is the settings",
    "divideblock divideind dividetrain": "Name it in net.divideFcn, and set net.divideParam",
    "divideint": "Set net.divideFcn = 'divideind', and list the positions in net.divideParam",
    "cvpartition": "Use crossvalind('Kfold', labels, K) or crossvalind('HoldOut', labels, share); "
    "its sets are different ones",
    "classperf": "Use confusion(T, Y), confusionmat(t, y) or plotconfusion(T, Y)",
    "crossentropy mae sse": "Use mse(T, Y), or confusion(T, Y) for the share of mistakes",
    "getwb setwb": "Read or assign net.W21",
    "nntool nntraintool": "Delete the line; plotperform(tr) and playground(net, P, T) show a run",
    "gensim": "Use genFunction(net, 'classify.m'), which needs no toolbox",
    "plotpc": "Use plotregions(net, P, T)",
    "readtable readcell table table2array array2table": (
        None,
        "Octave has no tables. Use readmatrix, xlsread, or [P, T] = read_table(file)",
    ),
    "writetable writematrix writecell": (None, "Use xlswrite or dlmwrite"),
    "histcounts": (None, "Use histc, which has one more bin, for the last edge itself"),
    "readlines": (None, "Use strsplit(fileread(file), newline), which gives a cell"),
    "gui_mainfcn uifigure": (
        None,
        "A program with a GUIDE or App Designer window does not run in Octave. Copy its training "
        "and testing lines into a script",
    ),
    "animate": (None, "Animations need Python. Save the network, and call lvqnet.animate there"),
}
_ADVICE = {
    name: (advice, advice) if isinstance(advice, str) else advice
    for names, advice in _BY_KIND.items()
    for name in names.split()
}
NOT_IN_PYTHON = [name for name, (python, _) in _ADVICE.items() if python]


def advice_for(name: str) -> str:
    """Say what to use in place of a function that is not offered; of any other name, nothing."""
    if name not in _ADVICE:
        return ""
    python, octave = _ADVICE[name]
    return f"{name} is not offered. {worded(python, octave=octave)}."


# For functions that take more in the toolbox than they do here.
_NO_DELAYS = "An LVQ network has no delays, so leave out Pi and Ai, and options such as useGPU"
_OTHER_FORMS = {
    "train": f"{_NO_DELAYS}. For validation and test sets, set net.divideFcn",
    "sim": f"{_NO_DELAYS}. For the error, call perform(net, T, Y)",
    "adapt": _NO_DELAYS,
    "rng": "The stream's state cannot be read; to repeat numbers, call rng(seed) again",
    "perform": "Error weights are not offered",
    "genFunction": "Leave out the options: the function that it writes takes one matrix",
    "save": "Call save(net, 'net.mat'); for other variables, use scipy.io.savemat",
    "load": "Call net = load('net.mat'); for other variables, use scipy.io.loadmat",
}


class NotOffered:
    """Takes the place of a toolbox function that lvqnet lacks. Any use of it raises the advice."""

    def __init__(self, name: str) -> None:
        self.__doc__ = advice_for(name)

    def __call__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise NotImplementedError(self.__doc__)

    def __iter__(self) -> NoReturn:  # P, T = cancer_dataset
        self()

    def __getattr__(self, name: str) -> NoReturn:  # RandStream.setGlobalStream
        raise AttributeError(self.__doc__)

    def __repr__(self) -> str:
        return f"<{self.__doc__}>"


def with_advice(function: Any) -> Any:
    """Wrap a function for calls that were written for the toolbox.

    Empty arguments at the end are dropped. If the call still does not fit, the error says what to
    write instead.
    """
    if not inspect.isfunction(function):
        return function
    name, signature = function.__name__, inspect.signature(function)

    @functools.cache  # for calls in a loop
    def takes(count: int, *keywords: str) -> bool:
        try:
            signature.bind(*range(count), **dict.fromkeys(keywords))
        except TypeError:
            return False
        return True

    @functools.wraps(function)
    def advised(*arguments: Any, **options: Any) -> Any:
        given = len(arguments) + len(options)
        while arguments and not takes(len(arguments), *options) and is_placeholder(arguments[-1]):
            arguments = arguments[:-1]
        names_the_file_first = name == "save" and arguments and isinstance(arguments[0], str)
        if takes(len(arguments), *options) and not names_the_file_first:
            return function(*arguments, **options)
        usage = ", ".join(x.name for x in signature.parameters.values() if x.kind != x.KEYWORD_ONLY)
        see = worded(f"See help({name})", octave=f"See lvqnet_help {name}")
        raise NotImplementedError(
            f"This form of {name}, with {given} argument{'s' * (given != 1)}, is not "
            f"offered: it takes ({usage}). {_OTHER_FORMS.get(name, see)}."
        )

    advised.__module__ = "lvqnet.matlab"  # where pickle finds it
    return advised


def is_placeholder(value: object) -> bool:
    """Whether this stands for MATLAB's [] or {}, which fill the places of unused arguments."""
    if isinstance(value, np.ndarray):
        return value.size == 0
    return value is None or (isinstance(value, list | tuple | dict) and not value)
