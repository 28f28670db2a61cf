// What a creature can be told to do.

#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_or_player.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// The search for a route has a budget of its own.
constexpr int64_t steps_per_order = 40;

constexpr double widest_order_blocks = 128;

struct PaceOptions {
    std::optional<double> speed;
    std::optional<bool> swim;
};

struct WalkOptions : PaceOptions {
    double within = 0;
    bool ground = false;

    static constexpr RecordName lua_record{"WalkOptions", ""};
    static void fields(auto& field) {
        field("speed", &WalkOptions::speed, "in blocks a second; its kind's `walk_speed` unless given");
        field.optional("within", &WalkOptions::within, "how many blocks from the goal will do; 0 unless given");
        field.optional("ground", &WalkOptions::ground,
                       "go to the ground at that x and z, whatever its height; one that flies lands there");
        field("swim", &WalkOptions::swim, "whether the way may lead through water; by default, if its kind floats");
    }
};

struct RoamOptions : PaceOptions {
    std::optional<glm::dvec3> around;
    double radius = 10;

    static constexpr RecordName lua_record{"RoamOptions", ""};
    static void fields(auto& field) {
        field("around", &RoamOptions::around, "by default a wild one's `home`, and where any other is when it starts");
        field.optional("radius", &RoamOptions::radius, "10 blocks unless given");
        field("speed", &RoamOptions::speed, "in blocks a second; its kind's `walk_speed` unless given");
        field("swim", &RoamOptions::swim, "whether one on foot may go into water; false unless given");
    }
};

struct FollowOptions : PaceOptions {
    double within = 2;

    static constexpr RecordName lua_record{"FollowOptions", ""};
    static void fields(auto& field) {
        field.optional("within", &FollowOptions::within, "it stands still this near; 2 blocks unless given");
        field("speed", &FollowOptions::speed, "in blocks a second; its kind's `walk_speed` unless given");
        field("swim", &FollowOptions::swim, "whether the way may lead through water; by default, if its kind floats");
    }
};

struct FleeOptions : PaceOptions {
    double distance = 16;

    static constexpr RecordName lua_record{"FleeOptions", ""};
    static void fields(auto& field) {
        field.optional("distance", &FleeOptions::distance, "at which it feels safe; 16 blocks unless given");
        field("speed", &FleeOptions::speed, "in blocks a second; its kind's `sprint_speed` unless given");
        field("swim", &FleeOptions::swim, "whether the way may lead through water; by default, if its kind floats");
    }
};

// A creature that is about to be given an order.
struct Ordered {
    Ordered(Script& script, const EntityHandle& handle)
        : creatures(script.game().play().creatures), entity(handle.get_creature(script)),
          kind(script.game().entities().kinds()[entity.kind]) {
        script.charge(steps_per_order);
    }

    double speed(std::optional<double> given) const {
        constexpr double slowest = 0.05;
        const double chosen = given.value_or(kind.traits.swims ? kind.abilities.swim_speed : kind.abilities.walk_speed);
        if (chosen < slowest || chosen > limits::creature_speed) {
            throw_error("its speed must be from {} to {} blocks a second, not {}", slowest, limits::creature_speed,
                        chosen);
        }
        return chosen;
    }

    bool swims(std::optional<bool> given = {}) const { return given.value_or(kind.abilities.floats); }
    void give(Order order) const { creatures.give(entity, std::move(order)); }

    Creatures& creatures;
    Entity& entity;
    const EntityKind& kind;
};

double checked_blocks(std::string_view key, double blocks, double least) {
    if (blocks < least || blocks > widest_order_blocks) {
        throw_error("`{}` must be from {} to {} blocks, not {}", key, least, widest_order_blocks, blocks);
    }
    return blocks;
}

void order_walk(Script& script, const EntityHandle& handle, BlockPos pos, const std::optional<WalkOptions>& given) {
    const WalkOptions options = given.value_or(WalkOptions());
    const Ordered creature(script, handle);
    if (options.within < 0) {
        throw_error("`within` must not be negative");
    }
    creature.give(WalkOrder{options.ground ? navigation::Goal::on_ground(pos.x, pos.z, options.within)
                                           : navigation::Goal{pos, options.within},
                            creature.speed(options.speed), creature.swims(options.swim)});
}

void order_heading(Script& script, const EntityHandle& handle, const glm::dvec3& direction,
                   std::optional<double> given) {
    const Ordered creature(script, handle);
    const double speed = creature.speed(given);
    const double length = glm::length(direction);
    creature.give(std::isnormal(length) ? HeadOrder{direction / length * speed, creature.swims()} : Order());
}

void order_roaming(Script& script, const EntityHandle& handle, RoamOptions options, bool flocks) {
    const Ordered creature(script, handle);
    if (options.around) {
        checked_place(*options.around);
    } else if (creature.entity.is_wild) {
        options.around = creature.entity.creature->home;
    }
    const double radius = checked_blocks("radius", options.radius, 0.5);
    const double speed = creature.speed(options.speed);
    if (flocks && (creature.kind.abilities.may_fly || creature.kind.traits.swims)) {
        creature.give(FlockOrder{options.around, radius, speed});
    } else {
        creature.give(WanderOrder{options.around, radius, speed, options.swim.value_or(false)});
    }
}

void order_following(Script& script, const EntityHandle& handle, const EntityOrPlayer& target,
                     const std::optional<FollowOptions>& given) {
    const FollowOptions options = given.value_or(FollowOptions());
    const Ordered creature(script, handle);
    creature.give(FollowOrder{body_for(script, target).id, checked_blocks("within", options.within, 0),
                              creature.speed(options.speed), creature.swims(options.swim)});
}

