#include "server/content/item_files.hpp"

#include "common/base/files.hpp"
#include "server/content/block_basics.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server {
namespace {

// "stick" or "4 stick".
struct Amount {
    std::string name;
    uint16_t count = 1;
};

Amount read_amount(const DataValue& value) {
    const std::string text = value.text();
    const size_t space = text.find(' ');
    if (space == std::string::npos) {
        return {text};
    }
    Amount amount{text.substr(space + 1), 0};
    if (std::from_chars(text.data(), &text[space], amount.count).ptr != &text[space] || amount.count < 1 ||
        amount.count > limits::stack_items) {
        value.reject(
            fmt::format("write a name, or a count from 1 to {} and a name, as in \"4 stick\"", limits::stack_items));
    }
    return amount;
}

ItemId item_named(const ItemBook& book, const std::string& name, const DataValue& source) {
    const Result<ItemId> item = book.parse(name);
    if (!item) {
        source.reject(item.error().message);
    }
    return item ? *item : no_item;
}

ItemStack read_stack(const ItemBook& book, const DataValue& value) {
    const Amount amount = read_amount(value);
    const ItemId item = item_named(book, amount.name, value);
    if (amount.count > book[item].max_stack) {
        value.reject(fmt::format("a stack of {} holds only {}", amount.name, book[item].max_stack));
    }
    return {item, amount.count};
}

std::vector<ItemType> read_items(DataFile& file, const BlockRegistry& blocks, const BlockBasics& basics,
                                 const std::optional<Path>& icon_folder) {
    std::vector<ItemType> items = ItemBook::block_items(blocks);
    for (const DataValue& table : file["item"].items()) {
        ItemType item{.name = table["name"].name()};
        if (std::ranges::count(items, item.name, &ItemType::name) != 0 || items.size() == limits::items) {
            table["name"].reject("there is an item or a block of this name already, or there are too many items");
            break;
        }

        const DataValue icon = table["icon"] ? table["icon"] : table["name"];
        item.icon = icon.name();
        if (std::error_code ignored; icon_folder && !exists(*icon_folder / (item.icon + ".png"), ignored)) {
            icon.reject(fmt::format("there is no icon {}.png in {}", item.icon, icon_folder->string()));
        }
        item.tool = table["tool"] ? basics.tool(table["tool"]) : Tool::none;
        item.max_stack = static_cast<uint8_t>(
            table["stack"].integer_or(item.tool == Tool::none ? limits::stack_items : 1, 1, limits::stack_items));
        item.tier = static_cast<uint8_t>(table["tier"].integer_or(0, 0, UINT8_MAX));
        item.speed = static_cast<uint8_t>(table["speed"].integer_or(1, 1, UINT8_MAX));
        item.heals = static_cast<uint8_t>(table["heals"].integer_or(0, 0, UINT8_MAX));
        items.push_back(std::move(item));
    }
    return items;
}

ItemBook::LootTable read_loot(DataFile& file, const BlockRegistry& blocks, const ItemBook& book) {
    ItemBook::LootTable loot;
    for (const DataValue& table : file["loot"].items()) {
        const DataValue block = table["block"];
        if (const Result<StateId> known = blocks.parse(block.name()); !known) {
            block.reject(known.error().message);
        }
        // A block may be listed several times, and with no item, to drop nothing.
        std::vector<Loot>& drops = loot[block.text()];
        const auto one_in = static_cast<uint16_t>(table["one_in"].integer_or(1, 1, UINT16_MAX));
        if (const DataValue items = table["drops"]) {
            drops.push_back({read_stack(book, items), one_in});
        }
    }
    return loot;
}

// "hand", and then the stations that blocks have.
std::vector<std::string_view> places_to_craft(const BlockRegistry& blocks) {
    std::vector<std::string_view> places{"hand"};
    for (const BlockState& state : blocks.states()) {
        if (!state.station.empty() && std::ranges::count(places, state.station) == 0) {
            places.emplace_back(state.station);
        }
    }
    return places;
}

std::vector<Recipe> read_recipes(DataFile& file, const BlockRegistry& blocks, const ItemBook& book) {
    std::map<std::string, std::vector<ItemId>> groups;
    for (const DataValue& table : file["group"].items()) {
        const std::string name = table["name"].name();
        if (groups.contains(name) || book.find(name) != no_item) {
            table["name"].reject("there is a group or an item of this name already");
        }
        for (const DataValue& member : table["items"].items(1, limits::ingredient_choices)) {
            groups[name].push_back(item_named(book, member.text(), member));
        }
    }

    const std::vector<std::string_view> places = places_to_craft(blocks);
    std::vector<Recipe> recipes;
    for (const DataValue& table : file["recipe"].items(0, limits::recipes)) {
        Recipe& recipe = recipes.emplace_back();
        recipe.output = read_stack(book, table["makes"]);
        if (const size_t place = table["at"] ? table["at"].choice(places) : 0; place > 0) {
            recipe.at = places[place];
        }
        for (const DataValue& input : table["from"].items(1, limits::recipe_inputs)) {
            const Amount amount = read_amount(input);
            const auto group = groups.find(amount.name);
            recipe.inputs.push_back(
                {amount.name, group != groups.end() ? group->second : std::vector{item_named(book, amount.name, input)},
                 amount.count});
        }
    }
    return recipes;
}

Result<ItemBookPtr> read_book(const BlockRegistry& blocks, DataFile& item_file, DataFile& recipe_file,
                              const std::optional<Path>& icon_folder) {
    const BlockBasics basics = FARVOX_TRY(BlockBasics::load());
    std::vector<ItemType> items = read_items(item_file, blocks, basics, icon_folder);
    const ItemBook names(items, {});
    ItemBook::LootTable loot = read_loot(item_file, blocks, names);
    FARVOX_TRY(item_file.check());
    std::vector<Recipe> recipes = read_recipes(recipe_file, blocks, names);
    FARVOX_TRY(recipe_file.check());
    return std::make_shared<const ItemBook>(std::move(items), std::move(recipes), std::move(loot));
}

} // namespace

Result<ItemBookPtr> parse_items(const BlockRegistry& blocks, std::string_view items, std::string_view recipes) {
    DataFile item_file("items.toml", items);
    DataFile recipe_file("recipes.toml", recipes);
    return read_book(blocks, item_file, recipe_file, std::nullopt);
}

Result<ItemBookPtr> load_items(const BlockRegistry& blocks) {
    const Path item_path = shared_path("assets/items.toml");
    const Path recipe_path = shared_path("assets/recipes.toml");
    const Result<std::string> items = read_file(item_path, limits::data_file_bytes);
    FARVOX_TRY(items);
    const Result<std::string> recipes = read_file(recipe_path, limits::data_file_bytes);
    FARVOX_TRY(recipes);

    DataFile item_file(item_path.string(), *items);
    DataFile recipe_file(recipe_path.string(), *recipes);
    return read_book(blocks, item_file, recipe_file, shared_path("assets/textures"));
}

} // namespace farvox::server
