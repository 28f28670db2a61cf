"""Records a session that holds every kind of message, or plays the client's half of one again.

Usage: recording.py record|replay HOST PORT KEY FILE, with a release's plain client on the path. A line of the file is
"SENDER CHANNEL NAME HEX".
"""

import ctypes
import sys
from pathlib import Path

from nacl import signing

import client
import link
import schemas
from link import MOTION, WORLD
from schemas import Struct, each

ROOTS = {"client": ("fb.ClientMessage", "fb.ClientBody"), "server": ("fb.ServerMessage", "fb.ServerBody")}

# These name items and recipes by number, which a later release may change, or a creature, which may have moved.
ANY_OUTCOME = {"MoveItems", "Craft", "Eat", "UseItem", "TouchEntity"}

# They have an id, and get no Answer of their own.
NOT_REQUESTS = {"WantBlueprint", "BlueprintPart", "WantTranslation"}

# No longer sent.
RETIRED = {"Drops"}

lines = []
newest = {}  # by sender and name


def note(sender, channel, data):
    name = schemas.unwrap(*ROOTS[sender], data)[0]
    lines.append(f"{sender} {channel} {name} {data.hex()}")
    newest[sender, name] = data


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
    """Joins as the game does. It claims a cache, so that it gets offers, and wants all of them."""

    def send(self, channel, message, /, **fields):
        as_the_game = {"has_cache": True, "shows_forms": True, "is_bot": False}
        super().send(channel, message, **fields | (as_the_game if message == "Join" else {}))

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
        """Gives the body of the newest one."""
        self.run_until(lambda: ("server", name) in newest)
        return schemas.unwrap(*ROOTS["server"], newest["server", name])[1]

    def use_tool(self, name, /, **fields):
        """Does not wait for the answer."""
        self.last_request += 1
        self.send(WORLD, "UseTool", id=self.last_request, order_type=getattr(schemas.kind("fb.ToolOrder"), name),
                  order=schemas.table(f"fb.{name}", **fields))

    def await_answer(self):
        self.run_until(lambda: self.last_request in self.answers)
        assert self.answers[self.last_request] == "accepted"


def offsets(*makers):
    """A vector of strings or tables."""
    def write(builder):
        made = [builder.CreateString(maker) if isinstance(maker, str) else maker(builder) for maker in makers]
        builder.StartVector(4, len(made), 4)
        for offset in reversed(made):
            builder.PrependUOffsetTRelative(offset)
        return builder.EndVector()

    return write


def use_the_tools(mason):
    corner = Struct("fb.BlockPos", -6, 2006, -6)
    mason.use_tool("CopyTool", first=corner, second=corner, download=True)
    mason.await_answer()
    blueprint = bytes(each(mason.await_message("BlueprintPart"), "Data"))
    xxh3 = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p, ctypes.c_size_t)(
        ("XXH3_64bits", ctypes.CDLL("libxxhash.so.0")))

    # The server forgets its own copy, and so has to ask for this one.
    mason.use_tool("CopyTool", first=corner, second=Struct("fb.BlockPos", -5, 2006, -6))
    mason.await_answer()
    mason.use_tool("PasteTool", corner=Struct("fb.BlockPos", -6, 2010, -6), blueprint_size=len(blueprint),
                   blueprint_hash=xxh3(blueprint, len(blueprint)))
    mason.await_message("WantBlueprint")
    mason.send(WORLD, "BlueprintPart", id=mason.last_request, size=len(blueprint), data=blueprint)
    mason.await_answer()
    mason.send(WORLD, "WantBlueprint", id=mason.last_request)
    low, high = Struct("fb.BlockPos", -100, 2100, -100), Struct("fb.BlockPos", 100, 2180, 100)
    mason.use_tool("FillTool", first=low, second=high, mix=schemas.structs([Struct("fb.MixPart", 0, 1)], 4, 2))
    mason.await_answer()  # air into air, which takes long enough for a ToolProgress
    mason.request(WORLD, "Command", text="rollback mason 36500d")
    mason.await_message("Preview")
    mason.send(WORLD, "WantTranslation", id=1, blocks=offsets("minecraft:bricks"), items=offsets("minecraft:stick"))
    mason.await_message("Translations")


def meet_the_mod(mason):
    """`perform` is a command of the fixture's mod."""
    assets = mason.await_message("Welcome").Assets()
    mason.send(WORLD, "WantAssets", hashes=bytes(each(assets, "Hash")))
    mason.request(WORLD, "Command", text="perform")
    hen = int(mason.await_message("Answer").Text())
    form = mason.await_message("Form")
    line = schemas.table("fb.FormEntry", id="line", value=schemas.table("fb.WidgetValue", text="recorded"))
    mason.request(WORLD, "AnswerForm", form=form.Id(), revision=form.Revision(), widget="sign", entries=offsets(line))
    mason.send(WORLD, "CloseForm", form=form.Id())
    mason.await_message("EntityMoves")
    mason.request(WORLD, "TouchEntity", entity=hen, hits=True, seen_at_ms=50 * mason.await_message("Snapshot").Tick())
    mason.attempt("UseItem", slot=0, item=1, gaze=Struct("fb.Gaze", 0, 0))
    mason.send(WORLD, "WantMap", columns=schemas.structs([Struct("fb.PieceKey", 0, 0, client.WHOLE_COLUMN, 0)], 12, 4))
    mason.await_message("MapTile")
    mason.send(WORLD, "Pause", paused=False)
    mason.send(WORLD, "Share", revokes=True)
    mason.await_message("Sharing")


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
    use_the_tools(mason)
    meet_the_mod(mason)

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
    mason.request(WORLD, "Command", text="reload keepsake")
    mason.request(WORLD, "Command", text="embark")
    mason.await_message("Ride")
    mason.link.close()

    kinds = {(sender, name) for sender, (_, union) in ROOTS.items() for name in vars(schemas.kind(union))
             if name[0] != "_" and name not in {"NONE", *RETIRED}}
    assert kinds == set(newest), f"not recorded: {kinds - set(newest)}"

    def is_kept(number, line):
        _, channel, name, _ = line.split()
        is_repeated = int(channel) == MOTION or name == "Commands"
        return not is_repeated or sum(other.split()[2] == name for other in lines[:number]) < 3

    path.write_text("".join(f"{line}\n" for number, line in enumerate(lines) if is_kept(number, line)))


def replay(host, port, identity, path):
    """Fails unless each request gets the outcome that it got then."""
    connection = link.Link(host, port, identity)
    asked, answers = {}, {}
    for sender, channel, name, digits in map(str.split, path.read_text().splitlines()):
        body = schemas.unwrap(*ROOTS[sender], bytes.fromhex(digits))[1]
        if sender == "client":
            if name != "Command" or b"guest" not in body.Text():  # who is not here
                connection.send(int(channel), bytes.fromhex(digits))
                asked |= {body.Id(): name} if hasattr(body, "Id") and name not in NOT_REQUESTS else {}
        elif name == "WantBlueprint":
            next_message(connection, name)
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
