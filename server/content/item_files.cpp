#include "server/content/item_files.hpp"

#include "common/base/files.hpp"
#include "common/sim/limits.hpp"
#include "server/content/blocks.hpp"
#include "server/content/blocks/block_basics.hpp"
#include "server/content/items/arms_keys.hpp"
#include "server/content/items/item_look_keys.hpp"
#include "server/content/items/vehicle_keys.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server {
namespace {

constexpr int most_food = 20;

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

// `name` is all or part of the text of `source`.
ItemId item_named(const ItemBook& book, std::string_view name, const DataValue& source) {
    const Result<ItemId> item =
        book.parse(source.reference(name, [&](std::string_view full) { return book.find(full) != no_item; }));
    if (!item) {
        source.reject(item.error().message);
    }
    return item ? *item : no_item;
}

void read_line(const DataValue& value, size_t max_bytes, std::string& line) {
    line = value ? value.text() : line;
    if (line.size() > max_bytes || !is_plain_text(line)) {
        value.reject(fmt::format("must be one line of at most {} bytes", max_bytes));
    }
}

// Over the values that are there.
void read_item_keys(const DataValue& table, const BlockBasics& basics, ItemType& item) {
    if (const DataValue icon = table["icon"]) {
        item.icon = basics.texture(icon);
    }
    if (const DataValue tool = table["tool"]) {
        item.tool = basics.tool(tool);
    }
    read_line(table["about"], limits::item_about_bytes, item.about);
    read_line(table["plural"], limits::asset_name_bytes, item.plural);
    item.category = table["category"] ? table["category"].name() : item.category;
    item.max_stack = static_cast<uint8_t>(table["stack"].integer_or(item.max_stack, 1, limits::stack_items));
    item.tier = static_cast<uint8_t>(table["tier"].integer_or(item.tier, 0, UINT8_MAX));
    item.speed = static_cast<uint8_t>(table["speed"].integer_or(item.speed, 1, UINT8_MAX));
    item.food = static_cast<uint8_t>(table["food"].integer_or(item.food, 0, most_food));
    item.heals = static_cast<uint8_t>(table["heals"].integer_or(item.heals > 0 ? item.heals : item.food, 0, UINT8_MAX));
    read_glider_keys(table, item);
    read_arms_keys(table, item);
    item.durability = static_cast<uint16_t>(table["durability"].integer_or(item.durability, 0, UINT16_MAX));
    if (item.durability > 0) {
        if (table["stack"] && item.max_stack > 1) {
            table["stack"].reject("an item with a durability does not stack, since each has its own wear");
        }
        item.max_stack = 1;
    }
    read_item_look_keys(table, item);
}

std::vector<ItemType> read_items(DataFiles& files, const BlockRegistry& blocks, const BlockBasics& basics) {
    std::vector<ItemType> items = ItemBook::block_items(blocks);
    for (const DataValue& table : files.list("item")) {
        ItemType item{.name = table["name"].own_name()};
        if (std::ranges::count(items, item.name, &ItemType::name) != 0 || items.size() == limits::items) {
            table["name"].reject("there is an item or a block of this name already, or there are too many items");
            break;
        }
        read_item_keys(table, basics, item);
        if (!table["icon"]) {
            item.icon = basics.texture(table["name"]);
        }
        if (!table["stack"] && item.tool != Tool::none) {
            item.max_stack = 1;
        }
        items.push_back(std::move(item));
    }

    const ItemBook names(items, {});
    const auto read_leftover = [&](const DataValue& leaves, ItemType& item) {
        item.leaves = leaves ? names[item_named(names, leaves.text(), leaves)].name : item.leaves;
    };
    for (const DataValue& table : files.list("item")) {
        read_leftover(table["leaves"], items[names.find(table["name"].own_name())]);
    }
    for (const DataValue& change : files.changes_of("item")) {
        ItemType& item = items[item_named(names, change["item"].text(), change["item"])];
        read_item_keys(change, basics, item);
        read_leftover(change["leaves"], item);
    }
    return items;
}

// `items` in the places that they have in `numbered`, and then the new ones.
std::vector<ItemType> keep_numbers(std::span<const ItemType> items, std::span<const ItemType> numbered) {
    std::vector<ItemType> kept;
    std::map<std::string_view, size_t> places;
    for (const ItemType& item : numbered) {
        places.emplace(item.name, kept.size());
        kept.push_back({.name = item.name, .icon = "missing", .max_stack = item.max_stack});
    }
    for (const ItemType& item : items) {
        if (const auto place = places.find(item.name); place != places.end()) {
            kept[place->second] = item;
        } else if (kept.size() < limits::items) {
            kept.push_back(item);
        }
    }
    return kept;
}

// A block may be listed several times, and with no item, to drop nothing. Another mod's block keeps what it dropped.
ItemBook::LootTable read_loot(DataFiles& files, const BlockRegistry& blocks, const ItemBook& book) {
    ItemBook::LootTable loot;
    for (const DataValue& table : files.list("loot")) {
        const BlockState& block = blocks[read_block_name(table["block"], blocks)];
        const bool is_own = mod_of_name(block.name) == table.mod_name();
        std::vector<Loot>& drops =
            loot.try_emplace(block.name, is_own ? std::vector<Loot>() : book.loot_of(block)).first->second;
        if (table["replace"].flag_or(false)) {
            drops.clear();
        }
        const auto one_in = static_cast<uint16_t>(table["one_in"].integer_or(1, 1, UINT16_MAX));
        if (const DataValue items = table["drops"]) {
            drops.push_back({read_stack(book, items), one_in});
        }
    }
    return loot;
}

class RecipeReader {
public:
    RecipeReader(const BlockRegistry& blocks, const ItemBook& book) : book_(book) {
        for (const BlockState& state : blocks.states()) {
            if (!state.station.empty() && std::ranges::count(stations_, state.station) == 0) {
                stations_.emplace_back(state.station);
            }
        }
    }

