"""farvox.Simulation: its clock, its digest, going back, and recordings."""

import os
import platform
import shutil
import subprocess
import sys
import threading

import pytest

from harness import BUILD, PATIENCE, long_only, wait_until

FLAT = {"terrain": "flat", "spawn": (0, 0, 0)}

# Its storage follows from chance, the C library's functions, the order of a table and the date.
DICE_MOD = """
farvox.every(0.5, function()
    local sum = farvox.storage.get("sum") or 0
    for key in pairs({ a = 1, b = 2, c = 3, [{}] = 4 }) do
        sum = sum * 1.1 + math.sin(sum + #tostring(key)) + math.exp(math.random()) + math.atan(sum, 3)
    end
    farvox.storage.set("sum", (sum + farvox.unix_time() % 1000) % 100)
end)
"""

NIGHT_WALK = """
import sys, farvox
with farvox.Simulation(seed=7, mode="survival", difficulty="hard", time="22:00", mods=[sys.argv[1], "shop"]) as sim:
    anna, ben = sim.join("anna"), sim.join("ben")
    x, y, z = anna.block_position
    sim.command(f"summon sheep {x + 2} {y + 1} {z}")
    sim.command(f"setblock {x - 3} {y + 2} {z} water")
    anna.dig((x + 1, y - 1, z))
    ben.control(forward=1, jump=True)
    for turn in range(8):
        ben.look(turn * 50)
        sim.step(50)
        if turn == 4:
            sim.load(sim.save())
    print(sim.digest(), len(anna.entities))
"""


@pytest.fixture
def farvox():
    import farvox
    return farvox


@pytest.fixture
def sim(farvox):
    with farvox.Simulation(mode="survival", **FLAT) as started:
        yield started


def write_mod(folder, code):
    folder.mkdir(parents=True)
    (folder / "mod.toml").write_text(f'name = "{folder.name}"\nversion = "1"\napi = 1\n')
    (folder / "main.lua").write_text(code)
    return folder


def night_walk(mod, *launcher, **variables):
    env = os.environ | {"PYTHONPATH": str(BUILD / "python")} | variables
    return subprocess.run([*launcher, sys.executable, "-c", NIGHT_WALK, mod], env=env, check=True, text=True,
                          stdout=subprocess.PIPE).stdout.split()


def test_time_passes_only_on_step_and_while_a_verb_waits(sim):
    bot = sim.join("agent")
    sim.command("tp agent 5 0 5")
    bot.control(forward=1)
    before = sim.digest()
    assert (sim.tick, bot.position, sim.digest()) == (0, (5.5, 0, 5.5), before)

    sim.step(20)
    assert sim.tick == 20 and 3 < 5.5 - bot.position[2] < 5 and sim.digest() != before
    bot.walk_to((12, 12))
    assert sim.tick > 40 and bot.block_position == (12, 0, 12)


def test_another_process_with_other_addresses_and_no_fused_multiply_gives_the_same_digest(tmp_path):
    mod = write_mod(tmp_path / "dice", DICE_MOD)
    digest, creatures = night_walk(mod)
    assert int(creatures) > 3
    plain = "glibc.cpu.hwcaps=-AVX512F,-AVX2,-FMA,-AVX:glibc.malloc.perturb=85:glibc.malloc.mmap_threshold=4096"
    assert night_walk(mod, GLIBC_TUNABLES=plain, TZ="Asia/Tokyo", FARVOX_SEED="3") == [digest, creatures]


@long_only
@pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-x86_64")
@pytest.mark.parametrize("processor", ["Nehalem", "Haswell"])
def test_another_instruction_set_gives_the_same_digest(tmp_path, processor):
    mod = write_mod(tmp_path / "dice", DICE_MOD)
    assert night_walk(mod, "qemu-x86_64", "-cpu", processor) == night_walk(mod)


def test_the_digest_tells_apart_blocks_chests_items_creatures_and_what_mods_keep(farvox, tmp_path):
    mod = write_mod(tmp_path / "tally", 'farvox.follow("chat", function(e) farvox.storage.set("said", e.text) end)')
    with farvox.Simulation(mode="survival", mods=mod, day_length=0, **FLAT) as sim:
        bot = sim.join()
        sim.command("setblock 1 0 1 chest")
        sim.command("give bot dirt 5")
        start, digests = sim.save(), []
        for change in (lambda: None, lambda: sim.command("setblock 900 0 0 brick"), lambda: bot.look(1),
                       lambda: sim.command("setblock 900 0 0 glass"), lambda: sim.command("give bot coal"),
                       lambda: sim.command("summon sheep 9 0 9"), lambda: bot.say("a"), lambda: bot.say("b"),
                       lambda: bot.store((1, 0, 1), "dirt", 1), lambda: sim.command("time 13:00")):
            sim.load(start)
            change()
            sim.step(start.tick + 20 - sim.tick)
            digests.append(sim.digest())
        assert len(set(digests)) == len(digests)


