#include "server/content/entity_files.hpp"

#include "common/entity/limits.hpp"
#include "server/content/data_file.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <set>

namespace farvox::server {
namespace {

constexpr float longest_model_length = 1000; // in the model's units
constexpr float widest_turn_degrees = 3600;
constexpr float fastest_body_speed = 64;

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
    return abilities;
}

glm::vec3 read_triple(const DataValue& value, float most) {
    if (!value) {
        return glm::vec3(0);
    }
    const std::vector<DataValue> parts = value.items(3, 3);
    return {parts[0].number(-most, most), parts[1].number(-most, most), parts[2].number(-most, most)};
}

std::vector<DataValue> optional_items(const DataValue& list, size_t most) {
    return list ? list.items(0, most) : std::vector<DataValue>();
}

// Lengths are written in the file's own unit, and kept in blocks.
class ModelReader {
public:
    explicit ModelReader(DataFile& file) : unit_(1 / file["units_per_block"].number_or(box_units, 1, 256)) {
        for (const DataValue& part : optional_items(file["part"], limits::model_parts)) {
            model_.parts.push_back(read_part(part));
        }
        for (const DataValue& animation : optional_items(file["animation"], limits::model_animations)) {
            model_.animations.push_back(read_animation(animation));
        }
    }

    const EntityModel& model() const { return model_; }

private:
    glm::vec3 read_length(const DataValue& value) const { return read_triple(value, longest_model_length) * unit_; }

    uint8_t part_named(const DataValue& name) const {
        const auto found = std::ranges::find(model_.parts, name.name(), &ModelPart::name);
        if (found == model_.parts.end()) {
            name.reject("no part of this name is listed above");
            return 0;
        }
        return static_cast<uint8_t>(found - model_.parts.begin());
    }

    ModelBox read_box(const DataValue& table) const {
        ModelBox box{.low = read_length(table["from"]), .high = read_length(table["to"])};
        if (!glm::all(glm::lessThan(box.low, box.high))) {
            table["to"].reject("must be greater than `from` along each axis");
        }
        if (const DataValue dye = table["dye"]) {
            box.dye = static_cast<Dye>(1 + dye.choice({"skin", "hair", "shirt", "trousers"}));
        } else {
            box.colour = table["colour"].colour();
        }
        return box;
    }

    ModelPart read_part(const DataValue& table) const {
        ModelPart part{.name = table["name"].name(),
                       .parent = table["parent"] ? part_named(table["parent"]) : ModelPart::no_parent,
                       .pivot = read_length(table["pivot"]),
                       .rotation = read_triple(table["rotation"], widest_turn_degrees),
                       .scale = glm::vec3(table["scale"].number_or(1, 0.01F, 100)),
                       .follows_pitch = table["follows_pitch"].number_or(0, -1, 1)};
        if (std::ranges::count(model_.parts, part.name, &ModelPart::name) != 0) {
            table["name"].reject("there is a part of this name already");
        }
        if (const DataValue holds = table["holds"]) {
            part.holds = static_cast<ItemForm>(1 + holds.choice({"block", "slender", "icon"}));
        }
        for (const DataValue& box : optional_items(table["boxes"], limits::part_boxes)) {
            part.boxes.push_back(read_box(box));
        }
        return part;
    }

    Animation read_animation(const DataValue& table) const {
        Animation animation{.name = table["name"].name(), .length = table["length"].number_or(1, 0.01F, 1000)};
        if (std::ranges::count(model_.animations, animation.name, &Animation::name) != 0) {
            table["name"].reject("there is an animation of this name already");
        }
        for (const DataValue& keys : table["channels"].items(1, limits::animation_channels)) {
            AnimationChannel& channel = animation.channels.emplace_back();
            channel.part = part_named(keys["part"]);
            channel.smooth = !keys["smooth"] || keys["smooth"].flag();
            for (const DataValue& key : optional_items(keys["rotation"], limits::channel_keyframes)) {
                channel.rotations.push_back(read_triple(key, widest_turn_degrees));
            }
            for (const DataValue& key : optional_items(keys["offset"], limits::channel_keyframes)) {
                channel.offsets.push_back(read_length(key));
            }
        }
        return animation;
    }

    float unit_;
    EntityModel model_;
};

} // namespace

Result<EntityKind> parse_entity_kind(const Path& file_name, std::string_view text) {
    EntityKind kind{.name = file_name.stem().string()};
    if (kind.name.size() > limits::data_name_bytes ||
        kind.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        return fail("{}: a kind is named by its file, with up to {} lower-case letters, digits and _",
                    file_name.string(), limits::data_name_bytes);
    }

    DataFile file(file_name.string(), text);
    if (kind.name == player_kind_name) {
        kind.shape = player_shape; // every client predicts with it, so the protocol fixes it
    } else {
        kind.shape = read_body_shape(file["body"]);
        kind.abilities = read_abilities(file["body"]);
    }
    kind.model = ModelReader(file).model();
    FARVOX_TRY(file.check());
    return kind;
}

Result<EntityKindsPtr> load_entity_kinds(const Path& folder) {
    std::set<Path> paths;
    for (const std::string_view name : {player_kind_name, drop_kind_name}) {
        paths.insert(folder / fmt::format("{}.toml", name));
    }
    std::error_code ignored; // reading those two names the cause
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".toml" && !entry.path().filename().string().starts_with('.')) {
            paths.insert(entry.path());
        }
    }
    if (paths.size() > limits::entity_kinds) {
        return fail("{} holds more than {} kinds of entity", folder.string(), limits::entity_kinds);
    }

    std::vector<EntityKind> kinds;
    for (const Path& path : paths) {
        const std::string text = FARVOX_TRY(read_file(path, limits::data_file_bytes));
        EntityKind kind = FARVOX_TRY(parse_entity_kind(path, text));
        kinds.push_back(std::move(kind));
    }
    return std::make_shared<const EntityKinds>(std::move(kinds));
}

} // namespace farvox::server
