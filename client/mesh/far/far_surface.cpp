#include "client/mesh/far/far_surface.hpp"

#include "client/mesh/far/far_quad.hpp"

#include <algorithm>
#include <cstdlib>

namespace farvox::client {
namespace {

// Ground that lies under more cells of water and leaves is not looked for.
constexpr int deepest_ground = 48;

// On finer levels the server looks into each cell, and says what is mixed in it.
constexpr int first_level_with_borders = 4;

// The mesher numbers them in 16 bits.
constexpr size_t most_notes = UINT16_MAX - 1;

unsigned nearest_slope(int rise) {
    const auto off = [&](int slope) { return std::abs(slope - rise); };
    return static_cast<unsigned>(std::ranges::min_element(FarLook::slopes, {}, off) - FarLook::slopes.begin());
}

bool is_soft(const BlockState& state) {
    return state.material == Material::soil || state.material == Material::sand || state.material == Material::snow ||
           state.look == Look::cutout;
}

} // namespace

void FarSurface::load(const ColumnsAround& around, const MeshTables& tables, bool relief) {
    tables_ = &tables;
    relief_ = relief;
    notes_.clear();
    for (int z = -1; z <= chunk_size; ++z) {
        for (int x = -1; x <= chunk_size; ++x) {
            lines_[far_line(x, z)] = {.slope = FarLook::no_slope};
            if (const ColumnPtr& column = around.columns[ColumnsAround::place(x >> chunk_shift, z >> chunk_shift)]) {
                load_line(*column, local_of({x, 0, z}), far_line(x, z));
            }
        }
    }
    for (int line = 0; relief && line < chunk_area; ++line) {
        if (const int index = far_line(line % chunk_size, line / chunk_size); lines_[index].has_ground) {
            find_slope(index);
            if (around.centre().key.level >= first_level_with_borders) {
                find_border(index);
            }
        }
    }
}

void FarSurface::load_line(const Column& column, LocalPos cell, int index) {
    Line& line = lines_[index];
    line.is_loaded = true;
    line.sky_height = column.record->sky_height[cell.column_index()];

    const FarDetail* detail = column.record->detail.get();
    std::span<const FarNote> notes;
    if (detail != nullptr) {
        notes = std::ranges::equal_range(detail->notes, static_cast<uint16_t>(cell.column_index()), {}, &FarNote::line);
    }
    const auto keep = [&](FarNote note) {
        note.line = static_cast<uint16_t>(index);
        if (notes_.size() < most_notes) {
            notes_.push_back(note);
        }
    };
    std::ranges::for_each(notes, keep);

    const int lowest = std::max(line.sky_height - deepest_ground, lowest_chunk(column.key.level) * chunk_size);
    for (int y = line.sky_height; y >= lowest && !line.has_ground; --y) {
        while (!notes.empty() && notes.back().bottom > y) {
            notes = notes.first(notes.size() - 1);
        }
        const FarNote* note = !notes.empty() && notes.back().top >= y ? &notes.back() : nullptr;
        if (note != nullptr && (!note->box.fills_line() || note->box.low[1] != 0 || note->mix.share == 0)) {
            y = note->bottom;
            continue;
        }
        line.state = column.at(y >> chunk_shift, {cell.x, y & (chunk_size - 1), cell.z}).value_or(air);
        if (tables_->kinds(column.key.level)[line.state] == CellKind::opaque) {
            const int rise = note != nullptr     ? note->box.high[1] - eighths
                             : detail != nullptr ? detail->rise[cell.column_index()]
                                                 : 0;
            line.has_ground = true;
            line.ground = y;
            line.height = (y + 1) * eighths + rise;
            if (note == nullptr && rise != 0 && relief_) {
                FarNote risen{.bottom = static_cast<int16_t>(y), .top = static_cast<int16_t>(y)};
                risen.box.high[1] = static_cast<int8_t>(eighths + rise);
                keep(risen);
            }
        }
    }
}

// Soil always lies in a slope. Anything harder does only if it goes on alike on both sides: the edge of a roof or of a
// cliff stays an edge.
void FarSurface::find_slope(int index) {
    Line& line = lines_[index];
    std::array<int, 2> rises{};
    for (size_t axis = 0; axis < rises.size(); ++axis) {
        const Line& before = lines_[index - (axis == 0 ? 1 : far_side)];
        const Line& after = lines_[index + (axis == 0 ? 1 : far_side)];
        int up = line.height - before.height;
        int on = after.height - line.height;
        up = before.has_ground ? up : after.has_ground ? on : 0;
        on = after.has_ground ? on : up;

        const int steeper = std::max(std::abs(up), std::abs(on));
        const int gentler = std::min(std::abs(up), std::abs(on));
        const int allowance = is_soft(tables_->registry()[line.state]) ? 2 * eighths : eighths / 2;
        if (steeper > allowance + 4 * gentler) {
            return;
        }
        rises[axis] = up + on;
    }
    line.slope = static_cast<uint8_t>(nearest_slope(rises[0]) | nearest_slope(rises[1]) << 4U);
}

// The true edge between two grounds runs somewhere through the cells beside it.
void FarSurface::find_border(int index) {
    Line& line = lines_[index];
    if (line.slope == FarLook::no_slope) {
        return;
    }
    for (const int step : {-1, 1, -far_side, far_side}) {
        const Line& beside = lines_[index + step];
        if (beside.has_ground && beside.state != line.state && std::abs(beside.height - line.height) <= 3 * eighths &&
            (line.border.share == 0 || beside.state == line.border.state)) {
            line.border = {beside.state, static_cast<uint8_t>(std::min(line.border.share + 1, 3))};
        }
    }
}

} // namespace farvox::client
