"""The textures are what the painter paints."""

import subprocess
import sys

from PIL import Image

from harness import ROOT

TEXTURES = ROOT / "assets/textures"


def paint(*flags):
    return subprocess.run([sys.executable, "-B", ROOT / "assets/painter/paint.py", *flags], capture_output=True,
                          text=True, check=False)


def pixels(path):
    with Image.open(path) as picture:
        return picture.tobytes()


def test_repainting_changes_nothing_and_no_two_textures_are_the_same(tmp_path):
    assert paint("--out", tmp_path).returncode == 0
    painted = {path.name: pixels(path) for path in tmp_path.iterdir()}
    assert [name for name in painted if painted[name] != pixels(TEXTURES / name)] == []
    assert len(set(painted.values())) == len(painted) > 600


def test_a_contact_sheet_shows_the_chosen_textures_two_by_two(tmp_path):
    assert paint("--sheet", tmp_path / "sheet.png", "--only", "^brick$").returncode == 0
    with Image.open(tmp_path / "sheet.png") as sheet, Image.open(TEXTURES / "brick.png") as brick:
        assert sheet.crop((64, 64, 128, 128)).tobytes() == brick.resize((64, 64), Image.NEAREST).tobytes()