def test_loading_takes_everything_back_and_the_same_actions_lead_to_the_same_state(farvox):
    def seen():
        creatures = {entity.id: entity.kind for entity in bot.entities if abs(entity.position[0] - x) < 40
                     and abs(entity.position[2] - z) < 40}
        return (sim.digest(), sim.tick, bot.position, bot.inventory, bot.held, bot.health, bot.food, creatures,
                bytes(bot.blocks((x - 8, y - 8, z - 8), (x + 8, y + 8, z + 8))), round(bot.time_of_day, 9))

    def act():
        sim.step(30)
        bot.stop()
        sim.command(f"fill {x - 2} {y + 3} {z - 2} {x + 2} {y + 3} {z + 2} sand")
        sim.command(f"summon wickwight {x + 3} {y + 2} {z}")
        bot.drop("torch", 2)
        sim.step(150)
        return seen()

    with farvox.Simulation(seed=7, mode="survival", time="22:00") as sim:
        bot = sim.join("agent")
        x, y, z = bot.block_position
        sim.command("give agent dirt 3")
        sim.command("give agent torch 9")
        bot.hold("torch")
        sim.step(150)
        bot.control(forward=1, jump=True)
        sim.step(3)
        before = seen()
        assert before[7] and not bot.on_ground

        start = sim.save()
        assert seen() == before
        after = act()
        assert after[2] != before[2] and after[8] != before[8]
        for _ in range(2):
            sim.load(start)
            assert seen() == before
            assert act() == after

        with farvox.Simulation(seed=7) as sim:
            sim.load(start)
            bot = sim.bots["agent"]
            assert act() == after


def test_a_state_knows_who_played(farvox, sim):
    anna = sim.join("anna")
    alone = sim.save()
    ben = sim.join("ben")
    ben.say("hello")
    sim.command("set allow_list true")
    both = sim.save()
    anna.close()

    sim.load(alone)
    assert list(sim.bots) == ["anna"] and anna.players == [] and "false" in sim.command("set allow_list")
    with pytest.raises(farvox.Disconnected):
        ben.position
    sim.load(both)
    assert sim.bots == {"anna": anna, "ben": ben} and [player.name for player in ben.players] == ["anna"]
    assert [event.text for event in anna.events() if event.player == "ben" and event.kind == "chat"] == ["hello"]
    with pytest.raises(farvox.JoinRefused, match="allow list"):
        sim.join("cleo")
    with pytest.raises(farvox.JoinRefused, match="already"):
        sim.join("anna")


def test_a_load_ends_a_later_following_and_the_verbs_repeat_after_it(sim):
    def run():
        leader.control(forward=1)
        dog.follow("leader")
        sim.step(60)
        leader.walk_to((6, -20))
        return sim.digest(), dog.position

    leader, dog = sim.join("leader"), sim.join("dog")
    start = sim.save()
    first = run()
    assert first[1][2] < -10
    sim.load(start)
    leader.control(forward=1)
    sim.step(40)
    assert dog.block_position == (0, 0, 0)
    sim.load(start)
    assert run() == first


def test_following_and_a_dig_go_on_however_often_they_are_saved(farvox):
    with farvox.Simulation(mode="survival", **FLAT) as sim:
        miner, dog = sim.join("miner", view=16), sim.join("dog", view=16)
        sim.command("tp miner 9 0 0")
        sim.step(10)
        dog.follow("miner")
        miner.look(0, -60)
        sim.mouse(miner, attack=True)
        cell = miner.raycast().cell
        for _ in range(6):
            sim.step(6)
            sim.save()
        assert miner.block(cell) == "air" and dog.position[0] > 3


def test_a_picture_takes_no_time_and_shows_what_was_loaded(sim):
    bot = sim.join()
    start = sim.save()
    before = (sim.digest(), bytes(bot.picture(32, 32)))
    assert (sim.tick, sim.digest()) == (0, before[0])
    sim.command("fill -2 0 -3 2 3 -3 brick")
    assert bytes(bot.picture(32, 32)) != before[1]
    sim.load(start)
    assert (sim.digest(), bytes(bot.picture(32, 32))) == before


