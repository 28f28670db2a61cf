#include "server/rules/sitting.hpp"

#include "common/sim/edit_rules.hpp"
#include "common/sim/seats.hpp"

namespace farvox::server {

bool is_plain_seat_in_reach(const PlayParts& play, const Player& player, BlockPos pos) {
    const BlockState& block = play.world.registry()[play.world.block(pos).value_or(air)];
    return check_reach(player.mover.body(), pos) == Outcome::accepted && block.seat > 0 && block.toggled == air &&
           block.slots == 0 && block.behaviour.empty();
}

Verdict check_seat(const PlayParts& play, const Player& player, BlockPos pos) {
    const Body& body = player.mover.body();
    const auto sits_there = [&](const auto& entry) {
        const Body& other = entry.second.mover.body();
        return &entry.second != &player && other.sitting && block_at(other.position) == pos;
    };
    if (std::ranges::any_of(play.players.all(), sits_there)) {
        return {Outcome::body_in_the_way, "someone is sitting there"};
    }
    if (!seat_position(play.world, pos)) {
        return {Outcome::no_room, "there is no room to sit there"};
    }
    if (body.sitting && block_at(body.position) == pos) {
        return {};
    }
    // Or it would break a fall.
    const bool is_at_rest = body.on_ground || body.flying || body.swimming;
    return is_at_rest && can_get_to_seat(play.world, body, pos)
               ? Verdict()
               : Verdict(Outcome::out_of_reach, "go up to it to sit down");
}

void sit_down(const PlayParts& play, Player& player, BlockPos pos) {
    if (const std::optional<glm::dvec3> position = seat_position(play.world, pos);
        position && check_seat(play, player, pos)) {
        player.mover.sit(*position);
    }
}

} // namespace farvox::server
