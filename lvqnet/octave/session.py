"""One run of `lvqnet run`: its settings, its scratch folder, and what the .m side may ask for."""

import copy
import inspect
import json
import os
import shutil
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from .. import matlab
from ..core.arrays import Floats
from ..matfiles import own_format
from ..matlab.not_offered import advice_for
from ..random.stream import stream_for
from . import figures, files, paths, properties, workbooks
from .functions import Function
from .intercepts import INTERCEPTS, intercept
from .scripts import copy_for_octave, failure_report
from .stubs import write_builtins, write_stubs

# What scripts call besides `lvqnet.matlab`, and Python does in Octave's place.
_FILE_FUNCTIONS: dict[str, Function] = {
    "copyfile": files.copyfile,
    "movefile": files.movefile,
    "xlsread": workbooks.xlsread,
    "readmatrix": workbooks.readmatrix,
    "xlswrite": workbooks.xlswrite,
}
_BATCH = 2048  # random numbers


def _help(name: str) -> str | None:
    if name not in _FILE_FUNCTIONS and name not in dir(matlab):
        return f"{name} takes the arguments that it takes in MATLAB."
    return inspect.getdoc(_FILE_FUNCTIONS.get(name) or getattr(matlab, name))


class DrawsAhead:
    """Lends Octave the stream's next numbers, and later draws as many as Octave has used.

    Every request reports that count first. So the stream is always where it would be if each
    number had been drawn by itself.
    """

    _function = "rand"

    def lend(self, function: str) -> Floats:
        """Return the next numbers of "rand" or "randn", and leave the stream as it is."""
        self._function = function
        return self._draw(copy.deepcopy(self._source()), _BATCH)

    def catch_up(self, used: int) -> None:
        """Move the stream past the numbers that Octave has used since `lend`."""
        if used:
            self._draw(self._source(), used)

    def _source(self) -> Any:
        shared: Any = stream_for(None)
        return shared.source(self._function)

    def _draw(self, source: Any, count: int) -> Floats:
        numbers: Floats = (source.random if self._function == "rand" else source.normal)(count)
        return numbers


@dataclass
class Session:
    """The command's arguments, and what the server keeps between calls."""

    scripts: list[str]
    folder: str  # where the command was given
    figures: str | None
    encoding: str | None
    scratch: Path
    draws: DrawsAhead = field(default_factory=DrawsAhead)

    @classmethod
    def from_environment(cls) -> "Session":
        """Read the arguments that `launch` has passed on."""
        settings = json.loads(os.environ["LVQNET_RUN"])
        paths.maps[:], paths.search_path[:] = settings.pop("maps"), [Path(settings["folder"])]
        return cls(scratch=Path(settings.pop("scratch")), **settings)

    def close(self) -> None:
        """Remove the scratch folder."""
        shutil.rmtree(self.scratch, ignore_errors=True)

    def services(self) -> dict[str, Function]:
        """Return what the .m files call, besides the functions of `lvqnet.matlab`."""
        return _FILE_FUNCTIONS | {
            "lvqnet_settings": self._settings,
            "lvqnet_copy_script": partial(copy_for_octave, self.scratch, self.encoding),
            "lvqnet_failure_report": failure_report,
            "lvqnet_advice": advice_for,
            "lvqnet_help": _help,
            "lvqnet_lend": self.draws.lend,
            "lvqnet_get": properties.get_property,
            "lvqnet_set": properties.set_property,
            "lvqnet_summary": repr,
            "lvqnet_to_struct": own_format.to_struct,
            "lvqnet_from_struct": lambda struct, file: (files.network_in(struct, file),),
            "lvqnet_file_to_load": partial(files.file_to_load, self.scratch),
            "lvqnet_finish_save": files.finish_save,
            "lvqnet_intercept": intercept,
            "lvqnet_builtins": partial(write_builtins, self.scratch),
            "lvqnet_picture": partial(figures.draw, self.scratch),
            "lvqnet_groups": figures.groups,
            "lvqnet_figure_file": partial(figures.reserve_file, self.folder, self.figures),
        }

    def _settings(self) -> dict[str, Any]:
        write_stubs(self.scratch / "stubs", list(_FILE_FUNCTIONS))
        return {
            "scripts": self.scripts,
            "folder": self.folder,
            "saves_figures": self.figures is not None,
            "scratch": str(self.scratch),
            "intercepted": list(INTERCEPTS),
        }
