#include "server/stream/lead.hpp"

#include "common/sim/movement/wind.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr double lead_seconds = 2.5;
constexpr double lead_stride_blocks = 16;

} // namespace

glm::dvec2 lead_of(const Body& body) {
    return body.gliding || body.riding ? glm::dvec2(body.velocity.x, body.velocity.z) * lead_seconds : glm::dvec2(0);
}

void request_way_ahead(World& world, const Body& body, TimePoint now) {
    const bool needs_wind = body.gliding || body.jump_released;
    const glm::dvec2 lead = lead_of(body);
    if (!needs_wind && lead == glm::dvec2(0)) {
        return;
    }
    const int strides = 1 + static_cast<int>(glm::length(lead) / lead_stride_blocks);
    for (int stride = 0; stride <= strides; ++stride) {
        const glm::dvec3 ahead = glm::dvec3(lead.x, 0, lead.y) * (static_cast<double>(stride) / strides);
        world.request_ahead(block_at(body.position + ahead), now, needs_wind ? updraft_reach_blocks : 0);
    }
}

} // namespace farvox::server
