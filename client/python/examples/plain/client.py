"""A Farvox client that shares no code with the game. It joins, walks east, places a brick and says so.

It follows docs/bots/protocol.md. It keeps no cache and predicts no movement: it is wherever the last snapshot says.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import zstandard
from nacl import signing

import schemas
import terrain
from link import CHAT, MOTION, PATIENCE, WORLD, Link
from schemas import Struct, each

WHOLE_COLUMN = 32767
STEPS_PER_SECOND = 60
INPUTS_PER_MESSAGE = 32
INPUT_BYTES, INPUT_ALIGNMENT = 8, 2
FULL_KEY = 127
JUMP = 1
VIEW = 32  # blocks


class Client:
    def __init__(self, host: str, port: int, name: str, identity: signing.SigningKey) -> None:
        self.link = Link(host, port, identity)
        self.states: list[str] = []
        self.columns: dict[tuple[int, int], terrain.Column] = {}
        self.partial_piece = b""
        self.position = (0.0, 0.0, 0.0)
        self.keys = Struct("fb.Input", 0, 0, 0, 0, 0, 0)
        self.unconfirmed: list[Struct] = []
        self.inputs_made = 0
        self.stepped_at = 0.0
        self.last_request = 0
        self.answers: dict[int, str] = {}

        self.send(WORLD, "Join", name=name, view=Struct("fb.ViewSettings", VIEW, VIEW, VIEW), is_bot=True)
        self.run_until(lambda: bool(self.states) and self.block(*self.cell(below=1)) is not None)

    def send(self, channel: int, message: str, /, **fields: Any) -> None:
        self.link.send(channel, schemas.wrap("fb.ClientMessage", "fb.ClientBody", message, **fields))

    def run_until(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError("timed out waiting for the server")
            for _channel, data in self.link.receive(wait_ms=10):
                name, body = schemas.unwrap("fb.ServerMessage", "fb.ServerBody", data)
                if self.states or name == "Welcome":
                    getattr(self, f"on_{name}".lower(), lambda body: None)(body)
            if self.states:
                self.step()

    def step(self) -> None:
        """Makes an input for each step that is due, and sends all that the server has yet to confirm."""
        self.stepped_at = max(self.stepped_at, time.monotonic() - 0.25)
        due = int((time.monotonic() - self.stepped_at) * STEPS_PER_SECOND)
        if due >= 3:
            self.stepped_at += due / STEPS_PER_SECOND
            self.inputs_made += due
            self.unconfirmed = (self.unconfirmed + [self.keys] * due)[-INPUTS_PER_MESSAGE:]
            self.send(MOTION, "Inputs", first_sequence=self.inputs_made - len(self.unconfirmed),
                      inputs=schemas.structs(self.unconfirmed, INPUT_BYTES, INPUT_ALIGNMENT))

    def on_welcome(self, welcome: Any) -> None:
        packed = bytes(each(welcome, "Catalogue"))
        catalogue = schemas.kind("fb.Catalogue").GetRootAs(zstandard.ZstdDecompressor().decompress(packed))
        self.states = [state.Text().decode() for state in each(catalogue, "States")]
        self.stepped_at = time.monotonic()
        self.move_to(welcome.Body())

    def on_snapshot(self, snapshot: Any) -> None:
        del self.unconfirmed[:max(len(self.unconfirmed) - (self.inputs_made - snapshot.NextInput()), 0)]
        self.move_to(snapshot.Body())

    def move_to(self, body: Any) -> None:
        feet = body.Position(schemas.kind("fb.Vec3")())
        self.position = feet.X(), feet.Y(), feet.Z()

    def on_piece(self, piece: Any) -> None:
        """With a view that level 0 covers, no other level is sent."""
        self.partial_piece += bytes(each(piece, "Data"))
        if piece.More():
            return
        key, data, self.partial_piece = piece.Key(), self.partial_piece, b""
        if key.Y() == WHOLE_COLUMN:
            self.columns[key.X(), key.Z()] = terrain.decode_column(data)
        elif column := self.columns.get((key.X(), key.Z())):
            column.chunks[key.Y()] = terrain.decode_chunk(data)

    def on_unload(self, unload: Any) -> None:
        for key in each(unload, "Pieces"):
            if key.Y() == WHOLE_COLUMN:
                self.columns.pop((key.X(), key.Z()), None)
            elif column := self.columns.get((key.X(), key.Z())):
                column.chunks.pop(key.Y(), None)

    def on_blockschanged(self, changed: Any) -> None:
        key = changed.Chunk()
        if column := self.columns.get((key.X(), key.Z())):
            for y in range(column.floor, changed.Floor()):
                column.chunks.setdefault(y, [0] * terrain.SIDE ** 3)
            column.floor = changed.Floor()
            if key.Y() >= column.floor or key.Y() in column.chunks:
                chunk = column.chunks.setdefault(key.Y(), [0] * terrain.SIDE ** 3)
                for edit in each(changed, "Edits"):
                    chunk[edit.Cell()] = edit.State()
            for sky in each(changed, "Sky"):
                column.sky_heights[sky.ColumnIndex()] = sky.Height()

    def on_answer(self, answer: Any) -> None:
        self.answers[answer.Id()] = schemas.name_of("fb.Outcome", answer.Outcome()) or "failed"

    def on_chat(self, chat: Any) -> None:
        print(f"<{chat.Speaker().decode()}> {chat.Text().decode()}")

    def cell(self, below: int = 0) -> tuple[int, int, int]:
        x, y, z = (int(part // 1) for part in self.position)
        return x, y - below, z

    def block(self, x: int, y: int, z: int) -> str | None:
        column = self.columns.get((x >> 5, z >> 5))
        if column and y >> 5 in column.chunks:
            return self.states[column.chunks[y >> 5][((y & 31) * 32 + (z & 31)) * 32 + (x & 31)]]
        return "air" if column and y >> 5 >= column.floor else None

    def request(self, channel: int, message: str, /, **fields: Any) -> None:
        number = self.last_request = self.last_request + 1
        self.send(channel, message, id=number, **fields)
        self.run_until(lambda: number in self.answers)
        if (outcome := self.answers.pop(number)) != "accepted":
            raise PermissionError(f"the server refused {message}: {outcome}")

    def walk(self, yaw_degrees: int, seconds: float, buttons: int = 0) -> None:
        yaw = yaw_degrees * 65536 // 360 % 65536
        last = self.inputs_made + seconds * STEPS_PER_SECOND
        self.keys = Struct("fb.Input", yaw, 0, FULL_KEY, 0, 0, buttons)
        self.run_until(lambda: self.inputs_made >= last)
        self.keys = Struct("fb.Input", yaw, 0, 0, 0, 0, 0)
        self.run_until(lambda: self.inputs_made - len(self.unconfirmed) >= last + STEPS_PER_SECOND // 2)

    def place(self, x: int, y: int, z: int, state: str) -> None:
        self.request(WORLD, "SetBlock", pos=Struct("fb.BlockPos", x, y, z), state=self.states.index(state))

    def say(self, text: str) -> None:
        self.request(CHAT, "Say", text=text)


def load_key(path: Path) -> signing.SigningKey:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_bytes(bytes(signing.SigningKey.generate()))
    return signing.SigningKey(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host")
    parser.add_argument("port", type=int, nargs="?", default=27450)
    parser.add_argument("--name", default="plain", help="the player's name (default: %(default)s)")
    parser.add_argument("--profile", type=Path, default=".", help="the folder of its key (default: the current one)")
    parser.add_argument("--key", type=Path, default="plain.key", help="made on first use (default: %(default)s)")
    arguments = parser.parse_args()
    try:
        client = Client(arguments.host, arguments.port, arguments.name, load_key(arguments.profile / arguments.key))
        client.walk(yaw_degrees=90, seconds=1, buttons=JUMP)
        x, y, z = client.cell(below=-3)
        client.place(x, y, z, "brick")
        client.say(f"There is {client.block(x, y, z)} at {x} {y} {z}")
        client.link.close()
    except (OSError, ValueError) as error:
        parser.exit(1, f"plain: {error}\n")


if __name__ == "__main__":
    main()
