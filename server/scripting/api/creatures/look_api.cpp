// How one creature differs in look from the others of its kind, and whom it watches.

#include "common/entity/look_options.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_or_player.hpp"

#include <fmt/ranges.h>

namespace farvox::server {
namespace {

// With the message to each player nearby. A call that changes nothing sends none, and costs nothing more.
constexpr int64_t steps_per_look_change = 300;

struct LookKeys {
    std::optional<double> scale;
    std::optional<std::vector<std::string>> show;
    std::optional<std::string> coat;

    static constexpr RecordName lua_record{"Appearance", "How a creature differs from the others of its kind."};
    static void fields(auto& field) {
        field("scale", &LookKeys::scale, "of its model, from 0.25 to 4; its body stays as it is");
        field("show", &LookKeys::show, "all of its optional parts that show");
        field("coat", &LookKeys::coat, "one of its kind's `coats`");
    }
};

const EntityKind& kind_of_creature(Script& script, const Entity& entity) {
    return script.game().entities().kinds()[entity.kind];
}

[[noreturn]] void refuse_look_name(const EntityKind& kind, std::string_view what, std::string_view name,
                                   std::span<const std::string> known) {
    throw_error("{} has no {} '{}'; it has: {}", kind.name, what, name,
                known.empty() ? "none" : fmt::to_string(fmt::join(known, ", ")));
}

std::vector<std::string> option_names(const EntityModel& model, ModelOptions shown) {
    std::vector<std::string> names = model.options;
    std::erase_if(names, [&](const std::string& name) { return (model.option(name) & shown) == 0; });
    return names;
}

EntityLook changed_look(EntityLook look, const LookKeys& keys, const EntityKind& kind) {
    if (keys.scale && (*keys.scale < limits::least_look_scale || *keys.scale > limits::most_look_scale)) {
        throw_error("the scale must be from {} to {}, not {}", limits::least_look_scale, limits::most_look_scale,
                    *keys.scale);
    }
    if (keys.coat && !kind.model.find_coat(*keys.coat)) {
        std::vector<std::string> coats;
        std::ranges::transform(kind.model.coats, std::back_inserter(coats), &Coat::name);
        refuse_look_name(kind, "coat", *keys.coat, coats);
    }
    if (keys.show) {
        ModelOptions shown = 0;
        for (const std::string& name : *keys.show) {
            if (kind.model.option(name) == 0) {
                refuse_look_name(kind, "optional part", name, kind.model.options);
            }
            shown |= kind.model.option(name);
        }
        look.show = option_names(kind.model, shown);
    }
    look.scale = static_cast<float>(keys.scale.value_or(look.scale));
    look.coat = keys.coat.value_or(look.coat);
    return look;
}

void set_creature_look(Script& script, const EntityHandle& handle, const LookKeys& keys) {
    Entity& entity = handle.get_creature(script);
    EntityLook look = changed_look(entity.creature->look, keys, kind_of_creature(script, entity));
    if (look != entity.creature->look) {
        script.charge(steps_per_look_change);
        entity.creature->look = std::move(look);
        script.game().entities().changed(entity);
    }
}

// What its kind has lost since the look was set is left out, as it is from the picture.
LookKeys creature_look(Script& script, const EntityHandle& handle) {
    const Entity& entity = handle.get_creature(script);
    const EntityLook& look = entity.creature->look;
    const EntityModel& model = kind_of_creature(script, entity).model;
    LookKeys keys{look.scale, option_names(model, options_of(look, model))};
    if (!model.coats.empty()) {
        keys.coat = model.coats[model.find_coat(look.coat).value_or(0)].name;
    }
    return keys;
}

void watch_body(Script& script, const EntityHandle& handle, const std::optional<EntityOrPlayer>& target) {
    Watched watched;
    if (const auto* player = target ? std::get_if<PlayerHandle>(&*target) : nullptr) {
        watched.player = player->get(script).info.id;
    } else if (target) {
        watched.entity = std::get<EntityHandle>(*target).id;
    }
    Entity& entity = handle.get_creature(script);
    if (watched != entity.creature->watched) {
        script.charge(steps_per_look_change);
        entity.creature->watched = watched;
        script.game().entities().restate(entity);
    }
}

} // namespace

void look_api(Api& api) {
    api.topic("Looks", "The size, coat and optional parts of one creature, and where its head points.");
    api.property("look", "A copy, with every key but a `coat` that its kind lacks.", creature_look);
    api.method("set_look(look)", "Keys that are left out stay as they are. It is saved with the creature.",
               set_creature_look);
    api.method("watch(target)",
               "Its head follows a player or another entity, until this is called with nil. It is not saved.",
               watch_body);
}

} // namespace farvox::server
