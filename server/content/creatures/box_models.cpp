#include "server/content/creatures/box_models.hpp"

#include "common/entity/limits.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <utility>

namespace farvox::server {
namespace {

constexpr float longest_model_length = 1000; // in the model's units
constexpr float widest_turn_degrees = 3600;
constexpr float widest_sway_degrees = 360;
constexpr float widest_taper = 8;

std::vector<DataValue> optional_items(const DataValue& list, size_t most) {
    return list ? list.items(0, most) : std::vector<DataValue>();
}

Grain read_grain(const DataValue& value, Grain inherited) {
    return value ? static_cast<Grain>(value.choice(
                       {"none", "fur", "wool", "feathers", "scales", "bark", "stone", "cloth", "skin", "metal"}))
                 : inherited;
}

void read_taper(const DataValue& table, ModelBox& box) {
    constexpr std::array<std::string_view, 6> sides{"left", "right", "bottom", "top", "front", "back"}; // by Face
    const std::vector<std::string> keys = table.keys();
    const auto* side = keys.size() == 1 ? std::ranges::find(sides, keys.front()) : sides.end();
    if (side == sides.end()) {
        table.reject(fmt::format("must have one key, which is one of: {}", fmt::join(sides, ", ")));
        table.leave_unchecked();
        return;
    }
    const DataValue share = table[*side];
    const std::vector<DataValue> shares = share.is_list() ? share.items(2, 2) : std::vector{share, share};
    box.tapered = static_cast<Face>(side - sides.begin());
    box.taper = {shares[0].number(0, widest_taper), shares[1].number(0, widest_taper)};
}

// These give the mirror image in the plane X = 0.
constexpr glm::vec3 mirror_of_length(-1, 1, 1);
constexpr glm::vec3 mirror_of_rotation(1, -1, -1);

ModelBox mirrored(ModelBox box) {
    box.low.x = -std::exchange(box.high.x, -box.low.x);
    if (axis_of(box.tapered) == 0) {
        box.tapered = box.tapered == Face::east ? Face::west : Face::east;
    }
    return box;
}

AnimationChannel mirrored(AnimationChannel channel, uint8_t twin, float delay) {
    channel.part = twin;
    channel.phase = std::fmod(channel.phase + delay, 1.0F);
    std::ranges::for_each(channel.rotations, [](glm::vec3& key) { key *= mirror_of_rotation; });
    std::ranges::for_each(channel.offsets, [](glm::vec3& key) { key *= mirror_of_length; });
    return channel;
}

std::string name_of_twin(std::string name) {
    constexpr std::string_view right = "right";
    const size_t place = name.find(right);
    return place == std::string::npos ? "left_" + name : name.replace(place, right.size(), "left");
}

// Lengths are written in the file's own unit, and kept in blocks. Mirrored parts, boxes and channels are written out.
class BoxModelReader {
public:
    explicit BoxModelReader(const DataValue& kind)
        : unit_(1 / kind["units_per_block"].number_or(box_units, 1, 256)),
          grain_(read_grain(kind["grain"], Grain::none)) {
        for (const DataValue& coat : optional_items(kind["coats"], limits::model_coats)) {
            add_coat(coat);
        }
        for (const DataValue& part : optional_items(kind["part"], limits::model_parts)) {
            add_part(part);
        }
        for (const DataValue& name : optional_items(kind["show"], limits::model_options)) {
            model_.usual_options |= model_.option(name.name());
            if (model_.option(name.name()) == 0) {
                name.reject(fmt::format("no optional part is named '{}'", name.name()));
            }
        }
        for (const DataValue& animation : optional_items(kind["animation"], limits::model_animations)) {
            model_.animations.push_back(read_animation(animation));
        }
    }

    const EntityModel& model() const { return model_; }

private:
    // What a part hands down to its children.
    struct Heritage {
        Grain grain = Grain::none;
        std::optional<uint8_t> twin;
    };

    glm::vec3 read_length(const DataValue& value) const { return read_triple(value, longest_model_length) * unit_; }

    // Nothing after a mistake.
    std::optional<uint8_t> part_named(const DataValue& name) const {
        const auto found = std::ranges::find(model_.parts, name.name(), &ModelPart::name);
        if (found == model_.parts.end()) {
            name.reject("no part of this name is listed above");
            return std::nullopt;
        }
        return static_cast<uint8_t>(found - model_.parts.begin());
    }

    // The first mention of an option makes it.
    ModelOptions option_named(const DataValue& name) {
        if (model_.option(name.name()) == 0) {
            if (model_.options.size() == limits::model_options) {
                name.reject(fmt::format("a model has at most {} names for optional parts", limits::model_options));
                return 0;
            }
            model_.options.push_back(name.name());
        }
        return model_.option(name.name());
    }

