#include "server/content/box_models.hpp"

#include "common/entity/limits.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr float longest_model_length = 1000; // in the model's units
constexpr float widest_turn_degrees = 3600;

std::vector<DataValue> optional_items(const DataValue& list, size_t most) {
    return list ? list.items(0, most) : std::vector<DataValue>();
}

// Lengths are written in the file's own unit, and kept in blocks.
class BoxModelReader {
public:
    explicit BoxModelReader(const DataValue& kind) : unit_(1 / kind["units_per_block"].number_or(box_units, 1, 256)) {
        for (const DataValue& part : optional_items(kind["part"], limits::model_parts)) {
            model_.parts.push_back(read_part(part));
        }
        for (const DataValue& animation : optional_items(kind["animation"], limits::model_animations)) {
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

EntityModel read_box_model(const DataValue& kind) {
    return BoxModelReader(kind).model();
}

glm::vec3 read_triple(const DataValue& value, float most) {
    if (!value) {
        return glm::vec3(0);
    }
    const std::vector<DataValue> parts = value.items(3, 3);
    return {parts[0].number(-most, most), parts[1].number(-most, most), parts[2].number(-most, most)};
}

} // namespace farvox::server
