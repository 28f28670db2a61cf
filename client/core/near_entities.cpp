#include "client/core/near_entities.hpp"

#include "common/entity/limits.hpp"
#include "common/sim/raycast.hpp"

namespace farvox::client {

NearEntities::NearEntities(EntityKindsPtr kinds, size_t item_count)
    : kinds_(std::move(kinds)), item_count_(item_count) {}

void NearEntities::set_catalogue(EntityKindsPtr kinds, size_t item_count) {
    FARVOX_ASSERT(kinds->all().size() >= kinds_->all().size() && item_count >= item_count_);
    kinds_ = std::move(kinds);
    item_count_ = item_count;
}

Result<> NearEntities::apply(const message::Entities& changes) {
    for (const EntityId id : changes.died) {
        if (auto dead = followed_.extract(id)) {
            dead.mapped().hurt_at = dead.mapped().died_at = changes.tick;
            corpses_.push_back(std::move(dead.mapped()));
        }
    }
    while (corpses_.size() > limits::shown_corpses) {
        corpses_.pop_front();
    }
    for (const EntityId id : changes.hidden) {
        followed_.erase(id);
    }
    for (const EntityState& shown : changes.shown) {
        if (shown.kind >= kinds_->all().size() || shown.items.item >= item_count_) {
            return fail("an entity is of an unknown kind, or holds an unknown item");
        }
        Followed& entity = followed_.try_emplace(shown.id, Followed{.first_tick = changes.tick}).first->second;

        // A later move may have overtaken this.
        const bool is_newest = entity.track.add(changes.tick, shown.pose);
        entity.hurt_at = shown.health < entity.state.health ? changes.tick : entity.hurt_at;
        entity.state = shown;
        entity.state.pose = entity.track.newest();
        entity.state.moving = shown.moving || !is_newest;
    }
    std::erase_if(player_actions_, [&](const auto& entry) {
        return tick_duration * (changes.tick - entry.second.began) > corpse_shown_for;
    });
    for (const PlayerAction& action : changes.player_actions) {
        player_actions_[action.player] = {action.animation, changes.tick};
    }
    if (player_actions_.size() > limits::client_players) {
        return fail("the server told of the actions of more than {} players", limits::client_players);
    }
    if (followed_.size() > limits::known_entities) {
        return fail("the server listed more than {} entities", limits::known_entities);
    }
    return {};
}

void NearEntities::apply(const message::EntityMoves& moves) {
    for (const EntityMove& move : moves.moves) {
        const auto found = followed_.find(move.id);
        if (found != followed_.end() && moves.tick > found->second.track.newest_tick()) {
            found->second.track.add(moves.tick, move.pose);
            found->second.state.pose = move.pose;
            found->second.state.moving = true;
        }
    }
}

std::vector<EntityState> NearEntities::latest() const {
    std::vector<EntityState> entities;
    entities.reserve(followed_.size());
    for (const auto& [id, entity] : followed_) {
        entities.push_back(entity.state);
    }
    return entities;
}

std::vector<EntityState> NearEntities::drops() const {
    const std::optional<KindId> drop_kind = kinds_->find(drop_kind_name);
    std::vector<EntityState> entities = latest();
    std::erase_if(entities, [&](const EntityState& entity) { return entity.kind != drop_kind; });
    return entities;
}

std::optional<EntityId> NearEntities::first_along(const glm::dvec3& origin, const glm::dvec3& direction,
                                                  double distance, Duration server_time, EntityId ignored) const {
    const std::optional<KindId> drop_kind = kinds_->find(drop_kind_name);
    constexpr double huge_width_blocks = 2;
    std::optional<EntityId> first;
    for (const auto& [id, entity] : followed_) {
        if (entity.state.kind == drop_kind || id == ignored) {
            continue;
        }
        const Bounds body = Bounds::of_body(entity.track.at(server_time).position, (*kinds_)[entity.state.kind].shape);

        // From inside one, the player aims past it, unless it is so large that a fight is apt to lead there.
        const bool is_huge = body.max.x - body.min.x > huge_width_blocks;
        if (const std::optional<double> met = distance_to(body, origin, direction);
            met && (*met > 0 || is_huge) && *met < distance) {
            distance = *met;
            first = id;
        }
    }
    return first;
}

void NearEntities::read_at(Duration server_time, std::vector<ShownEntity>& entities) const {
    // Harm shows as soon as it is known. So does the start of an action, which then keeps step with the place.
    const Duration newest_time = server_time + interpolation_delay;
    const auto seconds_since = [&](std::optional<uint32_t> tick) {
        const Duration since = newest_time - tick_duration * tick.value_or(0);
        return tick && since >= Duration() ? std::optional(to_seconds(since)) : std::nullopt;
    };
    const auto show = [&](const Followed& entity) {
        // Something that is thrown would otherwise hang in the air until its time has come.
        if (server_time >= tick_duration * entity.first_tick) {
            const glm::dvec3 velocity = entity.track.velocity_at(server_time);
            entities.push_back({entity.state, std::hypot(velocity.x, velocity.z),
                                std::max(to_seconds(server_time - tick_duration * entity.state.action.began), 0.0),
                                seconds_since(entity.hurt_at), seconds_since(entity.died_at)});
            entities.back().state.pose = entity.track.at(server_time);
        }
    };
    entities.clear();
    for (const auto& [id, entity] : followed_) {
        show(entity);
    }
    for (const Followed& corpse : corpses_) {
        if (seconds_since(corpse.died_at).value_or(0) < to_seconds(corpse_shown_for)) {
            show(corpse);
        }
    }
}

void NearEntities::read_at(Duration server_time, std::vector<ShownPlayerAction>& actions) const {
    actions.clear();
    for (const auto& [player, action] : player_actions_) {
        const Duration since = std::max(server_time + interpolation_delay - tick_duration * action.began, Duration());
        if (since < corpse_shown_for) {
            actions.push_back({{player, action.animation}, to_seconds(since)});
        }
    }
}

} // namespace farvox::client
