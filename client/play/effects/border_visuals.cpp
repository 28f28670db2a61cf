#include "client/play/effects/border_visuals.hpp"

#include "common/sim/body.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::client {
namespace {

float reach_of(BorderKind kind) {
    constexpr std::array<float, 5> blocks{48, 48, 48, 48, 96};
    return blocks.at(static_cast<size_t>(kind));
}

} // namespace

Rgb colour_of(BorderKind kind) {
    constexpr std::array<Rgb, 5> colours{
        {{255, 214, 64}, {64, 224, 255}, {255, 84, 168}, {255, 72, 56}, {96, 150, 255}}};
    return colours.at(static_cast<size_t>(kind));
}

std::pair<glm::dvec3, glm::dvec3> side_of(const Border& border, size_t side) {
    glm::dvec3 low = corner_of(border.box.low);
    glm::dvec3 high = corner_of(border.box.high) + 1.0;
    const auto [x, z] = border_sides.at(side);
    const int axis = x != 0 ? 0 : 2;
    low[axis] = high[axis] = x + z < 0 ? low[axis] : high[axis];
    return {low, high};
}

std::vector<DrawnBorder> borders_near(std::span<const Border> borders, const glm::dvec3& camera) {
    std::vector<DrawnBorder> drawn;
    for (const Border& border : borders) {
        const double reach = reach_of(border.kind);
        for (size_t side = 0; side < border_sides.size(); ++side) {
            const auto [low, high] = side_of(border, side);
            if (border.has_side(side) && glm::distance(glm::clamp(camera, low, high), camera) < reach) {
                // A claim's line lies just inside it, so that neighbours each have their own.
                const auto [x, z] = border_sides.at(side);
                const glm::dvec3 inset = glm::dvec3(-x, 0, -z) * (border.is_barrier() ? 0 : 0.125);
                drawn.push_back({glm::max(low, camera - reach) + inset, glm::min(high, camera + reach) + inset,
                                 colour_of(border.kind), static_cast<float>(reach), border.is_barrier()});
            }
        }
    }
    return drawn;
}

} // namespace farvox::client
