// What creatures decide, how they are steered, and their events.

#include "server/rules/creature_rules.hpp"
#include "server/scripting/entity_handle.hpp"
#include "server/scripting/listeners.hpp"
#include "server/scripting/player_handle.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// The search for a route has a budget of its own.
constexpr int64_t steps_per_order = 100;

constexpr double longest_think_interval_s = 3600;

struct EntityHarmRecord {
    EntityHandle entity;
    std::string kind;
    glm::dvec3 pos{0};
    int amount = 0;
    std::string_view cause;
    std::optional<PlayerHandle> player;
    std::optional<EntityHandle> attacker;

    static constexpr RecordName lua_record{"EntityHarmEvent", ""};
    static void fields(auto& field) {
        field("entity", &EntityHarmRecord::entity, "which is hurt");
        field("kind", &EntityHarmRecord::kind, "its kind");
        field("pos", &EntityHarmRecord::pos, "of its feet");
        field("amount", &EntityHarmRecord::amount, "in points of health");
        field("cause", &EntityHarmRecord::cause, "`blow`, `burning`, or what a mod gave");
        field("player", &EntityHarmRecord::player, "if a player did it");
        field("attacker", &EntityHarmRecord::attacker, "if a creature did it");
    }
};

struct EntityTouchRecord {
    PlayerHandle player;
    EntityHandle entity;
    std::string kind;

    static constexpr RecordName lua_record{"EntityEvent", ""};
    static void fields(auto& field) {
        field("player", &EntityTouchRecord::player, "");
        field("entity", &EntityTouchRecord::entity, "");
        field("kind", &EntityTouchRecord::kind, "the entity's");
    }
};

struct CreatureMind {
    using OnEntity = Callback<void(EntityHandle), "entity">;
    using OnHarm = Callback<void(EntityHandle, EntityHarmRecord), "entity, event">;

    double every = 1.0 / creature_turns_per_second;
    OnEntity think;
    OnEntity arrived;
    OnEntity stuck;
    Callback<void(EntityHandle, PlayerHandle), "entity, player"> use;
    OnHarm hurt;
    OnHarm death;

    static constexpr RecordName lua_record{"CreatureCallbacks", "What a kind of creature does."};
    static void fields(auto& field) {
        field.optional("think", &CreatureMind::think,
                       "its turn to decide, while a player is near; one is left out while the mod is over its budget");
        field.optional("every", &CreatureMind::every, "seconds between turns, in quarters; 0.25 unless given");
        field.optional("arrived", &CreatureMind::arrived, "a `walk_to` has reached its goal");
        field.optional("stuck", &CreatureMind::stuck,
                       "a `walk_to` has got as near as it can, or a `head` has met a wall");
        field.optional("use", &CreatureMind::use, "a player has used it");
        field.optional("hurt", &CreatureMind::hurt, "it has been hurt, perhaps to death");
        field.optional("death", &CreatureMind::death, "it has died, and is removed next");
    }
};

struct CreatureMinds {
    std::map<KindId, CreatureMind> by_kind; // it only grows, so a callback may add to it
};

struct WalkOptions {
    std::optional<double> speed;
    double within = 0;
    std::optional<bool> swim;
    bool ground = false;

    static constexpr RecordName lua_record{"WalkOptions", ""};
    static void fields(auto& field) {
        field("speed", &WalkOptions::speed, "in blocks a second; its kind's `walk_speed` unless given");
        field.optional("within", &WalkOptions::within, "how many blocks from the goal will do; 0 unless given");
        field.optional("ground", &WalkOptions::ground, "go to the ground at that x and z, whatever its height");
        field("swim", &WalkOptions::swim, "whether the way may lead through water; by default, if its kind floats");
    }
};

double checked_speed(const Script& script, const Entity& entity, std::optional<double> given) {
    constexpr double slowest = 0.05;
    const double speed = given.value_or(script.game().entities().kinds()[entity.kind].abilities.walk_speed);
    if (speed < slowest || speed > limits::creature_speed) {
        throw_error("its speed must be from {} to {} blocks a second, not {}", slowest, limits::creature_speed, speed);
    }
    return speed;
}

