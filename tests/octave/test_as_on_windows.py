"""Where Octave differs from MATLAB on Windows: paths, images, packages and strings.

The expected values come from MathWorks' reference pages. No MATLAB has run these scripts.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from octave_support import fails, needs_octave, passes, run, write
from PIL import Image

from lvqnet.octave import paths
from lvqnet.octave.launch import launcher_environment
from lvqnet.octave.strings import with_strings_rewritten
from lvqnet.octave.syntax import called_names


def test_a_folder_is_listed_as_windows_lists_it():
    for name in "a.png", "B.png", "c.PNG", "_d.png", "[e].png", "notes", "deep/f.png":
        write(f"im/{name}", "")

    def names(pattern):
        return " ".join(paths.listing(pattern)["name"])

    assert names(r"IM\*.png") == names("im/*.PNG") == "a.png B.png c.PNG [e].png _d.png"
    assert names("im") == names("im\\*.*") == ". .. a.png B.png c.PNG deep notes [e].png _d.png"
    assert names("**/?.png") == "a.png B.png c.PNG f.png"
    assert (names("im/[e].png"), names("im/b.PNG"), names("gone/*")) == ("[e].png", "B.png", "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that differ only in letter case")
def test_a_path_that_exists_is_never_changed_and_a_doubt_stops():
    for name in r"a\b.txt", "a/b.txt", "x.txt", "X.txt":
        write(name, "")
    assert [str(paths.located(name)) for name in (r"a\b.txt", "X.txt")] == [r"a\b.txt", "X.txt"]
    with pytest.raises(ValueError, match=r"X\.txt, x\.txt"):
        paths.located("x.TXT")


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        (r"Q:\thesis\data.csv", r"Q:\thesis=."),
        (r"Q:\thesis\DATA", r"Q:\thesis=."),
        ("Q:/me/faces/1.bmp", r"Q:\me=sets"),
        (r"Q:\me\Faces\*.bmp", r"Q:\me=sets"),
        (r"\\server\share\old\1.bmp", rf"\\server\share\old=sets{os.sep}faces"),
        (r"Q:\me\other.csv", r"Q:\me=FOLDER"),
    ],
)
def test_a_path_on_another_computer_gets_the_map_that_finds_it(name, flag):
    write("data.csv", ""), write("sets/faces/1.bmp", "")
    with pytest.raises(ValueError, match=f"--map .{re.escape(flag)}['\"]"):
        paths.located(name)


@needs_octave
def test_every_function_follows_one_rule_for_paths():
    write("start.txt", "1 2\n"), write("kept/In.csv", "3,4\n"), write("work/lib/near.csv", "5\n")
    book = openpyxl.Workbook()
    for row in ["a", "b"], [1, 2]:
        book.active.append(row)
    book.save("kept/book.xlsx")
    write("kept/table.csv", "x,kind\n1,a\n2,b\n4,a\n")
    script = r"""
