// Reads the keys of a block's table.

#include "server/content/blocks/block_definition.hpp"
#include "server/content/blocks/block_media.hpp"
#include "server/content/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

std::vector<Box> read_boxes(const DataValue& list, int tallest = box_units) {
    std::vector<Box> boxes;
    for (const DataValue& value : list.items(1, limits::model_boxes)) {
        const std::vector<DataValue> numbers = value.items(6, 6);
        Box& box = boxes.emplace_back();
        for (size_t axis = 0; axis < 3; ++axis) {
            box.min[axis] = static_cast<uint8_t>(numbers[axis].integer(0, box_units));
            box.max[axis] = static_cast<uint8_t>(numbers[axis + 3].integer(0, axis == 1 ? tallest : box_units));
            if (box.min[axis] >= box.max[axis]) {
                value.reject("a box is [x0, y0, z0, x1, y1, z1], and must end above where it starts on each axis");
            }
        }
    }
    return boxes;
}

std::vector<Box> read_collision(const DataValue& list) {
    return read_boxes(list, tallest_box);
}

FaceMask read_sides(const DataValue& list) {
    FaceMask sides = 0;
    for (const DataValue& side : list.items(0, face_count)) {
        sides |= face_bit(read_face(side));
    }
    return sides;
}

Rgb read_light(const DataValue& list) {
    const std::vector<DataValue> parts = list.items(3, 3);
    const auto part = [&](size_t index) { return static_cast<uint8_t>(parts[index].integer(0, max_light)); };
    return {part(0), part(1), part(2)};
}

// The keys that may differ between the states of one block.
class StateKeys {
public:
    StateKeys(const DataValue& table, BlockBasics& basics) : table_(table), basics_(basics) {
        read_media_keys(table, basics, changes);
        read_form();
        read_look();
        read_flags();
        read_play();
    }

    // Those that only a variant has.
    void read_variant() {
        append("more_boxes", &BlockState::boxes, [](const DataValue& list) { return read_boxes(list); });
        append("more_collision", &BlockState::collision, read_collision);
        set("colour", &BlockState::colour, &DataValue::colour);
        BlockState surface;
        read_surface_keys(table_, basics_, surface);
        for (size_t face = 0; face < face_count; ++face) {
            if (const std::string& texture = surface.textures[face]; !texture.empty()) {
                changes.emplace_back([=](StateDraft& draft) { draft.state.textures[face] = texture; });
            }
        }
        if (const Reorientation more = Reorientation::read(table_); more != Reorientation()) {
            changes.emplace_back([=](StateDraft& draft) { draft.reorientation = draft.reorientation.then(more); });
        }
    }

    Changes<StateDraft> changes;

private:
    template <typename Field, typename Read>
    void set(std::string_view key, Field BlockState::*field, Read read) {
        if (const DataValue value = table_[key]) {
            changes.emplace_back([field, set = static_cast<Field>(std::invoke(read, value))](StateDraft& draft) {
                draft.state.*field = set;
            });
        }
    }

    template <typename Field>
    void set_number(std::string_view key, Field BlockState::*field, int min, int max) {
        set(key, field, [=](const DataValue& value) { return value.integer(min, max); });
    }

    template <typename Field>
    void set_choice(std::string_view key, Field BlockState::*field, size_t first,
                    std::initializer_list<std::string_view> names) {
        set(key, field, [&](const DataValue& value) { return first + value.choice(names); });
    }

    template <typename Read>
    void append(std::string_view key, std::vector<Box> BlockState::*field, Read read) {
        if (const DataValue value = table_[key]) {
            changes.emplace_back([field, more = read(value)](StateDraft& draft) {
                (draft.state.*field).insert((draft.state.*field).end(), more.begin(), more.end());
            });
        }
    }

    void read_form() {
        set_choice("shape", &BlockState::shape, 1, {"cube", "model", "cross", "liquid"});
        set("boxes", &BlockState::boxes, [](const DataValue& list) { return read_boxes(list); });
        set("collision", &BlockState::collision, read_collision);
        set("supports", &BlockState::supports, read_sides);
        set("join_sides", &BlockState::join_sides, read_sides);
        set("merges_to", &BlockState::merges_to, &DataValue::text);
        if (const DataValue list = table_["parts"]) {
            changes.emplace_back([parts = read_parts(list)](StateDraft& draft) { draft.parts = {parts}; });
        }
        if (const DataValue list = table_["more_parts"]) {
            changes.emplace_back([parts = read_parts(list)](StateDraft& draft) { draft.parts.push_back(parts); });
        }
    }

    void read_look() {
        set_choice("look", &BlockState::look, 1, {"opaque", "cutout", "translucent"});
        set_choice("tint", &BlockState::tint, 0, {"none", "grass", "foliage", "water"});
        set("light", &BlockState::light, read_light);
    }

