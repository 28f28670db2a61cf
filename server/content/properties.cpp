#include "server/content/properties.hpp"

#include "server/content/limits.hpp"

#include <algorithm>
#include <bit>

namespace farvox::server {
namespace {

void swap_textures(BlockState& state, Face first, Face second) {
    std::swap(state.textures[static_cast<size_t>(first)], state.textures[static_cast<size_t>(second)]);
}

void swap_supports(BlockState& state, Face first, Face second) {
    const FaceMask both = face_bit(first) | face_bit(second);
    if (std::has_single_bit(static_cast<FaceMask>(state.supports & both))) {
        state.supports ^= both;
    }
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

// The textures and the supports on two sides trade places.
void swap_sides(BlockState& state, Face first, Face second) {
    swap_textures(state, first, second);
    swap_supports(state, first, second);
}

void lay_down(BlockState& state, Face low_end) {
    swap_sides(state, Face::down, low_end);
    swap_sides(state, Face::up, opposite(low_end));
    for (Box& box : state.boxes) {
        swap_axes(box, 1, axis_of(low_end));
    }
}

void turn_clockwise(BlockState& state) {
    for (const Face face : {Face::east, Face::south, Face::west}) {
        swap_sides(state, Face::north, face);
    }
    for (Box& box : state.boxes) {
        swap_axes(box, 0, 2);
        mirror(box, 0);
    }
    if (state.other_part) {
        constexpr std::array turned{Face::north, Face::south, Face::down, Face::up, Face::east, Face::west};
        state.other_part->side = turned[static_cast<size_t>(state.other_part->side)];
    }
}

void turn_over(BlockState& state, const std::string& upper_texture) {
    swap_supports(state, Face::down, Face::up);
    for (Box& box : state.boxes) {
        mirror(box, 1);
    }
    for (const Face face : all_faces) {
        if (axis_of(face) != 1 && !upper_texture.empty()) {
            state.textures[static_cast<size_t>(face)] = upper_texture;
        }
    }
}

PropertyValue read_value(const DataValue& value) {
    if (!value.is_table()) {
        return {value.name()};
    }
    PropertyValue read{.name = value["name"].name(),
                       .turn = value["turn"].integer_or(0, 0, 3),
                       .flip = value["flip"].flag_or(false),
                       .eighths =
                           value["eighths"].integer_or(PropertyValue::whole_height, 1, PropertyValue::whole_height),
                       .placeable = value["placeable"].flag_or(true)};
    if (const DataValue axis = value["lay"]) {
        read.lay = axis.choice({"x", "z"}) == 0 ? Face::west : Face::north;
    }
    return read;
}

} // namespace

void PropertyValue::reshape(BlockState& state, const std::string& upper_texture) const {
    if (lay) {
        lay_down(state, *lay);
    }
    for (int quarter = 0; quarter < turn; ++quarter) {
        turn_clockwise(state);
    }
    if (flip) {
        turn_over(state, upper_texture);
    }
    for (Box& box : state.boxes) {
        const int height = (box.max[1] - box.min[1]) * eighths / whole_height;
        box.max[1] = static_cast<uint8_t>(box.min[1] + std::max(height, 1));
    }
    state.placeable = state.placeable && placeable;
}

Property read_property(const DataValue& table) {
    Property property{table["name"].name()};
    for (const DataValue& value : table["values"].items(2, limits::property_values)) {
        const std::string& name = property.values.emplace_back(read_value(value)).name;
        if (std::ranges::count(property.values, name, &PropertyValue::name) > 1) {
            value.reject(fmt::format("the property has the value '{}' already", name));
        }
    }
    if (const DataValue rule = table["placed_by"]) {
        property.placed_by = static_cast<PlacedBy>(rule.choice({"heading", "height", "axis"}));
    }
    return property;
}

Face read_face(const DataValue& name) {
    std::vector<std::string_view> names(face_count);
    std::ranges::transform(all_faces, names.begin(), [](Face face) { return name_of(face); });
    return all_faces[name.choice(names)];
}

} // namespace farvox::server