    // The first coat names the colours, and the others start from it.
    void add_coat(const DataValue& table) {
        if (model_.find_coat(table["name"].name())) {
            table["name"].reject("there is a coat of this name already");
        }
        if (model_.coats.empty()) {
            colour_names_ = table.keys();
            std::erase(colour_names_, "name");
            if (colour_names_.size() > limits::coat_colours) {
                table.reject(fmt::format("a coat has at most {} colours", limits::coat_colours));
            }
        }
        Coat coat{table["name"].name()};
        for (const std::string& name : colour_names_) {
            coat.colours.push_back(table[name] || model_.coats.empty()
                                       ? table[name].colour()
                                       : model_.coats.front().colours[coat.colours.size()]);
        }
        model_.coats.push_back(std::move(coat));
    }

    void read_colour(const DataValue& value, ModelBox& box) const {
        const auto named = std::ranges::find(colour_names_, value.text());
        if (named != colour_names_.end()) {
            const auto place = static_cast<size_t>(named - colour_names_.begin());
            box.coat_colour = static_cast<uint8_t>(place + 1);
            box.colour = model_.coats.front().colours[place];
        } else if (colour_names_.empty() || value.text().starts_with('#')) {
            box.colour = value.colour();
        } else {
            value.reject(fmt::format("must be a colour such as \"#7fa04a\", or one of the first coat's: {}",
                                     fmt::join(colour_names_, ", ")));
        }
    }

    ModelBox read_box(const DataValue& table, Grain grain) const {
        ModelBox box{.low = read_length(table["from"]),
                     .high = read_length(table["to"]),
                     .shade = table["shade"].number_or(1, 0, 2),
                     .glows = table["glow"].flag_or(false)};
        box.grain = read_grain(table["grain"], box.glows ? Grain::none : grain);
        if (!glm::all(glm::lessThan(box.low, box.high))) {
            table["to"].reject("must be greater than `from` along each axis");
        }
        if (const DataValue dye = table["dye"]) {
            box.dye = static_cast<Dye>(1 + dye.choice({"skin", "hair", "shirt", "trousers"}));
        } else {
            read_colour(table["colour"], box);
        }
        if (table["taper"]) {
            read_taper(table["taper"], box);
        }
        return box;
    }

    std::vector<ModelBox> read_boxes(const DataValue& list, Grain grain) const {
        std::vector<ModelBox> boxes;
        for (const DataValue& box : optional_items(list, limits::part_boxes)) {
            boxes.push_back(read_box(box, grain));
            if (box["mirror"].flag_or(false)) {
                boxes.push_back(mirrored(boxes.back()));
            }
        }
        if (boxes.size() > limits::part_boxes) {
            list.reject(fmt::format("with the mirrored ones, a part has at most {} boxes", limits::part_boxes));
        }
        return boxes;
    }

    void read_options(const DataValue& table, ModelPart& part) {
        if (part.parent != ModelPart::no_parent) {
            part.needs = model_.parts[part.parent].needs;
            part.hidden_by = model_.parts[part.parent].hidden_by;
        }
        part.needs |= table["optional"].flag_or(false) ? option_named(table["name"]) : 0;
        part.needs |= table["shown_with"] ? option_named(table["shown_with"]) : 0;
        for (const DataValue& name : optional_items(table["hidden_by"], limits::model_options)) {
            part.hidden_by |= option_named(name);
        }
    }

    void add_part(const DataValue& table) {
        const std::optional<uint8_t> parent = table["parent"] ? part_named(table["parent"]) : std::nullopt;
        const Heritage inherited = parent ? heritage_[*parent] : Heritage{grain_};
        const Grain grain = read_grain(table["grain"], inherited.grain);
        ModelPart part{.name = table["name"].name(),
                       .parent = parent.value_or(ModelPart::no_parent),
                       .pivot = read_length(table["pivot"]),
                       .rotation = read_triple(table["rotation"], widest_turn_degrees),
                       .scale = glm::vec3(table["scale"].number_or(1, 0.01F, 100)),
                       .follows_pitch = table["follows_pitch"].number_or(0, -1, 1),
                       .boxes = read_boxes(table["boxes"], grain),
                       .follows_yaw = table["follows_yaw"].number_or(0, -1, 1),
                       .young_scale = table["young"].number_or(1, 0, 4)};
        if (const DataValue holds = table["holds"]) {
            part.holds =
                static_cast<ItemForm>(1 + holds.choice({"block", "slender", "icon", "small", "pole", "bow", "shield"}));
        }
        read_options(table, part);

        const bool has_twin = table["mirror"].flag_or(inherited.twin.has_value());
        if (model_.parts.size() + (has_twin ? 2 : 1) > limits::model_parts) {
            table["name"].reject(
                fmt::format("with the mirrored ones, a model has at most {} parts", limits::model_parts));
            return;
        }
        keep(part, {grain, has_twin ? std::optional(static_cast<uint8_t>(model_.parts.size() + 1)) : std::nullopt},
             table["name"]);
        if (has_twin) {
            part.name = name_of_twin(part.name);
            part.parent = inherited.twin.value_or(part.parent);
            part.pivot *= mirror_of_length;
            part.rotation *= mirror_of_rotation;
            std::ranges::for_each(part.boxes, [](ModelBox& box) { box = mirrored(box); });
            keep(part, {grain}, table["name"]);
        }
    }

