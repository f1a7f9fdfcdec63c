"""Write the .m files that only forward a call, or refuse it."""

import re
import tempfile
from pathlib import Path
from typing import Any

from . import functions, settings
from .intercepts import INTERCEPTS

_BY_HAND = Path(__file__).with_name("m") / "toolbox"
# In MATLAB these are methods, so a script that is itself named train.m can still call train.
_METHODS = ("adapt", "configure", "genFunction", "init", "perform", "sim", "train", "view")
_PICTURES = ("plot", "view", "confusionchart")  # how the names start of those that draw a figure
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


def set_up() -> dict[str, Any]:
    """Write the stubs, but for functions that m/toolbox has. Return the settings for Octave."""
    folder = Path(settings["scratch"], "stubs")
    for name in {*functions.names()} - {path.stem for path in _BY_HAND.glob("*.m")}:
        way = (
            "intercept" if name in INTERCEPTS else "draw" if name.startswith(_PICTURES) else "call"
        )
        body = f"varargout = lvqnet_{way}('{name}', nargout, varargin);"
        if name in _METHODS:
            _write(folder / "@network" / name, body)
        if name != "view":  # Octave has one for 3-D plots
            _write(folder / name, body)
    for name in _REFUSED:
        _write(folder / name, "error('lvqnet:error', '%s', lvqnet_missing('{name}'));")
    for name in "rande", "randg", "randp":
        _write(folder / name, _SEEDED)
    randn = re.sub(r"\brand\b", "randn", (_BY_HAND / "rand.m").read_text(encoding="utf-8"))
    (folder / "randn.m").write_text(randn, encoding="utf-8")
    return {**settings, "intercepted": list(INTERCEPTS)}


def write_builtins(*names: str) -> str:
    """Write stubs for built-in functions, which any file on Octave's path would otherwise hide."""
    folder = tempfile.mkdtemp()  # Octave would not notice new files in an old folder
    for name in names:
        _write(Path(folder, name), _BUILTIN)
    return folder


def _write(file: Path, body: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    text = _STUB.format(name=file.name, body=body.format(name=file.name))
    file.with_suffix(".m").write_text(text, encoding="utf-8")
