#include "server/terrain/far/fine_column.hpp"

#include "server/terrain/far/lamp_exits.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace farvox::server {
namespace {

FarBox box_around(const BlockState& state) {
    if (state.boxes.empty()) {
        return {};
    }
    constexpr int units = box_units / eighths;
    FarBox around{{eighths - 1, eighths - 1, eighths - 1}, {1, 1, 1}};
    for (const Box& box : state.boxes) {
        for (size_t axis = 0; axis < 3; ++axis) {
            const int high = std::min((box.max[axis] + units - 1) / units, eighths);
            around.low[axis] = static_cast<int8_t>(std::min<int>(around.low[axis], box.min[axis] / units));
            around.high[axis] = static_cast<int8_t>(std::max<int>(around.high[axis], high));
        }
    }
    return around;
}

// By a few cells of it. Caves leave most of a chunk solid; what hangs over a void or over a valley does not.
bool is_mostly_open(const Chunk& chunk, FarKinds& kinds) {
    constexpr int stride = 11;
    constexpr int least_solid = 5; // of 27

    kinds.learn(chunk.palette());
    int solid = 0;
    for (int n = 0; n < 27; ++n) {
        const LocalPos cell{n % 3 * stride + 5, n / 9 * stride + 2, n / 3 % 3 * stride + 5};
        solid += kinds[chunk.at(cell)].kind == FarKind::solid ? 1 : 0;
    }
    return solid < least_solid;
}

} // namespace

FarKind far_kind_of(const BlockState& state) {
    if (state.shape == Shape::none || state.look == Look::invisible) {
        return FarKind::nothing;
    }
    if (state.look == Look::translucent) {
        return state.shape == Shape::liquid ? FarKind::liquid : FarKind::glass;
    }
    if (state.replaceable && state.shape != Shape::liquid && state.shape != Shape::cube) {
        return FarKind::nothing;
    }
    return state.has_bulk()                             ? FarKind::solid
           : state.solid && state.shape == Shape::model ? FarKind::thin
                                                        : FarKind::nothing;
}

void FarKinds::learn(std::span<const StateId> states) {
    entries_.resize(blocks_.size());
    for (const StateId id : states) {
        if (entries_[id].kind == FarKind::unknown) {
            const BlockState& state = blocks_[id];
            const bool is_whole = state.shape == Shape::cube || state.shape == Shape::liquid;
            const FarBox box = is_whole ? FarBox{} : box_around(state);
            entries_[id] = {far_kind_of(state), is_lamp(state),        state.is_opaque_cube(),
                            box == FarBox{},    blocks_.liquid_in(id), box};
        }
    }
}

void FineColumn::load(const Column& column) {
    column_ = &column;
    kinds_.learn(std::array{air});
    find_base();
    unpack();
    index_notes();
    find_tops();
    find_solids();
    for (int line = 0; line < chunk_area; ++line) {
        find_ground(line);
    }
}

// Just under the deepest cell that the sky reaches, through water too, unless there is open space further down.
void FineColumn::find_base() {
    const Column& column = *column_;
    const int bottom = lowest_chunk(column.key.level) * chunk_size;
    const int deepest = std::ranges::min(column.record->sky_height);
    base_ = std::max({deepest - 2, column.floor * chunk_size, bottom}) & ~1;
    is_sealed_ = deepest >= bottom;

    const auto is_wet = [&](StateId state) { return kinds_[state].kind == FarKind::liquid; };
    bool is_under_water = true;
    for (int32_t y = deepest >> chunk_shift; y >= column.floor; --y) {
        const ChunkPtr chunk = column.find(y);
        const bool is_open = !chunk || is_mostly_open(*chunk, kinds_);
        is_under_water = is_under_water && chunk && std::ranges::any_of(chunk->palette(), is_wet);
        if (is_under_water || (is_open && y < deepest >> chunk_shift)) {
            base_ = std::min(base_, std::max(y * chunk_size - (is_open ? chunk_size : 0), column.floor * chunk_size));
            is_sealed_ = chunk != nullptr || y > lowest_chunk(column.key.level);
        }
    }
    while (is_sealed_ && base_ > column.floor * chunk_size && !is_solid_slice(base_)) {
        base_ -= 2;
    }
    if (!is_sealed_ && !column.chunks.empty()) {
        base_ = std::max(base_, column.chunks.front().y * chunk_size);
    }
}

// By a few cells of it.
bool FineColumn::is_solid_slice(int y) {
    constexpr int stride = 8;
    constexpr int least_solid = 10; // of 16

    const ChunkPtr chunk = column_->find(y >> chunk_shift);
    if (!chunk) {
        return false;
    }
    kinds_.learn(chunk->palette());
    int solid = 0;
    for (int n = 0; n < 16; ++n) {
        const LocalPos cell{n % 4 * stride + 3, y & (chunk_size - 1), n / 4 * stride + 3};
        solid += kinds_[chunk->at(cell)].kind == FarKind::solid ? 1 : 0;
    }
    return solid >= least_solid;
}

void FineColumn::unpack() {
    chunks_.clear();
    size_t used = 0;
    for (const auto& [y, chunk] : column_->chunks) {
        if (y < base_ >> chunk_shift || chunk->is_air()) {
            continue;
        }
        if (used == buffers_.size()) {
            buffers_.push_back(std::make_unique_for_overwrite<Cells>());
        }
        kinds_.learn(chunk->palette());
        chunk->unpack(*buffers_[used]);
        chunks_.resize(static_cast<size_t>(y - (base_ >> chunk_shift)), &all_air);
        chunks_.push_back(buffers_[used++].get());
    }
}

