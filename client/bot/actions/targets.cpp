#include "client/bot/actions/targets.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::bot {

std::optional<EntityState> find_entity(const Client& client, EntityId id) {
    const std::vector<EntityState> near = client.entities().latest();
    const auto found = std::ranges::find(near, id, &EntityState::id);
    return found != near.end() ? std::optional(*found) : std::nullopt;
}

std::optional<glm::dvec3> middle_of(const Client& client, const Entity& entity) {
    const std::optional<EntityState> state = find_entity(client, entity.id);
    if (!state) {
        return std::nullopt;
    }
    const double height = (*client.world().catalogue().entity_kinds)[state->kind].shape.height;
    return state->pose.position + glm::dvec3(0, height / 2, 0);
}

std::optional<OtherPlayer> find_other(const Client& client, const Player& player) {
    for (const OtherPlayer& other : client.others().latest()) {
        if (fold_case(other.info.name) == fold_case(player.name)) {
            return other;
        }
    }
    return std::nullopt;
}

std::optional<glm::dvec3> middle_of(const Client& client, const Player& player) {
    const std::optional<OtherPlayer> other = find_other(client, player);
    return other && other->pose ? std::optional(Body{other->pose->position}.centre()) : std::nullopt;
}

} // namespace farvox::bot
