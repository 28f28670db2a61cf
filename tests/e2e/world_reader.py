"""Reads world.db as an outside tool would, from the docs alone."""

import itertools
import sqlite3
import struct

import zstandard

UNIFORM, SPARSE, RUNS, DENSE, SKIP, REPEAT, SHIFT = range(7)
ALONG_X = 1


class Cursor:
    def __init__(self, data):
        self.data = data
        self.at = 0

    def many(self, code, count):
        values = struct.unpack_from(f"<{count}{code}", self.data, self.at)
        self.at += struct.calcsize(f"<{count}{code}")
        return values

    def one(self, code):
        return self.many(code, 1)[0]


def decode_row(kind, marked, values):
    if kind == DENSE:
        return values
    row = values[:1] * 32
    for cell, value in zip(marked, values[1:]):
        end = cell + 1 if kind == SPARSE else 32
        row[cell:end] = [value] * (end - cell)
    return row


def decode_chunk(blob):
    """Gives 32,768 state numbers, by cell."""
    data = Cursor(zstandard.decompress(blob))
    assert data.one("B") == 1
    palette = data.many("H", data.one("H"))
    if len(palette) == 1:
        return list(palette) * 32768

    lengths = data.many("H", 3)
    slices = data.many("B", 32)
    shapes, gaps, shifts = (Cursor(bytes(data.many("B", length))) for length in lengths)

    def next_values(count):
        return [palette[index] for index in data.many("H" if len(palette) > 256 else "B", count)]

    cells = []
    for slice_kind in slices:
        usual = next_values(1) * 32
        rows = [usual] * 32 if slice_kind == UNIFORM else []
        while len(rows) < 32:
            kind, count = divmod(shapes.one("B"), 32)
            if kind == SKIP:
                rows += [usual] * (count or 32 - len(rows))
                continue
            if kind <= DENSE:
                row_kind, marked = kind, list(itertools.accumulate(gaps.many("B", count)))
                values = next_values(32 if kind == DENSE else count + 1)
            elif kind == SHIFT:
                marked = [(cell + shifts.one("B")) % 32 for cell in marked]
            rows.append(decode_row(row_kind, marked, values))
        cells += itertools.chain(*(rows if slice_kind == ALONG_X else zip(*rows)))
    return cells


def decode_changes(blob):
    """Gives (cell, before, after) for the states, and the same for the block data."""
    flags = blob[0]
    data = Cursor(zstandard.decompress(blob[1:]) if flags & 1 else blob[1:])
    state_count, data_count = data.many("H", 2)
    cells = [cell % 65536 for cell in itertools.accumulate(data.many("H", state_count))]
    states = list(zip(cells, data.many("H", state_count), data.many("H", state_count)))
    data.many("q", state_count if flags & 2 else 0)

    def block_data():
        kind = data.one("B")
        return (kind, bytes(data.many("B", data.one("I"))).decode()) if kind else None

    changes = []
    for _ in range(data_count):
        changes.append((data.one("H"), block_data(), block_data()))
        data.many("q", 1 if flags & 2 else 0)
    assert data.at == len(data.data)
    return states, changes


def cell_of(x, y, z):
    return (y & 31) * 1024 + (z & 31) * 32 + (x & 31)


class World:
    """One commit of a world, for as long as the with block lasts."""

    def __init__(self, path):
        self.db = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)
        self.db.execute("BEGIN")
        [(application, version)] = self.rows("SELECT * FROM pragma_application_id, pragma_user_version")
        assert application == 0x46565857 and version in (1, 2)
        self.states = dict(self.rows("SELECT number, state FROM states"))
        self.decoded = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.db.close()

    def rows(self, query, *values):
        return self.db.execute(query, values).fetchall()

    def chunk(self, key):
        """None if it was never edited."""
        if key not in self.decoded:
            found = self.rows("SELECT slices FROM chunks WHERE (x, y, z) = (?, ?, ?)", *key)
            self.decoded[key] = decode_chunk(found[0][0]) if found else None
        return self.decoded[key]

    def block(self, x, y, z):
        cells = self.chunk((x >> 5, y >> 5, z >> 5))
        return cells and self.states[cells[cell_of(x, y, z)]]

    def history(self, key):
        """Gives (name, state changes, data changes), oldest first."""
        return [(name, *decode_changes(changes)) for name, changes in self.rows(
            "SELECT name, changes FROM history JOIN actors ON actors.id = actor "
            "WHERE (chunk_x, chunk_y, chunk_z) = (?, ?, ?) ORDER BY history.id", *key)]

    def carried(self, name, item):
        [(inventory,)] = self.rows("SELECT inventory FROM players WHERE name = ?", name)
        return sum(int(count) for _, what, count in map(str.split, inventory.splitlines()) if what == item)

    def assert_history_leads_to(self, key):
        """For a chunk that the generator leaves empty."""
        cells = [0] * 32768
        for _, states, _ in self.history(key):
            for cell, before, after in states:
                assert cells[cell] == before
                cells[cell] = after
        assert cells == (self.chunk(key) or [0] * 32768), f"the history of chunk {key} differs from its blocks"
