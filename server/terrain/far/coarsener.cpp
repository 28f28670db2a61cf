// Each coarse line is read from the bottom up, in three parts: what no neighbour uncovers, which is one run; the
// ground, if its four fine lines are about level, which keeps their mean height; and the rest, cell by cell.

#include "server/terrain/far/coarsener.hpp"

#include "server/terrain/far/coarse_lamps.hpp"
#include "server/terrain/far/fine_column.hpp"
#include "server/terrain/far/merged_box.hpp"
#include "server/terrain/far/mixture.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>
#include <optional>

namespace farvox::server {
namespace {

constexpr int half_chunk = chunk_size / 2;

// Four fine lines whose ground differs by more are a cliff or a wall, and keep their edge.
constexpr int most_even_step = 2 * eighths;

// How much a fine cell counts towards the colour, for each face that shows.
constexpr int top_weight = 3;
constexpr int side_weight = 1;

// Of eight cells, so many make a liquid or glass.
constexpr int least_liquid = 2;
constexpr int least_glass = 2;

// The fine lines under a coarse one.
struct Quartet {
    uint16_t coarse = 0;
    int x = 0;
    int z = 0;

    int line(int n) const { return LocalPos{x + n % 2, 0, z + n / 2}.column_index(); }
};

// What the eight cells under a coarse one hold.
struct Contents {
    MergedBox box;
    Mixture look;
    Mixture glass;
    StateId any = air; // that is thin or solid
    StateId liquid = air;
    int liquid_cells = 0;
    int glass_cells = 0;
};

// Eight cells that are each a whole cube, a liquid or nothing.
struct Cubes {
    std::array<StateId, 8> states{};
    unsigned filled = 0; // with a cube
    StateId any = air;   // of those
    bool has_one_state = true;
    StateId liquid = air;
    int liquid_cells = 0;
};

} // namespace

class Coarsener::Work {
public:
    explicit Work(const BlockRegistry& blocks) : fine_(blocks) {}

    void add(const Column& column, FarLines& out, const LineMask& wanted) {
        fine_.load(column);
        out_ = &out;
        corner_ = {(column.key.x & 1) * half_chunk, 0, (column.key.z & 1) * half_chunk};
        made_.reset();
        filling_ = find_filling();
        for (int z = 0; z < chunk_size; z += 2) {
            for (int x = 0; x < chunk_size; x += 2) {
                const LocalPos coarse{corner_.x + x / 2, 0, corner_.z + z / 2};
                const Quartet four{static_cast<uint16_t>(coarse.column_index()), x, z};
                if (wanted[four.line(0)] || wanted[four.line(1)] || wanted[four.line(2)] || wanted[four.line(3)]) {
                    made_.set(four.coarse);
                    add_line(four);
                }
            }
        }
        add_coarse_lamps(fine_, corner_, made_, out.lamps);
    }

private:
    void add_line(const Quartet& four) {
        out_->lines.push_back({four.coarse, fine_.column().record->biome[four.line(0)]});
        int top = fine_.base();
        int lowest = INT_MAX;
        int highest = INT_MIN;
        int sum = 0;
        for (int n = 0; n < 4; ++n) {
            const int height = fine_.ground_height(four.line(n));
            top = std::max(top, fine_.top(four.line(n)));
            lowest = std::min(lowest, height);
            highest = std::max(highest, height);
            sum += height;
        }

        int y = fine_.base() >> 1;
        if (fine_.is_sealed()) {
            y = std::max(y, (std::min(lowest >> eighth_shift, lowest_beside(four)) >> 1) - 2);
            add_run({{four.coarse, FarRun::bottomless, static_cast<int16_t>(y - 1)}, filling_});
        }
        std::array<int, 4> taken{INT_MIN, INT_MIN, INT_MIN, INT_MIN};
        if (highest - lowest <= most_even_step && lowest > y * pair_eighths && is_bare(four, highest)) {
            y = add_ground(four, y, (sum + 4) >> 3);
            for (int n = 0; n < 4; ++n) {
                taken[n] = fine_.ground(four.line(n));
            }
        }
        for (; 2 * y < top; ++y) {
            Cubes cubes;
            read_cubes(four, y, taken, cubes) ? add_cubes(cubes, four, y) : add_cell(four, y, taken);
        }
    }

