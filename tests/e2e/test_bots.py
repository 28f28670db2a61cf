"""The Python package's own promises, and farvox-bot."""

import asyncio
import ctypes
import json
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter

import farvox
import numpy
import pytest

from harness import BIN, PATIENCE, ROOT, long_only, python_environment, run, wait_until


def test_ctrl_c_ends_a_wait(stage, tmp_path):
    script = f"""
import farvox, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
with farvox.connect("{stage.address}") as bot:
    print("waiting", flush=True)
    bot.wait_for((9000, 0, 0), timeout=1e9)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          env=python_environment(tmp_path)) as process:
        try:
            assert process.stdout.readline() == "waiting\n"
            assert "bot" in stage.ctl("players")
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()


def test_a_forked_child_connects_bots_of_its_own(stage, tmp_path):
    script = f"""
import farvox, multiprocessing
def visit():
    with farvox.connect("{stage.address}", "child") as child:
        child.place((2, 2000, 0), "brick")
with farvox.connect("{stage.address}", "parent") as parent:
    process = multiprocessing.get_context("fork").Process(target=visit)
    process.start()
    process.join()
    parent.place((2, 2001, 0), "glass")
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE, env=python_environment(tmp_path))
    assert [stage.ctl("getblock", 2, y, 0) for y in (2000, 2001)] == ["brick", "glass"]


def test_closing_is_the_last_event(stage, join):
    bot = join(stage)
    bot.close()
    assert bot.events() == [farvox.Event("disconnect", text="left")]
    with pytest.raises(farvox.Disconnected):
        bot.events()


def test_a_wait_lets_other_threads_run_and_close_ends_it(stage, join):
    bot = join(stage)
    started = threading.Event()

    def wait_for_good():
        started.set()
        bot.wait_for((9000, 0, 0))

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(wait_for_good)
        started.wait()
        bot.place((2, 2000, 0), "brick")
        bot.close()
        assert isinstance(waiting.exception(), ConnectionError)
    with pytest.raises(ConnectionError):
        bot.block((0, 0, 0))


def test_waits_time_out_and_bad_arguments_are_named(stage, join):
    bot = join(stage)
    with pytest.raises(TimeoutError, match=r"\(9000, 0, 0\)"):
        bot.wait_for((9000, 0, 0), timeout=0.05)
    assert bot.events(0.05) == []
    with pytest.raises(TypeError):
        bot.block(("0", 0, 0))
    for mistake in (lambda: bot.events(float("nan")), lambda: bot.look(float("inf")),
                    lambda: bot.wait_for((0, 5000, 0)), lambda: bot.walk_to((0, 0, 0), within=-1),
                    lambda: bot.walk_to((float("nan"), 0)), lambda: bot.walk_to((2e9, 0)),
                    lambda: bot.block((0, float("inf"), 0)),
                    lambda: bot.raycast((0, 0, 0)), lambda: join(stage, "two words"),
                    lambda: bot.find("stone", limit=2 ** 20 + 1),
                    lambda: farvox.connect("127.0.0.1:port")):
        with pytest.raises(ValueError):
            mistake()


def test_a_silent_address_is_a_connection_error(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="does not answer"):
            farvox.connect(f"127.0.0.1:{silent.getsockname()[1]}", profile=tmp_path, timeout=0.1)


def test_a_changed_server_key_is_refused_until_its_line_is_deleted(new_server, join, tmp_path):
    # Keys are pinned for every address but 127.0.0.1.
    server = new_server().start(bind="127.0.0.2")
    join(server).close()
    join(server.restart(port=server.address.split(":")[1])).close()

    (server.folder / "server.key").unlink()
    with pytest.raises(ConnectionError, match="known_servers") as refused:
        join(server.restart())
    assert refused.value.reason == "changed_server_key"
    (tmp_path / "mason/known_servers").write_text("")
    join(server)


def test_the_view_is_held_to_the_servers_limit(stage, join):
    bot = join(stage.restart(max_view=32), view=400)
    bot.wait_for_view()
    assert bot.block((30, 2000, 0)) == "air"
    assert bot.block((300, 2000, 0)) is None


def test_a_box_is_one_array_that_numpy_views_in_place(stage, join):
    bot = join(stage)
    bot.wait_for_view()
    stairs = "oak_stairs[facing=east,half=top]"
    bot.place((-2, 2001, 3), stairs)

    box = bot.blocks((200, 2002, 4), (-3, 1999, -1))
    array = numpy.asarray(box)
    states = [kind.state for kind in bot.palette]
    assert box.origin == (-3, 1999, -1) and array.shape == box.shape == (204, 4, 6)
    assert numpy.shares_memory(array, numpy.asarray(box))
    assert states[array[1, 2, 4]] == states[memoryview(box)[1, 2, 4]] == stairs
    assert (array == states.index("stone")).sum() == 20 * 6
    assert (array[-1] == farvox.NOT_LOADED).all()
    with pytest.raises(ValueError, match="cells in a box"):
        bot.blocks((-10**9, 0, -10**9), (10**9 - 1, 0, 10**9 - 1))


