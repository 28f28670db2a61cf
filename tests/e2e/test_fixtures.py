"""The two promises: what each release stored still opens whole, and what was written against it still runs."""

import json
import re
import shutil
import subprocess
import sys

import farvox
import pytest

import survey
from desktop import SMALL, run_game
from harness import BUILD, PATIENCE, ROOT, environment, python_environment, run, wait_until


def releases_with(name):
    return sorted(path.parent for path in ROOT.glob(f"tests/fixtures/*/{name}"))


def only_releases_with(name):
    return pytest.mark.parametrize("release", releases_with(name), ids=lambda path: path.name, indirect=True)


@pytest.fixture(params=releases_with("world"), ids=lambda path: path.name)
def release(request):
    return request.param


def install_mods(release, server):
    if (release / "mods").exists():
        shutil.copytree(release / "mods", server.folder / "mods")


@pytest.fixture
def profile(release, tmp_path):
    return shutil.copytree(release / "profile", tmp_path / "profile")


@pytest.fixture
def old_world(release, new_server):
    """A server, not yet started, with a copy of the release's world and no settings but that world's."""
    server = new_server()
    server.settings = {}
    shutil.copytree(release / "world", server.folder)
    install_mods(release, server)
    return server


def expected(release, name):
    return json.loads((release / f"{name}.json").read_text())