    // Beyond the column's edge it may be anything.
    int lowest_beside(const Quartet& four) const {
        if (std::min(four.x, four.z) == 0 || std::max(four.x, four.z) == chunk_size - 2) {
            return fine_.base();
        }
        int lowest = INT_MAX;
        for (int n = 0; n < 4; ++n) {
            const int line = four.line(n);
            lowest = std::min(
                {lowest, fine_.ground(line + (n % 2 * 2 - 1)), fine_.ground(line + (n / 2 * 2 - 1) * chunk_size)});
        }
        return lowest;
    }

    // One state for all that is hidden, which so takes next to no bytes.
    StateId find_filling() const {
        for (int y = fine_.base(); fine_.is_sealed() && y < fine_.base() + chunk_size; ++y) {
            for (int line = 0; line < chunk_area; ++line) {
                if (fine_.kinds()[fine_.state_at(line, y)].is_opaque_cube) {
                    return fine_.state_at(line, y);
                }
            }
        }
        return air;
    }

    // Whether nothing stands on the ground in the cell that would take its top.
    bool is_bare(const Quartet& four, int highest) const {
        const int end = ((highest - 1) | (pair_eighths - 1)) / eighths + 1;
        for (int n = 0; n < 4; ++n) {
            const int line = four.line(n);
            for (int y = fine_.ground(line); y < std::min(end, fine_.top(line)); ++y) {
                if (fine_.kinds()[fine_.state_at(line, y)].kind >= FarKind::glass) {
                    return false;
                }
            }
        }
        return true;
    }

    // Up to `height`, in eighths of a coarse cell. Gives the first cell above it. Water keeps a cell of its own, and
    // dry land does not sink beside it.
    int add_ground(const Quartet& four, int y, int height) {
        Mixture look;
        int wet_lines = 0;
        int water_top = INT_MIN;
        for (int n = 0; n < 4; ++n) {
            const int line = four.line(n);
            const FineCell cell = fine_.at(line, fine_.ground(line) - 1);
            look.add(cell.state, cell.mix, 1);
            if (fine_.kinds()[fine_.state_at(line, fine_.ground(line))].liquid != air) {
                ++wet_lines;
                water_top = std::max(water_top, (fine_.column().record->sky_height[line] + 2) >> 1);
            }
        }
        int cells = (height + eighths / 2) >> eighth_shift;
        cells = wet_lines > 2 ? std::min(cells, water_top - 1) : std::max(cells, std::min(water_top, cells + 1));
        cells = std::max(cells, y + 1);
        height = wet_lines == 1 || wet_lines == 2 ? std::max(height, cells * eighths) : height;

        for (; y < cells - 1; ++y) {
            add_run({{four.coarse, static_cast<int16_t>(y), static_cast<int16_t>(y)}, state_inside(four, y)});
        }
        FarBox box;
        box.high[1] = static_cast<int8_t>(
            eighths + std::clamp(height - cells * eighths, -FarDetail::most_rise, FarDetail::most_rise));
        add_run({{four.coarse, static_cast<int16_t>(y), static_cast<int16_t>(y), box, look.second()}, look.first()});
        return cells;
    }

    StateId state_inside(const Quartet& four, int y) const {
        constexpr std::array all{INT_MIN, INT_MIN, INT_MIN, INT_MIN};
        if (Cubes cubes; read_cubes(four, y, all, cubes)) {
            return state_showing(look_of(cubes, four, y), cubes.any, four, y);
        }
        const Contents inside = contents_of(four, y, all);
        return state_showing(inside.look, inside.any, four, y);
    }

    // A cell of which nothing shows repeats the one below, which compresses best.
    StateId state_showing(const Mixture& look, StateId any, const Quartet& four, int y) const {
        if (!look.empty()) {
            return look.first();
        }
        const FarRun* below = out_->runs.empty() ? nullptr : &out_->runs.back();
        const bool goes_on = below != nullptr && below->note.line == four.coarse && below->note.top == y - 1 &&
                             fine_.kinds()[below->state].kind == FarKind::solid;
        return goes_on ? below->state : any;
    }

