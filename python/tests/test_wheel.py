"""What the wheel says of itself, and the places where it can be installed."""

import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_licence_covers_every_crate():
    declared = set(metadata.metadata("kilim")["License-Expression"].split(" AND "))
    tree = ["cargo", "tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={l}"]
    listed = subprocess.run(tree, cwd=ROOT, capture_output=True, check=True, text=True).stdout
    for licence in set(listed.replace(" (*)", "").splitlines()):
        for part in licence.split(" AND "):
            assert declared & set(re.split(" OR |/", part.strip("()"))), licence


def test_it_runs_from_a_target_folder(tmp_path):
    site = tmp_path / "deep" / "site"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--target", site]
    subprocess.run([*install, os.environ["KILIM_WHEEL"]], check=True)
    script = "import kilim; kilim.carpet(3); print(kilim._program.program())"
    environment = {"PYTHONPATH": str(site), "PATH": ""}
    found = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert Path(found.strip()) == site / "bin" / "kilim"


def test_mypy_checks_the_keywords(tmp_path):
    lines = [
        "import kilim",
        'kilim.queens([[1]], heat=True, preset="paper", place=[1], width=300).to_bytes("svg")',
        'kilim.carpet(9, preset="poster")',
        "kilim.carpet(9, trak=True)",
    ]
    (tmp_path / "use.py").write_text("\n".join(lines))
    check = [sys.executable, "-m", "mypy", "use.py"]
    report = subprocess.run(check, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"use.py:(\d): error", report) == ["3", "4"], report