Steering& steering_of(Script& script, const EntityHandle& handle) {
    script.charge(steps_per_order);
    return script.game().play().creatures.steer(handle.get_creature(script));
}

void order_walk(Script& script, const EntityHandle& handle, BlockPos pos, const std::optional<WalkOptions>& given) {
    const WalkOptions options = given.value_or(WalkOptions());
    const Entity& entity = handle.get_creature(script);
    if (options.within < 0) {
        throw_error("`within` must not be negative");
    }
    const WalkOrder order{options.ground ? navigation::Goal::on_ground(pos.x, pos.z, options.within)
                                         : navigation::Goal{pos, options.within},
                          checked_speed(script, entity, options.speed),
                          options.swim.value_or(script.game().entities().kinds()[entity.kind].abilities.floats)};
    steering_of(script, handle).walk_to(order);
}

void order_heading(Script& script, const EntityHandle& handle, const glm::dvec3& direction,
                   std::optional<double> given) {
    const double speed = checked_speed(script, handle.get_creature(script), given);
    const double length = glm::length(direction);
    steering_of(script, handle).head(std::isnormal(length) ? direction / length * speed : glm::dvec3(0));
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

void add_steering(Api& api) {
    api.method("walk_to(pos, options)",
               "Finds a way to that cell and takes it, on foot, swimming or flying. It opens no door, and keeps off "
               "cliffs and what burns. Then its `arrived` or `stuck` is called.",
               order_walk);
    api.method("head(direction, speed)",
               "Goes straight on until it is stopped or `stuck`, hopping up single blocks and over any edge.",
               order_heading);
    api.method("look_at(pos)", "Turns its body and head to a point, once it stands still.",
               [](Script& script, const EntityHandle& handle, const glm::dvec3& pos) {
                   steering_of(script, handle).look_at(checked_place(pos));
               });
    api.method("jump()", "If it is on the ground.",
               [](Script& script, const EntityHandle& handle) { steering_of(script, handle).jump(); });
    api.method("stop()", "Ends a walk or a heading.",
               [](Script& script, const EntityHandle& handle) { steering_of(script, handle).stop(); });
    api.property("walking", "Whether a `walk_to` or a `head` is under way.",
                 [](Script& script, const EntityHandle& handle) {
                     const Entity& entity = handle.get(script);
                     return entity.creature && entity.creature->steering.is_under_way();
                 });
    api.method("play(animation, loop)",
               "Plays an animation of its model, once or in a loop, on top of the automatic ones. nil ends it. A loop "
               "that is playing goes on undisturbed. It is not saved.",
               play_animation);
}

// Nothing if a listener before has removed the entity.
template <typename Event>
std::optional<EntityHarmRecord> describe_entity_harm(ScriptHost& host, const Event& event) {
    const auto& [entity, harm] = event;
    if (entity.id == no_entity) {
        return std::nullopt;
    }
    EntityHarmRecord record{{entity.id},
                            host.game().entities().kinds()[entity.kind].name,
                            entity.body.position,
                            harm.amount,
                            harm.cause.name};
    if (const Player* player = harm.attacker != nullptr ? player_of(host.game().play(), *harm.attacker) : nullptr) {
        record.player = *player;
    } else if (harm.attacker != nullptr && harm.attacker->id != no_entity) {
        record.attacker = {harm.attacker->id};
    }
    return record;
}

template <typename Event>
std::optional<EntityTouchRecord> describe_entity_touch(ScriptHost& host, const Event& event) {
    if (event.entity.id == no_entity) {
        return std::nullopt;
    }
    return EntityTouchRecord{event.player, {event.entity.id}, host.game().entities().kinds()[event.entity.kind].name};
}

// Calls `call(script, mind, event)` for each mod that has callbacks for the kind, while the entity is there.
template <typename Event>
void tell_minds(ScriptHost& host, auto call) {
    host.game().events().follow<Event>([&host, call](const Event& event) {
        for (const ScriptHost::Slot& slot : host.slots()) {
            if (!slot.runs() || event.entity.id == no_entity) {
                continue;
            }
            const std::map<KindId, CreatureMind>& minds = slot.script->state<CreatureMinds>().by_kind;
            if (const auto found = minds.find(event.entity.kind); found != minds.end()) {
                call(*slot.script, found->second, event);
            }
        }
    });
}

void think_in_turn(Script& script, const CreatureMind& mind, const ThinkEvent& event) {
    const auto turns = static_cast<uint64_t>(std::max(std::round(mind.every * creature_turns_per_second), 1.0));
    const uint64_t turn = script.game().play().creatures.turns_so_far() + mix_bits(event.entity.id) % turns;
    if (mind.think && turn % turns == 0 && script.has_credit()) {
        static_cast<void>(mind.think({event.entity.id}));
    }
}

template <typename Event>
void tell_minds_of_harm(ScriptHost& host, CreatureMind::OnHarm CreatureMind::*callback) {
    tell_minds<Event>(host, [callback](Script& script, const CreatureMind& mind, const Event& event) {
        if (const auto record = mind.*callback ? describe_entity_harm(script.host(), event) : std::nullopt) {
            static_cast<void>((mind.*callback)(record->entity, *record));
        }
    });
}

void follow_creatures(ScriptHost& host) {
    tell_minds<ThinkEvent>(host, think_in_turn);
    tell_minds<SteeringEvent>(host, [](Script& /*script*/, const CreatureMind& mind, const SteeringEvent& event) {
        if (const auto& callback = event.report == Steering::Report::arrived ? mind.arrived : mind.stuck) {
            static_cast<void>(callback({event.entity.id}));
        }
    });
    tell_minds<UseEntityEvent>(host, [](Script& /*script*/, const CreatureMind& mind, const UseEntityEvent& event) {
        if (mind.use) {
            static_cast<void>(mind.use({event.entity.id}, event.player));
        }
    });
    tell_minds_of_harm<EntityHarmEvent>(host, &CreatureMind::hurt);
    tell_minds_of_harm<EntityDeathEvent>(host, &CreatureMind::death);
}

} // namespace