    void keep(const ModelPart& part, Heritage heritage, const DataValue& name) {
        if (std::ranges::count(model_.parts, part.name, &ModelPart::name) != 0) {
            name.reject(fmt::format("there is a part named '{}' already", part.name));
        }
        model_.parts.push_back(part);
        heritage_.push_back(heritage);
    }

    static std::vector<glm::vec3> read_rotations(const DataValue& table) {
        std::vector<glm::vec3> keys;
        for (const DataValue& key : optional_items(table["rotation"], limits::channel_keyframes)) {
            keys.push_back(read_triple(key, widest_turn_degrees));
        }
        if (!table["sway"]) {
            return keys;
        }
        if (keys.size() > 1) {
            table["sway"].reject("goes with at most one `rotation`, which is its middle");
        }
        const glm::vec3 middle = keys.empty() ? glm::vec3(0) : keys.front();
        const glm::vec3 sway = read_triple(table["sway"], widest_sway_degrees);
        return {middle + sway, middle - sway, middle + sway};
    }

    static void read_times(const DataValue& list, AnimationChannel& channel) {
        for (const DataValue& time : list.items(2, limits::channel_keyframes)) {
            channel.times.push_back(time.number(0, 1));
        }
        if (std::ranges::adjacent_find(channel.times, std::greater_equal()) != channel.times.end()) {
            list.reject("must rise from each time to the next");
        }
        for (const size_t keys : {channel.rotations.size(), channel.offsets.size(), channel.scales.size()}) {
            if (keys > 1 && keys != channel.times.size()) {
                list.reject(fmt::format("has {} times for {} keyframes", channel.times.size(), keys));
            }
        }
    }

    AnimationChannel read_channel(const DataValue& table) const {
        AnimationChannel channel{.part = part_named(table["part"]).value_or(0),
                                 .smooth = table["smooth"].flag_or(true),
                                 .rotations = read_rotations(table),
                                 .phase = table["phase"].number_or(0, 0, 1),
                                 .repeats = static_cast<uint8_t>(table["repeat"].integer_or(1, 1, UINT8_MAX))};
        for (const DataValue& key : optional_items(table["offset"], limits::channel_keyframes)) {
            channel.offsets.push_back(read_length(key));
        }
        for (const DataValue& key : optional_items(table["scale"], limits::channel_keyframes)) {
            const std::vector<DataValue> axes = key.is_list() ? key.items(3, 3) : std::vector{key, key, key};
            channel.scales.emplace_back(axes[0].number(0, 100), axes[1].number(0, 100), axes[2].number(0, 100));
        }
        if (table["times"]) {
            read_times(table["times"], channel);
        }
        return channel;
    }

    void add_channel(const DataValue& table, Animation& animation) const {
        enum class Mirror : uint8_t { same, alternate, none };
        const DataValue word = table["mirror"];
        const auto mirror = word ? static_cast<Mirror>(word.choice({"same", "alternate", "none"})) : Mirror::same;
        const AnimationChannel channel = read_channel(table);
        const bool has_twin = !heritage_.empty() && heritage_[channel.part].twin;
        animation.channels.push_back(channel);
        if (has_twin && mirror != Mirror::none) {
            const uint8_t twin = heritage_[channel.part].twin.value_or(channel.part);
            animation.channels.push_back(mirrored(channel, twin, mirror == Mirror::alternate ? 0.5F : 0));
        } else if (mirror == Mirror::alternate) {
            word.reject("this part has no twin; give it `mirror = true`");
        }
    }

    Animation read_animation(const DataValue& table) const {
        Animation animation{.name = table["name"].name(), .length = table["length"].number_or(1, 0.01F, 1000)};
        if (std::ranges::count(model_.animations, animation.name, &Animation::name) != 0) {
            table["name"].reject("there is an animation of this name already");
        }
        if ((animation.name == "walk" || animation.name == "run") && table["speed"]) {
            animation.pace = std::clamp(table["speed"].number(0.05F, 64) / animation.length, 0.01F, 100.0F);
        }
        for (const DataValue& channel : table["channels"].items(1, limits::animation_channels)) {
            add_channel(channel, animation);
        }
        if (animation.channels.size() > limits::animation_channels) {
            table["channels"].reject(
                fmt::format("with those of twins, there are at most {}", limits::animation_channels));
        }
        return animation;
    }

    float unit_;
    Grain grain_;
    std::vector<std::string> colour_names_;
    EntityModel model_;
    std::vector<Heritage> heritage_; // by part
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
