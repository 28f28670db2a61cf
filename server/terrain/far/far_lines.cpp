#include "server/terrain/far/far_lines.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

namespace farvox::server {
namespace {

int line_under(const FarLamp& lamp) {
    return LocalPos{lamp.place[0] >> eighth_shift, 0, lamp.place[2] >> eighth_shift}.column_index();
}

bool is_far_ground(const BlockState& state) {
    return state.has_bulk() && state.look != Look::translucent;
}

// A note that only moves the top of the ground takes a tenth of the bytes as a rise. That goes to the highest cell
// under the sky that has no note, so the line is read from the top down.
void add_notes(std::span<const FarRun> runs, const ColumnRecord& record, const BlockRegistry& blocks,
               FarDetail& detail) {
    bool has_ground = false;
    for (const FarRun& run : runs | std::views::reverse) {
        const FarNote& note = run.note;
        const int rise = note.box.high[1] - eighths;
        FarBox level_box = note.box;
        level_box.high[1] = eighths;
        const bool is_plain = level_box == FarBox{} && note.mix.share == 0 && blocks[run.state].has_bulk();
        const bool is_ground = is_far_ground(blocks[run.state]) && note.bottom <= record.sky_height[note.line];
        if (is_plain && is_ground && !has_ground && std::abs(rise) <= FarDetail::most_rise &&
            note.top <= record.sky_height[note.line]) {
            detail.rise[note.line] = static_cast<int8_t>(rise);
        } else if (!is_plain || rise != 0) {
            detail.notes.push_back(note);
            continue;
        }
        has_ground = has_ground || is_ground;
    }
}

std::shared_ptr<const FarDetail> detail_with(const FarLines& lines, const LineMask& replaced,
                                             const ColumnRecord& record, const BlockRegistry& blocks) {
    FarDetail detail = record.detail ? *record.detail : FarDetail();
    std::erase_if(detail.notes, [&](const FarNote& note) { return replaced[note.line]; });
    std::erase_if(detail.lamps, [&](const FarLamp& lamp) { return replaced[line_under(lamp)]; });
    for (const FarLine line : lines.lines) {
        detail.rise[line.index] = 0;
    }
    for (auto first = lines.runs.begin(); first != lines.runs.end();) {
        const auto end =
            std::find_if(first, lines.runs.end(), [&](const FarRun& run) { return run.note.line != first->note.line; });
        add_notes({first, end}, record, blocks, detail);
        first = end;
    }
    detail.lamps.insert(detail.lamps.end(), lines.lamps.begin(), lines.lamps.end());
    return finish_detail(std::move(detail));
}

ColumnRecord record_with(const Column& base, const FarLines& lines, const LineMask& replaced,
                         const BlockRegistry& blocks) {
    ColumnRecord record = *base.record;
    for (const FarLine line : lines.lines) {
        record.biome[line.index] = static_cast<uint8_t>(line.biome);
        record.sky_height[line.index] = static_cast<int16_t>((limits::world_bottom >> base.key.level) - 1);
    }
    for (const FarRun& run : lines.runs) {
        if (blocks[run.state].blocks_sky) {
            record.sky_height[run.note.line] = run.note.top;
        }
    }
    record.detail = detail_with(lines, replaced, record, blocks);
    return record;
}

// The chunk under which every line is solid.
int32_t floor_with(const Column& base, const FarLines& lines, const LineMask& replaced) {
    int32_t floor = replaced.all() ? highest_chunk(base.key.level) : base.floor;
    size_t grounded = 0;
    for (const FarRun& run : lines.runs) {
        if (run.note.bottom == FarRun::bottomless) {
            floor = std::min(floor, run.note.top >> chunk_shift);
            ++grounded;
        }
    }
    const int32_t lowest = lowest_chunk(base.key.level);
    return grounded < lines.lines.size() ? lowest : std::max(floor, lowest);
}

// What the base's own lines hold where it was buried: the lowest cell that it has of each.
void fill_from_floor(const Column& base, Cells& cells) {
    const ChunkPtr lowest = base.find(base.floor);
    for (int line = 0; line < chunk_area; ++line) {
        cells[line] = lowest ? lowest->at(LocalPos::from_index(line)) : air;
    }
    for (int y = 1; y < chunk_size; ++y) {
        std::copy_n(cells.begin(), chunk_area, &cells[LocalPos{0, y, 0}.index()]);
    }
}

// Those that may hold something: a void has hundreds that do not.
std::set<int32_t> chunks_to_make(const Column& base, const FarLines& lines, int32_t floor) {
    std::set<int32_t> heights;
    const auto add = [&](int32_t first, int32_t last) {
        for (int32_t y = std::max(first, floor); y <= std::min(last, highest_chunk(base.key.level)); ++y) {
            heights.insert(y);
        }
    };
    add(floor, base.floor - 1);
    for (const PlacedChunk& placed : base.chunks) {
        add(placed.y, placed.y);
    }
    std::pair<int32_t, int32_t> last_added{0, -1};
    for (const FarRun& run : lines.runs) {
        const std::pair<int32_t, int32_t> span{std::max(run.note.bottom >> chunk_shift, floor),
                                               run.note.top >> chunk_shift};
        if (std::exchange(last_added, span) != span) {
            add(span.first, span.second);
        }
    }
    return heights;
}

} // namespace

void FarLines::append(const FarLines& more) {
    lines.insert(lines.end(), more.lines.begin(), more.lines.end());
    runs.insert(runs.end(), more.runs.begin(), more.runs.end());
    lamps.insert(lamps.end(), more.lamps.begin(), more.lamps.end());
}

void paint_runs(std::span<const FarRun> runs, int32_t chunk_y, Cells& cells) {
    const int first_y = chunk_y * chunk_size;
    for (const FarRun& run : runs) {
        for (int y = std::max(run.note.bottom - first_y, 0); y <= std::min(run.note.top - first_y, chunk_size - 1);
             ++y) {
            cells[y * chunk_area + run.note.line] = run.state;
        }
    }
}

// Past a limit the lowest notes go, and their cells are plain cubes. Lamps are thinned evenly.
std::shared_ptr<const FarDetail> finish_detail(FarDetail detail) {
    const auto place_of = [](const FarNote& note) { return std::pair(note.line, note.bottom); };
    if (!std::ranges::is_sorted(detail.notes, {}, place_of)) {
        std::ranges::sort(detail.notes, {}, place_of);
    }
    const size_t most_in_line =
        detail.notes.size() > limits::far_notes ? limits::far_notes / chunk_area : limits::far_notes_in_line;
    size_t kept = 0;
    for (size_t at = 0; at < detail.notes.size(); ++at) {
        if (at + most_in_line >= detail.notes.size() || detail.notes[at + most_in_line].line != detail.notes[at].line) {
            detail.notes[kept++] = detail.notes[at];
        }
    }
    detail.notes.resize(kept);

    std::ranges::sort(detail.lamps, {},
                      [](const FarLamp& lamp) { return std::tuple(lamp.place, lamp.loss, lamp.state); });
    const auto repeated = std::ranges::unique(detail.lamps, {}, &FarLamp::place);
    detail.lamps.erase(repeated.begin(), repeated.end());
    if (detail.lamps.size() > limits::far_lamps) {
        const std::vector<FarLamp> all = std::exchange(detail.lamps, {});
        for (size_t at = 0; at < limits::far_lamps; ++at) {
            detail.lamps.push_back(all[at * all.size() / limits::far_lamps]);
        }
    }
    return detail == FarDetail() ? nullptr : std::make_shared<const FarDetail>(std::move(detail));
}

Column with_lines(const Column& base, const FarLines& lines, const BlockRegistry& blocks) {
    FARVOX_ASSERT(base.key.level > 0);
    if (lines.lines.empty()) {
        return base;
    }
    LineMask replaced;
    for (const FarLine line : lines.lines) {
        replaced.set(line.index);
    }

    Column column{base.key,
                  std::make_shared<const ColumnRecord>(record_with(base, lines, replaced, blocks)),
                  floor_with(base, lines, replaced),
                  {}};
    const auto cells = std::make_unique_for_overwrite<Cells>();
    for (const int32_t y : chunks_to_make(base, lines, column.floor)) {
        const ChunkPtr before = base.find(y);
        if (replaced.all() || (!before && y >= base.floor)) {
            cells->fill(air);
        } else {
            before ? before->unpack(*cells) : fill_from_floor(base, *cells);
            for (int slice = 0; slice < chunk_volume; slice += chunk_area) {
                std::ranges::for_each(lines.lines, [&](FarLine line) { (*cells)[slice + line.index] = air; });
            }
        }
        paint_runs(lines.runs, y, *cells);
        if (Chunk made = Chunk::from_cells(*cells); !made.is_air()) {
            column.chunks.push_back({y, share(std::move(made))});
        }
    }
    return column;
}

} // namespace farvox::server