load start.txt
mkdir('Res\deep');
file = fopen('res\out.txt', 'w'); fprintf(file, '7 8\n'); fclose(file);
csvwrite('RES\deep\a.csv', start);
copyfile('Q:\Thesis\in.csv', 'res\');
dlmwrite('q:\thesis\new.csv', 9);
assert([csvread('res\DEEP\a.csv'), load('res\OUT.txt'), dlmread('Q:/thesis/new.csv')], [1 2 7 8 9]);
assert([xlsread('Q:\thesis\in.csv'), importdata('res\in.csv')], [3 4 3 4]);
assert(fileread('START.txt'), sprintf('1 2\n'));
book = importdata('Q:\thesis\book.xlsx');
assert({book.data, book.textdata, book.colheaders}, {[1 2], {'a', 'b'}, {'a', 'b'}});
assert([exist('res\out.TXT', 'file'), exist('res\Deep', 'dir')], [2 7]);
assert([exist('start'), exist('inputs')], [1 0]);
assert(isfile('res\out.txt') && isfolder('res\deep') && ~isfolder('kept'));
found = dir('res\*.TXT');
assert({found.name, found.bytes, found.isdir, size(dir('*.none'))}, {'out.txt', 4, false, [0 1]});
assert(abs(found.datenum - now) < 0.01 && found.datenum - datenum(found.date) < 1e-6);
assert([fopen(''), numel(dir(''))], [-1, numel(dir())]);
assert(ls('res\*.*t'), 'out.txt');
[folder, name] = fileparts('faces\s1\1.pgm');
assert({folder, name}, {'faces\s1', '1'});
genFunction(newlvq([0 1], 2), 'res\deep\made.m'); delete res\deep\made.m
assert(read_table('Q:\thesis\TABLE.csv'), [1 2 4]);
assert(fileattrib('res\OUT.txt') && ~isempty(which('res\OUT.txt')));
chdir RES; cd ..
addpath(genpath('.\LIB'));
cd res\deep
assert(xlsread('near.csv'), 5);
cd ..
delete('deep\*.CSV'); rmdir('DEEP'); delete start.txt
"""
    result = run(write("work/a.m", script), "--map", r"Q:\thesis=kept")
    assert result.returncode == 0, result.stderr
    assert sorted(os.listdir("work/Res")) == ["In.csv", "out.txt"]
    assert Path("kept/new.csv").exists() and Path("start.txt").exists()


@needs_octave
def test_imread_gives_the_type_and_shape_that_the_file_holds():
    Path("im").mkdir()
    two, grey = np.uint8([[0, 255, 0], [255, 255, 0]]), np.uint8([[0, 85, 170], [1, 2, 3]])
    for suffix in "png", "bmp", "tif":
        for mode in "1", "L", "RGB":
            Image.fromarray(two).convert(mode).save(f"im/two_{mode}.{suffix}")
        Image.fromarray(grey).convert("RGB").save(f"im/grey.{suffix}")
    indexed = Image.fromarray(grey // 85).convert("P")
    indexed.putpalette([255, 0, 0, 0, 255, 0, 0, 0, 255])
    indexed.save("im/indexed.png")
    Image.fromarray(np.dstack([grey, grey, grey, two])).save("im/clear.png")
    Image.fromarray(grey.astype(np.uint16) * 257).save("im/deep.png")
    passes(
        r"""
two = uint8([0 255 0; 255 255 0]); grey = uint8([0 85 170; 1 2 3]);
for suffix = {'.png', '.bmp', '.tif'}
    read = @(name) imread(['IM\' name suffix{1}]);
    assert(read('two_1'), two > 0);
    assert(read('two_L'), two);
    assert(read('two_RGB'), repmat(two, 1, 1, 3));
    assert(read('grey'), repmat(grey, 1, 1, 3));
    for pixels = {two, grey, two > 0, repmat(grey, 1, 1, 3)}
        imwrite(pixels{1}, ['im\new' suffix{1}]);
        assert(read('new'), pixels{1});
    end
end
[X, map] = imread('im\indexed', 'png');
assert(X, uint8([0 1 2; 0 0 0])); assert(map, full(eye(3)));
[X, map, opacity] = imread('im\clear.png');
assert({size(X), map, opacity}, {[2 3 3], [], two});
assert(im2double(imread('im\deep.png')), im2double(grey), 1e-12);
"""
        + fails("imread('im/none.png')", "none.png")
    )


def installed_packages():
    listing = "cellfun(@(package) disp(package.name), pkg('list'))"
    return subprocess.check_output(["octave", "-Wf", "--eval", listing], text=True).split()


UNCHANGED = """
assert([mean([1 NaN]), std([1 2 NaN]), median([1 NaN]), sumsq([1 NaN])], NaN(1, 4));
assert(roc([1 0], [1 0]), [0 1]);
"""


@needs_octave
def test_a_package_adds_functions_and_changes_none():
    if not {"image", "nan", "statistics"} <= set(installed_packages()):
        pytest.skip("Octave's image, nan and statistics packages are not all installed")
    first = "kappa = 0.9; disp(kappa);\nassert(~any(cellfun(@(p) p.loaded, pkg('list'))));"
    second = """
draw = @() [exprnd(1), poissrnd(50), gamrnd(2, 1), unifrnd(0, 1)];
rng(0); once = draw(); twice = draw();
rng(0); assert(draw(), once); assert(once(1) ~= twice(1));
entropy = entropy(uint8([0 255]));
assert([entropy, nanmean([1 NaN 3])], [1 2]);
assert(size(imdilate(true(3), strel('square', 2))), [3 3]);
pkg load statistics nan
"""
    write("second.m", second + UNCHANGED + fails("cvpartition(150, 'KFold', 3)", "crossvalind"))
    passes(first, "second.m")


@needs_octave
def test_without_packages_the_error_names_the_one_that_is_needed():
    hide = """
global_packages = {}; local_packages = {}; save none
pkg global_list none.mat
pkg local_list none.mat
"""
    script = UNCHANGED + fails("unifrnd(0, 1)", "statistics package")
    script += fails("imresize(1, 2)", "image package") + fails("cvpartition(9)", "crossvalind")
    passes(hide, write("b.m", script))


def test_only_a_name_that_is_used_before_it_is_assigned_may_be_a_function():
    code = "kappa = 1; [a, b] = f(kappa); range = range(a);\nfunction y = g(pdf)\ny = pdf(b);\nend"
    assert called_names(code) == {"f", "range", "b"}


@needs_octave
def test_strings_give_matlabs_results():
    write("helper.m", 'function text = helper(x)\ntext = "<" + x + ">";\nend\n')
    write("part.m", "assert(helper(\"a\" + 1), '<a1>');")
    result = passes(
        r'''
n = ["ash", "elm"]; s = "acc: ";
assert({n(2), s + 95, 95 + "%", "res\new.txt"}, {'elm', 'acc: 95', '95%', 'res\new.txt'});
assert({1 + 2 + "a" + 1 + 2 helper(pi) "it's ""x"""}, {'3a12', '<3.1416>', 'it''s "x"'});
assert([numel(n), s == "acc: ", s ~= "acc:!", s == "no", n == "elm"], [2 1 1 0 0 1]);
assert(sprintf("%d\n", 1) + true + string(2.5), ['1' newline 'true2.5']);
n(3) = "oak"; n = [n, "yew"];
label = @(k) n(k) + ... "not code"
    "!";
assert(label(4), 'yew!');
n = string(["a", "bc"]); m = string({"d", "ef"}); assert(n(2) + m(2), 'bcef');
n = ["ash", "yew"]; part
s = 1; assert(s + 1, 2);
switch "b", case "a", disp(0), case {"b", "c"}, disp("chosen"), end
if n(1) == "ash" disp(["one", num2str(2)]), end
for word = n, disp(word); end, fprintf("%s.", n);
fprintf("%s %d%% %s\n", n(end), 5, 92.5);
'''
        + fails('"a" + [1 2]', "array")
    )
    assert result.stdout == "chosen\none2\nash\nyew\nash.yew.yew 5% 9.250000e+01\n"


@needs_octave
def test_strings_in_other_folders_give_matlabs_results_or_stop():
    def function(path, line):
        write(path, f"function r = {Path(path).stem}()\n{line}\nend\n")

    function("lib/deep/joined.m", 'r = 95 + "%";')
    function("lib/outer.m", "r = inner();")
    function("lib/private/inner.m", 'r = "a" + 1;')
    function("lib/doubtful.m", 'r = length("abc");')
    function("work/plain/printed.m", r"""r = sprintf("%s\n", "a");""")
    function("work/sums/added.m", 'r = "a" + 1;')
    function("at_start.m", 'r = "b" + 2;')
    script = """
addpath(genpath('../lib')); clear all
assert({joined(), outer(), at_start(), strcat("a ", 'b')}, {'95%', 'a1', 'b2', 'a b'});
cd plain; assert(printed(), ['a' newline]); cd ..
"""
    script += fails("doubtful()", "line 2 of file .*doubtful.m")
    script += "rmpath(genpath('../lib')); assert(~exist('joined'));\ncd sums; disp(added())"
    result = run(write("work/a.m", script))
    assert result.returncode == 2
    assert re.search("added.m, line 2: .*single quotes.*a.m, line 9", result.stderr, re.DOTALL)


@pytest.mark.parametrize(
    "line",
    [
        'x = ["a", 5];',
        'length("abc")',
        "s(1)",
        "s(2) = 'b';",
        "ischar(s)",
        'g(2) = "a";',
        "[s 'b']",
    ],
)
def test_a_string_that_would_differ_stops_the_script_at_its_line(line):
    with pytest.raises(ValueError, match=f"line 2 of file a.m\n{re.escape(line)}\n"):
        with_strings_rewritten(f's = "abc";\n{line}', Path("a.m"))


def test_code_without_strings_is_left_as_it_is():
    code = """a = b' + c'; % "x" + 1\nd = ['"' e(end)' ...  "y"\n 'it''s'];\nf = {g{1} (2)}; )]"""
    assert with_strings_rewritten(code, Path("a.m")) == code


def test_octave_gets_what_its_launcher_would_set_on_windows(tmp_path):
    (plugins := tmp_path / "mingw64" / "qt6" / "plugins").mkdir(parents=True)
    found = launcher_environment(tmp_path / "mingw64" / "bin" / "octave.exe")
    assert str(tmp_path / "usr" / "bin") in found["PATH"].split(os.pathsep)
    assert (found["QT_PLUGIN_PATH"], found["GS"]) == (str(plugins), "gs.exe")
