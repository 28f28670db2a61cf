#include "server/terrain/far/coarse_lamps.hpp"

#include "server/terrain/far/lamp_exits.hpp"

#include <glm/vec3.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

// Lamps under more than this are in a mine.
constexpr int deepest_lamp = 96;

// What lies beyond the column's edge is not known, and counts as closed.
Airspace airspace_in(const FineColumn& fine, BlockPos pos) {
    if (static_cast<unsigned>(pos.x | pos.z) >= chunk_size || pos.y < fine.base()) {
        return Airspace::closed;
    }
    const int line = LocalPos{pos.x, 0, pos.z}.column_index();
    if (fine.kinds()[fine.state_at(line, pos.y)].is_opaque_cube) {
        return Airspace::closed;
    }
    return pos.y > fine.column().record->sky_height[line] ? Airspace::open : Airspace::covered;
}

// Calls `visit(pos, state)` for each block of a column of level 0 that is a lamp.
template <typename Visit>
void for_each_lamp(const FineColumn& fine, Visit visit) {
    const auto is_a_lamp = [&](StateId state) { return fine.kinds()[state].is_lamp; };
    for (const auto& [chunk_y, chunk] : fine.column().chunks) {
        if (chunk_y < fine.base() >> chunk_shift || std::ranges::none_of(chunk->palette(), is_a_lamp)) {
            continue;
        }
        for (int line = 0; line < chunk_area; ++line) {
            const int first = std::max({chunk_y * chunk_size, fine.base(), fine.top(line) - deepest_lamp});
            for (int y = first; y < std::min((chunk_y + 1) * chunk_size, fine.top(line)); ++y) {
                if (is_a_lamp(fine.state_at(line, y))) {
                    visit(BlockPos{line % chunk_size, y, line / chunk_size}, fine.state_at(line, y));
                }
            }
        }
    }
}

} // namespace

void add_coarse_lamps(const FineColumn& fine, LocalPos corner, const LineMask& made, std::vector<FarLamp>& lamps) {
    // `place` is in eighths of a fine cell.
    const auto add = [&](glm::ivec3 place, StateId state, int loss) {
        const glm::ivec3 coarse = (place >> 1) + glm::ivec3(corner.x, 0, corner.z) * eighths;
        if (made[LocalPos{coarse.x >> eighth_shift, 0, coarse.z >> eighth_shift}.column_index()]) {
            lamps.push_back(
                {{static_cast<int16_t>(coarse.x), static_cast<int16_t>(coarse.y), static_cast<int16_t>(coarse.z)},
                 state,
                 static_cast<uint8_t>(loss)});
        }
    };
    if (fine.column().key.level == 0) {
        for_each_lamp(fine, [&](BlockPos lamp, StateId state) {
            for (const LampExit& way : find_lamp_exits(lamp, [&](BlockPos pos) { return airspace_in(fine, pos); })) {
                add(glm::ivec3(way.pos.x, way.pos.y, way.pos.z) * eighths + eighths / 2, state, way.steps);
            }
        });
    } else if (const FarDetail* detail = fine.column().record->detail.get()) {
        for (const FarLamp& lamp : detail->lamps) {
            add({lamp.place[0], lamp.place[1], lamp.place[2]}, lamp.state, lamp.loss);
        }
    }
}

} // namespace farvox::server
