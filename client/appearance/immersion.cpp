#include "client/appearance/immersion.hpp"

#include "common/sim/body.hpp"

namespace farvox::client {
namespace {

constexpr int deepest_liquid = 256;

} // namespace

Immersion immersion_at(const glm::dvec3& point, const BlockSource& world) {
    const auto state_at = [&](BlockPos pos) -> const BlockState& {
        return world.registry()[world.registry().liquid_in(world.block(pos).value_or(air))];
    };
    BlockPos top = block_at(point);
    const BlockState& liquid = state_at(top);
    if (liquid.shape != Shape::liquid) {
        return {};
    }
    for (int depth = 0; depth < deepest_liquid && state_at(top.beside(Face::up)).shape == Shape::liquid; ++depth) {
        ++top.y;
    }

    const std::vector<Box>& boxes = state_at(top).boxes;
    const double surface_y = top.y + (boxes.empty() ? 1 : boxes.front().max[1] / double{box_units});
    if (point.y >= surface_y) {
        return {};
    }
    return {liquid.light == Rgb{} ? Medium::water : Medium::lava, surface_y};
}

} // namespace farvox::client