void order_flight(Script& script, const EntityHandle& handle,
                  const std::variant<PlayerHandle, EntityHandle, glm::dvec3>& from,
                  const std::optional<FleeOptions>& given) {
    const FleeOptions options = given.value_or(FleeOptions());
    const Ordered creature(script, handle);
    FleeOrder order{.distance = checked_blocks("distance", options.distance, 0),
                    .speed = creature.speed(options.speed.value_or(creature.kind.abilities.sprint_speed)),
                    .swims = creature.swims(options.swim)};
    std::visit(
        [&]<typename Threat>(const Threat& threat) {
            if constexpr (std::is_same_v<Threat, glm::dvec3>) {
                order.from = checked_place(threat);
            } else {
                const Entity& body = body_for(script, threat);
                order.threat = body.id;
                order.from = body.body.position;
            }
        },
        from);
    creature.give(order);
}

bool order_leap(Script& script, const EntityHandle& handle, const glm::dvec3& pos) {
    const Ordered creature(script, handle);
    const Body& body = creature.entity.body;
    const bool is_able = creature.kind.traits.swims ? body.swimming : body.on_ground || creature.kind.abilities.may_fly;
    if (is_able) {
        creature.give(
            LeapOrder{checked_place(pos), creature.speed(creature.kind.abilities.sprint_speed), creature.swims()});
    }
    return is_able;
}

std::optional<std::string_view> name_of_order(Script& script, const EntityHandle& handle) {
    static constexpr std::array<std::string_view, std::variant_size_v<Order>> names{
        "", "walk_to", "head", "wander", "follow", "flee", "flock", "leap", "walk_to"};
    const Entity& entity = handle.get(script);
    const size_t place = entity.creature ? entity.creature->steering.order().index() : 0;
    return place == 0 ? std::nullopt : std::optional(names[place]);
}

Steering& steering_of(Script& script, const EntityHandle& handle) {
    const Ordered creature(script, handle);
    return creature.creatures.steer(creature.entity);
}

void play_animation(Script& script, const EntityHandle& handle, std::optional<std::string_view> name,
                    std::optional<bool> loops) {
    script.charge(steps_per_order);
    Entity& entity = handle.get_creature(script);
    const EntityKind& kind = script.game().entities().kinds()[entity.kind];
    if (name && !kind.model.find_animation(*name)) {
        std::vector<std::string_view> names(kind.model.animations.size());
        std::ranges::transform(kind.model.animations, names.begin(),
                               [](const Animation& each) -> std::string_view { return each.name; });
        throw_error("{} has no animation '{}'; it has: {}", kind.name, name->substr(0, limits::data_name_bytes),
                    names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
    }
    script.game().play().creatures.play(entity, name.value_or(""), name && loops.value_or(false));
}

} // namespace

void creature_orders_api(Api& api) {
    using Roaming = const std::optional<RoamOptions>&;
    api.topic("Orders",
              "An order replaces the one before, and is not saved. Giving the same one again disturbs nothing. Under "
              "any order a creature keeps off cliffs and what burns, and stays inside fences.");
    api.method("wander(options)", "Strolls about, with pauses of 2 to 8 seconds, until it is told otherwise.",
               [](Script& script, const EntityHandle& handle, Roaming options) {
                   order_roaming(script, handle, options.value_or(RoamOptions()), false);
               });
    api.method("flock(options)",
               "Flies or swims about with those of its kind nearby, until it is told otherwise. One on foot wanders.",
               [](Script& script, const EntityHandle& handle, Roaming options) {
                   order_roaming(script, handle, options.value_or(RoamOptions()), true);
               });
    api.method("follow(target, options)",
               "Keeps up with a player or a creature, until it is told otherwise or the target is gone. `arrived` is "
               "called each time it catches up, and `stuck` each time it finds no way.",
               order_following);
    api.method("flee(from, options)", "Runs away. Then `arrived` is called, or `stuck` if it is cornered.",
               order_flight);
    api.method("leap(pos)",
               "Leaps up to 12 blocks toward a point, and calls `arrived` as it lands. One that flies or swims darts "
               "there at its `sprint_speed`. False if it has nothing to leap from.",
               order_leap);
    api.method("walk_to(pos, options)",
               "Finds a way to that cell and takes it, on foot, swimming or flying. It opens no door. Then its "
               "`arrived` or `stuck` is called.",
               order_walk);
    api.method("head(direction, speed)", "Goes straight on, hopping up single blocks, until it is stopped or `stuck`.",
               order_heading);
    api.method("look_at(pos)", "Turns its body and head to a point, once it stands still.",
               [](Script& script, const EntityHandle& handle, const glm::dvec3& pos) {
                   steering_of(script, handle).look_at(checked_place(pos));
               });
    api.method("jump()", "If it is on the ground.",
               [](Script& script, const EntityHandle& handle) { steering_of(script, handle).jump(); });
    api.method("stop()", "Ends its order.",
               [](Script& script, const EntityHandle& handle) { Ordered(script, handle).give({}); });
    api.property("order", "The name of the method that gave it the order that it has, or nil.", name_of_order);
    api.property("walking", "Whether it has an order, and is not pausing in it.",
                 [](Script& script, const EntityHandle& handle) {
                     const Entity& entity = handle.get(script);
                     return entity.creature && entity.creature->steering.is_under_way();
                 });
    api.method("play(animation, loop)",
               "Plays an animation of its model, once or in a loop, on top of the automatic ones. nil ends it. A loop "
               "that is playing goes on undisturbed. It is not saved.",
               play_animation);
}

} // namespace farvox::server
