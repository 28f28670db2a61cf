// The verbs that see and use entities.

#include "client/bot/actions/targets.hpp"
#include "client/bot/conversions.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

std::vector<std::string> usual_parts(const EntityModel& model) {
    std::vector<std::string> parts;
    for (size_t n = 0; n < model.options.size(); ++n) {
        if ((model.usual_options >> n & 1U) != 0) {
            parts.push_back(model.options[n]);
        }
    }
    return parts;
}

Entity to_entity(const EntityState& state, const EntityKind& kind) {
    const EntityLook& look = state.look;
    return {.id = state.id,
            .kind = kind.name,
            .position = to_point(state.pose.position),
            .health = state.health,
            .yaw = state.pose.gaze.yaw_degrees(),
            .name_tag = state.name_tag,
            .owner = state.owner,
            .young = look.scale < 1,
            .coat = look.coat.empty() && !kind.model.coats.empty() ? kind.model.coats.front().name : look.coat,
            .shows = look.show ? *look.show : usual_parts(kind.model)};
}

} // namespace

std::vector<Entity> Bot::entities() const {
    std::vector<Entity> entities;
    const glm::dvec3 feet = driver_->with_client([&](Client& client) {
        for (const EntityState& state : client.entities().latest()) {
            const EntityKind& kind = (*client.world().catalogue().entity_kinds)[state.kind];
            if (kind.name != drop_kind_name) {
                entities.push_back(to_entity(state, kind));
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
