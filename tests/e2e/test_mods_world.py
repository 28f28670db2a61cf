"""What a mod does to the world and keeps in it, in the real server."""

import re
import signal

from harness import ROOT, run, wait_until
from test_mods_data import write_mod

COUNTER = """
farvox.command("count", { role = "builder" }, function()
    local count = (farvox.storage.get("count") or 0) + 1
    farvox.storage.set("count", count)
    farvox.set_block({ x = 9000, y = 2000, z = count }, "brick")
    farvox.set_block_data({ x = 9000, y = 2000, z = count }, "number", count)
    return count .. " " .. tostring(farvox.block_data({ x = 9000, y = 2000, z = count - 1 }, "number"))
end)
"""


def test_storage_outlasts_a_kill_and_goes_back_with_a_backup(new_server, tmp_path):
    server = new_server()
    write_mod(server.folder / "mods/counter", {"main.lua": COUNTER})
    assert server.start().ctl("count") == "1 nil"
    server.ctl("backup", tmp_path / "one.db")
    assert server.ctl("count") == "2 1"
    server.stop(signal.SIGKILL)
    assert server.start().ctl("count") == "3 2"

    assert server.stop() == 0
    assert run("farvox-server", "restore", tmp_path / "one.db", "--data", server.folder).returncode == 0
    assert server.start().ctl("getblock", 9000, 2000, 2) == "air"
    assert server.ctl("count") == "2 1"


def test_the_examples_of_the_manual_work(new_server, join):
    page = (ROOT / "docs/modding/world.md").read_text()
    code = "".join(f"do\n{example}end\n" for example in re.findall(r"```lua\n(.*?)```", page, re.DOTALL))
    server = new_server()
    server.settings |= {"terrain": "flat", "spawn": "0,0,0"}
    blocks = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    write_mod(server.folder / "mods/manual", {"main.lua": code, "blocks.toml": blocks})
    server.start()
    assert server.ctl("getblock", 1, 100, 0) == "oak_stairs[facing=west,half=top]"
    wait_until(lambda: server.ctl("getblock", 5200, 0, 200) == "brick", "the kept area to be filled")

    assert server.ctl("arena_save") == "saved"
    server.ctl("fill", 5, 110, 5, 6, 110, 6, "stone")
    assert server.ctl("arena_reset") == "put back 4 blocks"

    server.ctl("setblock", 2, 0, 0, "manual:button")
    server.ctl("setblock", 2, 1, 0, "manual:bulb")
    join(server).use((2, 0, 0))
    wait_until(lambda: server.ctl("history", 2, 1, 0).count("mason:") == 2, "the bulb to light and go out")
    assert server.ctl("getblock", 2, 1, 0) == "manual:bulb[lit=false]"
