// Reads the keys of a block's table.

#include "server/content/block_definition.hpp"
#include "server/content/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Box read_box(const DataValue& value) {
    const std::vector<DataValue> numbers = value.items(6, 6);
    Box box;
    for (size_t axis = 0; axis < 3; ++axis) {
        box.min[axis] = static_cast<uint8_t>(numbers[axis].integer(0, box_units));
        box.max[axis] = static_cast<uint8_t>(numbers[axis + 3].integer(0, box_units));
        if (box.min[axis] >= box.max[axis]) {
            value.reject("a box is [x0, y0, z0, x1, y1, z1], and must end above where it starts on each axis");
        }
    }
    return box;
}

void add_boxes(const DataValue& list, BlockState& state) {
    for (const DataValue& box : list.items(1, limits::model_boxes)) {
        state.boxes.push_back(read_box(box));
    }
}

void read_form(const DataValue& table, BlockState& state) {
    if (const DataValue shape = table["shape"]) {
        state.shape = static_cast<Shape>(1 + shape.choice({"cube", "model", "cross", "liquid"}));
    }
    if (const DataValue boxes = table["boxes"]) {
        state.boxes.clear();
        add_boxes(boxes, state);
    }
    if (const DataValue supports = table["supports"]) {
        state.supports = 0;
        for (const DataValue& side : supports.items(0, face_count)) {
            state.supports |= face_bit(read_face(side));
        }
    }
}

void read_look(const DataValue& table, BlockState& state) {
    if (const DataValue look = table["look"]) {
        state.look = static_cast<Look>(1 + look.choice({"opaque", "cutout", "translucent"}));
    }
    if (const DataValue tint = table["tint"]) {
        state.tint = static_cast<Tint>(tint.choice({"none", "grass", "foliage", "water"}));
    }
    if (const DataValue light = table["light"]) {
        const std::vector<DataValue> parts = light.items(3, 3);
        const auto part = [&](size_t index) { return static_cast<uint8_t>(parts[index].integer(0, max_light)); };
        state.light = {part(0), part(1), part(2)};
    }
}

void read_flags(const DataValue& table, BlockState& state) {
    constexpr std::array flags{
        std::pair{"solid", &BlockState::solid},
        std::pair{"blocks_sky", &BlockState::blocks_sky},
        std::pair{"replaceable", &BlockState::replaceable},
        std::pair{"placeable", &BlockState::placeable},
        std::pair{"sways", &BlockState::sways},
        std::pair{"holds_text", &BlockState::holds_text},
        std::pair{"climbable", &BlockState::climbable},
    };
    for (const auto& [key, member] : flags) {
        state.*member = table[key].flag_or(state.*member);
    }
}

void read_play(const DataValue& table, const BlockBasics& basics, BlockState& state) {
    if (const DataValue material = table["material"]) {
        state.material = static_cast<Material>(
            material.choice({"stone", "soil", "sand", "wood", "plant", "glass", "snow", "liquid"}));
    }
    if (const DataValue tool = table["tool"]) {
        state.tool = basics.tool(tool);
    }
    state.tier = static_cast<uint8_t>(table["tier"].integer_or(state.tier, 0, UINT8_MAX));
    state.harm = static_cast<uint8_t>(table["harm"].integer_or(state.harm, 0, UINT8_MAX));
    state.dig_ms = static_cast<uint16_t>(table["dig_ms"].integer_or(state.dig_ms, 0, UINT16_MAX));
    if (const DataValue behaviour = table["behaviour"]) {
        state.behaviour = behaviour.name();
    }
    if (const DataValue station = table["station"]) {
        state.station = station.name();
    }
}

// Those that may differ between the states of one block.
void read_state_keys(const DataValue& table, const BlockBasics& basics, BlockState& state) {
    read_form(table, state);
    read_look(table, state);
    read_flags(table, state);
    read_play(table, basics, state);
}

void add_properties(const DataValue& list, bool are_added, const BlockBasics& basics, BlockDefinition& block) {
    for (const DataValue& entry : list.items()) {
        Property property = basics.property(entry);
        property.is_added = are_added;
        if (block.find_property(property.name)) {
            entry.reject(fmt::format("the block has '{}' already", property.name));
        } else if (block.properties.size() == limits::block_properties) {
            entry.reject(fmt::format("a block has at most {} properties", limits::block_properties));
        } else {
            const auto place = std::ranges::upper_bound(block.properties, property.name, {}, &Property::name);
            block.properties.insert(place, std::move(property));
        }
    }
}

void read_mechanisms(const DataValue& table, BlockDefinition& block) {
    block.state.slots = static_cast<uint8_t>(table["slots"].integer_or(block.state.slots, 0, limits::container_slots));
    if (const DataValue toggles = table["toggles"]) {
        block.toggles = toggles.name();
    }
    if (const DataValue cell = table["second_cell"]) {
        block.second_cell = {cell["property"].name(), read_face(cell["side"])};
    }
    if (const DataValue faces_player = table["faces_player"]) {
        block.faces_player = faces_player.flag();
    }
}

} // namespace

std::optional<size_t> BlockDefinition::find_property(std::string_view name) const {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional<size_t>(found - properties.begin());
}

void read_block_keys(const DataValue& table, BlockBasics& basics, BlockDefinition& block) {
    read_state_keys(table, basics, block.state);
    read_mechanisms(table, block);
    add_properties(table["properties"], false, basics, block);
    add_properties(table["added_properties"], true, basics, block);
    for (const DataValue& variant : table["variants"].items()) {
        if (block.variants.size() == limits::block_variants) {
            variant.reject(fmt::format("a block has at most {} variants", limits::block_variants));
            break;
        }
        // Even a variant that no state matches is checked.
        BlockState unused;
        variant["when"].text();
        read_variant_keys(variant, basics, unused);
        block.variants.push_back(variant);
    }
}

void read_surface_keys(const DataValue& table, BlockBasics& basics, BlockState& state) {
    if (const DataValue colour = table["colour"]) {
        state.colour = colour.colour();
    }
    if (const DataValue texture = table["texture"]) {
        state.textures.fill(basics.texture(texture));
    }
    for (const auto& [key, face] :
         {std::pair{"top", Face::up}, std::pair{"bottom", Face::down}, std::pair{"front", Face::north}}) {
        if (const DataValue texture = table[key]) {
            state.textures[static_cast<size_t>(face)] = basics.texture(texture);
        }
    }
}

void read_variant_keys(const DataValue& table, BlockBasics& basics, BlockState& state) {
    read_state_keys(table, basics, state);
    read_surface_keys(table, basics, state);
    if (const DataValue more = table["more_boxes"]) {
        add_boxes(more, state);
    }
}

} // namespace farvox::server
