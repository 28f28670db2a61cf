// The verbs that see and use entities.

#include "client/bot/conversions.hpp"
#include "client/bot/targets.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {

std::vector<Entity> Bot::entities() const {
    std::vector<Entity> entities;
    const glm::dvec3 feet = driver_->with_client([&](Client& client) {
        for (const EntityState& state : client.entities().latest()) {
            const std::string& kind = (*client.world().catalogue().entity_kinds)[state.kind].name;
            if (const glm::dvec3& at = state.pose.position; kind != drop_kind_name) {
                entities.push_back(
                    {state.id, kind, {at.x, at.y, at.z}, state.health, state.pose.gaze.yaw_degrees(), state.name_tag});
            }
        }
        return client.self().body().position;
    });
    std::ranges::stable_sort(entities, {},
                             [&](const Entity& entity) { return glm::distance(to_vector(entity.position), feet); });
    return entities;
}

void Bot::use_entity(const Entity& entity) {
    turn_to(*this, *driver_, entity);
    driver_->request(Driver::Pace::edit, fmt::format("use entity {}", entity.id),
                     [&](Client& client) { return client.use_entity(entity.id); });
}

} // namespace farvox::bot
