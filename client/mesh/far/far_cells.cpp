#include "client/mesh/far/far_cells.hpp"

#include <algorithm>

namespace farvox::client {

void FarCells::load(const Neighbourhood& around, const FarSurface& surface, const MeshTables& tables, bool relief) {
    first_y_ = around.key().y * chunk_size;
    notes_ = surface.notes();
    load_states(around);
    note_numbers_.fill(0);

    const auto is_here = [&](const FarNote& note) {
        return note.top >= first_y_ - 1 && note.bottom <= first_y_ + chunk_size;
    };
    const auto is_of_a_tree = [&](const FarNote& note) {
        const auto has_leaves = [&](int y) {
            return tables.registry()[states_[(std::min(y - first_y_, chunk_size) + 1) * far_lines + note.line]].look ==
                   Look::cutout;
        };
        return has_leaves(note.top) || (around.key().level > 1 && has_leaves(note.top + 1));
    };
    const auto is_about_a_cube = [](const FarBox& box) {
        return box.fills_line() && box.low[1] <= 0 && box.high[1] >= eighths / 2;
    };
    std::vector<size_t> boxes;
    for (size_t number = 0; number < notes_.size(); ++number) {
        const FarNote& note = notes_[number];
        if (!is_here(note) || (!relief && is_about_a_cube(note.box))) {
            continue;
        }
        if (!relief && is_of_a_tree(note)) {
            add_plain_tree(note);
        } else {
            boxes.push_back(number);
        }
    }
    find_rows(tables.kinds(around.key().level));
    for (const size_t number : boxes) {
        add_note(number, tables);
    }
}

void FarCells::load_states(const Neighbourhood& around) {
    around.centre().unpack(unpacked_);
    const Chunk& below = *around.chunk(0, -1, 0);
    const Chunk& above = *around.chunk(0, 1, 0);
    for (int z = 0; z < chunk_size; ++z) {
        for (int y = 0; y < chunk_size; ++y) {
            std::copy_n(&unpacked_[LocalPos{0, y, z}.index()], chunk_size, &states_[index(0, y, z)]);
        }
        for (int x = 0; x < chunk_size; ++x) {
            states_[index(x, -1, z)] = below.at({x, chunk_size - 1, z});
            states_[index(x, chunk_size, z)] = above.at({x, 0, z});
        }
    }
    for (int along = 0; along < chunk_size; ++along) {
        for (const int across : {-1, chunk_size}) {
            load_line(around, along, across);
            load_line(around, across, along);
        }
    }
}

// One beside the chunk.
void FarCells::load_line(const Neighbourhood& around, int x, int z) {
    const LocalPos own{std::clamp(x, 0, chunk_size - 1), 0, std::clamp(z, 0, chunk_size - 1)};
    for (int y = -1; y <= chunk_size; ++y) {
        const Chunk* chunk = around.chunk(x >> chunk_shift, y >> chunk_shift, z >> chunk_shift);
        states_[index(x, y, z)] = chunk != nullptr ? chunk->at(local_of({x, y, z})) : states_[index(own.x, y, own.z)];
    }
}

void FarCells::find_rows(const CellKinds& kinds) {
    for (size_t row = 0; row < solid_.size(); ++row) {
        const StateId* cells = &states_[row * far_side];
        const auto is_like = [&](const StateId* other) {
            return std::equal(cells + 1, cells + chunk_size + 1, other + 1);
        };
        const bool repeats = row >= far_side && is_like(cells - far_lines);
        Row solid = repeats ? solid_[row - far_side] & inner_cells : 0;
        Row translucent = repeats ? translucent_[row - far_side] & inner_cells : 0;
        for (int x = 0; x < far_side; x += repeats ? far_side - 1 : 1) {
            const CellKind kind = kinds[cells[x]];
            solid |= Row{kind == CellKind::opaque} << x;
            translucent |= Row{kind == CellKind::translucent} << x;
        }
        solid_[row] = solid;
        translucent_[row] = translucent;
    }
    full_ = solid_;
    boxed_.fill(0);
}

// With a note even a fence has a box. Water and glass stay cubes.
void FarCells::add_note(size_t number, const MeshTables& tables) {
    const FarNote& note = notes_[number];
    const Row bit = Row{1} << (note.line % far_side);
    for (int y = std::max(note.bottom - first_y_, -1); y <= std::min(note.top - first_y_, chunk_size); ++y) {
        const int cell = (y + 1) * far_lines + note.line;
        const int row = row_index(y, note.line / far_side - 1);
        if (states_[cell] == air || tables.registry()[states_[cell]].look == Look::translucent) {
            continue;
        }
        note_numbers_[cell] = static_cast<uint16_t>(number + 1);
        const FarBox drawn = box(cell);
        const bool is_full = drawn.fills_line() && drawn.low[1] <= 0 && drawn.high[1] >= eighths;
        solid_[row] |= bit;
        full_[row] = is_full ? full_[row] | bit : full_[row] & ~bit;
        boxed_[row] |= drawn != FarBox{} ? bit : 0;
    }
}

// Cubes merge, and boxes hardly do. A slight box goes, so that a crown keeps about its bulk.
void FarCells::add_plain_tree(const FarNote& note) {
    constexpr int least_area = 7 * eighths / 2;

    const FarBox& box = note.box;
    if ((box.high[0] - box.low[0]) * (box.high[2] - box.low[2]) < least_area) {
        for (int y = std::max(note.bottom - first_y_, -1); y <= std::min(note.top - first_y_, chunk_size); ++y) {
            states_[(y + 1) * far_lines + note.line] = air;
        }
    }
}

FarBox FarCells::box(int cell) const {
    if (note_numbers_[cell] == 0) {
        return {};
    }
    const FarNote& note = notes_[note_numbers_[cell] - 1];
    const int y = first_y_ + cell / far_lines - 1;
    FarBox box = note.box;
    box.low[1] = y == note.bottom ? box.low[1] : int8_t{0};
    box.high[1] = y == note.top ? box.high[1] : int8_t{eighths};
    return box;
}

} // namespace farvox::client