def succeed(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_whole(release, server, profile, join):
    """Gives the bot `mason`."""
    mason = join(server, profile=profile, view=64)
    assert survey.contents_of(server, mason) == expected(release, "contents")
    if (release / "farm.json").exists():
        assert survey.farm_of(server, join(server, "dora", profile=profile)) == expected(release, "farm")
    return mason


def test_each_major_release_has_its_fixtures():
    major = re.search(r"\d+", run("farvox-server", "--version").stdout)[0]
    assert {"1.0", f"{major}.0"} <= {release.name for release in releases_with("world")}


def test_the_world_opens_whole(release, old_world, profile, join):
    assert run("farvox-server", "check", "--data", old_world.folder).returncode == 0
    mason = assert_whole(release, old_world.start(), profile, join)

    x, y, z = survey.SPRING
    wait_until(lambda: mason.block((x + 1, y - 1, z)) == "lava", "the flow that was pending")

    # The spring, two fills, and then the rollback.
    for _ in range(4):
        old_world.ctl("undo")
    assert old_world.ctl("getblock", 5, 2001, -5) == "glass"


def test_its_untouched_terrain_is_the_same(release, old_world, join):
    surveyor = join(old_world.start(mode="creative"), "surveyor", view=64)
    assert survey.terrain_of(old_world, surveyor) == expected(release, "terrain")


@only_releases_with("places.json")
def test_its_places_are_the_same(release, old_world):
    places = expected(release, "places")
    old_world.start()
    assert {place: old_world.ctl("digest", place) for place in places} == places


@only_releases_with("imported")
def test_an_imported_world_opens_whole(release, new_server, join):
    server = new_server()
    shutil.copytree(release / "imported", server.folder)
    assert run("farvox-server", "check", "--data", server.folder).returncode == 0
    assert survey.import_of(server, join(server.start(seed=None), view=64)) == expected(release, "imported")


@only_releases_with("run.fvr")
def test_a_recording_plays_or_asks_for_its_own_version(release, tmp_path):
    command = sys.executable, "-m", "farvox.watch", release / "run.fvr", "--game", ""
    with subprocess.Popen(command, env=python_environment(tmp_path), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True) as watch:
        line = watch.stdout.readline()
        watch.kill()
    assert "To watch, run" in line or "needs the version" in line


def test_the_backup_restores_whole(release, new_server, profile, join, tmp_path):
    server = new_server()
    server.settings = {}
    done = run("farvox-server", "restore", "--data", server.folder, shutil.copy(release / "backup.db", tmp_path))
    assert done.returncode == 0, done.stderr
    assert (server.folder / "server.key").read_text() == (release / "world/server.key").read_text()
    install_mods(release, server)
    assert_whole(release, server.start(), profile, join)


def test_the_profile_opens_with_its_settings_its_world_and_its_pinned_key(old_world, profile, new_server, join):
    done = run_game(profile, *SMALL, "--world", "home", "--timedemo", 0.1)
    assert done.returncode == 0 and "playing as mason" in done.stderr, done.stderr
    assert "settings.toml" not in done.stderr and "marks.txt" not in done.stderr

    pinned = (profile / "known_servers").read_text()

    def join_as_if_on_the_old_port(server):
        (profile / "known_servers").write_text(re.sub(r"127\.0\.0\.2:\d+", server.address, pinned))
        return join(server, profile=profile)

    assert join_as_if_on_the_old_port(old_world.start(bind="127.0.0.2")).inventory["brick"] == 20
    with pytest.raises(farvox.Disconnected) as refusal:
        join_as_if_on_the_old_port(new_server().start(bind="127.0.0.2"))
    assert refusal.value.reason == "changed_server_key"


def test_the_python_bot_runs(release, old_world, profile, tmp_path):
    command = sys.executable, release / "bot.py", old_world.start().address, profile
    assert succeed(*command, env=python_environment(tmp_path)) == "done\n"


def test_the_cpp_bot_runs_with_its_own_headers_on_todays_library(release, old_world, profile):
    assert succeed(BUILD / f"tests/bot-{release.name}", old_world.start().address, profile) == "done\n"


def test_the_plain_client_runs_with_its_own_schemas(release, stage, tmp_path):
    command = sys.executable, "-B", release / survey.PLAIN / "client.py", *stage.address.split(":")
    succeed(*command, cwd=tmp_path, env=environment())
    assert re.search(r"<plain> There is brick at \d", stage.log)


def test_the_recorded_requests_get_the_same_answers(release, old_world):
    assert int(survey.run_recording("replay", release, old_world.start())) >= 8
    assert old_world.ctl("sign", *survey.SIGN) == "recorded"


def conforms(old, new, tmp_path):
    command = "flatc", "--conform", old, "--conform-includes", old.parent, "-o", tmp_path, "--cpp", new
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def test_the_schemas_have_only_grown(release, tmp_path):
    schemas = sorted((release / "protocol/schema").glob("*.fbs"))
    assert schemas
    assert [old.name for old in schemas if not conforms(old, ROOT / "protocol/schema" / old.name, tmp_path)] == []

    # flatc does not see a struct that has grown, or a name that is gone. A deprecated field keeps its slot.
    def definitions(folder):
        text = re.sub(r"//.*|\(deprecated\)", "", "".join(path.read_text() for path in folder.glob("*.fbs")))
        found = re.findall(r"(struct|table|enum|union) (\w+)[^{]*\{(.*?)\}", text, re.DOTALL)
        return {(kind, name): re.findall(r"\w+", body) for kind, name, body in found}

    today = definitions(ROOT / "protocol/schema")
    for (kind, name), words in definitions(release / "protocol/schema").items():
        assert today[kind, name][:None if kind == "struct" else len(words)] == words, name


def test_flatc_notices_a_field_that_moves(release, tmp_path):
    broken = shutil.copytree(ROOT / "protocol/schema", tmp_path / "schema") / "client.fbs"
    broken.write_text(broken.read_text().replace("table Join {", "table Join {\n  first: int;"))
    assert not conforms(release / "protocol/schema/client.fbs", broken, tmp_path)


def test_no_public_name_is_gone(release, old_world, tmp_path):
    today = survey.interface_of(old_world.start(), tmp_path / "empty")
    gone = {kind: set(names) - set(today[kind]) for kind, names in expected(release, "interface").items()}
    assert {kind: names for kind, names in gone.items() if names} == {}
