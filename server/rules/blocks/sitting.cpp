#include "server/rules/blocks/sitting.hpp"

#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/movement/seats.hpp"

namespace farvox::server {
namespace {

bool rests_on(const Player& player, BlockPos pos) {
    return player.mover.body().sitting && block_at(player.mover.body().position) == pos;
}

bool is_taken(const PlayParts& play, const Player& player, BlockPos pos) {
    return std::ranges::any_of(
        play.players.all(), [&](const auto& entry) { return &entry.second != &player && rests_on(entry.second, pos); });
}

bool can_step_to(const PlayParts& play, const Player& player, BlockPos pos) {
    const Body& body = player.mover.body();
    const bool is_at_rest = body.on_ground || body.flying || body.swimming; // or it would break a fall
    return rests_on(player, pos) || (is_at_rest && can_get_to_seat(play.world, body, pos));
}

} // namespace

bool is_plain_seat_in_reach(const PlayParts& play, const Player& player, BlockPos pos) {
    const BlockState& block = play.world.state_at(pos);
    return check_reach(player.mover.body(), pos) == Outcome::accepted && block.seat > 0 && block.toggled == air &&
           block.slots == 0 && block.behaviour.empty();
}

Verdict check_seat(const PlayParts& play, const Player& player, BlockPos pos) {
    if (is_taken(play, player, pos)) {
        return {Outcome::body_in_the_way, "someone is sitting there"};
    }
    if (!seat_position(play.world, pos)) {
        return {Outcome::no_room, "there is no room to sit there"};
    }
    return can_step_to(play, player, pos) ? Verdict() : Verdict(Outcome::out_of_reach, "go up to it to sit down");
}

void sit_down(const PlayParts& play, Player& player, BlockPos pos) {
    if (const std::optional<glm::dvec3> position = seat_position(play.world, pos);
        position && check_seat(play, player, pos)) {
        player.mover.sit(*position);
    }
}

Verdict lie_down(const PlayParts& play, Player& player, BlockPos pos) {
    const BlockPos bed = main_cell_of(play.world, pos);
    const std::optional<glm::dvec3> position = lying_position(play.world, bed);
    if (!position) {
        return {Outcome::no_room, "there is no room to lie there"};
    }
    if (is_taken(play, player, bed)) {
        return {Outcome::body_in_the_way, "someone is lying there"};
    }
    const BlockPos other = find_other_part(play.world, bed).value_or(bed);
    const auto is_near = [&](BlockPos part) {
        return check_reach(player.mover.body(), part) == Outcome::accepted && can_step_to(play, player, part);
    };
    if (!is_near(bed) && !is_near(other)) {
        return {Outcome::out_of_reach, "go up to it to lie down"};
    }
    player.mover.lie(*position);
    return {};
}

} // namespace farvox::server