def test_find_and_raycast_agree_with_the_blocks(server, join):
    bot = join(server)
    bot.wait_for_view()
    x, y, z = here = bot.block_position
    box = numpy.asarray(bot.blocks((x - 20, y - 20, z - 20), (x + 20, y + 20, z + 20)))
    for name in ("stone", "air"):
        offsets = numpy.argwhere(box == [kind.state for kind in bot.palette].index(name)) - 20
        expected = sorted(distance for distance in (offsets ** 2).sum(axis=1) if distance <= 20 ** 2)[:500]
        found = bot.find(name, radius=20, limit=500)
        assert found and [((numpy.array(cell) - here) ** 2).sum() for cell in found] == expected
        assert {bot.block(cell) for cell in found} == {name}

    bot.place((x, y + 4, z), "brick_stairs[half=bottom]")
    assert bot.find("*_stairs") == bot.find("brick_stairs[half=bottom]") == [(x, y + 4, z)]
    assert bot.find("brick_stairs[half=top]") == []
    with pytest.raises(ValueError, match="stone"):
        bot.find("stoen")

    bot.look_at((x + 0.5, y + 9, z + 0.5))
    assert attrgetter("cell", "block", "before")(bot.raycast()) == ((x, y + 4, z), "brick_stairs", (x, y + 3, z))
    assert bot.raycast((0, 5, 0), distance=1) is None
    assert bot.raycast((0, -1, 0), origin=(x + 0.5, y + 9, z + 0.5)).before == (x, y + 5, z) == bot.surface(x, z)
    assert bot.surface(x + 9000, z) is None


def test_a_batch_beyond_the_servers_burst_is_paced_and_names_its_refusals(stage, join):
    bot = join(stage)
    cells = [(x, 2003, z) for x in range(-2, 3) for z in range(-2, 3)]
    edits = [(cell, block) for block in ["brick", "air"] * 9 + ["glass"] for cell in cells]
    with pytest.raises(farvox.EditsRefused, match="2 of 477") as failure:
        bot.place_all([((40, 2000, 0), "brick"), *edits, ((0, 1999, 0), "brick")])
    assert failure.value.refused == [((40, 2000, 0), "out_of_reach"), ((0, 1999, 0), "occupied")]
    assert sorted(bot.find("glass")) == cells

    with pytest.raises(farvox.Refused, match="brick"):
        bot.place_all({(3, 2000, 0): "stone", (4, 2000, 0): "brik"})
    with pytest.raises(TypeError, match="an edit is"):
        bot.place_all([(3, 2000, 0)])
    assert bot.block((3, 2000, 0)) == "air"


def test_a_batch_counts_what_is_already_as_asked_as_done(stage, join):
    bot = join(stage)
    plan = {(2, 2000, 0): "oak_stairs[facing=east]", (2, 2000, 2): "door", (3, 2000, 0): "air"}
    bot.place_all(plan)
    bot.use((2, 2000, 2))
    bot.place_all(plan)
    with pytest.raises(farvox.EditsRefused) as failure:
        bot.place_all({(2, 2000, 0): "oak_stairs[facing=west]"})
    assert failure.value.reason == "occupied"

    bot.place_all({(2, 2001, 2): "air", (2, 2000, 2): "air"})
    assert bot.block((2, 2000, 2)) == "air"
    with pytest.raises(farvox.Refused, match="cannot dig"):
        bot.dig((2, 2000, 2))


def test_floats_name_the_cell_that_they_lie_in(stage, join):
    bot = join(stage)
    bot.place((-2.5, 2000.9, -0.1), "brick")
    bot.place_all({(-2.5, 2001.0, -0.1): "glass"})
    assert bot.find("brick") == [(-3, 2000, -1)] and bot.block(numpy.array([-2.01, 2001.5, -1])) == "glass"
    assert bot.surface(-2.5, -0.1) == (-3, 2001, -1)
    bot.walk_to((-0.5, 2000.0, 1.99))
    assert bot.block_position == (-1, 2000, 1)
    bot.walk_to((1.5, -0.5))
    assert bot.block_position == (1, 2000, -1) and bot.block(bot.position) == "air"


def test_the_end_of_the_connection_is_the_last_event(stage, join):
    bot = join(stage)
    stage.stop()
    wait_until(lambda: farvox.Event("disconnect", text="shutting_down") in bot.events(1))
    with pytest.raises(farvox.Disconnected):
        bot.events()


def test_a_password_is_passed_on_and_bots_can_be_forbidden(stage, join):
    stage.restart(password="sesame", max_bots=1)
    for options, reason in (({}, "wrong_password"), ({"password": "sesame"}, "not_allowed")):
        with pytest.raises(farvox.JoinRefused) as refused:
            join(stage, "second", **options)
        assert refused.value.reason == reason
        join(stage, password="sesame")


