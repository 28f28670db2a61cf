// The items of players and of containers, with the same methods for both.

#include "common/sim/items/item_words.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_inventory_pass = 120;
constexpr int64_t steps_per_container_read = 600;
constexpr int64_t steps_per_container_write = 4000;
constexpr int64_t steps_per_dropped_stack = 4000;

struct ContainerHandle {
    BlockPos pos;

    static constexpr RecordName lua_handle{"Container", "The slots of the block at one place, such as a chest."};
};

using SlotTable = std::map<int, StackArgument>;

// A copy of a holder's slots, so that a change is made whole or not at all. Nothing if the holder is gone.

std::optional<StoredStacks> read_slots(Script& script, const PlayerHandle& holder) {
    script.charge(steps_per_inventory_pass);
    const Player* player = holder.find(script);
    return player != nullptr ? std::optional(player->belongings()) : std::nullopt;
}

std::optional<StoredStacks> read_slots(Script& script, const ContainerHandle& holder) {
    script.charge(steps_per_container_read);
    const World& world = script.game().play().world;
    const size_t size = world.state_at(holder.pos).slots;
    if (size == 0 || world.data_in(chunk_of(holder.pos)) == nullptr) {
        return std::nullopt;
    }
    const std::string_view text = field_of(world.data(holder.pos), items_field);
    script.charge(std::ssize(text));
    return StoredStacks::read(text, size, script.game().items());
}

Outcome write_slots(Script& script, const PlayerHandle& holder, const StoredStacks& slots) {
    Player& player = holder.get(script);
    player.set_belongings(slots);
    player.must_save = true;
    return Outcome::accepted;
}

Outcome write_slots(Script& script, const ContainerHandle& holder, const StoredStacks& slots) {
    script.charge(steps_per_container_write);
    World& world = script.game().play().world;
    const auto data = with_field(world.data(holder.pos), items_field, slots.write(script.game().items()));
    return world.set_data(holder.pos, data, mod_cause(script.name(), script.causer()));
}

// What is given, taken and counted leaves a player's armour alone.
Stacks carried(const PlayerHandle& /*holder*/, Stacks stacks) {
    return stacks.first(inventory_slots);
}

Stacks carried(const ContainerHandle& /*holder*/, Stacks stacks) {
    return stacks;
}

std::string absence_of(const PlayerHandle& holder) {
    return holder.name + " is not in the world";
}

std::string absence_of(const ContainerHandle& holder) {
    return fmt::format("there is no loaded container at {} {} {}", holder.pos.x, holder.pos.y, holder.pos.z);
}

template <typename Holder>
std::vector<ItemStack> stacks_of(Script& script, const Holder& holder) {
    std::optional<StoredStacks> slots = read_slots(script, holder);
    if (!slots) {
        throw_error("{}", absence_of(holder));
    }
    return std::move(slots->stacks);
}

// `change` gives the reason why it cannot be made, if there is one.
template <typename Holder, typename Change>
YesOrWhyNot change_slots(Script& script, const Holder& holder, const Change& change) {
    std::optional<StoredStacks> slots = read_slots(script, holder);
    if (!slots) {
        return {false, absence_of(holder)};
    }
    const std::vector<ItemStack> before = slots->stacks;
    if (const std::optional<std::string> reason = change(Stacks(slots->stacks))) {
        return {false, reason};
    }
    return yes_or_why_not(Verdict(slots->stacks != before ? write_slots(script, holder, *slots) : Outcome::accepted));
}

// For players, who know "ruby:rough_gem" as "rough gem".
std::string spoken_name(Script& script, ItemId item, int64_t count) {
    const ItemType& type = script.game().items()[item];
    return name_for_count(type.name, count, type.plural);
}

std::string spoken_count(Script& script, const std::string& typed, int64_t count) {
    const ItemBook& book = script.game().items();
    if (book.find(typed) == no_item) {
        script.charge(std::ssize(book.recipes()));
        for (const Recipe& recipe : book.recipes()) {
            if (const auto group = std::ranges::find(recipe.inputs, typed, &Ingredient::name);
                group != recipe.inputs.end()) {
                return count_in_words(*group, count, book);
            }
        }
    }
    return count_in_words(book[or_throw(resolve_item(book, script.name(), typed)).item], count);
}

// One that carries no data stands for any stack of its item.
bool is_wanted(const ItemStack& stack, const ItemStack& wanted) {
    return wanted.data.empty() ? stack.item == wanted.item : stack.stacks_with(wanted);
}

