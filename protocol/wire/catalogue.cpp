#include "common/base/compression.hpp"
#include "protocol/schema/catalogue_generated.h"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/entity_conversions.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox {
namespace {

using namespace wire;

Rgb read_light(const fb::Rgb& light) {
    const auto part = [](uint8_t value) { return std::min<uint8_t>(value, max_light); };
    return {part(light.r()), part(light.g()), part(light.b())};
}

// An empty text is left out.
flatbuffers::Offset<flatbuffers::String> write_optional_name(Builder& builder, const std::string& name) {
    return name.empty() ? 0 : builder.CreateSharedString(name);
}

auto write_placed_properties(Builder& builder, const std::vector<PlacedProperty>& properties) {
    const auto write = [&](const PlacedProperty& property) {
        return fb::CreatePlacedProperty(builder, builder.CreateSharedString(property.name),
                                        static_cast<fb::PlacedBy>(property.rule));
    };
    return properties.empty() ? 0 : write_tables(builder, properties, write);
}

flatbuffers::Offset<fb::OtherPart> write_other_part(Builder& builder, const std::optional<OtherPart>& part) {
    return part ? fb::CreateOtherPart(builder, static_cast<fb::Face>(part->side), part->state, part->is_main) : 0;
}

flatbuffers::Offset<fb::BlockState> write_state(Builder& builder, const BlockState& state) {
    const auto name = builder.CreateSharedString(state.name);
    const auto text = builder.CreateSharedString(state.text);
    const auto boxes = write_structs(builder, state.boxes, [](const Box& box) {
        return fb::Box(box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]);
    });
    std::array<flatbuffers::Offset<flatbuffers::String>, face_count> faces;
    std::ranges::transform(state.textures, faces.begin(),
                           [&](const std::string& texture) { return builder.CreateSharedString(texture); });
    const auto textures = fb::CreateTextures(builder, faces[0], faces[1], faces[2], faces[3], faces[4], faces[5]);
    const auto implied = write_optional_name(builder, state.implied);
    const auto placed_properties = write_placed_properties(builder, state.placed_properties);
    const auto other_part = write_other_part(builder, state.other_part);
    const auto behaviour = write_optional_name(builder, state.behaviour);
    const auto station = write_optional_name(builder, state.station);
    const fb::Rgb colour = to_wire(state.colour);
    const fb::Rgb light = to_wire(state.light);
    return fb::CreateBlockState(
        builder, name, text, static_cast<fb::Shape>(state.shape), static_cast<fb::Look>(state.look), boxes, textures,
        static_cast<fb::Tint>(state.tint), &colour, &light, state.is_default, state.solid, state.blocks_sky,
        state.replaceable, state.placeable, state.sways, state.holds_text, static_cast<fb::Material>(state.material),
        state.climbable, state.harm, state.dig_ms, static_cast<fb::Tool>(state.tool), state.tier, implied,
        placed_properties, state.faces_player, other_part, state.supports, state.toggled, state.slots, behaviour,
        station, state.is_alias);
}

flatbuffers::Offset<fb::Biome> write_biome(Builder& builder, const Biome& biome) {
    const fb::Rgb grass = to_wire(biome.grass);
    const fb::Rgb foliage = to_wire(biome.foliage);
    const fb::Rgb water = to_wire(biome.water);
    return fb::CreateBiome(builder, builder.CreateString(biome.name), &grass, &foliage, &water);
}

flatbuffers::Offset<fb::ItemType> write_item(Builder& builder, const ItemType& item) {
    const auto name = builder.CreateSharedString(item.name);
    const auto icon = builder.CreateSharedString(item.icon);
    return fb::CreateItemType(builder, name, item.block, icon, item.max_stack, static_cast<fb::Tool>(item.tool),
                              item.tier, item.speed, item.heals);
}