void creature_api(Api& api) {
    using enum Heard;
    api.topic("Creatures",
              "Lua decides, a few times a second, and the engine does the walking. An order replaces the one "
              "before, and is not saved.");
    api.function("creature(kind, callbacks)", "Gives a kind its behaviour. Each mod may do so once for each kind.",
                 [](Script& script, std::string_view name, const CreatureMind& mind) {
                     const KindId kind = kind_for(script, name);
                     if (mind.every <= 0 || mind.every > longest_think_interval_s) {
                         throw_error("`every` must be above 0, and at most {}", longest_think_interval_s);
                     }
                     if (kind == script.game().entities().drop_kind()) {
                         throw_error("a drop is no creature");
                     }
                     if (!script.state<CreatureMinds>().by_kind.emplace(kind, mind).second) {
                         throw_error("this mod has given '{}' its behaviour already", name);
                     }
                 });
    add_steering(api);

    add_event<UseEntityEvent>(api, "use_entity", both, "A player uses a creature, as by a right click.",
                              describe_entity_touch<UseEntityEvent>);
    add_event<HitEntityEvent>(api, "hit_entity", both,
                              "A player hits a creature. Followers hear of it before it does its one point of harm.",
                              describe_entity_touch<HitEntityEvent>);
    add_event<EntityHarmEvent>(api, "entity_harm", both, "A creature is hurt.", describe_entity_harm<EntityHarmEvent>);
    add_event<EntityDeathEvent>(
        api, "entity_death", both,
        "A creature dies. Refused, it leaves it one point of health. Followers can still read it.",
        describe_entity_harm<EntityDeathEvent>);
    api.on_start(follow_creatures);
}

} // namespace farvox::server