int count_wanted(std::span<const ItemStack> stacks, const ItemStack& wanted) {
    int count = 0;
    for (const ItemStack& stack : stacks) {
        count += is_wanted(stack, wanted) ? stack.count : 0;
    }
    return count;
}

// Those with data go first, since a plain one could take what they need.
std::optional<std::string> take_all(Script& script, Stacks stacks, std::vector<ItemStack> wanted) {
    std::ranges::stable_partition(wanted, [](const ItemStack& stack) { return !stack.data.empty(); });
    for (const ItemStack& items : wanted) {
        script.charge(steps_per_inventory_pass);
        const int taken =
            items.data.empty() ? remove_items(stacks, items.item, items.count) : remove_matching(stacks, items);
        if (taken < items.count) {
            return fmt::format("that takes {} more {}", items.count - taken,
                               spoken_name(script, items.item, items.count - taken));
        }
    }
    return std::nullopt;
}

std::optional<std::string> give_all(Script& script, Stacks stacks, std::span<const ItemStack> given) {
    for (const ItemStack& items : given) {
        script.charge(steps_per_inventory_pass);
        if (!add_items(stacks, items, script.game().items()).empty()) {
            return fmt::format("there is no room for {} {}", items.count, spoken_name(script, items.item, items.count));
        }
    }
    return std::nullopt;
}

template <typename Holder>
std::tuple<std::optional<std::vector<LuaStack>>, std::optional<std::string>>
take_items(Script& script, const Holder& holder, const StacksArgument& items) {
    std::vector<LuaStack> taken;
    const auto [is_done, reason] = change_slots(script, holder, [&](Stacks all) {
        const Stacks stacks = carried(holder, all);
        const std::vector<ItemStack> before(stacks.begin(), stacks.end());
        std::optional<std::string> lack = take_all(script, stacks, items.stacks);
        for (size_t slot = 0; slot < stacks.size(); ++slot) {
            if (stacks[slot].count < before[slot].count) {
                taken.push_back(to_lua(script, before[slot].with_count(before[slot].count - stacks[slot].count)));
            }
        }
        return lack;
    });
    return {is_done ? std::optional(std::move(taken)) : std::nullopt, reason};
}

size_t slot_index(int slot, size_t size) {
    if (slot < 1 || static_cast<size_t>(slot) > size) {
        throw_error("the slots run from 1 to {}, and there is no slot {}", size, slot);
    }
    return static_cast<size_t>(slot - 1);
}

// Gives the reason why it cannot, if there is one.
template <typename Holder>
std::optional<std::string> put_in_slot(Script& script, Stacks stacks, int slot, const ItemStack& stack) {
    const ItemType& type = script.game().items()[stack.item];
    if (stack.count > type.max_stack) {
        throw_error("a slot holds at most {} {}, not {}", type.max_stack, type.name, stack.count);
    }
    const size_t index = slot_index(slot, stacks.size());
    if (std::is_same_v<Holder, PlayerHandle> && !fits_slot(stack, index, script.game().items())) {
        return fmt::format("{} is not worn there", spoken_name(script, stack.item, 1));
    }
    stacks[index] = stack.with_count(stack.count);
    return std::nullopt;
}

