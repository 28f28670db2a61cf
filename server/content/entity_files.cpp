#include "server/content/entity_files.hpp"

#include "common/entity/animator.hpp"
#include "common/entity/limits.hpp"
#include "server/content/assets.hpp"
#include "server/content/creatures/box_models.hpp"
#include "server/content/creatures/wild_keys.hpp"
#include "server/content/data_files.hpp"
#include "server/content/item_files.hpp"
#include "server/content/items/vehicle_keys.hpp"
#include "server/content/media/model_files.hpp"
#include "server/media/creature_model.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr float fastest_body_speed = 64;
constexpr int usual_health = 10;
constexpr Rgb stand_in_grey{150, 150, 156};

double read_sixteenths(const DataValue& value, int fallback, int least) {
    const int most = limits::entity_size_blocks * box_units;
    return (fallback < least ? value.integer(least, most) : value.integer_or(fallback, least, most)) /
           double{box_units};
}

BodyShape read_body_shape(const DataValue& body) {
    const double width = read_sixteenths(body["width"], 0, 1);
    const double height = read_sixteenths(body["height"], 0, 1);
    const auto middle = static_cast<int>(height * box_units / 2);
    return {.half_width = width / 2,
            .height = height,
            .eye_height = read_sixteenths(body["eye_height"], middle, 0),
            .swim_depth = read_sixteenths(body["swim_depth"], middle, 0)};
}

Abilities read_abilities(const DataValue& body) {
    const auto flag = [&](std::string_view key) { return body[key] && body[key].flag(); };
    Abilities abilities{.may_fly = flag("flies"), .may_climb = flag("climbs"), .floats = flag("floats")};
    const auto read = [&](std::string_view key, double& number, float most) {
        number = body[key] ? body[key].number(0, most) : number;
    };
    read("walk_speed", abilities.walk_speed, fastest_body_speed);
    read("sprint_speed", abilities.sprint_speed, fastest_body_speed);
    read("swim_speed", abilities.swim_speed, fastest_body_speed);
    read("jump_speed", abilities.jump_speed, fastest_body_speed);
    read("ground_grip", abilities.ground_grip, 1);
    read("air_grip", abilities.air_grip, 1);
    read("bounce", abilities.bounce, 0.9F);
    abilities.step_height =
        read_sixteenths(body["step_height"], static_cast<int>(abilities.step_height * box_units), 0);
    abilities.hull = read_hull(body["hull"]);
    return abilities;
}

glm::vec3 read_seat(const DataValue& value) {
    constexpr int farthest = limits::entity_size_blocks * box_units;
    glm::vec3 seat(0);
    for (int axis = 0; const DataValue& length : value.items(3, 3)) {
        seat[axis++ % 3] = static_cast<float>(length.integer(-farthest, farthest)) / box_units;
    }
    return seat;
}

CreatureTraits read_traits(const DataValue& table, const KindSources& sources) {
    const bool is_hostile = table["hostile"].flag_or(false);
    CreatureTraits traits{.health =
                              static_cast<uint16_t>(table["health"].integer_or(usual_health, 0, limits::entity_health)),
                          .is_protected = table["protected"].flag_or(!is_hostile),
                          .is_hostile = is_hostile,
                          .swims = table["body"]["swims"].flag_or(false),
                          .wild = read_wild_rules(table["wild"])};
    for (const DataValue& loot :
         table["loot"] ? table["loot"].items(0, limits::creature_loot) : std::vector<DataValue>()) {
        const auto one_in = static_cast<uint16_t>(loot["one_in"].integer_or(1, 1, UINT16_MAX));
        loot["drops"].text();
        if (sources.items != nullptr) {
            traits.loot.push_back({read_stack(*sources.items, loot["drops"]), one_in});
        }
    }
    if (const DataValue ride = table["ride"]) {
        traits.seat = read_seat(ride["seat"]);
        traits.passenger_seat = ride["passenger"] ? std::optional(read_seat(ride["passenger"])) : std::nullopt;
    }
    if (const DataValue sounds = table["sounds"]) {
        for (const auto& [key, name] :
             {std::pair{"voice", &traits.voice_sound}, {"hurt", &traits.hurt_sound}, {"death", &traits.death_sound}}) {
            *name = sounds[key] ? read_asset_name(sources.assets, AssetKind::sound, sounds[key]) : "";
        }
    }
    return traits;
}

EntityModel box_of_body(const BodyShape& shape) {
    const glm::vec3 high(shape.half_width, shape.height, shape.half_width);
    return {.parts = {{.boxes = {{{-high.x, 0, -high.z}, high, stand_in_grey}}}}};
}

// An animation that nothing would play is most likely misspelt, so each must be automatic or be listed as an action.
// `place_of` gives the value to blame for the animation at a place.
void check_animations(const EntityModel& model, const DataValue& actions,
                      const std::function<DataValue(size_t)>& place_of) {
    std::vector<std::string> listed;
    for (const DataValue& action : actions.items()) {
        listed.push_back(action.name());
    }
    std::vector<std::string_view> known(automatic_animations.begin(), automatic_animations.end());
    known.insert(known.end(), listed.begin(), listed.end());
    std::vector<std::string_view> names;
    for (const Animation& animation : model.animations) {
        if (std::ranges::count(names, animation.name) > 0) {
            place_of(names.size()).reject(fmt::format("two animations are named '{}'", animation.name));
        } else if (std::ranges::count(known, animation.name) == 0) {
            const std::optional<std::string_view> nearest = nearest_word(animation.name, known);
            place_of(names.size())
                .reject(fmt::format(
                    "nothing plays the animation '{}'; {}list it in `actions` for Lua to play, or name it one of: {}",
                    animation.name, nearest ? fmt::format("did you mean '{}'? If not, ", *nearest) : "",
                    fmt::join(automatic_animations, ", ")));
        }
        names.push_back(animation.name);
    }
    for (const DataValue& action : actions.items()) {
        if (!model.find_animation(action.name())) {
            action.reject(fmt::format("the model has no animation '{}'; it has: {}", action.name(),
                                      names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))));
        }
    }
}

