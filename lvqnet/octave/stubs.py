"""Write the .m files that only forward a call, or refuse it."""

import re
import tempfile
from pathlib import Path

from . import functions
from .figures import is_picture
from .intercepts import INTERCEPTS

_BY_HAND = Path(__file__).with_name("m") / "toolbox"
# In MATLAB these are methods, so a script that is itself named train.m can still call train.
_METHODS = ("adapt", "configure", "genFunction", "init", "perform", "sim", "train", "view")
_ONLY_METHODS = ("view",)  # Octave has a `view` for 3-D plots
# Octave or a package has these. A class's constructor gives way only to another constructor.
_REFUSED = ("gui_mainfcn", "@cvpartition/cvpartition")

_STUB = """\
function varargout = {name}(varargin)
% {name} comes from lvqnet. For its arguments, enter: lvqnet_help {name}
{body}
end
"""
_BUILTIN = "[varargout{{1:nargout}}] = builtin('{name}', varargin{{:}});"
# Packages draw from these generators of Octave's too, so the shared stream seeds them.
_SEEDED = "builtin('{name}', 'state', floor(2^32 * rand()));\n" + _BUILTIN


def write_stubs(folder: Path, more_names: list[str]) -> None:
    """Write the stubs, but for functions that m/toolbox has."""
    by_hand = {path.stem for path in _BY_HAND.glob("*.m")}
    for name in {*functions.names(), *more_names, *INTERCEPTS} - by_hand:
        forward = "intercept" if name in INTERCEPTS else "draw" if is_picture(name) else "call"
        body = f"varargout = lvqnet_{forward}('{name}', nargout, varargin);"
        if name in _METHODS:
            _write(folder / "@network" / name, body)
        if name not in _ONLY_METHODS:
            _write(folder / name, body)
    for name in _REFUSED:
        _write(folder / name, "error('lvqnet:error', '%s', lvqnet_missing('{name}'));")
    for name in "rande", "randg", "randp":
        _write(folder / name, _SEEDED)
    randn = re.sub(r"\brand\b", "randn", (_BY_HAND / "rand.m").read_text(encoding="utf-8"))
    (folder / "randn.m").write_text(randn, encoding="utf-8")


def write_builtins(scratch: Path, *names: str) -> str:
    """Write stubs for built-in functions, which any file on Octave's path would otherwise hide."""
    folder = tempfile.mkdtemp(dir=scratch)  # Octave would not notice new files in an old folder
    for name in names:
        _write(Path(folder, name), _BUILTIN)
    return folder


def _write(file: Path, body: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    text = _STUB.format(name=file.name, body=body.format(name=file.name))
    file.with_suffix(".m").write_text(text, encoding="utf-8")