def test_many_bots_share_an_event_loop_and_a_cancelled_walk_stops(stage, tmp_path):
    async def visit(number):
        async with await farvox.aio.connect(stage.address, f"bot{number}", profile=tmp_path, view=16,
                                            timeout=PATIENCE) as bot:
            await bot.walk_to((number - 10, 2000, 3) if number % 2 else (number - 9.5, 3))
            await bot.place((number - 10, 2003, 3), "brick")
            return bot.block_position

    async def change_mind():
        async with await farvox.aio.connect(stage.address, profile=tmp_path, timeout=PATIENCE) as bot:
            forever = asyncio.create_task(bot.wait_for((9000, 0, 0), timeout=1e9))
            walk = asyncio.create_task(bot.walk_to((16, 2000, -16)))
            while bot.position[0] < 2:
                await asyncio.sleep(0.01)
            walk.cancel()
            forever.cancel()
            await bot.say("resting")
            async for event in bot:
                if event == farvox.Event("chat", "bot", "resting"):
                    break
            before = None
            while before != (before := bot.position):
                await asyncio.sleep(0.2)
            return bot.position[0]

    async def everyone():
        return await asyncio.gather(change_mind(), *map(visit, range(20)))

    stopped_at, *ends = asyncio.run(everyone())
    assert stopped_at < 16
    assert ends == [(number - 10, 2000, 3) for number in range(20)]


def test_cpp_python_and_asyncio_have_the_same_documented_verbs():
    header = (ROOT / "client/bot/include/farvox/bot.hpp").read_text().split("class FARVOX_API Bot")[1]
    verbs = set(re.findall(r"^    \S.* (\w+)\(.*(?:;|,)", re.sub("//.*", "", header), re.MULTILINE)) - {"Bot"}
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("bots/libraries.md", "players/building-tools.md"))

    verbs.remove("walk_up_to")  # In Python, walk_to takes a creature or a player too.
    assert verbs == {name for name in vars(farvox._native.Bot) if not name.startswith("_")}
    for cls in (farvox.Bot, farvox.aio.AsyncBot):
        assert verbs == {name for name in vars(cls) if not name.startswith("_")}
        assert all(getattr(cls, verb).__doc__ for verb in verbs)
    assert [verb for verb in verbs if not re.search(f"`{verb}[`(]", manual)] == []


@pytest.mark.parametrize("legs", [6, pytest.param(400, marks=long_only)])
def test_a_roaming_bot_holds_bounded_memory(server, join, legs):
    def resident_bytes():
        with open("/proc/self/statm") as figures:
            return int(figures.read().split()[1]) * 4096

    bot = join(server, view=64)
    bot.fly_to((bot.block_position[0], bot.block_position[1] + 20, bot.block_position[2]), within=4)
    x, _, z = bot.block_position
    sizes = []
    for leg in range(1, legs + 1):
        server.ctl("tp", "mason", x + 200 * leg, 0, z)
        bot.wait_for((x + 200 * leg, 0, z))
        bot.wait_for_view()
        bot.find("stone")
        sizes.append((resident_bytes(), bot.stats.columns))
    assert max(columns for _, columns in sizes) < 100
    assert legs < 100 or sizes[-1][0] - sizes[100][0] < 8 << 20  # The allocator takes a while to level off.


def test_a_bot_walks_on_while_its_script_holds_the_gil(stage, join):
    bot = join(stage)
    players = f"'{BIN}/farvox-server' ctl --data '{stage.folder}' players"
    # Two moves, since the first may have been sent already. A call through PyDLL keeps the GIL until it returns.
    script = f"""for move in 1 2; do was=$({players} | grep -o ' at .*')
        while [ "$({players} | grep -o ' at .*')" = "$was" ]; do :; done; done"""
    bot.control(forward=1)
    assert ctypes.PyDLL(None).system(shlex.join(["timeout", str(PATIENCE), "sh", "-c", script]).encode()) == 0


@long_only
def test_the_connection_outlives_a_script_that_holds_the_gil(stage, join):
    bot = join(stage)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        end = time.monotonic() + 25  # A silent client is dropped within 20 s.
        while time.monotonic() < end:
            pass
    finally:
        sys.setswitchinterval(interval)
    bot.place((2, 2000, 0), "brick")
    assert stage.ctl("getblock", 2, 2000, 0) == "brick"


def test_a_swarm_joins_and_edits(server, tmp_path):
    def swarm(count):
        return run("farvox-bot", "swarm", "--connect", server.address, "--count", count, "--seconds", 1.5, "--view", 16,
                   "--profile", tmp_path, "--json")

    done = swarm(8)
    report = json.loads(done.stdout)
    assert (done.returncode, report["joined"], report["dropped"]) == (0, 8, 0)
    assert report["edits"] > 0 and report["edit_ms_p99"] > 0
    wait_until(lambda: json.loads(server.ctl("stats"))["players"] == 0)

    server.restart(max_players=1)
    done = swarm(2)
    assert done.returncode == 1 and "full" in done.stderr