void read_gltf_model(const DataValue& table, const KindSources& sources, EntityKind& kind) {
    const DataValue name = table["model"];
    const CreatureRig rig{.scale = table["scale"].number_or(1, 0.01F, 100),
                          .head = table["head"] ? table["head"].text() : "head",
                          .hand = table["hand"] ? table["hand"].text() : "hand",
                          .walk_speed = static_cast<float>(kind.abilities.walk_speed)};
    kind.model = box_of_body(kind.shape);
    std::ranges::for_each(table["actions"].items(), &DataValue::name);
    const std::optional<ModelFile> file = sources.assets.empty() ? std::nullopt : read_model_file(name);
    if (!file) {
        return;
    }
    for (const DataValue& group : {table["head"], table["hand"]}) {
        if (group && !group.text().empty() && !find_group(file->scene, group.text())) {
            group.reject(fmt::format("{} has no group of this name", file->name));
        }
    }
    const Result<ModelAsset> asset = make_creature_model(file->scene, rig);
    if (!asset) {
        name.reject(fmt::format("{}: {}", file->name, asset.error().message));
        return;
    }
    check_animations(asset->model, table["actions"], [&](size_t /*place*/) { return DataValue(name); });
    for (const Animation& animation : asset->model.animations) {
        kind.model.animations.push_back({animation.name, animation.length});
    }
    kind.traits.model_asset = share(encode_model(*asset));
}

EntityKind read_kind(std::string name, const DataValue& table, const KindSources& sources) {
    EntityKind kind{.name = std::move(name)};
    if (kind.name == player_kind_name) {
        kind.shape = player_shape; // every client predicts with it, so the protocol fixes it
    } else {
        kind.shape = read_body_shape(table["body"]);
        kind.abilities = read_abilities(table["body"]);
    }
    if (kind.name != player_kind_name && kind.name != drop_kind_name) {
        kind.traits = read_traits(table, sources);
    }

    if (table["model"]) {
        read_gltf_model(table, sources, kind);
    } else if (table["part"]) {
        kind.model = read_box_model(table);
        check_animations(kind.model, table["actions"],
                         [&](size_t place) { return table["animation"].items()[place]["name"]; });
    } else {
        kind.model = box_of_body(kind.shape);
    }
    return kind;
}

Result<std::string> name_after_file(const Path& file) {
    if (!is_bare_name(file.stem().string())) {
        return fail("{}: a kind is named by its file, with up to {} lower-case letters, digits and _", file.string(),
                    limits::data_name_bytes);
    }
    return file.stem().string();
}

// The base game's, which have a file each.
Result<std::vector<Definition>> define_base_kinds(const Mod& base, DataFiles& files) {
    std::vector<Definition> kinds;
    for (const std::string& path : base.files_in("entities", ".toml")) {
        std::string name = FARVOX_TRY(name_after_file(base.path_of(path)));
        kinds.push_back({std::move(name), files.add(base, path).root(), {}});
    }
    for (const std::string_view name : {player_kind_name, drop_kind_name}) {
        if (std::ranges::count(kinds, name, &Definition::name) == 0) {
            return fail("{} is missing", base.path_of(fmt::format("entities/{}.toml", name)));
        }
    }
    return kinds;
}

} // namespace

Result<EntityKind> parse_entity_kind(const Path& file_name, std::string_view text, const Mod* mod,
                                     const KindSources& sources) {
    std::string name = FARVOX_TRY(name_after_file(file_name));
    DataFile file(file_name.string(), text, mod);
    EntityKind kind = read_kind(std::move(name), file.root(), sources);
    FARVOX_TRY(file.check());
    return kind;
}

Result<EntityKindsPtr> load_entity_kinds(std::span<const ModPtr> mods, const KindSources& sources) {
    DataFiles base_files;
    std::vector<Definition> of_base = FARVOX_TRY(define_base_kinds(*mods.front(), base_files));
    DataFiles files(mods, "creatures.toml");
    std::vector<EntityKind> kinds;
    size_t model_bytes = 0;
    for (const Definition& creature : read_definitions(files, "creature", limits::entity_kinds, std::move(of_base))) {
        for (const DataValue& change : creature.changes) {
            if (creature.name == player_kind_name || creature.name == drop_kind_name) {
                change["creature"].reject("players and drops are no creatures");
            } else if (change["model"]) {
                creature.table.leave_unchecked(); // nothing reads its boxes now
            }
        }
        kinds.push_back(read_kind(creature.name, creature.table, sources));
        if (const SharedBytes& model = kinds.back().traits.model_asset) {
            FARVOX_TRY(count_asset_bytes(model_bytes, {.bytes = model}, creature.table.place()));
        }
    }
    FARVOX_TRY(files.check());
    FARVOX_TRY(base_files.check());
    const EntityKindsPtr loaded = std::make_shared<const EntityKinds>(std::move(kinds));
    if (sources.items != nullptr) {
        FARVOX_TRY(check_wings(*sources.items, *loaded));
    }
    return loaded;
}

} // namespace farvox::server
