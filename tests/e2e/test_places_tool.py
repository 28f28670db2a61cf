"""`farvox-server places`, with the mod of docs/modding/places.md."""

import json
import re

import pytest

from harness import ROOT, run


@pytest.fixture
def hermits(tmp_path):
    page = (ROOT / "docs/modding/places.md").read_text()
    folder = tmp_path / "hermits"
    (folder / "places").mkdir(parents=True)
    (folder / "mod.toml").write_text('name = "hermits"\nversion = "1.0"\napi = 1\n')
    (folder / "places/hut.toml").write_text(re.search(r"```toml\n(# hermits/.*?)```", page, re.DOTALL)[1])
    return folder


def places(*words):
    return run("farvox-server", "places", "--seed", 1, "--near", "0,0", *words)


def test_the_manuals_hut_has_its_chest_at_its_spot_and_is_drawn(hermits, tmp_path):
    hut = json.loads(places("hut", "--mod", hermits, "--json", "--out", tmp_path / "hut.png", "--cut").stdout)
    (spot,) = hut["spots"]
    x, y, z = (at - low for at, low in zip(spot["pos"], hut["low"]))
    width, _, depth = (high - low + 1 for high, low in zip(hut["high"], hut["low"]))
    assert hut["kind"] == "hermits:hut"
    assert hut["palette"][hut["blocks"][(y * depth + z) * width + x]] == f"chest[facing={spot['facing']}]"
    assert (tmp_path / "hut.png").read_bytes().startswith(b"\x89PNG")


def test_a_mistake_in_a_mods_place_names_its_file_and_line(hermits):
    file = hermits / "places/hut.toml"
    file.write_text(file.read_text().replace("mossy_cobblestone", "mosy_cobblestone"))
    done = places("hut", "--mod", hermits)
    assert done.returncode == 1
    assert f"{file}:3: #: there is no block named 'mosy_cobblestone'" in done.stderr


@pytest.mark.parametrize("key, missing", [("loot", "[[loot_table]]"), ("creature", "[[creature]]")])
def test_a_spot_that_names_nothing_is_refused_before_a_world_keeps_it(hermits, key, missing):
    file = hermits / "places/hut.toml"
    file.write_text(file.read_text().replace('spot = "chest"', f'spot = "chest", {key} = "cel"'))
    done = run("farvox-server", "mod", "check", hermits)
    assert done.returncode == 1
    assert f"no {missing} is named 'cel'" in done.stderr


def test_locate_takes_a_kind_as_its_title_is_printed(stage):
    assert stage.ctl("locate", "Sky", "Island") == stage.ctl("locate", "sky_island")