    bool hides(int x, int y, int z) const {
        if (static_cast<unsigned>(x | z) >= chunk_size) {
            return false;
        }
        const int line = LocalPos{x, 0, z}.column_index();
        return y + 1 < fine_.ground(line) || (fine_.kinds()[fine_.state_at(line, y)].kind == FarKind::solid &&
                                              (y < fine_.ground(line) || fine_.is_plain(line)));
    }

    int weight_of(int x, int y, int z) const {
        const int covered =
            int{hides(x - 1, y, z)} + int{hides(x + 1, y, z)} + int{hides(x, y, z - 1)} + int{hides(x, y, z + 1)};
        return (hides(x, y + 1, z) ? 0 : top_weight) + side_weight * (4 - covered);
    }

    // Of the cells from `first[n]` up in each line.
    Contents contents_of(const Quartet& four, int coarse_y, const std::array<int, 4>& first) const {
        Contents contents;
        for (int n = 0; n < 4; ++n) {
            const int line = four.line(n);
            for (int y = std::max(2 * coarse_y, first[n]); y < std::min(2 * coarse_y + 2, fine_.top(line)); ++y) {
                if (fine_.state_at(line, y) != air) {
                    count(fine_.at(line, y), {n % 2, y & 1, n / 2}, {four.x + n % 2, y, four.z + n / 2}, contents);
                }
            }
        }
        return contents;
    }

    void count(const FineCell& cell, glm::ivec3 corner, glm::ivec3 place, Contents& contents) const {
        if (const StateId liquid = fine_.kinds()[cell.state].liquid; liquid != air && cell.kind != FarKind::solid) {
            contents.liquid = liquid;
            ++contents.liquid_cells;
        }
        if (cell.kind < FarKind::glass) {
            return;
        }
        const MergedBox::Bounds bounds = MergedBox::bounds_of(cell.box, corner);
        const int weight = weight_of(place.x, place.y, place.z) * bounds.broadest_side();
        if (cell.kind == FarKind::glass) {
            ++contents.glass_cells;
            contents.glass.add(cell.state, cell.mix, std::max(weight, 1));
            return;
        }
        contents.any = cell.state;
        if (weight > 0) {
            contents.look.add(cell.state, cell.mix, weight);
        }
        contents.box.add(bounds, corner);
    }

    // False if a cell has a box of its own, a second state or glass.
    bool read_cubes(const Quartet& four, int y, const std::array<int, 4>& first, Cubes& cubes) const {
        const StateId* const lower = fine_.slice_at(2 * y);
#pragma GCC unroll 8
        for (int cell = 0; cell < std::ssize(cubes.states); ++cell) {
            const int line = four.line(cell / 2);
            const StateId state = lower[cell % 2 * chunk_area + line];
            if (state == air || 2 * y + cell % 2 < first[cell / 2]) {
                continue;
            }
            const FarKinds::Entry& entry = fine_.kinds()[state];
            if (entry.kind == FarKind::solid && entry.is_whole && !fine_.is_noted(line, 2 * y + cell % 2)) {
                cubes.has_one_state = cubes.has_one_state && (cubes.filled == 0 || state == cubes.any);
                cubes.filled |= 1U << cell;
                cubes.any = cubes.states[cell] = state;
            } else if (entry.kind >= FarKind::glass || fine_.is_noted(line, 2 * y + cell % 2)) {
                return false;
            } else if (entry.liquid != air) {
                cubes.liquid = entry.liquid;
                ++cubes.liquid_cells;
            }
        }
        return true;
    }

