// The items and recipes of a world, and what digging gives.
#pragma once

#include "common/base/clock.hpp"
#include "common/sim/items/arms.hpp"
#include "common/sim/items/item_data.hpp"
#include "common/sim/items/item_looks.hpp"
#include "common/sim/movement/vehicles.hpp"
#include "common/voxel/block_registry.hpp"

namespace farvox {

// Holds for one run of a server; worlds store items by name.
using ItemId = uint16_t;

constexpr ItemId no_item = 0;

struct ItemType {
    std::string name;    // an item that places a block has that block's name
    StateId block = air; // the default state of the block that it places, if it does
    std::string icon;    // a file in assets/textures, without ".png"; empty to draw the block
    uint8_t max_stack = limits::stack_items;
    Tool tool = Tool::none;
    uint8_t tier = 0;        // it harvests the blocks of its tool up to this tier
    uint8_t speed = 1;       // how many times faster than a hand it digs what suits it
    uint8_t heals = 0;       // health, if it can be eaten
    uint16_t durability = 0; // the uses after which it is worn out; 0 if it does not wear
    uint8_t food = 0;        // of 20: how much it nourishes above peaceful

    // Each may be empty.
    std::string about;    // a line for its tooltip
    std::string plural;   // of its name in words, where the rules of item_words.hpp are wrong
    std::string category; // where the recipe book lists it
    std::string leaves;   // the item that comes back when it is eaten; clients are not told

    ItemUse use = ItemUse::none;
    std::string behaviour{};      // a mod's, which says what its use does
    bool aims_at_liquids = false; // where otherwise a click passes through them
    float hold_seconds = 0;       // until it is fully drawn
    bool is_shield = false;
    uint8_t zoom = 1; // how many times it magnifies while it is held up
    Weapon weapon{};
    Shot shot{};
    std::optional<Armour> armour{};

    std::optional<Glider> glider{}; // it works from anywhere in the inventory
    WingLook wing{};

    Grip grip = Grip::small;
    Worn worn{};

    bool operator==(const ItemType&) const = default;
};

// Empty is no_item with a count of 0 and no data.
struct ItemStack {
    ItemId item = no_item;
    uint16_t count = 0;
    ItemData data; // of each of its items

    bool empty() const { return count == 0; }
    bool stacks_with(const ItemStack& other) const { return item == other.item && data == other.data; }

    // As many of the same items, with their data.
    ItemStack with_count(int wanted) const {
        return wanted == 0 ? ItemStack() : ItemStack{item, static_cast<uint16_t>(wanted), data};
    }

    bool operator==(const ItemStack&) const = default;
};

struct Ingredient {
    std::string name;           // of the item, or of the group, such as "planks"
    std::vector<ItemId> any_of; // they may be mixed
    uint16_t count = 1;

    bool operator==(const Ingredient&) const = default;
};

struct Recipe {
    ItemStack output;
    std::vector<Ingredient> inputs; // taken in this order
    std::string at;                 // a block of this station must be within reach, unless it is empty
    uint16_t seconds = 0;           // above 0, people load its station and wait, and the recipe book only shows it

    bool operator==(const Recipe&) const = default;
};

// A recipe by its place in the ItemBook, made so many times.
struct CraftStep {
    uint16_t recipe = 0;
    uint16_t times = 1;
    ItemId makes = no_item; // or any; a reload may give the recipe's place to another

    bool operator==(const CraftStep&) const = default;
};

struct Loot {
    ItemStack items;
    uint16_t one_in = 1; // the chance
};

// Immutable, so any thread may read it.
class ItemBook {
public:
    using LootTable = std::map<std::string, std::vector<Loot>, std::less<>>; // by the block's name

    // An item's number is its place in `items`, whose first stands for no item. A block that `loot` lacks drops its own
    // item. Clients get no loot table.
    ItemBook(std::vector<ItemType> items, std::vector<Recipe> recipes, LootTable loot = {});

    // The first entry, and one item for each block that players may place.
    static std::vector<ItemType> block_items(const BlockRegistry& blocks);

    const ItemType& operator[](ItemId id) const { return items_[id]; }
    std::span<const ItemType> items() const { return items_; }
    std::span<const Recipe> recipes() const { return recipes_; }

    // no_item if there is none of that name.
    ItemId find(std::string_view name) const;

    // Fails with the nearest name.
    Result<ItemId> parse(std::string_view name) const;

    // Reads "torch" or "iron_pickaxe[name=Old Faithful]".
    Result<ItemStack> parse_stack(std::string_view text, uint16_t count) const;

    std::vector<Loot> loot_of(const BlockState& block) const;

    // The tool of the lowest tier that gets anything out of `block`. no_item if a hand does, or if no tool does.
    ItemId least_tool_for(const BlockState& block) const;

private:
    std::vector<ItemType> items_;
    std::vector<Recipe> recipes_;
    LootTable loot_;
    std::map<std::string, ItemId, std::less<>> by_name_;
};

using ItemBookPtr = std::shared_ptr<const ItemBook>;

// In survival. A tool that is worn out is no faster than a hand.
Duration dig_time(const BlockState& block, const ItemStack& held, const ItemBook& book);

// Whether digging `block` with `held` drops anything.
bool can_harvest(const BlockState& block, const ItemType& held);

} // namespace farvox
