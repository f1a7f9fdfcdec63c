"""Writing a file whole or not at all, without losing anybody's work.

An existing file is replaced only if the user says to overwrite it, or if nothing is lost: it is
empty, it already has the new content, or its seal shows that it is lvqnet's own unedited output.
"""

import hashlib
import os
import shutil
from pathlib import Path
from typing import NamedTuple, TypeAlias

from . import checks
from .text.dialect import worded

FilePath: TypeAlias = str | os.PathLike[str]

_HEADER_BYTES = 128


class Seal(NamedTuple):
    """The text by which one kind of file shows that lvqnet wrote it.

    In the text, %s stands for a checksum of the rest of the file, so any later edit breaks the
    seal. A text file has the seal as its last line, and a binary file has it in its header.
    """

    text: bytes
    in_header: bool = False

    def added_to(self, content: bytes) -> bytes:
        """Return a file's content with this seal."""
        if self.in_header:
            text = self._text_for(content[_HEADER_BYTES:])
            return text + content[len(text) :]
        return content + self._text_for(content)

    def is_intact(self, path: Path) -> bool:
        """Whether a file has this seal, and has not been edited since."""
        with path.open("rb") as file:
            if self.in_header:
                header = file.read(_HEADER_BYTES)
                # Look for the name first, to spare reading a large file that is not ours.
                return b"lvqnet" in header and self._text_for(file.read()) in header
            content = file.read().replace(b"\r\n", b"\n")  # Git may have changed the line ends
        return content == self.added_to(content[: -len(self._text_for(b""))])

    def _text_for(self, rest: bytes) -> bytes:
        return self.text % hashlib.sha256(rest).hexdigest().encode()


# Files from earlier releases have these seals, so their texts must not change.
MAT_FILE = Seal(b"MATLAB 5.0 MAT-file, written by lvqnet, SHA-256 %s    ", in_header=True)
MATLAB_CODE = Seal(b"%% By this checksum lvqnet knows if the file was edited: %.32s\n")
PYTHON_CODE = Seal(b"# By this checksum lvqnet knows if the file was edited: %.32s\n")
WEB_PAGE = Seal(b"<!-- lvqnet playground %s -->\n")
# Matplotlib adds this seal, when it is given the metadata {"Software": "lvqnet"}. It needs no
# checksum, because a program that edits a PNG file puts its own name there.
PNG_FILE = Seal(b"Software\0lvqnet%.0s", in_header=True)


def as_path(path: object) -> Path:
    """Check the `path` argument of a public function."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file name, got {checks.brief(path)}")
    return Path(path).expanduser()


def write_file(path: Path, content: bytes, overwrite: bool, seal: Seal | None = None) -> None:
    """Write a file. If that fails, any old file of the same name is left as it was.

    `seal` is the seal that `content` has, if its kind of file can have one.
    """
    same = path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
    check_writable(path, checks.switch("overwrite", overwrite) or same, seal)
    target = path.resolve()  # write through a link, not over it
    partial = target.with_name(f".lvqnet-{os.urandom(8).hex()}.part")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def check_writable(path: Path, overwrite: bool, seal: Seal | None = None) -> None:
    """Raise the error that `write_file` would. Call it before long work, to fail early."""
    target = path.resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(target.parent, os.W_OK):
        raise PermissionError(f"cannot write {path}: its folder is read-only")
    if not target.exists():
        return
    if not target.is_file():
        raise FileExistsError(f"cannot write {path}: it is not a regular file")
    if not os.access(target, os.W_OK):
        raise PermissionError(f"cannot write {path}: it is read-only")
    if not (overwrite or target.stat().st_size == 0 or (seal and seal.is_intact(target))):
        why = ", because it is not lvqnet's own unedited output" if seal else ""
        option = worded("overwrite=True", shell="--overwrite", octave="'overwrite', true")
        raise FileExistsError(
            f"{path} already exists, and work would be lost by replacing it{why}. Choose another "
            f"name, or pass {option}."
        )
