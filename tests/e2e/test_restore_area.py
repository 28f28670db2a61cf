"""`restorearea` puts one box back as a backup has it, while the server runs."""

import shutil

import farvox
import pytest

from harness import ROOT

FIXTURES = ROOT / "tests/fixtures/1.0"
CHEST, SIGN, OUTSIDE = (2, 2000, 0), (0, 2000, 2), (9, 2000, 0)
BOX = (-4, 1990, -4, 4, 2020, 4)


def test_blocks_containers_and_signs_come_back_and_undo_takes_that_back(stage, join):
    mason = join(stage.restart(mode="survival"))
    stage.ctl("setblock", *CHEST, "chest")
    stage.ctl("setblock", *SIGN, "sign")
    stage.ctl("sign", *SIGN, "as it was")
    stage.ctl("setblock", 0, 2012, 0, "oak_fence[north=true]")  # with an arm that joins nothing
    stage.ctl("give", "mason", "coal", 9)
    mason.store(CHEST, "coal")
    stage.ctl("backup")

    mason.take(CHEST, "coal", 4)
    stage.ctl("setblock", *SIGN, "air")
    stage.ctl("fill", -3, 2010, -3, 3, 2019, 3, "brick")  # partly in chunks that the backup has no row for
    stage.ctl("setblock", *OUTSIDE, "glass")

    preview = stage.ctl("restorearea", *BOX)
    assert preview.startswith("would restore 492 blocks from") and "would create anew in containers: 4 coal" in preview
    assert stage.ctl("getblock", *SIGN) == "air"

    assert stage.ctl("restorearea", *BOX, "confirm").startswith("restored 492 blocks")
    assert [stage.ctl("getblock", *cell) for cell in ((0, 2019, 0), OUTSIDE)] == ["air", "glass"]
    assert (mason.chest(CHEST), stage.ctl("sign", *SIGN)) == ({"coal": 9}, "as it was")
    assert "just as" in stage.ctl("restorearea", *BOX)

    stage.ctl("undo")
    assert [stage.ctl("getblock", *cell) for cell in ((0, 2019, 0), SIGN)] == ["brick", "air"]
    assert mason.chest(CHEST) == {"coal": 5}


def test_a_backup_of_release_1_0_serves_and_stays_untouched(new_server, join, tmp_path):
    server = new_server()
    server.settings = {}
    shutil.copytree(FIXTURES / "world", server.folder)
    server.start(backup_every="off")
    [backup] = (server.folder / "backups").iterdir()
    stored = backup.read_bytes()
    mason = join(server, profile=shutil.copytree(FIXTURES / "profile", tmp_path / "profile"))
    cells = [(x, y, z) for x in range(-8, 9) for y in range(2000, 2009) for z in range(1, 9)] + [(-2, 2000, 0)]
    mason.wait_for_view()
    before = [mason.state(cell) for cell in cells]

    server.ctl("fill", -8, 2000, 1, 8, 2008, 8, "air")
    server.ctl("setblock", -2, 2000, 0, "air")
    server.ctl("restorearea", -8, 2000, 0, 8, 2008, 8, backup.name, "confirm")
    assert mason.chest((-2, 2000, 0)) == {"oak_log": 7}
    assert [mason.state(cell) for cell in cells] == before
    assert server.ctl("sign", 2, 2000, 2) == "Grüße\nfrom the fixture"
    assert backup.read_bytes() == stored


def test_what_is_no_backup_of_this_world_is_refused(stage, join, tmp_path):
    def error(*words):
        return stage.try_ctl("restorearea", *words).stderr

    (tmp_path / "notes.txt").write_text("no database " * 100)
    assert "another world" in error(*BOX, shutil.copy(FIXTURES / "backup.db", tmp_path), "confirm")
    assert "notes.txt" in error(*BOX, tmp_path / "notes.txt", "confirm")
    assert "there is no backup missing.db" in error(*BOX, "missing.db")
    assert "do it in parts" in error(0, 0, 0, 999, 999, 999)

    admin = join(stage)
    stage.ctl("role", "mason", "admin")
    with pytest.raises(farvox.Refused, match="backup folder"):
        admin.command("restorearea 0 0 0 1 1 1 ../world.db confirm")
    assert stage.ctl("getblock", 0, 1999, 0) == "stone"