    // Of a single state it matters only whether it shows, and not even that if it is the state of the run below.
    Mixture look_of(const Cubes& cubes, const Quartet& four, int y) const {
        Mixture look;
        if (cubes.has_one_state && state_showing(look, cubes.any, four, y) == cubes.any) {
            return look;
        }
        for (unsigned rest = cubes.filled; rest != 0 && (!cubes.has_one_state || look.empty()); rest &= rest - 1) {
            const int cell = std::countr_zero(rest);
            const glm::ivec3 place = glm::ivec3(four.x, 2 * y, four.z) + corner_in_pair(cell);
            if (const int weight = weight_of(place.x, place.y, place.z); weight > 0) {
                look.add(cubes.states[cell], {}, weight * eighths * eighths);
            }
        }
        return look;
    }

    // A little of something in a liquid that goes on above it.
    bool is_drowned(const Quartet& four, int y, int liquid_cells, int sides) const {
        return liquid_cells * eighths * eighths > 2 * sides && liquid_cells >= least_liquid &&
               fine_.kinds()[fine_.state_at(four.line(0), 2 * y + 2)].liquid != air;
    }

    // As add_cell() would, without working out a box.
    void add_cubes(const Cubes& cubes, const Quartet& four, int y) {
        FarRun run{{four.coarse, static_cast<int16_t>(y), static_cast<int16_t>(y)}};
        const int sides = std::popcount(cubes.filled) * eighths * eighths;
        if (sides > 0 && !is_drowned(four, y, cubes.liquid_cells, sides)) {
            const Mixture look = look_of(cubes, four, y);
            run.state = state_showing(look, cubes.any, four, y);
            run.note.box = boxes_of_cubes_[cubes.filled];
            run.note.mix = cubes.has_one_state ? FarMix() : look.second();
        } else if (cubes.liquid_cells >= least_liquid) {
            run.state = cubes.liquid;
        }
        add_run(run);
    }

    void add_cell(const Quartet& four, int y, const std::array<int, 4>& first) {
        const Contents contents = contents_of(four, y, first);
        FarRun run{{four.coarse, static_cast<int16_t>(y), static_cast<int16_t>(y)}};
        const std::optional<FarBox> box = contents.box.halved();
        if (box && !is_drowned(four, y, contents.liquid_cells, contents.box.sides())) {
            run.state = state_showing(contents.look, contents.any, four, y);
            run.note.box = *box;
            run.note.mix = contents.look.second();
            if (contents.glass_cells > 0 && run.note.mix.share == 0) {
                run.note.mix = {contents.glass.first(),
                                static_cast<uint8_t>(std::min(2 * contents.glass_cells, eighths / 2))};
            }
        } else if (contents.liquid_cells >= least_liquid) {
            run.state = contents.liquid;
        } else if (contents.glass_cells >= least_glass) {
            run.state = contents.glass.first();
        }
        add_run(run);
    }

    void add_run(const FarRun& run) {
        if (run.state == air) {
            return;
        }
        FarRun* last = out_->runs.empty() ? nullptr : &out_->runs.back();
        if (last != nullptr && last->note.line == run.note.line && last->note.top + 1 == run.note.bottom &&
            last->state == run.state && last->note.mix == run.note.mix && last->note.bottom != FarRun::bottomless) {
            FarBox joined = last->note.box;
            joined.low[1] = 0;
            joined.high[1] = run.note.box.high[1];
            if (last->note.box.high[1] == eighths && std::memcmp(&joined, &run.note.box, sizeof(joined)) == 0) {
                last->note.top = run.note.top;
                last->note.box.high[1] = run.note.box.high[1];
                return;
            }
        }
        out_->runs.push_back(run);
    }

    std::array<FarBox, 256> boxes_of_cubes_ = boxes_of_cubes();
    FineColumn fine_;
    FarLines* out_ = nullptr;
    LocalPos corner_; // of the fine column, in the coarse one
    LineMask made_;   // coarse lines
    StateId filling_ = air;
};

Coarsener::Coarsener(const BlockRegistry& blocks) : work_(std::make_unique<Work>(blocks)) {}

Coarsener::~Coarsener() = default;

void Coarsener::add(const Column& fine, FarLines& lines, const LineMask& wanted) {
    FARVOX_ASSERT(fine.key.level < max_level);
    work_->add(fine, lines, wanted);
}

} // namespace farvox::server
