#include "server/content/blocks/properties.hpp"

#include "server/content/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

PropertyValue read_value(const DataValue& value) {
    if (!value.is_table()) {
        return {value.name()};
    }
    const DataValue liquid = value["liquid"];
    return {.name = value["name"].name(),
            .reorientation = Reorientation::read(value),
            .eighths = value["eighths"].integer_or(PropertyValue::whole_height, 1, PropertyValue::whole_height),
            .placeable = value["placeable"].flag_or(true),
            .liquid =
                liquid ? liquid.reference([&](std::string_view /*own*/) { return liquid.text() != "water"; }) : ""};
}

} // namespace

void PropertyValue::apply(BlockState& state) const {
    for (size_t n = 0; eighths < whole_height && n < state.boxes.size(); ++n) {
        Box& box = state.boxes[n];
        const int height = (box.max[1] - box.min[1]) * eighths / whole_height;
        box.max[1] = static_cast<uint8_t>(box.min[1] + std::max(height, 1));
    }
    state.placeable = state.placeable && placeable;
    if (!liquid.empty() && state.shape != Shape::cube) {
        state.liquid = liquid;
        state.blocks_sky = true;
    }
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
        property.placed_by =
            static_cast<PlacedBy>(rule.choice({"heading", "height", "axis", "mount", "hand", "player"}));
    }
    return property;
}

Face read_face(const DataValue& name) {
    std::vector<std::string_view> names(face_count);
    std::ranges::transform(all_faces, names.begin(), [](Face face) { return name_of(face); });
    return all_faces[name.choice(names)];
}

} // namespace farvox::server
