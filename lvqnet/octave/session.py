"""One run of `lvqnet run`: its settings, its scratch folder, and what the .m side may ask for."""

import inspect
import json
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from .. import matlab
from ..matfiles import own_format
from ..matlab.not_offered import advice_for
from . import figures, files, messages, properties, workbooks
from .draws import DrawsAhead
from .functions import Function
from .scripts import copy_for_octave
from .stubs import write_stubs

# What scripts call besides `lvqnet.matlab`, and Python does in Octave's place.
_FILE_FUNCTIONS: dict[str, Function] = {
    "copyfile": files.copyfile,
    "movefile": files.movefile,
    "xlsread": workbooks.xlsread,
    "readmatrix": workbooks.readmatrix,
    "xlswrite": workbooks.xlswrite,
}


def _help(name: str) -> str | None:
    return inspect.getdoc(_FILE_FUNCTIONS.get(name) or getattr(matlab, name))


@dataclass
class Session:
    """The command's arguments, and what the server keeps between calls."""

    scripts: list[str]
    folder: str  # where the command was given
    figures: str | None
    encoding: str | None
    draws: DrawsAhead = field(default_factory=DrawsAhead)
    scratch: Path = field(default_factory=lambda: Path(tempfile.mkdtemp(prefix="lvqnet-")))
    copies: int = 0

    @classmethod
    def from_environment(cls) -> "Session":
        """Read the arguments that `launch` has passed on."""
        return cls(**json.loads(os.environ["LVQNET_RUN"]))

    def close(self) -> None:
        """Remove the scratch folder."""
        shutil.rmtree(self.scratch, ignore_errors=True)

    def services(self) -> dict[str, Function]:
        """Return what the .m files call, besides the functions of `lvqnet.matlab`."""
        return _FILE_FUNCTIONS | {
            "lvqnet_settings": self._settings,
            "lvqnet_copy_script": self._copy_script,
            "lvqnet_failure_report": messages.failure_report,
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
            "lvqnet_protect": lambda name: files.protect(files.located(name)),
            "lvqnet_delete": files.delete,
            "lvqnet_picture": self._picture,
            "lvqnet_groups": figures.groups,
            "lvqnet_figure_file": self._figure_file,
        }

    def _settings(self) -> dict[str, Any]:
        write_stubs(self.scratch / "stubs", list(_FILE_FUNCTIONS))
        return {
            "scripts": self.scripts,
            "folder": self.folder,
            "saves_figures": self.figures is not None,
            "scratch": str(self.scratch),
        }

    def _copy_script(self, name: str) -> tuple[str, str, list[str]]:
        """Return the script's full path, the path of its copy, and the words that it uses."""
        if not (script := files.located(name, ".m").absolute()).is_file():
            raise FileNotFoundError(f"there is no script {name}")
        self.copies += 1
        copy = self.scratch / f"script_{self.copies}" / f"lvqnet_script_{self.copies}.m"
        copy.parent.mkdir()
        return str(script), str(copy), copy_for_octave(script, copy, self.encoding)

    def _picture(self, name: str, *arguments: Any) -> str:
        figures.draw(path := files.new_file(self.scratch, "picture", ".png"), name, *arguments)
        return str(path)

    def _figure_file(self, script: str, number: Any) -> tuple[str, str]:
        """Reserve a figure's file. Return its full path, and the name to print."""
        folder = Path(self.figures or self.folder)
        stem = f"{Path(script).stem}_figure" if script else "figure"
        path = files.new_file(folder, stem, ".png", max(1, int(number.item())))
        is_inside = path.is_relative_to(self.folder)
        return str(path), str(path.relative_to(self.folder) if is_inside else path)
