// What creatures decide and remember, and their events.

#include "server/rules/creatures/creature_rules.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/entity_or_player.hpp"
#include "server/scripting/types/replies.hpp"
#include "server/scripting/types/shot_hit.hpp"

namespace farvox::server {
namespace {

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
    Callback<Reply(EntityHandle, PlayerHandle), "entity, player"> use;
    OnHarm hurt;
    OnHarm death;
    Callback<void(EntityHandle, ShotHitRecord), "entity, hit"> landed;

    static constexpr RecordName lua_record{"CreatureCallbacks", "What a kind of creature does."};
    static void fields(auto& field) {
        field.optional("think", &CreatureMind::think,
                       "its turn to decide, while a player is near; the first comes at once, and any waits while the "
                       "mod is over its budget");
        field.optional("every", &CreatureMind::every, "seconds between turns, in quarters; 0.25 unless given");
        field.optional("arrived", &CreatureMind::arrived, "its order has reached its goal");
        field.optional("stuck", &CreatureMind::stuck, "its order has got as far as it can");
        field.optional("use", &CreatureMind::use,
                       "a player has used it; it may return a text for them, or false and why not");
        field.optional("hurt", &CreatureMind::hurt, "it has been hurt, perhaps to death");
        field.optional("death", &CreatureMind::death, "it has died, and is removed next");
        field.optional("landed", &CreatureMind::landed, "it was shot, and has met a block or a body");
    }
};

// What one mod has for one creature, until that leaves memory.
struct Thoughts {
    uint64_t next_turn = 0;
    std::optional<LuaReference> memory;
};

struct CreatureMinds {
    std::map<KindId, CreatureMind> by_kind; // it only grows, so a callback may add to it
    std::unordered_map<EntityId, Thoughts> of_creature;
};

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
    std::tie(record.player, record.attacker) = handles_of(host.game().play(), harm.attacker);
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

uint64_t turns_in(double seconds) {
    return static_cast<uint64_t>(std::max(std::round(seconds * creature_turns_per_second), 1.0));
}

// After its first, a creature's turns fall by its id, so that those who came together do not think together.
void think_in_turn(Script& script, const CreatureMind& mind, const ThinkEvent& event) {
    const uint64_t turn = script.game().play().creatures.turns_so_far();
    uint64_t& next_turn = script.state<CreatureMinds>().of_creature[event.entity.id].next_turn;
    if (turn >= next_turn && script.has_credit() && mind.think) {
        const uint64_t turns = turns_in(mind.every);
        next_turn = turn + turns - (next_turn == 0 ? mix_bits(event.entity.id) % turns : 0);
        static_cast<void>(mind.think({event.entity.id}));
    }
}

void think_in(Script& script, const EntityHandle& handle, double seconds) {
    if (seconds < 0 || seconds > longest_think_interval_s) {
        throw_error("it thinks again in 0 to {} seconds, not {}", longest_think_interval_s, seconds);
    }
    script.state<CreatureMinds>().of_creature[handle.get_creature(script).id].next_turn =
        script.game().play().creatures.turns_so_far() + turns_in(seconds);
}

int push_memory(lua_State* lua, const Binding& binding) {
    Script& script = Script::of(lua);
    const EntityId id = Api::read_argument<EntityHandle>(lua, 1, binding).get_creature(script).id;
    std::optional<LuaReference>& memory = script.state<CreatureMinds>().of_creature[id].memory;
    if (memory) {
        memory->push(lua);
    } else {
        lua_newtable(lua);
        memory.emplace(lua, -1);
    }
    return 1;
}

void forget_the_absent(ScriptHost& host) {
    constexpr uint32_t ticks_between = 5 * ticks_per_second;
    for (const ScriptHost::Slot& slot : host.slots()) {
        if (slot.runs() && host.game().tick_number() % ticks_between == 0) {
            std::erase_if(slot.script->state<CreatureMinds>().of_creature,
                          [&](const auto& entry) { return host.game().entities().find(entry.first) == nullptr; });
        }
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
    host.game().events().follow<TickEvent>([&host](const TickEvent& /*tick*/) { forget_the_absent(host); });
    tell_minds<ThinkEvent>(host, think_in_turn);
    tell_minds<SteeringEvent>(host, [](Script& /*script*/, const CreatureMind& mind, const SteeringEvent& event) {
        if (const auto& callback = event.report == Steering::Report::arrived ? mind.arrived : mind.stuck) {
            static_cast<void>(callback({event.entity.id}));
        }
    });
    tell_minds<UseEntityEvent>(host, [](Script& /*script*/, const CreatureMind& mind, const UseEntityEvent& event) {
        const Result<Reply> reply = mind.use ? mind.use({event.entity.id}, event.player) : Reply();
        if (reply && event.answer && (reply->is_refusal || reply->text)) {
            event.answer = reply->verdict();
        }
    });
    tell_minds<LandedEvent>(host, [](Script& script, const CreatureMind& mind, const LandedEvent& event) {
        if (mind.landed) {
            static_cast<void>(mind.landed.caused_by(event.entity.cause.player, {event.entity.id},
                                                    ShotHitRecord::of(script.game(), event)));
        }
    });
    tell_minds_of_harm<EntityHarmEvent>(host, &CreatureMind::hurt);
    tell_minds_of_harm<EntityDeathEvent>(host, &CreatureMind::death);
}

} // namespace

void creature_api(Api& api) {
    using enum Heard;
    api.topic("Creatures", "Lua decides, a few times a second, and the engine does the walking.");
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
    api.method("think_in(seconds)",
               "Its next `think` comes after so long, in quarters of a second, whatever `every` is.", think_in);
    api.raw(Binding::Kind::property, "memory",
            "A table for the mod's own use, which is never saved, and is gone once the creature is not loaded.",
            {LuaType<EntityHandle>::name(api.types)}, {"table"}, push_memory);

    add_event<UseEntityEvent>(api, "use_entity", both, "A player uses a creature, as by a right click.",
                              describe_entity_touch<UseEntityEvent>);
    add_event<HitEntityEvent>(api, "hit_entity", both,
                              "A player's blow or shot meets a creature. Followers hear of it before it does its harm.",
                              describe_entity_touch<HitEntityEvent>);
    add_event<EntityHarmEvent>(api, "entity_harm", both, "A creature is hurt.", describe_entity_harm<EntityHarmEvent>);
    add_event<EntityDeathEvent>(
        api, "entity_death", both,
        "A creature dies. Refused, it leaves it one point of health. Followers can still read it.",
        describe_entity_harm<EntityDeathEvent>);
    api.on_start(follow_creatures);
}

} // namespace farvox::server
