#include "server/rules/creatures/riding.hpp"

#include "common/sim/collision.hpp"

namespace farvox::server {
namespace {

// Of the creature's own box, grown upwards and then to each side.
bool has_room(const BlockSource& world, const Body& body, const BodyShape& wanted) {
    const double higher = wanted.height - body.shape.height;
    const double wider = wanted.half_width - body.shape.half_width;
    const auto can_move = [&](int axis, double distance) {
        return sweep(world, Bounds::of_body(body), axis, distance) == distance;
    };
    return can_move(1, higher) && can_move(0, wider) && can_move(0, -wider) && can_move(2, wider) &&
           can_move(2, -wider);
}

bool is_passenger_of(const Entity& creature, const Player& player) {
    return creature.creature->passenger && creature.creature->passenger->player == player.info.id;
}

} // namespace

Verdict mount(const PlayParts& play, Player& player, Entity& creature) {
    const EntityKind& kind = play.entities.kinds()[creature.kind];
    if (!kind.traits.seat) {
        return {Outcome::not_allowed, "it cannot be ridden"};
    }
    const bool is_passenger = creature.creature->rider.has_value();
    const std::optional<glm::vec3> seat = is_passenger ? kind.traits.passenger_seat : kind.traits.seat;
    if (!seat || (is_passenger && (creature.creature->passenger || player.mount == creature.id))) {
        return {Outcome::body_in_the_way, seat ? "both seats are taken" : "someone is riding it"};
    }
    Mount both = Mount::of(kind.shape, kind.abilities, seat->y);
    both.is_passenger = is_passenger;
    if (!has_room(play.world, creature.body, both.shape)) {
        return {Outcome::no_room, "there is no room to ride here"};
    }

    release_mount(play, player);
    player.mount = creature.id;
    player.mover.ride(creature, both);
    play.players.send(player, Channel::world, message::Ride{creature.id, both});
    play.creatures.give(creature, {});
    (is_passenger ? creature.creature->passenger : creature.creature->rider) =
        Rider{player.info.id, *seat, kind.abilities.hull.has_value()};
    play.entities.restate(creature);
    return {};
}

void dismount(const PlayParts& play, Player& player) {
    player.mover.dismount(play.world);
    carry_mount(play, player);
}

void carry_mount(const PlayParts& play, Player& player) {
    if (player.mount == no_entity) {
        return;
    }
    Entity* creature = play.entities.find(player.mount);
    if (creature == nullptr) {
        player.mover.dismount(play.world);
    }
    const Body& rider = player.mover.body();
    if (creature == nullptr || !rider.riding) {
        release_mount(play, player);
        player.mount = no_entity;
        return;
    }

    if (is_passenger_of(*creature, player)) {
        player.mover.carry_along(creature->body);
        return;
    }

    Body& body = creature->body;
    const bool is_boat = play.entities.kinds()[creature->kind].abilities.hull.has_value();
    const Gaze gaze{is_boat ? rider.heading : player.mover.gaze().yaw, 0};
    if (body.position == rider.position && creature->gaze == gaze) {
        return;
    }
    body.position = rider.position;
    body.velocity = rider.velocity;
    body.on_ground = rider.on_ground;
    body.swimming = rider.swimming;
    creature->gaze = gaze;
    creature->moving = true;
    play.entities.wake(*creature);
    play.entities.moved(*creature);
}

void release_mount(const PlayParts& play, const Player& player) {
    Entity* creature = play.entities.find(player.mount);
    if (creature != nullptr && is_passenger_of(*creature, player)) {
        creature->creature->passenger.reset();
        play.entities.restate(*creature);
    } else if (creature != nullptr) {
        creature->creature->rider.reset();
        creature->creature->locomotion.forget_place();
        creature->creature->home = creature->body.position;
        creature->body.velocity.x = creature->body.velocity.z = 0;
        play.entities.wake(*creature);
        play.entities.changed(*creature);
    }
}

} // namespace farvox::server
