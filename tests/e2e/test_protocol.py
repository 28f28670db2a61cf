"""docs/bots/protocol.md, held against the schemas, and against the server by the client that follows it."""

import importlib
import json
import re
import shutil
import subprocess
import sys

import numpy
import pytest
import zstandard
from nacl import bindings, signing

from harness import PATIENCE, ROOT, environment, wait_until

PLAIN = ROOT / "client/python/examples/plain"
PAGE = (ROOT / "docs/bots/protocol.md").read_text()
sys.path.insert(0, str(PLAIN))
link, terrain = importlib.import_module("link"), importlib.import_module("terrain")


def listing(name):
    return re.search(f"```{name}\n(.*?)```", PAGE, re.DOTALL)[1]


def run_plain(*arguments, folder):
    """In a process that cannot import the bot library."""
    return subprocess.run([sys.executable, "-B", *map(str, arguments)], capture_output=True, text=True, cwd=folder,
                          env=environment({"PYTHONPATH": str(PLAIN)}), timeout=2 * PATIENCE, check=False)


def test_the_plain_client_joins_walks_places_and_chats(stage, join, tmp_path):
    watcher = join(stage)
    done = run_plain(PLAIN / "client.py", *stage.address.split(":"), folder=tmp_path)
    assert done.returncode == 0, done.stderr

    said = wait_until(lambda: [event.text for event in watcher.events(1)
                               if (event.kind, event.player) == ("chat", "plain")])[0]
    x, y, z = map(int, re.fullmatch(r"There is brick at (\S+) (\S+) (\S+)", said).groups())
    assert x >= 2 and stage.ctl("getblock", x, y, z) == "brick"

    (tmp_path / "plain.key").unlink()
    done = run_plain(PLAIN / "client.py", *stage.address.split(":"), folder=tmp_path)
    assert done.returncode == 1 and "name" in done.stderr


FAR_RECORDS = """
import json, struct, sys
import zstandard
from client import WORLD, Client, Struct, each, signing
tails = []
class Far(Client):
    def on_piece(self, piece):
        if piece.Key().Level() == 0:
            return super().on_piece(piece)
        data = bytes(each(piece, "Data"))
        record = zstandard.ZstdDecompressor().decompress(data[6:6 + struct.unpack_from("<I", data, 2)[0]])
        at = 1
        for _ in range(1024):
            at += 3 if record[at] == 0x80 else 1
        tails.append(len(record) - at - 1024)
client = Far(sys.argv[1], int(sys.argv[2]), "plain", signing.SigningKey.generate())
client.send(WORLD, "SetView", view=Struct("fb.ViewSettings", 256, 64, 32))
client.run_until(lambda: len(tails) >= 20)
print(json.dumps(tails))
"""


def test_a_client_of_1_0_gets_far_records_that_end_with_their_biomes(new_server, tmp_path):
    done = run_plain("-c", FAR_RECORDS, *new_server().start().address.split(":"), folder=tmp_path)
    assert done.returncode == 0, done.stderr
    assert set(json.loads(done.stdout)) == {0}


DUMP = """
import json, sys
from client import Client, signing
client = Client(sys.argv[1], int(sys.argv[2]), "plain", signing.SigningKey.generate())
x, y, z = map(int, sys.argv[3:])
corners = [(x + i, y + j, z + k) for i in (-16, 16) for j in (-16, 16) for k in (-16, 16)]
client.run_until(lambda: all(client.block(*corner) for corner in corners))
json.dump({"states": client.states,
           "columns": [(key, column.sky_heights, column.chunks) for key, column in client.columns.items()]}, sys.stdout)
"""


@pytest.fixture
def server(new_server, tmp_path):
    """A server with more kinds of block, so that one chunk can hold over 256."""
    assets = shutil.copytree(ROOT / "assets", tmp_path / "share/assets")
    with open(assets / "blocks.toml", "a") as blocks:
        blocks.writelines(f'[[block]]\nname = "extra_{n}"\ntexture = "stone"\ncolour = "#808080"\n' for n in range(80))
    return new_server().start(env={"FARVOX_SHARE": str(tmp_path / "share")})


