#include "client/bot/travel/boating.hpp"

#include "client/bot/actions/hands.hpp"
#include "client/bot/travel/getting_up.hpp"
#include "client/bot/travel/journey.hpp"
#include "common/navigation/path_follower.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

// The base game's name for the item.
constexpr std::string_view boat_item = "boat";

constexpr Seconds time_to_board{2};

std::optional<EntityState> state_of(const Client& client, EntityId id) {
    const std::vector<EntityState> near = client.entities().latest();
    const auto found = std::ranges::find(near, id, &EntityState::id);
    return found != near.end() ? std::optional(*found) : std::nullopt;
}

bool is_accepted(Driver& driver, std::string_view what, const Driver::Sender& send) {
    try {
        driver.request(Driver::Pace::edit, what, send);
        return true;
    } catch (const Refused&) {
        return false;
    }
}

} // namespace

bool carries_boat(const Client& client) {
    const ItemId boat = client.items().find(boat_item);
    return boat != no_item && count_of(client.inventory(), boat) > 0;
}

bool is_in_boat(const Client& client) {
    return client.self().body().riding && client.self().mount().abilities.hull.has_value();
}

bool launch_boat(Driver& driver, const glm::dvec3& way) {
    const Slot held = driver.with_client([&](Client& client) {
        turn(client, navigation::gaze_along(way));
        return client.held_slot();
    });
    driver.await_the_server(driver.deadline({}, "the server to see where the bot looks"));
    const bool is_launched = is_accepted(driver, "launch a boat", [&](Client& client) {
        const ItemId boat = client.items().find(boat_item);
        const Slot slot = best_slot_with(client, boat, "launch a boat");
        client.hold(slot);
        return client.use_item(slot, boat, client.self().input().gaze,
                               ItemAim{block_at(client.self().body().position)});
    });
    driver.with_client([&](Client& client) { client.hold(held); });
    return is_launched && driver.wait(is_in_boat, time_to_board);
}

std::optional<EntityId> leave_boat(Driver& driver) {
    const std::optional<EntityState> boat =
        driver.with_client([](Client& client) { return state_of(client, client.self().mount_id()); });
    sneak_out_of(driver, &Body::riding);
    return boat && boat->owner == driver.options().name ? std::optional(boat->id) : std::nullopt;
}

std::optional<BlockPos> find_boat(const Client& client, EntityId boat) {
    const std::optional<EntityState> state = state_of(client, boat);
    return state ? std::optional(block_at(state->pose.position)) : std::nullopt;
}

bool take_up_boat(Driver& driver, EntityId boat) {
    driver.require([&](Client& client) { return client.blow_readiness(driver.now()) >= 1; },
                   driver.deadline({}, "a turn to take up the boat"));
    const bool is_taken = is_accepted(driver, "take up the boat", [&](Client& client) {
        if (const std::optional<EntityState> state = state_of(client, boat)) {
            turn(client, navigation::gaze_along(state->pose.position - client.self().body().eye()));
        }
        return client.hit_entity(boat);
    });
    driver.await_the_server(driver.deadline({}, "the boat to be handed back"));
    return is_taken;
}

} // namespace farvox::bot
