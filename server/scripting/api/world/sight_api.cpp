// Lines of sight over kilometres, against the generator's land.

#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/terrain/places/places.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr double sight_sample_blocks = 24;
constexpr size_t sight_samples_at_once = 32;
constexpr int64_t steps_per_sight_sample = 300;

// It starts at the lower end, near which most lines that fail do so.
bool clears_land(Script& script, glm::dvec3 from, glm::dvec3 to) {
    if (checked_place(to).y < checked_place(from).y) {
        std::swap(from, to);
    }
    const double length = glm::length(glm::dvec2(to.x - from.x, to.z - from.z));
    if (length > limits::max_view_blocks) {
        throw_error("a line of sight is at most {} blocks long, not {:.0f}", limits::max_view_blocks, length);
    }
    const Generator& generator = *script.game().folder().generator;
    if (generator.type() != TerrainType::noise) {
        return true;
    }

    const auto parts = static_cast<size_t>(length / sight_sample_blocks);
    std::vector<BlockPos> points;
    for (size_t part = 1; part < parts;) {
        points.clear();
        for (; part < parts && points.size() < sight_samples_at_once; ++part) {
            points.push_back(block_at(glm::mix(from, to, static_cast<double>(part) / static_cast<double>(parts))));
        }
        script.charge(std::ssize(points) * steps_per_sight_sample);
        const auto is_above = [](BlockPos point, float ground) { return static_cast<float>(point.y + 1) >= ground; };
        if (!std::ranges::equal(points, generator.places().ground_heights(points), is_above)) {
            return false;
        }
    }
    return true;
}

} // namespace

void sight_api(Api& api) {
    api.topic("Sight");
    api.function("clears_land(from, to)",
                 "Whether a straight line of up to 32,768 blocks passes over the land and the sea as they were "
                 "generated. Trees, places and builds do not count. It looks every 24 blocks, and loads nothing.",
                 clears_land);
}

} // namespace farvox::server