    std::vector<Recipe> read(DataFiles& files) {
        for (const DataValue& table : files.list("group")) {
            add_to_group(table);
        }

        // A mod that withdraws an item's recipes keeps those that it gives itself.
        std::map<ItemId, std::string_view> withdrawn_by;
        for (const DataValue& change : files.changes_of("item")) {
            if (!change["keep_recipes"].flag_or(true)) {
                withdrawn_by[item_named(book_, change["item"].text(), change["item"])] = change.mod_name();
            }
        }

        std::vector<Recipe> recipes;
        for (const DataValue& table : files.list("recipe")) {
            Recipe recipe = read_recipe(table);
            const auto withdrawn = withdrawn_by.find(recipe.output.item);
            if (recipes.size() == limits::recipes) {
                table.reject(fmt::format("there are at most {} recipes in all", limits::recipes));
            } else if ((withdrawn == withdrawn_by.end() || withdrawn->second == table.mod_name()) &&
                       std::ranges::find(recipes, recipe) == recipes.end()) {
                recipes.push_back(std::move(recipe));
            }
        }
        return recipes;
    }

private:
    // Tables of one name add up, and a mod's add to the base game's group of that name.
    void add_to_group(const DataValue& table) {
        const DataValue name = table["name"];
        const std::string group =
            name.reference([&](std::string_view own) { return !groups_.contains(without_mod(own)); });
        if (book_.find(group) != no_item) {
            name.reject("there is an item of this name already");
        }
        std::vector<ItemId>& members = groups_[group];
        for (const DataValue& member : table["items"].items(1, limits::ingredient_choices)) {
            if (const ItemId item = item_named(book_, member.text(), member); std::ranges::count(members, item) == 0) {
                members.push_back(item);
            }
        }
        if (members.size() > limits::ingredient_choices) {
            name.reject(fmt::format("a group has at most {} items", limits::ingredient_choices));
        }
    }

    Recipe read_recipe(const DataValue& table) const {
        Recipe recipe{.output = read_stack(book_, table["makes"])};
        if (const DataValue at = table["at"]) {
            const auto is_station = [&](std::string_view full) { return std::ranges::count(stations_, full) != 0; };
            const std::string station = at.reference(is_station);
            if (!is_station(station)) {
                at.choice(stations_);
            }
            recipe.at = station == stations_.front() ? "" : station;
        }
        recipe.seconds = static_cast<uint16_t>(table["seconds"].integer_or(0, 0, UINT16_MAX));
        if (recipe.seconds > 0 && recipe.at.empty()) {
            table["seconds"].reject("only a station can work a recipe over time, so say `at` which");
        }
        for (const DataValue& input : table["from"].items(1, limits::recipe_inputs)) {
            const Amount amount = read_amount(input);
            const std::string name = input.reference(amount.name, [&](std::string_view full) {
                return groups_.contains(full) || book_.find(full) != no_item;
            });
            const auto group = groups_.find(name);
            if (group == groups_.end() && book_.find(name) == no_item && groups_.contains(name + "s")) {
                input.reject(fmt::format("there is no item named '{0}'; did you mean the group '{0}s'?", name));
            }
            recipe.inputs.push_back(
                {name, group != groups_.end() ? group->second : std::vector{item_named(book_, amount.name, input)},
                 amount.count});
        }
        return recipe;
    }

    const ItemBook& book_;
    std::vector<std::string_view> stations_{"hand"};
    std::map<std::string, std::vector<ItemId>, std::less<>> groups_;
};

} // namespace

ItemStack read_stack(const ItemBook& book, const DataValue& value) {
    const Amount amount = read_amount(value);
    const ItemId item = item_named(book, amount.name, value);
    if (amount.count > book[item].max_stack) {
        value.reject(fmt::format("a stack of {} holds only {}", amount.name, book[item].max_stack));
    }
    return {item, amount.count};
}

ItemBook read_item_book(DataFiles& files, const BlockBasics& basics, const BlockRegistry& blocks,
                        std::span<const ItemType> numbered) {
    const std::vector<ItemType> defined = read_items(files, blocks, basics);
    std::vector<ItemType> items = keep_numbers(defined, numbered);

    // The files may not name a stand-in, since there will be none after a restart.
    const ItemBook known(defined, {});
    std::vector<ItemType> nameable = items;
    for (ItemType& item : nameable) {
        item.name = known.find(item.name) == no_item ? "" : item.name;
    }
    const ItemBook names(std::move(nameable), {});
    ItemBook::LootTable loot = read_loot(files, blocks, names);
    return {std::move(items), RecipeReader(blocks, names).read(files), std::move(loot)};
}

Result<ItemBookPtr> parse_items(const BlockRegistry& blocks, std::string_view items, std::string_view recipes) {
    const std::string basics_text =
        FARVOX_TRY(read_file(shared_path("assets/block_basics.toml"), limits::data_file_bytes));
    DataFiles basics_file;
    basics_file.add("block_basics.toml", basics_text);
    DataFiles files;
    files.add("items.toml", items);
    files.add("recipes.toml", recipes);
    ItemBook book = read_item_book(files, BlockBasics(basics_file, {}, {}), blocks);
    FARVOX_TRY(files.check());
    return std::make_shared<const ItemBook>(std::move(book));
}

} // namespace farvox::server
