"""farvox-server export: its files as other programs see them, and as import reads them back."""

import base64
import gzip
import io
import json
import shutil
import sqlite3
import struct
import zlib
from contextlib import closing

import numpy
import pytest
from PIL import Image

from harness import ROOT, run

BOX = ("--from", "3,2001,2", "--to", "0,2000,0")


def export(folder, out, box=BOX, exit_code=0):
    done = run("farvox-server", "export", "--data", folder, *box, "--out", out, "--json")
    assert done.returncode == exit_code, done.stderr
    return json.loads(done.stdout) if exit_code == 0 else done.stderr


def faces_by_material(path):
    """By the name of each material: itself, the corners of its triangles, and its picture."""
    model = json.loads(path.read_text())
    data = base64.b64decode(model["buffers"][0]["uri"].partition(",")[2])

    def view(number):
        found = model["bufferViews"][number]
        return data[found.get("byteOffset", 0):][:found["byteLength"]]

    def values(number, kind):
        return numpy.frombuffer(view(model["accessors"][number]["bufferView"]), kind).reshape(-1, 3)

    faces = {}
    for primitive in model["meshes"][0]["primitives"]:
        material = model["materials"][primitive["material"]]
        texture = model["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]
        picture = Image.open(io.BytesIO(view(model["images"][texture["source"]]["bufferView"])))
        triangles = values(primitive["attributes"]["POSITION"], "<f4")[values(primitive["indices"], "<u4")]
        faces[material["name"]] = material, triangles, numpy.asarray(picture)
    return faces


def test_a_schem_from_a_running_server_comes_back_exactly(new_server, tmp_path):
    server = new_server()
    mod = server.folder / "mods/ruby"
    mod.mkdir(parents=True)
    (mod / "mod.toml").write_text('name = "ruby"\nversion = "1.0.0"\napi = 1\n')
    (mod / "blocks.toml").write_text('[[block]]\nname = "ore"\ntexture = "stone"\n')
    server.start(terrain="void")
    blocks = {(0, 2000, 0): "ruby:ore", (1, 2000, 0): "chest", (3, 2000, 2): "oak_stairs[facing=east,half=top]",
              (0, 2001, 0): "sand"}
    for place, block in blocks.items():
        server.ctl("setblock", *place, block)
    items = b"3 stick 7 name=Old%20Faithful\n4 ruby:ore 2\n"
    with closing(sqlite3.connect(server.folder / "world.db")) as world, world:
        world.execute("INSERT INTO block_data VALUES (0, 0, 1, 2000, 0, 2, ?)", (items,))

    report = export(server.folder, tmp_path / "a.schem")
    assert (report["from"], report["to"], report["blocks"]) == ([0, 2000, 0], [3, 2001, 2], 4)
    theirs, _, ours = gzip.decompress((tmp_path / "a.schem").read_bytes()).partition(b"Farvox")
    assert b"minecraft:oak_stairs[facing=east,half=top" in theirs and b"Old Faithful" in theirs
    assert b"ruby" not in theirs and b"ruby:ore" in ours and items in ours

    copy = tmp_path / "copy"
    shutil.copytree(mod, copy / "mods/ruby")
    done = run("farvox-server", "import", tmp_path / "a.schem", "--data", copy, "--at", "30,5,-1")
    assert done.returncode == 0, done.stderr
    export(copy, tmp_path / "b.schem", ("--from", "30,5,-1", "--to", "33,6,1"))
    assert (tmp_path / "b.schem").read_bytes() == (tmp_path / "a.schem").read_bytes()


def test_an_mts_has_north_where_luanti_has_it(stage, tmp_path):
    stage.ctl("setblock", 1, 2000, 0, "cobblestone")
    export(stage.folder, tmp_path / "a.mts")
    file = io.BytesIO((tmp_path / "a.mts").read_bytes())
    assert struct.unpack(">4s4H2x", file.read(14)) == (b"MTSM", 4, 4, 2, 3)
    names = [file.read(int.from_bytes(file.read(2))) for _ in range(int.from_bytes(file.read(2)))]
    nodes = numpy.frombuffer(zlib.decompress(file.read())[:48], ">u2").reshape(3, 2, 4)
    assert numpy.argwhere(nodes == names.index(b"default:cobble")).tolist() == [[2, 0, 1]]


def test_a_box_that_cuts_through_doors_and_beds_comes_back_exactly_and_alone(stage, tmp_path):
    stage.ctl("setblock", 0, 2001, 0, "oak_door")
    stage.ctl("setblock", 2, 1999, 0, "oak_door")
    stage.ctl("setblock", 3, 2000, 2, "red_bed[facing=east]")
    assert export(stage.folder, tmp_path / "a.schem")["blocks"] == 3
    assert run("farvox-server", "import", tmp_path / "a.schem", "--data", tmp_path / "copy").returncode == 0
    export(tmp_path / "copy", tmp_path / "b.schem", ("--from", "0,0,0", "--to", "3,1,2"))
    assert (tmp_path / "b.schem").read_bytes() == (tmp_path / "a.schem").read_bytes()
    assert export(tmp_path / "copy", tmp_path / "c.schem", ("--from", "-1,-1,-1", "--to", "4,2,2"))["blocks"] == 3


def test_an_export_counts_what_the_other_game_does_not_get(stage, tmp_path):
    stage.ctl("fill", 0, 2000, 0, 1, 2000, 0, "red_carpet")
    stage.ctl("setblock", 3, 2000, 0, "red_banner")
    assert export(stage.folder, tmp_path / "a.schem")["left_out"] == {}
    stage.ctl("setblock", 3, 2000, 2, "oak_fence[waterlogged=true]")
    assert export(stage.folder, tmp_path / "a.schem", ("--from", "3,2000,2", "--to", "3,2000,2"))["left_out"] == {}
    assert export(stage.folder, tmp_path / "a.mts")["left_out"] == {
        "red_carpet": 2, "water around blocks that stand in it": 1}


def test_a_model_has_only_the_faces_that_show_with_their_shapes_and_colours(stage, tmp_path):
    stage.ctl("fill", 0, 2000, 0, 1, 2000, 0, "brick")
    stage.ctl("setblock", 2, 2000, 0, "cobblestone_slab")
    stage.ctl("fill", 0, 2000, 2, 1, 2000, 2, "blue_glass")
    stage.ctl("setblock", 3, 2001, 2, "grass")
    export(stage.folder, tmp_path / "a.gltf")
    faces = faces_by_material(tmp_path / "a.gltf")

    assert len(faces["brick"][1]) == 2 * 10
    slab = faces["cobblestone"][1]
    assert len(slab) == 2 * 5 and slab.min((0, 1)).tolist() == [2, 0, 0] and slab.max((0, 1)).tolist() == [3, 0.5, 1]
    outwards = numpy.cross(slab[:, 1] - slab[:, 0], slab[:, 2] - slab[:, 0]) * (slab.mean(1) - [2.5, 0.25, 0.5])
    assert (outwards.sum(1) > 0).all()
    assert faces["blue_glass"][0]["alphaMode"] == "BLEND" and len(faces["blue_glass"][1]) == 2 * 10
    red, green, blue, _ = next(found for name, found in faces.items() if name.startswith("grass_top ("))[2].mean((0, 1))
    assert green > max(red, blue) + 5  # The file is grey.

    export(stage.folder, tmp_path / "a.glb")
    binary = (tmp_path / "a.glb").read_bytes()
    assert struct.unpack("<4sII", binary[:12]) == (b"glTF", 2, len(binary))


@pytest.mark.parametrize("box, name, exit_code, cause", [
    (BOX, "kept.obj", 2, "give .schem"),
    (("--from", "0,0,0", "--to", "999,999,999"), "kept.schem", 1, "export it in parts"),
    (BOX, "kept.schem", 1, "there is no world"),
])
def test_a_refusal_names_its_cause_and_changes_nothing(tmp_path, box, name, exit_code, cause):
    (tmp_path / name).write_text("earlier")
    assert cause in export(tmp_path / "world", tmp_path / name, box, exit_code)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "earlier")]


def test_a_damaged_chunk_fails_the_export(stage, tmp_path):
    stage.stop()
    with closing(sqlite3.connect(stage.folder / "world.db")) as world, world:
        world.execute("UPDATE chunks SET slices = x'00' WHERE x = 0 AND z = 0")
    assert "chunk at 0 1984 0 is damaged" in export(stage.folder, tmp_path / "a.schem", exit_code=1)
    assert not (tmp_path / "a.schem").exists()


def test_a_world_from_1_0_is_read_and_not_upgraded(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(ROOT / "tests/fixtures/1.0/world/world.db", tmp_path / "old/world.db")
    before = (tmp_path / "old/world.db").read_bytes()
    assert export(tmp_path / "old", tmp_path / "a.schem", ("--from", "0,-100,0", "--to", "3,-90,3"))["blocks"] > 0
    assert (tmp_path / "old/world.db").read_bytes() == before