template <typename Holder>
void add_item_methods(Api& api) {
    api.method("give(items)", "Adds all of them, or none. Gives `true`, or `false` and why, as when there is no room.",
               [](Script& script, const Holder& holder, const StacksArgument& items) {
                   return change_slots(script, holder, [&](Stacks stacks) {
                       return give_all(script, carried(holder, stacks), items.stacks);
                   });
               });
    api.method(
        "take(items)",
        "Removes all of them, or none. Gives the stacks that it took, with their data, or `nil` and why. An item "
        "with no name or data stands for any of its kind, and plain ones go first.",
        take_items<Holder>);
    api.method("exchange(taken, given)",
               "Takes and gives as one step, or does neither. Gives `true`, or `false` and why.",
               [](Script& script, const Holder& holder, const StacksArgument& taken, const StacksArgument& given) {
                   return change_slots(script, holder, [&](Stacks all) {
                       const Stacks stacks = carried(holder, all);
                       const std::optional<std::string> lack = take_all(script, stacks, taken.stacks);
                       return lack ? lack : give_all(script, stacks, given.stacks);
                   });
               });
    api.method("count(item)", "How many of that item `take` could find.",
               [](Script& script, const Holder& holder, const StackArgument& item) {
                   std::vector<ItemStack> stacks = stacks_of(script, holder);
                   return count_wanted(carried(holder, stacks), item.stack);
               });
    api.method(
        "room_for(item)", "How many of that item `give` could add.",
        [](Script& script, const Holder& holder, const StackArgument& item) {
            std::vector<ItemStack> stacks = stacks_of(script, holder);
            return UINT16_MAX -
                   add_items(carried(holder, stacks), item.stack.with_count(UINT16_MAX), script.game().items()).count;
        });
    api.property("slot_count",
                 "How many slots there are. A player has 40: the first 9 are the hotbar, and the last 4 are worn on "
                 "head, body, legs and feet. Only the methods that name slots reach those four.",
                 [](Script& script, const Holder& holder) { return stacks_of(script, holder).size(); });
    api.method("slot(slot)", "What is in a slot, counted from 1; `nil` if it is empty.",
               [](Script& script, const Holder& holder, int slot) {
                   const std::vector<ItemStack> stacks = stacks_of(script, holder);
                   return to_lua_unless_empty(script, stacks[slot_index(slot, stacks.size())]);
               });
    api.method("set_slot(slot, stack)",
               "Replaces what is in a slot; `nil` empties it. Gives `true`, or `false` and why.",
               [](Script& script, const Holder& holder, int slot, const std::optional<StackArgument>& stack) {
                   return change_slots(script, holder, [&](Stacks stacks) {
                       return put_in_slot<Holder>(script, stacks, slot, stack.value_or(StackArgument()).stack);
                   });
               });
    api.method("slots()", "Every stack, under the number of its slot. Empty slots are missing, so use `pairs`.",
               [](Script& script, const Holder& holder) {
                   std::map<int, LuaStack> table;
                   for (int slot = 1; const ItemStack& stack : stacks_of(script, holder)) {
                       if (!stack.empty()) {
                           table[slot] = to_lua(script, stack);
                       }
                       ++slot;
                   }
                   return table;
               });
    api.method(
        "set_slots(stacks)",
        "Replaces all slots by a table such as `slots` gives; `{}` empties them. Gives `true`, or `false` and why.",
        [](Script& script, const Holder& holder, const SlotTable& table) {
            return change_slots(script, holder, [&](Stacks stacks) {
                std::ranges::fill(stacks, ItemStack());
                for (const auto& [slot, stack] : table) {
                    if (auto reason = put_in_slot<Holder>(script, stacks, slot, stack.stack)) {
                        return reason;
                    }
                }
                return std::optional<std::string>();
            });
        });
}

int give_or_drop(Script& script, const PlayerHandle& handle, const StacksArgument& items) {
    const PlayParts& play = script.game().play();
    Player& player = handle.get(script);
    std::vector<ItemStack> stacks = player.inventory.stacks;
    std::vector<ItemStack> spilled;
    for (const ItemStack& given : items.stacks) {
        const ItemStack& left = spilled.emplace_back(add_items(stacks, given, play.items));
        const int stack_size = play.items[given.item].max_stack;
        script.charge(steps_per_inventory_pass + (left.count + stack_size - 1) / stack_size * steps_per_dropped_stack);
    }
    player.inventory.stacks = std::move(stacks);
    player.must_save = true;
    int dropped = 0;
    for (const ItemStack& left : spilled) {
        play.drops.add(block_at(player.mover.body().position), left, mod_cause(script.name(), player.info.name));
        dropped += left.count;
    }
    return dropped;
}

} // namespace

void inventory_api(Api& api) {
    api.topic(
        "Inventories",
        "Players and containers have the same methods. Items are written `\"stick\"`, `\"3 stick\"` or as a Stack, and "
        "`items` may also be a list of those. Each change is whole or not made at all, and is saved in the same "
        "commit as the rest of the tick. Reading from a player who has left, or a container that is gone, is an "
        "error.");
    add_item_methods<PlayerHandle>(api);
    api.method("give_or_drop(items)", "Gives what fits, and drops the rest at their feet. Gives how many it dropped.",
               give_or_drop);

    api.function("count_in_words(item, count)",
                 "As a player reads it: `2 sticks`, `1 plank`, `3 white wool`. `item` may be a recipe's group.",
                 spoken_count);
    api.function("container(pos)", "The slots of the block there; `nil` if it has none. Changes go into the history.",
                 [](Script& script, BlockPos pos) {
                     block_for(script, pos); // loads its column
                     return read_slots(script, ContainerHandle{pos}) ? std::optional(ContainerHandle{pos})
                                                                     : std::nullopt;
                 });
    api.property("pos", "Where its block is.",
                 [](Script& /*script*/, const ContainerHandle& container) { return container.pos; });
    add_item_methods<ContainerHandle>(api);
}

} // namespace farvox::server
