// The verbs that see, use and hit entities.

#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr Seconds pause_between_blows{0.1};

void touch_entity(Bot& bot, Driver& driver, EntityId id, bool hits) {
    const std::optional<glm::dvec3> middle = driver.with_client([&](Client& client) -> std::optional<glm::dvec3> {
        for (const EntityState& state : client.entities().latest()) {
            if (state.id == id) {
                const double height = (*client.world().catalogue().entity_kinds)[state.kind].shape.height;
                return state.pose.position + glm::dvec3(0, height / 2, 0);
            }
        }
        return std::nullopt;
    });
    if (middle) {
        bot.look_at({middle->x, middle->y, middle->z});
    }
    driver.request(Driver::Pace::edit, fmt::format("{} entity {}", hits ? "attack" : "use", id),
                   [&](Client& client) { return hits ? client.hit_entity(id) : client.use_entity(id); });
}

} // namespace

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
    touch_entity(*this, *driver_, entity.id, false);
}

void Bot::attack(const Entity& entity) {
    const Deadline deadline = driver_->deadline({}, "a turn to strike");
    for (;; driver_->pause(deadline)) {
        try {
            touch_entity(*this, *driver_, entity.id, true);
            return;
        } catch (const Refused& refused) {
            if (refused.reason() != name_of(Outcome::too_fast)) {
                throw;
            }
        }
        driver_->wait([](Client& /*client*/) { return false; }, pause_between_blows);
    }
}

} // namespace farvox::bot
