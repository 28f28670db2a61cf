#include "server/rules/placing/placing_players.hpp"

#include "server/rules/placing/safe_places.hpp"
#include <algorithm>

namespace farvox::server {
namespace {

constexpr int32_t platform_radius = 2;

SafePlaces places_for(const PlayParts& play, const Player& player, TimePoint now) {
    const auto may_dig = [&](BlockPos pos) { return static_cast<bool>(play.events.ask(AccessEvent{player, pos})); };
    const auto may_enter = [&](BlockPos pos) { return static_cast<bool>(play.events.ask(EnterEvent{player, pos})); };
    return {play.world,
            now,
            {.may_dig = may_dig,
             .may_fly = player.mode == GameMode::creative,
             .spawn = play.spawn.centre(),
             .may_enter = may_enter}};
}

// For a spawn with no ground within reach, as in a void world. It fills only air, and is an edit like any other.
void lay_platform(World& world, const SafePlaces& places, BlockPos feet) {
    const Result<StateId> stone = world.registry().parse("stone");
    for (int32_t z = feet.z - platform_radius; stone && z <= feet.z + platform_radius; ++z) {
        for (int32_t x = feet.x - platform_radius; x <= feet.x + platform_radius; ++x) {
            const BlockPos pos{x, feet.y - 1, z};
            if (places.block(pos) == air && world.check_writable(chunk_of(pos)) == Outcome::accepted) {
                world.set_block(pos, *stone, {});
            }
        }
    }
}

// Where nothing near is safe, the spawn may be. Where that is not either, it is given something to stand on.
void move_near(const PlayParts& play, Player& player, SafePlaces& places, BlockPos wanted, SafePlaces::Rooms rooms) {
    std::optional<BlockPos> found = places.nearest(wanted, rooms);
    if (!found && wanted != play.spawn.centre()) {
        found = places.nearest(play.spawn.centre(), SafePlaces::Rooms::allowed);
    }
    if (!found) {
        lay_platform(play.world, places, play.spawn.centre());
    }
    player.mover.teleport(feet_in(found.value_or(play.spawn.centre())));
    player.has_place = true;
    player.must_save = true;
}

// At the bottom, or falling fast with nothing below in the whole column of chunks.
bool is_lost_in_void(const World& world, const Body& body) {
    constexpr double hopeless_speed = 65; // after some 70 blocks
    const ChunkKey key = chunk_of(block_at(body.position));
    const ResidentColumn* resident = world.find(key.column());
    const auto is_below = [&](const PlacedChunk& placed) { return placed.y <= key.y && !placed.chunk->is_air(); };
    return body.position.y <= limits::world_bottom || (body.velocity.y < -hopeless_speed && resident != nullptr &&
                                                       std::ranges::none_of(resident->saved.column.chunks, is_below));
}

} // namespace

void place_on_joining(const PlayParts& play, Player& player, TimePoint now) {
    SafePlaces places = places_for(play, player, now);
    const Body& body = player.mover.body();
    if (!player.has_place) {
        respawn(play, player, now);
    } else if (!player.is_spectating && (is_buried(places, body) || places.is_walled_in(body.position))) {
        move_near(play, player, places, block_at(body.position), SafePlaces::Rooms::avoided);
    }
}

void respawn(const PlayParts& play, Player& player, TimePoint now) {
    SafePlaces places = places_for(play, player, now);
    const BlockPos spawn = play.spawn.centre();
    if (player.respawn_point) {
        move_near(play, player, places, *player.respawn_point, SafePlaces::Rooms::allowed);
    } else if (player.bed && !places.state_at(*player.bed).behaviour.empty()) {
        move_near(play, player, places, *player.bed, SafePlaces::Rooms::allowed);
    } else if (player.mode == GameMode::creative && play.spawn.is_chosen() && places.has_room(spawn)) {
        player.mover.teleport(feet_in(spawn));
        player.has_place = true;
    } else {
        move_near(play, player, places, spawn, SafePlaces::Rooms::allowed);
    }
}

void move_to_safety(const PlayParts& play, Player& player, BlockPos wanted, TimePoint now) {
    SafePlaces places = places_for(play, player, now);
    move_near(play, player, places, wanted, SafePlaces::Rooms::avoided);
}

std::optional<glm::dvec3> find_arrival(const PlayParts& play, const Player& player, const glm::dvec3& wanted,
                                       TimePoint now) {
    SafePlaces places = places_for(play, player, now);
    if (places.suits_body(wanted) && !places.is_walled_in(wanted)) {
        return wanted;
    }
    const std::optional<BlockPos> cell = places.nearest(block_at(wanted), SafePlaces::Rooms::allowed, 0);
    return cell ? std::optional(feet_in(*cell)) : std::nullopt;
}

// The nearest room may be someone's vault, which being buried beside it must not open.
void free_if_stuck(const PlayParts& play, Player& player, TimePoint now) {
    const Body& body = player.mover.body();
    if (play.spawn.is_in_void() && !body.flying && is_lost_in_void(play.world, body)) {
        respawn(play, player, now);
        play.players.send(player, Channel::world, message::Chat{"", "You fell into the void, and were brought back."});
    } else if (!player.is_spectating && is_buried(play.world, body)) {
        SafePlaces places = places_for(play, player, now);
        move_near(play, player, places, block_at(body.position), SafePlaces::Rooms::avoided);
    }
}

} // namespace farvox::server