flatbuffers::Offset<fb::Recipe> write_recipe(Builder& builder, const Recipe& recipe) {
    const auto inputs = write_tables(builder, recipe.inputs, [&](const Ingredient& input) {
        const auto name = builder.CreateSharedString(input.name);
        return fb::CreateIngredient(builder, name, builder.CreateVector(input.any_of), input.count);
    });
    const fb::ItemStack output = to_wire(recipe.output);
    return fb::CreateRecipe(builder, &output, inputs, write_optional_name(builder, recipe.at));
}

// A texture's name becomes part of a path.
std::string read_texture(const flatbuffers::String& wired, Checker& check) {
    std::string name = check.text(&wired, limits::asset_name_bytes);
    check.require(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
                  "a texture's name has more than lower-case letters, digits and _");
    return name;
}

Box read_box(const fb::Box& wired, Checker& check) {
    const Box box{{wired.min_x(), wired.min_y(), wired.min_z()}, {wired.max_x(), wired.max_y(), wired.max_z()}};
    for (size_t axis = 0; axis < 3; ++axis) {
        check.require(box.min[axis] <= box.max[axis] && box.max[axis] <= box_units, "a box is outside its cell");
    }
    return box;
}

// What placing and using it do.
void read_mechanisms(const fb::BlockState& wired, size_t state_count, BlockState& state, Checker& check) {
    if (wired.placed_properties() != nullptr) {
        const auto read = [&](const fb::PlacedProperty& property) {
            return PlacedProperty{check.name(property.name()), static_cast<PlacedBy>(property.rule())};
        };
        state.placed_properties = check.list(wired.placed_properties(), limits::block_properties, read);
        std::erase_if(state.placed_properties, [](const PlacedProperty& each) { return each.rule > PlacedBy::axis; });
    }
    if (const fb::OtherPart* part = wired.other_part()) {
        check.require(part->side() <= fb::Face::MAX && part->state() < state_count, "a block's other part is unknown");
        state.other_part = {static_cast<Face>(part->side()), part->state(), part->is_main()};
    }
    check.require(wired.toggled() < state_count, "a block toggles to an unknown state");
    check.require(wired.slots() <= limits::container_slots, "a container has too many slots");
    state.faces_player = wired.faces_player();
    state.supports = wired.supports();
    state.toggled = wired.toggled();
    state.slots = wired.slots();
    state.behaviour = check.name(wired.behaviour());
    state.station = check.name(wired.station());
}

BlockState read_state(const fb::BlockState& wired, size_t state_count, Checker& check) {
    BlockState state{
        .name = check.name(wired.name()),
        .text = check.name(wired.text()),
        .implied = check.name(wired.implied()),
        .shape = known_or(wired.shape(), Shape::model),
        .look = known_or(wired.look(), Look::cutout),
        .boxes =
            check.structs(wired.boxes(), limits::model_boxes, [&](const auto& box) { return read_box(box, check); }),
        .tint = known_or(wired.tint(), Tint::none),
        .colour = from_wire(*wired.colour()),
        .light = read_light(*wired.light()),
        .is_default = wired.is_default(),
        .solid = wired.solid(),
        .blocks_sky = wired.blocks_sky(),
        .replaceable = wired.replaceable(),
        .placeable = wired.placeable(),
        .sways = wired.sways(),
        .holds_text = wired.holds_text(),
        .material = known_or(wired.material(), Material::stone),
        .climbable = wired.climbable(),
        .harm = wired.harm(),
        .dig_ms = wired.dig_ms(),
        .tool = static_cast<Tool>(wired.tool()),
        .tier = wired.tier(),
        .is_alias = wired.is_alias(),
    };
    read_mechanisms(wired, state_count, state, check);
    const fb::Textures& faces = *wired.textures();
    std::ranges::transform(
        std::array{faces.west(), faces.east(), faces.down(), faces.up(), faces.north(), faces.south()},
        state.textures.begin(), [&](const auto* name) { return read_texture(*name, check); });
    return state;
}

