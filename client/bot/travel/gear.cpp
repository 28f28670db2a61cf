#include "client/bot/travel/gear.hpp"

#include "client/bot/actions/hands.hpp"
#include "client/bot/actions/targets.hpp"
#include "client/bot/travel/travel.hpp"
#include "common/navigation/path_follower.hpp"

namespace farvox::bot {
namespace {

// For what an accepted use has done to reach the client.
constexpr Seconds time_to_show{2};

bool is_accepted(Driver& driver, std::string_view what, const Driver::Sender& send) {
    try {
        driver.request(Driver::Pace::edit, what, send);
        return true;
    } catch (const Refused&) {
        return false;
    }
}

bool is_rope(const Client& client, BlockPos pos) {
    return client.world().state_at(pos).name.starts_with("rope_");
}

} // namespace

bool is_in_boat(const Client& client) {
    return client.self().body().riding && client.self().mount().abilities.hull.has_value();
}

bool has_boat(const Client& client) {
    return client.self().body().riding ? is_in_boat(client) : carries(client, boat_item);
}

std::optional<EntityId> own_boat(const Client& client) {
    const std::optional<EntityState> boat = find_entity(client, client.self().mount_id());
    return boat && boat->owner == client.options().name ? std::optional(boat->id) : std::nullopt;
}

RequestId send_launch(Client& client, const glm::dvec3& way) {
    return use_in_passing(client, boat_item, navigation::gaze_along(way),
                          ItemAim{block_at(client.self().body().position)});
}

bool launch_boat(Driver& driver, const glm::dvec3& way) {
    return is_accepted(driver, "launch a boat", [&](Client& client) { return send_launch(client, way); }) &&
           driver.wait(is_in_boat, time_to_show);
}

bool take_up_boat(Driver& driver, EntityId boat) {
    driver.require([&](Client& client) { return client.blow_readiness(driver.now()) >= 1; },
                   driver.deadline({}, "a turn to take up the boat"));
    const bool is_taken = is_accepted(driver, "take up the boat", [&](Client& client) {
        if (const std::optional<EntityState> state = find_entity(client, boat)) {
            turn(client, navigation::gaze_along(state->pose.position - client.self().body().eye()));
        }
        return client.hit_entity(boat);
    });
    driver.await_the_server(driver.deadline({}, "the boat to be handed back"));
    return is_taken;
}

bool throw_rope(Driver& driver, Gaze gaze, BlockPos far_end) {
    return is_accepted(driver, "throw a rope",
                       [&](Client& client) { return use_in_passing(client, rope_item, gaze); }) &&
           driver.wait([&](Client& client) { return is_rope(client, far_end); }, time_to_show);
}

bool take_back_rope(Driver& driver, BlockPos part) {
    driver.await_the_server(driver.deadline({}, "the server to see the bot let go of the rope"));
    const auto is_gone = [&](Client& client) { return !is_rope(client, part); };
    return !driver.with_client(is_gone) &&
           is_accepted(driver, "take back the rope", [&](Client& client) { return client.use_block(part); }) &&
           driver.wait(is_gone, time_to_show);
}

} // namespace farvox::bot
