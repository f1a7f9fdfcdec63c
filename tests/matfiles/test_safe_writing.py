import io
import os
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from lvqnet.safe_writing import MAT_FILE, MATLAB_CODE, PNG_FILE, WEB_PAGE, write_file
from lvqnet.text.dialect import speaking

PATH = Path("output")
TEXT = b"a line\n" * 40


@pytest.mark.parametrize("seal", [MAT_FILE, MATLAB_CODE, WEB_PAGE])
@pytest.mark.parametrize(
    "edit",
    [
        lambda content: content + b"more\n",
        lambda content: content[:150] + b"!" + content[151:],
        lambda content: content[:-1],
        lambda _: b"somebody's notes",
    ],
)
def test_a_sealed_file_is_replaced_until_it_is_edited(seal, edit):
    PATH.write_bytes(seal.added_to(TEXT * 2))
    write_file(PATH, ours := seal.added_to(TEXT), False, seal)
    assert PATH.read_bytes() == ours

    PATH.write_bytes(edit(ours))
    with pytest.raises(FileExistsError, match=r"unedited output.*overwrite=True"):
        write_file(PATH, ours, False, seal)
    assert PATH.read_bytes() == edit(ours)
    write_file(PATH, ours, True, seal)
    assert PATH.read_bytes() == ours


@pytest.mark.parametrize(
    ("dialect", "option"), [("shell", "--overwrite"), ("octave", "'overwrite', true")]
)
def test_the_remedy_suits_the_way_in(dialect, option):
    (path := Path("overwrite=True")).write_bytes(TEXT)
    with speaking(dialect), pytest.raises(FileExistsError, match=f"^{path} .*pass {option}"):
        write_file(path, b"new", False)


def test_one_kind_of_output_does_not_replace_another():
    PATH.write_bytes(MAT_FILE.added_to(TEXT))
    with pytest.raises(FileExistsError):
        write_file(PATH, WEB_PAGE.added_to(TEXT), False, WEB_PAGE)


def test_the_seal_of_a_page_from_0_2_0():
    checksum = b"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # of "abc"
    PATH.write_bytes(b"abc<!-- lvqnet playground " + checksum + b" -->\r\n")
    assert WEB_PAGE.is_intact(PATH)


@pytest.mark.parametrize(
    ("software", "is_ours"), [("lvqnet", True), ("lvqnet train --plot", True), ("GIMP", False)]
)
def test_a_picture_is_known_by_its_maker(software, is_ours):
    Figure((1, 1)).savefig(file := io.BytesIO(), format="png", metadata={"Software": software})
    PATH.write_bytes(file.getvalue())
    assert PNG_FILE.is_intact(PATH) == is_ours


def test_without_a_seal_only_an_empty_or_an_identical_file_is_replaced():
    PATH.touch()
    write_file(PATH, TEXT, False)
    write_file(PATH, TEXT, False)
    with pytest.raises(FileExistsError, match="would be lost"):
        write_file(PATH, TEXT.upper(), False)
    assert PATH.read_bytes() == TEXT


def test_a_failure_leaves_the_old_file(monkeypatch):
    def full_disk(_):
        raise OSError("no space left")

    PATH.write_bytes(TEXT)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        write_file(PATH, b"new", True)
    assert (os.listdir(), PATH.read_bytes()) == ([PATH.name], TEXT)