def test_the_plain_client_decodes_the_blocks_that_the_server_has(server, join, tmp_path):
    bot = join(server, view=64)
    bot.wait_for_view()
    x, y, z = here = bot.block_position

    # Noise, for dense rows and a palette of over 256, in a chunk high above the natural ones.
    states = [kind.state for kind in bot.palette]
    changing = "sand$|gravel|grass|dirt|cement|leaves|fence|wall|pane|bars|\\["  # it falls, grows or joins
    lasting = [kind.state for kind in bot.palette if kind.solid and not re.search(changing, kind.state)][:300]
    assert len(lasting) > 256
    corner = x & ~31, (y + 128) & ~31, z & ~31
    noise = {(corner[0] + n % 32, corner[1], corner[2] + n // 32): state for n, state in enumerate(lasting)}
    commands = "".join(f"setblock {i} {j} {k} {state}\n" for (i, j, k), state in noise.items())
    server.process.stdin.write(commands.encode())
    server.process.stdin.flush()
    wait_until(lambda: all(bot.state(cell) == state for cell, state in noise.items()))

    done = run_plain("-c", DUMP, *server.address.split(":"), *here, folder=tmp_path)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["states"] == states

    kinds_in_chunk = []
    for (column_x, column_z), heights, chunks in seen["columns"]:
        low_x, low_z = 32 * column_x, 32 * column_z
        assert heights == [bot.surface(low_x + n % 32, low_z + n // 32)[1] - 1 for n in range(1024)]
        for chunk_y, cells in chunks.items():
            low_y = 32 * int(chunk_y)
            expected = numpy.asarray(bot.blocks((low_x, low_y, low_z), (low_x + 31, low_y + 31, low_z + 31)))
            assert numpy.array_equal(numpy.reshape(cells, (32, 32, 32)).transpose(2, 0, 1), expected)
            assert server.ctl("getblock", low_x + 5, low_y, low_z + 3) == states[cells[3 * 32 + 5]]
            kinds_in_chunk.append(len(set(cells)))
    assert len(kinds_in_chunk) >= 8 and max(kinds_in_chunk) > 256


def test_the_pages_chunk_holds_what_the_page_says():
    words = [word for line in listing("chunk").splitlines() for word in line[:26].split()]
    data = b"".join(bytes.fromhex(word.partition("*")[0]) * int(word.partition("*")[2] or 1) for word in words)
    cells = terrain.decode_chunk(zstandard.ZstdCompressor().compress(data))
    stone = [*range(1024), 1024 + 3, 1024 + 7, *range(1024 + 64 + 20, 1024 + 96),
             *range(1024 + 96 + 20, 1024 + 128), *range(1024 + 128 + 19, 1024 + 160)]
    assert len(cells) == 32 ** 3 and [index for index, state in enumerate(cells) if state == 1] == stone


def test_the_pages_vectors_are_those_of_a_client_that_the_server_accepts():
    entries = re.findall(r"^(\w+)((?:\s+[0-9a-f]+$)+)", listing("vectors"), re.MULTILINE)
    given = {name: bytes.fromhex(digits) for name, digits in entries}
    keys = given["client_ephemeral_key"], given["server_ephemeral_key"]
    for role, key in zip(("client", "server"), keys):
        identity = signing.SigningKey(given[f"{role}_identity_seed"])
        assert bindings.crypto_scalarmult_base(given[f"{role}_ephemeral_secret"]) == key
        assert bytes(identity.verify_key) == given[f"{role}_identity_key"]
        assert identity.sign(link.transcript(role, *keys)).signature == given[f"{role}_signature"]
    assert bindings.crypto_kx_client_session_keys(keys[0], given["client_ephemeral_secret"], keys[1]) == (
        given["server_to_client"], given["client_to_server"])

    cipher = link.Cipher(given["client_to_server"])
    cipher.counts[link.MOTION] = 5
    assert [cipher.seal(channel, b"farvox") for channel in (link.WORLD, link.WORLD, link.MOTION)] == [
        given["world_packet_0"], given["world_packet_1"], given["motion_packet_5"]]


def test_the_page_names_every_message_outcome_and_reason():
    schemas = "".join(path.read_text() for path in (ROOT / "protocol/schema").glob("*.fbs"))
    lists = re.findall(r"(?:union ClientBody|union ServerBody|enum Outcome: ubyte) \{(.*?)\}", schemas, re.DOTALL)
    reasons = re.findall(r"\b\d+ ([a-z_]+)[,;]", re.search(r"table Close \{(.*?)\}", schemas, re.DOTALL)[1])
    assert len(lists) == 3 and reasons
    assert [name for name in re.findall(r"\w+", " ".join(lists)) + reasons if f"`{name}`" not in PAGE] == []
