#include "common/base/compression.hpp"
#include "common/sim/limits.hpp"
#include "protocol/schema/catalogue_generated.h"
#include "protocol/wire/arms_conversions.hpp"
#include "protocol/wire/block_conversions.hpp"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/entity_conversions.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox {
namespace {

using namespace wire;

flatbuffers::Offset<fb::Biome> write_biome(Builder& builder, const Biome& biome) {
    const fb::Rgb grass = to_wire(biome.grass);
    const fb::Rgb foliage = to_wire(biome.foliage);
    const fb::Rgb water = to_wire(biome.water);
    return fb::CreateBiome(builder, builder.CreateString(biome.name), &grass, &foliage, &water,
                           static_cast<fb::Precipitation>(biome.precipitation), biome.fog);
}

flatbuffers::Offset<fb::Glider> write_glider(Builder& builder, const ItemType& item) {
    if (!item.glider) {
        return 0;
    }
    const auto [speed, top_speed, ratio, turn, lift] = *item.glider;
    return fb::CreateGliderDirect(builder, speed, top_speed, ratio, turn, lift, item.wing.kind.c_str(),
                                  item.wing.coat.c_str());
}

ItemType with_glider(ItemType item, const fb::Glider* wired, Checker& check) {
    if (wired != nullptr) {
        const Glider glider{wired->speed(), wired->top_speed(), wired->ratio(), wired->turn(), wired->lift()};
        check.require(glider.speed >= limits::least_glider_speed && glider.speed < glider.top_speed &&
                          glider.top_speed <= limits::vehicle_speed && glider.ratio >= limits::least_glide_ratio &&
                          glider.ratio <= limits::glide_ratio && glider.turn >= 0 &&
                          glider.turn <= limits::vehicle_turn && glider.lift >= 0 && glider.lift <= limits::glider_lift,
                      "a glider is out of range");
        item.glider = glider;
        item.wing = {check.name(wired->kind()), check.name(wired->coat())};
    }
    return item;
}

flatbuffers::Offset<fb::ItemType> write_item(Builder& builder, const ItemType& item) {
    const auto name = builder.CreateSharedString(item.name);
    const auto icon = builder.CreateSharedString(item.icon);
    const auto write_text = [&](const std::string& text) {
        return text.empty() ? 0 : builder.CreateSharedString(text);
    };
    const auto about = write_text(item.about);
    const auto plural = write_text(item.plural);
    const auto category = write_text(item.category);
    const auto arms = write_arms(builder, item);
    const auto glider = write_glider(builder, item);
    return fb::CreateItemType(builder, name, item.block, icon, item.max_stack, static_cast<fb::Tool>(item.tool),
                              item.tier, item.speed, item.heals, item.durability, item.food, about, plural, category,
                              arms, glider);
}

flatbuffers::Offset<fb::Recipe> write_recipe(Builder& builder, const Recipe& recipe) {
    const auto inputs = write_tables(builder, recipe.inputs, [&](const Ingredient& input) {
        const auto name = builder.CreateSharedString(input.name);
        return fb::CreateIngredient(builder, name, builder.CreateVector(input.any_of), input.count);
    });
    const fb::ItemStack output = to_wire(recipe.output);
    return fb::CreateRecipe(builder, &output, inputs, recipe.at.empty() ? 0 : builder.CreateSharedString(recipe.at),
                            recipe.seconds);
}

Biome read_biome(const fb::Biome& biome, Checker& check) {
    return {check.name(biome.name()),
            from_wire(*biome.grass()),
            from_wire(*biome.foliage()),
            from_wire(*biome.water()),
            std::min(static_cast<Precipitation>(biome.precipitation()), Precipitation::none),
            biome.fog()};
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

ItemBookPtr read_items(const fb::Catalogue& root, size_t state_count, Checker& check) {
    std::vector<ItemType> items = check.list(root.items(), limits::items, [&](const fb::ItemType& item) {
        check.require(item.block() < state_count && item.max_stack() > 0, "an item is malformed");
        return with_glider(with_arms(ItemType{check.name(item.name()), item.block(), read_texture(*item.icon(), check),
                                              item.max_stack(), static_cast<Tool>(item.tool()), item.tier(),
                                              item.speed(), item.heals(), item.durability(), item.food(),
                                              escape_controls(check.text(item.about(), limits::item_about_bytes)),
                                              check.name(item.plural()), check.name(item.category())},
                                     item.arms(), check),
                           item.glider(), check);
    });
    std::vector<Recipe> recipes = check.list(root.recipes(), limits::recipes, [&](const fb::Recipe& recipe) {
        const ItemStack output = from_wire(*recipe.output());
        check.require(!output.empty() && output.item < items.size(), "a recipe makes an unknown item");
        const auto read_input = [&](const fb::Ingredient& input) {
            return read_ingredient(input, items.size(), check);
        };
        return Recipe{output, check.list(recipe.inputs(), limits::recipe_inputs, read_input), check.name(recipe.at()),
                      recipe.seconds()};
    });
    return check.require(!items.empty(), "there are no items")
               ? std::make_shared<const ItemBook>(std::move(items), std::move(recipes))
               : nullptr;
}

Bytes unpacked_or_empty(ByteView catalogue) {
    Bytes plain;
    return decompress(catalogue, limits::catalogue_bytes, plain) ? plain : Bytes();
}

} // namespace

Bytes encode_catalogue(const Catalogue& catalogue, CatalogueForm form) {
    Builder builder;
    const auto [states, models] = write_blocks(builder, *catalogue.blocks, form == CatalogueForm::with_runs);
    const auto biomes =
        write_tables(builder, catalogue.biomes, [&](const Biome& biome) { return write_biome(builder, biome); });
    const auto items = write_tables(builder, catalogue.items->items(),
                                    [&](const ItemType& item) { return write_item(builder, item); });
    const auto recipes = write_tables(builder, catalogue.items->recipes(),
                                      [&](const Recipe& recipe) { return write_recipe(builder, recipe); });
    const auto kinds = write_tables(builder, catalogue.entity_kinds->all(),
                                    [&](const EntityKind& kind) { return write_kind(builder, kind); });
    builder.Finish(fb::CreateCatalogue(builder, states, biomes, items, recipes, kinds, models));
    return compress({bytes_in(builder)});
}

Bytes encode_catalogue_against(ByteView encoded, ByteView installed) {
    return compress_against(unpacked_or_empty(encoded), unpacked_or_empty(installed));
}

Result<Catalogue> decode_catalogue(ByteView encoded, ByteView installed) {
    Bytes plain;
    FARVOX_TRY(decompress(encoded, limits::catalogue_bytes, plain, unpacked_or_empty(installed)));
    const auto* root = verified<fb::Catalogue>(plain);
    if (root == nullptr) {
        return fail("the list of blocks does not follow the schema");
    }

    Checker check;
    std::vector<BlockState> states = read_blocks(*root, check);
    Catalogue catalogue{.biomes = check.list(root->biomes(), limits::biomes,
                                             [&](const auto& biome) { return read_biome(biome, check); })};
    catalogue.items = read_items(*root, states.size(), check);
    catalogue.entity_kinds = read_kinds(*root, check);
    check.require(!catalogue.biomes.empty(), "there are no biomes");
    if (check.require(!states.empty() && states[air].name == "air", "state 0 is not air")) {
        catalogue.blocks = std::make_shared<const BlockRegistry>(std::move(states));
    }
    return check.finish(std::move(catalogue));
}

} // namespace farvox
