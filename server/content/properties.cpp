#include "server/content/properties.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int liquid_levels = 8;

std::vector<std::string_view> values_of(BlockProperty property) {
    switch (property) {
    case BlockProperty::axis:
        return {"y", "x", "z"};
    case BlockProperty::facing:
        return {"north", "east", "south", "west"};
    case BlockProperty::half:
        return {"bottom", "top"};
    case BlockProperty::level:
        return {"0", "1", "2", "3", "4", "5", "6", "7"};
    case BlockProperty::open:
        return {"false", "true"};
    }
    return {};
}

void swap_textures(BlockState& state, Face first, Face second) {
    std::swap(state.textures[static_cast<size_t>(first)], state.textures[static_cast<size_t>(second)]);
}

void mirror(Box& box, size_t axis) {
    const uint8_t old_min = box.min[axis];
    box.min[axis] = static_cast<uint8_t>(box_units - box.max[axis]);
    box.max[axis] = static_cast<uint8_t>(box_units - old_min);
}

void swap_axes(Box& box, size_t first, size_t second) {
    std::swap(box.min[first], box.min[second]);
    std::swap(box.max[first], box.max[second]);
}

void lay_down(BlockState& state, Face low_end) {
    swap_textures(state, Face::down, low_end);
    swap_textures(state, Face::up, opposite(low_end));
    for (Box& box : state.boxes) {
        swap_axes(box, 1, axis_of(low_end));
    }
}

// Clockwise, seen from above.
void turn(BlockState& state, int quarters) {
    for (int quarter = 0; quarter < quarters; ++quarter) {
        for (const Face face : {Face::east, Face::south, Face::west}) {
            swap_textures(state, Face::north, face);
        }
        for (Box& box : state.boxes) {
            swap_axes(box, 0, 2);
            mirror(box, 0);
        }
    }
}

void flip(BlockState& state, const std::string& upper_texture) {
    for (Box& box : state.boxes) {
        mirror(box, 1);
    }
    for (const Face face : all_faces) {
        if (axis_of(face) != 1 && !upper_texture.empty()) {
            state.textures[static_cast<size_t>(face)] = upper_texture;
        }
    }
}

void drain(BlockState& state, int level) {
    for (Box& box : state.boxes) {
        const int depth = (box.max[1] - box.min[1]) * (liquid_levels - level) / liquid_levels;
        box.max[1] = static_cast<uint8_t>(box.min[1] + std::max(depth, 1));
    }
    state.placeable = false;
}

// Gives `state` the look of the value at this place in values_of(property), which is not the first.
void apply(BlockState& state, BlockProperty property, int value, const std::string& upper_texture) {
    switch (property) {
    case BlockProperty::axis:
        lay_down(state, value == 1 ? Face::west : Face::north);
        break;
    case BlockProperty::facing:
        turn(state, value);
        break;
    case BlockProperty::half:
        flip(state, upper_texture);
        break;
    case BlockProperty::level:
        drain(state, value);
        break;
    case BlockProperty::open:
        turn(state, 3);
        break;
    }
}

} // namespace

std::vector<std::string_view> block_property_names() {
    return {"axis", "facing", "half", "level", "open"};
}

std::vector<BlockState> expand_states(const BlockState& block, std::vector<BlockProperty> properties,
                                      const std::string& upper_texture) {
    std::ranges::sort(properties);
    std::vector<BlockState> states{block};
    states[0].text = block.name;

    for (const BlockProperty property : properties) {
        const std::string_view key = block_property_names()[static_cast<size_t>(property)];
        const std::vector<std::string_view> values = values_of(property);
        std::vector<BlockState> variants;
        for (const BlockState& state : states) {
            for (size_t value = 0; value < values.size(); ++value) {
                BlockState& variant = variants.emplace_back(state);
                variant.text.append(property == properties.front() ? "[" : ",").append(key).append("=");
                variant.text.append(values[value]).append(property == properties.back() ? "]" : "");
                if (value != 0) {
                    variant.is_default = false;
                    apply(variant, property, static_cast<int>(value), upper_texture);
                }
            }
        }
        states = std::move(variants);
    }
    return states;
}

} // namespace farvox::server
