"""The built package, in Typst. TYPST_PACKAGE names the folder that `build` wrote."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import typst

PACKAGE = Path(os.environ["TYPST_PACKAGE"]).resolve()
EXAMPLE = Path(__file__).parents[1] / "examples/typst-package/notes.typ"


@pytest.fixture(autouse=True)
def beside_the_package(tmp_path, monkeypatch):
    shutil.copytree(PACKAGE, tmp_path / "kilim")
    monkeypatch.chdir(tmp_path)


def document(body):
    Path("doc.typ").write_text(f'#import "kilim/lib.typ": kilim\n{body}')
    return "doc.typ"


def found(body, label):
    return json.loads(typst.query(document(body), label, field="value"))


def width(call):
    measured = f"#layout(room => [#metadata(measure({call}, ..room).width.pt()) <width>])"
    return found(f"#set page(width: 300pt, margin: 0pt)\n#set text(10pt)\n{measured}", "<width>")[0]


def test_the_example_compiles_and_the_plugin_is_small():
    shutil.copy(EXAMPLE, "notes.typ")
    assert typst.compile("notes.typ").startswith(b"%PDF")
    assert (PACKAGE / "kilim.wasm").stat().st_size < 6_000_000


def test_a_figure_follows_the_text_and_fits_the_line():
    assert width('kilim("queens 4 --bare")') == pytest.approx(96, abs=1)
    assert 299 < width('kilim("carpet 14")') <= 300
    assert width("kilim(`carpet 4 --width 50mm`)") == pytest.approx(50 / 25.4 * 72, abs=0.2)


def test_inputs_come_by_name_and_cells_go_by_name():
    call = """#kilim("sheet --cell 10pt queens - + queens b.txt", input: "1\\n5",
      files: ("b.txt": "1\\n7"),
      draw: cell => [#metadata((cell("1/a1").x.pt(), cell("2/1:1").x.pt())) <x>])"""
    ((first, second),) = found(call, "<x>")
    assert second > first + 10
    with pytest.raises(typst.TypstError, match="no cell `z9`"):
        typst.compile(document('#kilim("queens 4", draw: cell => repr(cell("z9")))'))


def test_errors_and_warnings_stop_the_document_and_notes_do_not():
    with pytest.raises(typst.TypstError, match="no snake 13"):
        typst.compile(document('#kilim("carpet 9 --highlight 13")'))
    doubtful = r"#kilim(`carpet 2 --title '$\nope$'`"
    with pytest.raises(typst.TypstError, match="allow-warnings"):
        typst.compile(document(doubtful + ")"))
    assert "warning" in found(doubtful + ", allow-warnings: true)", "<kilim>")[0]
    stopped = '#kilim("queens 24 --random --time-limit 0.1 --bare --cell 4")'
    assert "note" in found(stopped, "<kilim>")[0]


def test_chinese_takes_a_font_of_the_document():
    listed = subprocess.check_output(["fc-list", ":lang=zh", "--format=%{file}\n"], text=True)
    shutil.copy(min(listed.splitlines()), "chinese.ttc")
    with pytest.raises(typst.TypstError, match="font"):
        typst.compile(document('#kilim("carpet 3 --lang zh")'))
    files = '("chinese.ttc": read("chinese.ttc", encoding: none))'
    call = f'#kilim("carpet 3 --lang zh --font-family chinese.ttc", files: {files})'
    assert found(call, "<kilim>") == []