    void read_flags() {
        constexpr std::array flags{
            std::pair{"solid", &BlockState::solid},
            std::pair{"blocks_sky", &BlockState::blocks_sky},
            std::pair{"replaceable", &BlockState::replaceable},
            std::pair{"placeable", &BlockState::placeable},
            std::pair{"sways", &BlockState::sways},
            std::pair{"holds_text", &BlockState::holds_text},
            std::pair{"climbable", &BlockState::climbable},
            std::pair{"holds_own_kind", &BlockState::holds_own_kind},
        };
        for (const auto& [key, field] : flags) {
            set(key, field, &DataValue::flag);
        }
    }

    void read_play() {
        set_choice("material", &BlockState::material, 0,
                   {"stone", "soil", "sand", "wood", "plant", "glass", "snow", "liquid", "metal", "cloth"});
        set("tool", &BlockState::tool, [&](const DataValue& name) { return basics_.tool(name); });
        set_number("tier", &BlockState::tier, 0, UINT8_MAX);
        set_number("harm", &BlockState::harm, 0, UINT8_MAX);
        set_number("dig_ms", &BlockState::dig_ms, 0, UINT16_MAX);
        set_number("item_count", &BlockState::item_count, 1, limits::stack_items);
        set_number("seat", &BlockState::seat, 0, box_units);
        set("behaviour", &BlockState::behaviour, BlockBasics::behaviour);
        set("station", &BlockState::station, [&](const DataValue& name) { return basics_.station(name); });
    }

    const DataValue& table_;
    BlockBasics& basics_;
};

void add_property(const DataValue& entry, const Property& property, BlockDefinition& block) {
    if (block.find_property(property.name)) {
        entry.reject(fmt::format("the block has '{}' already", property.name));
    } else if (block.properties.size() == limits::block_properties) {
        entry.reject(fmt::format("a block has at most {} properties", limits::block_properties));
    } else {
        block.properties.insert(std::ranges::upper_bound(block.properties, property.name, {}, &Property::name),
                                property);
    }
}

void read_properties(const DataValue& list, bool are_added, const BlockBasics& basics,
                     Changes<BlockDefinition>& changes) {
    for (const DataValue& entry : list.items()) {
        Property property = basics.property(entry);
        property.is_added = are_added;
        changes.emplace_back([=](BlockDefinition& block) { add_property(entry, property, block); });
    }
}

void read_variants(const DataValue& list, BlockBasics& basics, Changes<BlockDefinition>& changes) {
    for (const DataValue& table : list.items()) {
        table["when"].text();
        StateKeys keys(table, basics);
        keys.read_variant();
        const auto variant = std::make_shared<const BlockVariant>(BlockVariant{table["when"], std::move(keys.changes)});
        changes.emplace_back([=](BlockDefinition& block) {
            if (block.variants.size() == limits::block_variants) {
                table.reject(fmt::format("a block has at most {} variants", limits::block_variants));
            } else {
                block.variants.push_back(variant);
            }
        });
    }
}

template <typename Field, typename Value>
void set_field(Changes<BlockDefinition>& changes, Field BlockDefinition::*field, Value value) {
    changes.emplace_back([field, value = std::move(value)](BlockDefinition& block) { block.*field = value; });
}

void read_mechanisms(const DataValue& table, Changes<BlockDefinition>& changes) {
    if (const DataValue slots = table["slots"]) {
        const auto count = static_cast<uint8_t>(slots.integer(0, limits::container_slots));
        changes.emplace_back([count](BlockDefinition& block) { block.state.slots = count; });
    }
    for (const auto& [key, field] :
         {std::pair{"toggles", &BlockDefinition::toggles}, std::pair{"category", &BlockDefinition::category},
          std::pair{"family", &BlockDefinition::family}}) {
        if (const DataValue name = table[key]) {
            set_field(changes, field, name.name());
        }
    }
    if (const DataValue cell = table["second_cell"]) {
        set_field(changes, &BlockDefinition::second_cell,
                  BlockDefinition::SecondCell{cell["property"].name(), read_face(cell["side"])});
    }
    if (const DataValue faces_player = table["faces_player"]) {
        set_field(changes, &BlockDefinition::faces_player, faces_player.flag());
    }
    if (const DataValue joins = table["joins"]) {
        std::vector<std::string> groups;
        std::ranges::transform(joins.items(0, limits::join_groups), std::back_inserter(groups), &DataValue::name);
        set_field(changes, &BlockDefinition::joins, std::move(groups));
    }
    if (const DataValue swaps = table["textures"]) {
        changes.emplace_back([swaps](BlockDefinition& block) { block.texture_swaps.push_back(swaps); });
    }
}

} // namespace

std::optional<size_t> BlockDefinition::find_property(std::string_view name) const {
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? std::nullopt : std::optional<size_t>(found - properties.begin());
}

void BlockDefinition::apply(const Changes<BlockDefinition>& changes) {
    for (const auto& change : changes) {
        change(*this);
    }
}

Changes<BlockDefinition> read_block_keys(const DataValue& table, BlockBasics& basics) {
    const StateKeys keys(table, basics);
    Changes<BlockDefinition> changes(keys.changes.begin(), keys.changes.end());
    read_mechanisms(table, changes);
    read_properties(table["properties"], false, basics, changes);
    read_properties(table["added_properties"], true, basics, changes);
    read_variants(table["variants"], basics, changes);
    return changes;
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

} // namespace farvox::server
