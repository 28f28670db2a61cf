"""Writes the models and sounds of the mod in farm/, which the tests use. It needs Pillow and oggenc.

The models have the shape of Blockbench's export: an unnamed root, a node for each group and for each cube, 24 vertices
to a cube, texture coordinates a 64th of a texel inside their box, one two-sided material with a cut-out, and
animations named as "animation.hen.walk".
"""

import base64
import io
import json
import math
import struct
import subprocess
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

FARM = Path(__file__).parent / "farm"
INSET = 1 / 64
Triple = tuple[float, float, float]
Rect = tuple[int, int, int, int]

# East, west, up, down, south and north: the corners at a picture's upper left, upper right, lower left and lower right.
FACES = ["111 110 101 100", "010 011 000 001", "010 110 011 111", "001 101 000 100", "011 111 001 101",
         "110 010 100 000"]


def quaternion(axis: int, degrees: float) -> list[float]:
    half = math.radians(degrees) / 2
    return [math.sin(half) * (axis == part) for part in range(3)] + [math.cos(half)]


class Model:
    """Lengths are in sixteenths of a block, from the model's origin."""

    def __init__(self, name: str, texture: Image.Image) -> None:
        self.name = name
        self.texture = texture
        self.data = b""
        self.pivots: list[Triple] = [(0, 0, 0)]
        self.tree: dict[str, Any] = {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0], "name": "blockbench_export"}], "scene": 0,
            "nodes": [{"children": []}], "bufferViews": [], "accessors": [], "meshes": [], "animations": [],
            "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}},
                           "alphaMode": "MASK", "alphaCutoff": 0.05, "doubleSided": True}],
            "textures": [{"sampler": 0, "source": 0}],
            "samplers": [{"magFilter": 9728, "minFilter": 9728, "wrapS": 33071, "wrapT": 33071}]}

    def append(self, key: str, value: object) -> int:
        self.tree[key].append(value)
        return len(self.tree[key]) - 1

    def view(self, data: bytes) -> int:
        place = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data + bytes(-len(data) % 4)
        return self.append("bufferViews", place)

    def accessor(self, rows: list[list[float]], code: str = "f") -> int:
        view = self.view(b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows))
        return self.append("accessors", {"bufferView": view, "componentType": 5126 if code == "f" else 5123,
                                         "count": len(rows),
                                         "type": f"VEC{len(rows[0])}" if len(rows[0]) > 1 else "SCALAR"})

    def group(self, name: str, parent: int, pivot: Triple, **more: object) -> int:
        moved = [(own - above) / 16 for own, above in zip(pivot, self.pivots[parent], strict=True)]
        entry: dict[str, object] = {"translation": moved, "name": name}
        node = self.append("nodes", entry | more)
        self.tree["nodes"][parent].setdefault("children", []).append(node)
        self.pivots.append(pivot)
        return node

    def cube(self, parent: int, low: Triple, high: Triple, *rects: Rect, **more: object) -> None:
        """The faces past the last of `rects` wear that one."""
        pivot = self.pivots[parent]
        positions, uvs = [], []
        indices: list[list[float]] = []
        for face, corners in enumerate(FACES):
            left, top, right, bottom = rects[min(face, len(rects) - 1)]
            positions += [[((low, high)[int(bit)][axis] - pivot[axis]) / 16 for axis, bit in enumerate(corner)]
                          for corner in corners.split()]
            uvs += [[u / self.texture.width, v / self.texture.height]
                    for v in (top + INSET, bottom - INSET) for u in (left + INSET, right - INSET)]
            indices += [[4 * face + corner] for corner in (0, 2, 1, 2, 3, 1)]
        attributes = {"POSITION": self.accessor(positions), "TEXCOORD_0": self.accessor(uvs)}
        primitive = {"mode": 4, "attributes": attributes, "indices": self.accessor(indices, "H"), "material": 0}
        self.group("cube", parent, pivot, mesh=self.append("meshes", {"primitives": [primitive]}), **more)

    def animate(self, name: str, seconds: float, turns: dict[int, tuple[int, list[float]]]) -> None:
        """Each group turns about one axis, through angles that are spread over the time."""
        samplers = [{"input": self.accessor([[seconds * key / (len(angles) - 1)] for key in range(len(angles))]),
                     "output": self.accessor([quaternion(axis, angle) for angle in angles]), "interpolation": "LINEAR"}
                    for axis, angles in turns.values()]
        channels = [{"sampler": n, "target": {"node": node, "path": "rotation"}} for n, node in enumerate(turns)]
        self.append("animations", {"name": f"animation.{self.name}.{name}", "samplers": samplers, "channels": channels})

    def png(self) -> bytes:
        file = io.BytesIO()
        self.texture.save(file, "PNG")
        return file.getvalue()

    def save_as_text(self) -> None:
        def uri(kind: str, data: bytes) -> str:
            return f"data:{kind};base64,{base64.b64encode(data).decode()}"

        self.tree["images"] = [{"mimeType": "image/png", "uri": uri("image/png", self.png())}]
        self.tree["buffers"] = [{"byteLength": len(self.data), "uri": uri("application/octet-stream", self.data)}]
        (FARM / f"models/{self.name}.gltf").write_text(json.dumps(self.tree, separators=(",", ":")) + "\n")

    def save_as_binary(self) -> None:
        self.tree["images"] = [{"mimeType": "image/png", "bufferView": self.view(self.png())}]
        self.tree["buffers"] = [{"byteLength": len(self.data)}]
        text = json.dumps(self.tree, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        (FARM / f"models/{self.name}.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def speckle(texture: Image.Image, rect: Rect, *colours: str) -> Rect:
    for y in range(rect[1], rect[3]):
        for x in range(rect[0], rect[2]):
            ImageDraw.Draw(texture).point((x, y), colours[(x * x + 3 * y * y + x * y) % 7 % len(colours)])
    return rect


def write_hen() -> None:
    texture = Image.new("RGBA", (32, 32))
    draw = ImageDraw.Draw(texture)
    feathers = speckle(texture, (0, 0, 9, 7), "#c8742c", "#b8621e", "#d88a40")
    wing = speckle(texture, (10, 0, 16, 4), "#7a3c14", "#8c4a1a")
    cheek = speckle(texture, (17, 0, 21, 6), "#f0e2c4", "#e6d4b0")
    face = speckle(texture, (22, 0, 26, 6), "#f0e2c4")
    draw.point([(22, 1), (25, 1)], "#101018")
    horn = speckle(texture, (27, 0, 29, 4), "#f2b824")
    comb, tail = (0, 8, 5, 11), (8, 8, 14, 15)
    draw.point([(0, 8), (2, 8), (4, 8)], "#e01818")
    draw.rectangle((0, 9, 4, 10), "#e01818")
    draw.ellipse((8, 8, 13, 14), "#14503c")

    hen = Model("hen", texture)
    body = hen.group("body", 0, (0, 5, 0))
    hen.cube(body, (-3.5, 4, -4), (3.5, 11, 5), feathers)
    hen.cube(body, (0, 9, 3), (0, 16, 9), tail)
    head = hen.group("head", body, (0, 9, -4))
    hen.cube(head, (-2, 9, -7), (2, 15, -3), cheek, cheek, cheek, cheek, cheek, face)
    hen.cube(head, (-1, 11.5, -9), (1, 13, -7), horn)
    hen.cube(head, (0, 15, -7.5), (0, 18, -2.5), comb)
    wings, legs = [], []
    for side in (-1, 1):
        wings.append(hen.group("wing", body, (4 * side, 10, 0)))
        hen.cube(wings[-1], (4 * side - 0.5, 6, -3), (4 * side + 0.5, 10, 3), wing)
        legs.append(hen.group("leg", 0, (2 * side, 4, 0)))
        hen.cube(legs[-1], (2 * side - 0.5, 0, -0.5), (2 * side + 0.5, 4, 0.5), horn)
    hen.animate("walk", 0.5, {legs[0]: (0, [40, -40, 40]), legs[1]: (0, [-40, 40, -40])})
    hen.animate("peck", 1, {head: (0, [0, -90, 0])})
    hen.animate("flap", 0.4, {wings[0]: (2, [-50, -100, -50]), wings[1]: (2, [50, 100, 50])})
    hen.save_as_text()


def write_campfire() -> None:
    """Its texture is larger than a block's, and its middle is at the origin."""
    texture = Image.new("RGBA", (64, 64))
    bark = speckle(texture, (0, 0, 14, 3), "#5a3a1e", "#6e4826", "#46301a")
    ring = speckle(texture, (40, 40, 43, 43), "#c8a064", "#b08850")
    flame = (48, 0, 60, 12)
    ImageDraw.Draw(texture).polygon([(48, 11), (50, 3), (52, 6), (54, 0), (56, 5), (58, 3), (59, 11)], "#ff7814")
    ImageDraw.Draw(texture).polygon([(51, 11), (54, 5), (57, 11)], "#ffdc46")

    fire = Model("campfire", texture)
    logs = fire.group("logs", 0, (0, 0, 0))
    for side in (-4, 4):
        fire.cube(logs, (side - 1.5, 0, -7), (side + 1.5, 3, 7), bark, bark, bark, bark, ring)
        fire.cube(logs, (-7, 2, side - 1.5), (7, 5, side + 1.5), ring, ring, bark)
    for degrees in (-45, 45):
        fire.cube(logs, (-6, 1, 0), (6, 13, 0), flame, rotation=quaternion(1, degrees))
    fire.save_as_binary()


def write_tone(name: str, hertz: float, rate: int, channels: int) -> None:
    """A quarter of a second."""
    samples = b"".join(struct.pack("<h", int(16000 * math.sin(math.tau * hertz * n / rate))) * channels
                       for n in range(rate // 4))
    subprocess.run(["oggenc", "--quiet", "--raw", f"--raw-rate={rate}", f"--raw-chan={channels}", "--serial=1",
                    "--output", FARM / f"sounds/{name}.ogg", "-"], input=samples, check=True)


if __name__ == "__main__":
    write_hen()
    write_campfire()
    write_tone("cluck", 880, 22050, 1)
    write_tone("cluck.2", 1000, 22050, 1)
    write_tone("crackle", 3000, 48000, 2)