void FineColumn::index_notes() {
    const FarDetail* detail = column_->record->detail.get();
    notes_ = detail != nullptr ? std::span(detail->notes) : std::span<const FarNote>();
    size_t next = 0;
    for (size_t line = 0; line <= chunk_area; ++line) {
        while (next < notes_.size() && notes_[next].line < line) {
            ++next;
        }
        first_notes_[line] = static_cast<uint16_t>(next);
    }
}

void FineColumn::find_tops() {
    tops_.fill(static_cast<int16_t>(base_));
    for (size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
        const int first_y = ((base_ >> chunk_shift) + static_cast<int>(chunk)) * chunk_size;
        for (int y = std::max(base_ - first_y, 0); y < chunk_size && chunks_[chunk] != &all_air; ++y) {
            const StateId* slice = &(*chunks_[chunk])[LocalPos{0, y, 0}.index()];
            const auto above = static_cast<int16_t>(first_y + y + 1);
            for (int line = 0; line < chunk_area; ++line) {
                tops_[line] = slice[line] != air ? above : tops_[line];
            }
        }
    }
}

// A first guess at each line's ground: its lowest cell that is not solid. The slices lie 2 KiB apart, so going up line
// by line would miss the cache at every cell.
void FineColumn::find_solids() {
    std::array<uint16_t, chunk_area> solid; // NOLINT(*-member-init): the lines that are so far
    std::iota(solid.begin(), solid.end(), uint16_t{0});
    size_t count = solid.size();
    for (int y = base_; count > 0; ++y) {
        const StateId* const slice = slice_at(y);
        for (const uint16_t line : std::span(solid).first(std::exchange(count, 0))) {
            grounds_[line] = static_cast<int16_t>(y);
            solid[count] = line;
            count += kinds_[slice[line]].kind == FarKind::solid ? 1 : 0;
        }
    }
}

// A hollow from `floor` up counts as ground if the roof over it is thick, and no thinner than the hollow is high. Gives
// `floor` if it does not.
int FineColumn::roof_of_cave(int line, int floor) const {
    constexpr int thinnest_roof = 5;

    if (!is_sealed_ || column_->key.level > 0 || floor + thinnest_roof >= tops_[line]) {
        return floor;
    }
    const auto is_rock = [&](int y) { return y < tops_[line] && kinds_[state_at(line, y)].is_opaque_cube; };
    int roof = floor;
    while (roof < tops_[line] && !is_rock(roof)) {
        ++roof;
    }
    for (int y = roof; y < roof + std::max(thinnest_roof, roof - floor); ++y) {
        if (!is_rock(y)) {
            return floor;
        }
    }
    return roof;
}

void FineColumn::find_ground(int line) {
    const FarDetail* detail = column_->record->detail.get();
    int risen = base_ - 1;
    if (detail != nullptr && detail->rise[line] != 0) {
        risen = std::min<int>(column_->record->sky_height[line], tops_[line] - 1);
        while (risen >= base_ &&
               (kinds_[state_at(line, risen)].kind != FarKind::solid || note_at(line, risen) != nullptr)) {
            --risen;
        }
    }
    risen_cells_[line] = static_cast<int16_t>(risen);
    const int lowest_note = is_plain(line) ? INT16_MAX : notes_[first_notes_[line]].bottom;
    lowest_noted_[line] = static_cast<int16_t>(risen >= base_ ? std::min(risen, lowest_note) : lowest_note);

    int y = std::clamp<int>(lowest_noted_[line], base_, grounds_[line]);
    int rise = 0;
    const bool has_boxes = column_->key.level > 0 && (!is_plain(line) || risen >= base_);
    for (; y < tops_[line] && rise == 0; ++y) {
        if (kinds_[state_at(line, y)].kind != FarKind::solid) {
            const int roof = roof_of_cave(line, y);
            if (roof == y) {
                break;
            }
            y = roof;
        }
        if (has_boxes) {
            const FarBox box = at(line, y).box;
            if (!box.fills_line() || box.low[1] > 0) {
                break;
            }
            rise = box.high[1] - eighths;
        }
    }
    if (column_->key.level == 0 && y > base_) {
        rise = kinds_[state_at(line, y - 1)].box.high[1] - eighths;
    }
    grounds_[line] = static_cast<int16_t>(y);
    rises_[line] = static_cast<int8_t>(rise);
}

const FarNote* FineColumn::note_at(int line, int y) const {
    for (size_t at = first_notes_[line]; at < first_notes_[line + 1]; ++at) {
        if (notes_[at].top >= y) {
            return notes_[at].bottom <= y ? &notes_[at] : nullptr;
        }
    }
    return nullptr;
}

FineCell FineColumn::at(int line, int y) const {
    const StateId state = state_at(line, y);
    const FarKinds::Entry& entry = kinds_[state];
    FineCell cell{state, entry.kind};
    if (column_->key.level == 0) {
        cell.box = entry.box;
    } else if (const FarNote* note = note_at(line, y)) {
        cell.box = note->box;
        cell.box.low[1] = y == note->bottom ? cell.box.low[1] : int8_t{0};
        cell.box.high[1] = y == note->top ? cell.box.high[1] : int8_t{eighths};
        cell.mix = note->mix;
        cell.kind = cell.kind == FarKind::nothing && state != air ? FarKind::thin : cell.kind;
    } else if (y == risen_cells_[line]) {
        cell.box.high[1] = static_cast<int8_t>(eighths + column_->record->detail->rise[line]);
    }
    return cell;
}

} // namespace farvox::server