Biome read_biome(const fb::Biome& biome, Checker& check) {
    return {check.name(biome.name()), from_wire(*biome.grass()), from_wire(*biome.foliage()),
            from_wire(*biome.water())};
}

Ingredient read_ingredient(const fb::Ingredient& wired, size_t item_count, Checker& check) {
    Ingredient input{.name = check.name(wired.name()), .count = wired.count()};
    if (check.require(wired.any_of()->size() <= limits::ingredient_choices, "a list is too long")) {
        input.any_of.assign(wired.any_of()->begin(), wired.any_of()->end());
    }
    check.require(!input.any_of.empty() && std::ranges::max(input.any_of) < item_count,
                  "a recipe takes an unknown item");
    return input;
}

ItemBookPtr read_items(const fb::Catalogue& root, Checker& check) {
    std::vector<ItemType> items = check.list(root.items(), limits::items, [&](const fb::ItemType& item) {
        check.require(item.block() < root.states()->size() && item.max_stack() > 0, "an item is malformed");
        return ItemType{check.name(item.name()),
                        item.block(),
                        read_texture(*item.icon(), check),
                        item.max_stack(),
                        static_cast<Tool>(item.tool()),
                        item.tier(),
                        item.speed(),
                        item.heals()};
    });
    std::vector<Recipe> recipes = check.list(root.recipes(), limits::recipes, [&](const fb::Recipe& recipe) {
        const ItemStack output = from_wire(*recipe.output());
        check.require(!output.empty() && output.item < items.size(), "a recipe makes an unknown item");
        const auto read_input = [&](const fb::Ingredient& input) {
            return read_ingredient(input, items.size(), check);
        };
        return Recipe{output, check.list(recipe.inputs(), limits::recipe_inputs, read_input), check.name(recipe.at())};
    });
    return check.require(!items.empty(), "there are no items")
               ? std::make_shared<const ItemBook>(std::move(items), std::move(recipes))
               : nullptr;
}

} // namespace

Bytes encode_catalogue(const Catalogue& catalogue) {
    Builder builder;
    const auto states = write_tables(builder, catalogue.blocks->states(),
                                     [&](const BlockState& state) { return write_state(builder, state); });
    const auto biomes =
        write_tables(builder, catalogue.biomes, [&](const Biome& biome) { return write_biome(builder, biome); });
    const auto items = write_tables(builder, catalogue.items->items(),
                                    [&](const ItemType& item) { return write_item(builder, item); });
    const auto recipes = write_tables(builder, catalogue.items->recipes(),
                                      [&](const Recipe& recipe) { return write_recipe(builder, recipe); });
    const auto kinds = write_tables(builder, catalogue.entity_kinds->all(),
                                    [&](const EntityKind& kind) { return write_kind(builder, kind); });
    builder.Finish(fb::CreateCatalogue(builder, states, biomes, items, recipes, kinds));
    return compress({bytes_in(builder)});
}

Result<Catalogue> decode_catalogue(ByteView encoded) {
    Bytes plain;
    FARVOX_TRY(decompress(encoded, limits::catalogue_bytes, plain));
    const auto* root = verified<fb::Catalogue>(plain);
    if (root == nullptr) {
        return fail("the list of blocks does not follow the schema");
    }

    Checker check;
    std::vector<BlockState> states = check.list(root->states(), limits::block_states, [&](const auto& state) {
        return read_state(state, root->states()->size(), check);
    });
    Catalogue catalogue{.biomes = check.list(root->biomes(), limits::biomes,
                                             [&](const auto& biome) { return read_biome(biome, check); })};
    catalogue.items = read_items(*root, check);
    catalogue.entity_kinds = read_kinds(*root, check);
    check.require(!catalogue.biomes.empty(), "there are no biomes");
    if (check.require(!states.empty() && states[air].name == "air", "state 0 is not air")) {
        catalogue.blocks = std::make_shared<const BlockRegistry>(std::move(states));
    }
    return check.finish(std::move(catalogue));
}

} // namespace farvox