def test_a_mute_ends_by_the_simulations_calendar(farvox, sim):
    bot = sim.join()
    sim.command("mute bot 5s")
    with pytest.raises(farvox.Refused, match="muted"):
        bot.say("now")
    sim.step(6 * 20)
    bot.say("later")


def test_a_rider_is_still_in_the_boat(sim):
    bot = sim.join()
    sim.command("fill -9 -2 -30 9 -1 -2 water")
    sim.command("summon boat 0 0 -2")
    sim.step(20)
    bot.use_entity(bot.entities[0])
    bot.control(forward=1)
    sim.step(20)
    before = (sim.digest(), bot.position, True)
    sim.load(sim.save())
    assert (sim.digest(), bot.position, bot.riding) == before


def test_the_mouse_digs_and_places(sim):
    bot = sim.join()
    sim.command("give bot dirt")
    sim.command("give bot brick")
    bot.look(0, -50)
    sim.mouse(bot, use=True, slot=1)
    sim.step(2)
    placed = bot.raycast()
    assert placed.block == "brick" and bot.inventory == {"dirt": 1}

    bot.look(90, -50)
    aimed = bot.raycast().cell
    sim.mouse(bot, attack=True)
    sim.step(3)
    sim.mouse(bot)
    sim.step(40)
    assert bot.block(aimed) == "grass"
    sim.mouse(bot, attack=True)
    sim.step(40)
    assert bot.block(aimed) == "air"


def test_mistakes_are_named(farvox, sim, tmp_path):
    for options, words in (({"sead": 1}, "did you mean seed"), ({"mode": "hard"}, "mode: "),
                           ({"mods": ["nowhere"]}, "there is no folder nowhere"),
                           ({"mods": write_mod(tmp_path / "bad", "error('oops')")}, "bad/main.lua:1: oops")):
        with pytest.raises(ValueError, match=words):
            farvox.Simulation(**options)
    with pytest.raises(ValueError, match="0 or more"):
        sim.step(-1)
    with pytest.raises(farvox.Refused, match="nonsense"):
        sim.command("nonsense")
    with farvox.Simulation(seed=2, **FLAT) as other, pytest.raises(ValueError, match="another seed"):
        other.load(sim.save())

    bot = sim.join()
    with pytest.raises(OSError, match="missing"):
        sim.record(tmp_path / "missing/run.fvr")
    sim.close()
    for call in (sim.step, sim.digest, sim.save, sim.join, lambda: bot.position):
        with pytest.raises(farvox.Disconnected):
            call()


def test_a_recording_changes_nothing_and_a_player_can_watch_it(farvox, sim, tmp_path):
    def run():
        sim.command("setblock 2 0 2 brick")
        sim.command("summon sheep 4 0 4")
        bot.say("look")
        bot.walk_to((-3, 0))
        return sim.digest()

    bot = sim.join("actor")
    start = sim.save()
    unrecorded = run()
    sim.command("setblock 3 0 3 glass")
    with sim.record(tmp_path / "run.fvr"):
        sim.step()
        sim.load(start)
        assert run() == unrecorded

    playback = farvox._native.Playback(tmp_path / "run.fvr", [], 0)
    server = threading.Thread(target=playback.serve, args=[PATIENCE])
    server.start()
    with farvox.connect(playback.address, "watcher", profile=tmp_path / "profile", view=32) as watcher:
        said = []
        wait_until(lambda: watcher.block((3, 0, 3)) == "glass", "the first tick")
        wait_until(lambda: said.extend(event.text for event in watcher.events()) or "The recording ends here." in said)
        assert "look" in said and [watcher.block(cell) for cell in ((2, 0, 2), (3, 0, 3))] == ["brick", "air"]
        assert [entity.kind for entity in watcher.entities] == ["sheep"]
        assert [(player.name, player.position) for player in watcher.players] == \
            [("actor", pytest.approx(bot.position, abs=0.1))]
    server.join()


def test_a_file_that_cannot_be_shown_is_refused(farvox, tmp_path):
    from farvox.watch import watch

    (tmp_path / "notes").write_text("no recording")
    with pytest.raises(ValueError, match="is not a Farvox recording"):
        watch(tmp_path / "notes")
    with farvox.Simulation(mods=["starter"], **FLAT) as sim:
        sim.record(tmp_path / "run.fvr", sim.join())
    with pytest.raises(ValueError, match="these mods: starter"):
        watch(tmp_path / "run.fvr")
