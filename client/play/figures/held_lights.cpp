#include "client/play/figures/held_lights.hpp"

#include "client/render/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace farvox::client {
namespace {

// A light dims to nothing over the last stretch of its range, and does not switch off.
constexpr double light_range_blocks = 80;
constexpr double dimming_blocks = 24;

// An edit nearby shows in the light after this long at most.
constexpr Duration flood_life = std::chrono::milliseconds(250);

constexpr double flicker_levels = 0.12;

LightReach::Cell& cell_at(LightReach& reach, glm::ivec3 offset) {
    const glm::ivec3 place = offset + LightReach::radius;
    return reach.cells[(place.y * LightReach::side + place.z) * LightReach::side + place.x];
}

double flicker_at(TimePoint now, uint64_t bearer) {
    const double seconds = to_seconds(now.time_since_epoch()) + static_cast<double>(bearer % 16);
    return flicker_levels * (std::sin(seconds * 7.3) + std::sin(seconds * 12.7));
}

} // namespace

// A search by breadth gives each cell's steps from the centre. What those exceed the steps across open ground by is the
// way round. The shader takes it from a light that otherwise fades with the true distance, and so moves smoothly.
void find_light_reach(const ColumnMap& columns, const BlockRegistry& blocks, BlockPos centre, LightReach& reach) {
    constexpr int share_per_block = UINT8_MAX / max_light;
    constexpr LightReach::Cell unreached{0, UINT8_MAX};
    constexpr int radius = LightReach::radius;
    static_assert(share_per_block * max_light == UINT8_MAX);

    const auto stops_light = [&](glm::ivec3 offset) {
        const BlockPos pos{centre.x + offset.x, centre.y + offset.y, centre.z + offset.z};
        return in_world(pos) && blocks[block_in(columns, pos).value_or(air)].is_opaque_cube();
    };
    reach.centre = centre;
    reach.cells.fill(unreached);
    cell_at(reach, glm::ivec3(0)).share = UINT8_MAX;
    std::vector<glm::ivec3> front{glm::ivec3(0)};
    std::vector<glm::ivec3> next;
    for (int steps = 1; !front.empty(); ++steps, front = std::exchange(next, {})) {
        for (const glm::ivec3& from : front) {
            for (const Face face : all_faces) {
                const glm::ivec3 to = from + glm::ivec3(step_of(face, 0), step_of(face, 1), step_of(face, 2));
                const int way_round = steps - std::abs(to.x) - std::abs(to.y) - std::abs(to.z);
                if (std::abs(to[axis_of(face)]) > radius || way_round >= max_light ||
                    to.x * to.x + to.y * to.y + to.z * to.z > (radius + 1) * (radius + 1)) {
                    continue;
                }
                if (LightReach::Cell& cell = cell_at(reach, to); cell.share == 0 && cell.open != 0) {
                    cell = stops_light(to)
                               ? LightReach::Cell()
                               : LightReach::Cell{static_cast<uint8_t>(UINT8_MAX - share_per_block * way_round),
                                                  UINT8_MAX};
                    if (cell.open != 0) {
                        next.push_back(to);
                    }
                }
            }
        }
    }
}

void HeldLights::update(std::vector<Source>& sources, const glm::dvec3& camera, const ColumnMap& columns,
                        const BlockRegistry& blocks, TimePoint now) {
    const auto distance_of = [&](const Source& source) { return glm::distance(source.position, camera); };
    std::erase_if(sources, [&](const Source& source) { return distance_of(source) >= light_range_blocks; });
    std::ranges::sort(sources, {}, distance_of);
    sources.resize(std::min(sources.size(), limits::moving_lights));
    std::erase_if(floods_,
                  [&](const auto& entry) { return std::ranges::count(sources, entry.first, &Source::bearer) == 0; });

    // The one that has waited longest has its turn.
    const Source* due = nullptr;
    for (const Source& source : sources) {
        const Flood& flood = floods_[source.bearer];
        const bool is_stale =
            !flood.is_made || flood.reach.centre != block_at(source.position) || now - flood.made_at > flood_life;
        due = is_stale && (due == nullptr || flood.made_at < floods_[due->bearer].made_at) ? &source : due;
    }
    if (due != nullptr) {
        Flood& flood = floods_[due->bearer];
        find_light_reach(columns, blocks, block_at(due->position), flood.reach);
        flood.made_at = now;
        flood.is_made = true;
    }

    lights_.clear();
    for (const Source& source : sources) {
        const double dimmed =
            max_light * std::max(1 - (light_range_blocks - distance_of(source)) / dimming_blocks, 0.0);
        const glm::vec3 levels(source.levels.r, source.levels.g, source.levels.b);
        if (const Flood& flood = floods_[source.bearer]; flood.is_made) {
            lights_.push_back(
                {source.position, levels + static_cast<float>(flicker_at(now, source.bearer) - dimmed), &flood.reach});
        }
    }
}

} // namespace farvox::client
