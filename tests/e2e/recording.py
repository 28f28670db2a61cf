"""Records a session that holds every kind of message, or plays the client's half of one again.

Usage: recording.py record|replay HOST PORT KEY FILE, with a release's plain client on the path. A line of the file is
"SENDER CHANNEL NAME HEX".
"""

import sys
from pathlib import Path

from nacl import signing

import client
import link
import schemas
from link import MOTION, WORLD
from schemas import Struct, each

ROOTS = {"client": ("fb.ClientMessage", "fb.ClientBody"), "server": ("fb.ServerMessage", "fb.ServerBody")}

# These name items and recipes by number, and a later release may number them otherwise.
ANY_OUTCOME = {"MoveItems", "Craft", "Eat"}

lines = []


def note(sender, channel, data):
    lines.append(f"{sender} {channel} {schemas.unwrap(*ROOTS[sender], data)[0]} {data.hex()}")


def next_message(connection, name):
    """Skips all others. The caller's time-out bounds the wait."""
    while True:
        for _, data in connection.receive(wait_ms=10):
            if schemas.unwrap(*ROOTS["server"], data)[0] == name:
                return data


class RecordingLink(link.Link):
    def send(self, channel, message):
        if channel != link.CONTROL:
            note("client", channel, message)
        super().send(channel, message)

    def receive(self, wait_ms):
        for channel, data in super().receive(wait_ms):
            note("server", channel, data)
            yield channel, data


class Performer(client.Client):
    """Claims a cache, so that it gets offers, and wants all of them."""

    def send(self, channel, message, /, **fields):
        super().send(channel, message, **fields, **({"has_cache": True} if message == "Join" else {}))

    def on_offer(self, offer):
        keys = [piece.Key(schemas.kind("fb.PieceKey")()) for piece in each(offer, "Edited")] + each(offer, "Untouched")
        wanted = [Struct("fb.PieceKey", key.X(), key.Z(), key.Y(), key.Level()) for key in keys]
        self.send(WORLD, "Want", pieces=schemas.structs(wanted, 12, 4))

    def attempt(self, message, /, **fields):
        try:
            self.request(WORLD, message, **fields)
        except PermissionError:
            pass

    def await_message(self, name):
        self.run_until(lambda: any(line.split()[2] == name for line in lines))


def record(host, port, identity, path):
    client.Link = RecordingLink
    mason = Performer(host, port, "mason", identity)
    mason.run_until(lambda: all(mason.block(x, 1999, z) for x in (-4, 4) for z in (-4, 4)))
    mason.place(0, 2003, 0, "brick")
    mason.request(WORLD, "WriteSign", pos=Struct("fb.BlockPos", 2, 2000, 2), text="recorded")
    mason.request(WORLD, "UseBlock", pos=Struct("fb.BlockPos", -2, 2000, 0))
    mason.attempt("MoveItems", source=0, target=5, items=Struct("fb.ItemStack", 1, 1))
    mason.send(WORLD, "CloseChest")
    mason.attempt("Craft", recipe=0, times=1)
    mason.attempt("Eat", slot=1)
    mason.attempt("SetBlock", pos=Struct("fb.BlockPos", 50, 2000, 0), state=0)
    mason.send(WORLD, "Hold", slot=2)
    mason.send(WORLD, "StopDigging", dig=mason.last_request)
    mason.send(WORLD, "SetOutfit", outfit=Struct("fb.Outfit", *range(12)))
    mason.say("Grüße")

    client.Link = link.Link
    guest = client.Client(host, port, "guest", signing.SigningKey.generate())
    mason.request(WORLD, "Command", text="role guest admin")
    note("server", WORLD, next_message(guest.link, "Rights"))
    guest.link.close()
    mason.await_message("PlayerLeft")
    mason.await_message("Saved")
    mason.send(WORLD, "SetView", view=Struct("fb.ViewSettings", 96, 96, 16))
    mason.run_until(lambda: mason.block(90, 2000, 0) is not None)
    mason.send(WORLD, "SetView", view=Struct("fb.ViewSettings", 16, 16, 16))
    mason.await_message("Unload")
    mason.link.close()

    def is_kept(number, line):
        _, channel, name, _ = line.split()
        return int(channel) != MOTION or sum(other.split()[2] == name for other in lines[:number]) < 3

    path.write_text("".join(f"{line}\n" for number, line in enumerate(lines) if is_kept(number, line)))


def replay(host, port, identity, path):
    """Fails unless each request gets the outcome that it got then."""
    connection = link.Link(host, port, identity)
    asked, answers = {}, {}
    for sender, channel, name, digits in map(str.split, path.read_text().splitlines()):
        body = schemas.unwrap(*ROOTS[sender], bytes.fromhex(digits))[1]
        if sender == "client":
            if name != "Command":  # it names a guest, who is not here
                connection.send(int(channel), bytes.fromhex(digits))
                asked |= {body.Id(): name} if hasattr(body, "Id") else {}
        elif name == "Answer" and body.Id() in asked:
            while body.Id() not in answers:
                answer = schemas.unwrap(*ROOTS["server"], next_message(connection, "Answer"))[1]
                answers[answer.Id()] = answer.Outcome()
            assert asked[body.Id()] in ANY_OUTCOME or answers[body.Id()] == body.Outcome(), asked[body.Id()]
    connection.close()
    print(len(answers))


if __name__ == "__main__":
    verb, server_host, server_port, seed, file = sys.argv[1:]
    {"record": record, "replay": replay}[verb](server_host, int(server_port),
                                               signing.SigningKey(bytes.fromhex(seed)), Path(file))
