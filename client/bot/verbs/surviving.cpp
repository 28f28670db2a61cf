// The verbs for health, items and chests.

#include "client/bot/actions/errand.hpp"
#include "client/bot/actions/hands.hpp"
#include "client/bot/actions/pickup.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "client/bot/travel/displacement_watch.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

using Pace = Driver::Pace;

constexpr int most_items = inventory_slots * limits::stack_items;

Items tally(std::span<const ItemStack> stacks, const ItemBook& book) {
    Items items;
    for (const ItemStack& stack : stacks) {
        if (!stack.empty()) {
            items[book[stack.item].name] += stack.count;
        }
    }
    return items;
}

ItemId parse_item(Driver& driver, const std::string& name) {
    return driver.with_client([&](Client& client) { return item_called(client, name); });
}

Slot slot_of(std::span<const ItemStack> stacks, ItemId item, std::string_view what) {
    const auto found = std::ranges::find(stacks, item, &ItemStack::item);
    if (found == stacks.end()) {
        throw refusal(Outcome::missing_items, what, "there is none");
    }
    return static_cast<Slot>(found - stacks.begin());
}

class ChestTurn {
public:
    explicit ChestTurn(Driver& driver) : driver_(driver) {
        driver.require([&](Client& /*locked*/) { return driver.begin_chest_turn(); },
                       driver.deadline({}, "another call to close its chest"));
    }

    ChestTurn(const ChestTurn&) = delete;
    ChestTurn& operator=(const ChestTurn&) = delete;
    ~ChestTurn() { driver_.end_chest_turn(); }

private:
    Driver& driver_;
};

// Keeps a chest open for as long as it lives.
class ChestVisit {
public:
    ChestVisit(Driver& driver, Cell cell, std::string_view what) : driver_(driver) {
        driver.request(Pace::edit, what, [&](Client& client) {
            if (const BlockState* there = state_at(client.world(), cell); there != nullptr && there->slots == 0) {
                throw refusal(Outcome::nothing_there, what, "there is " + there->name);
            }
            return client.use_block(to_block(cell));
        });
    }

    ChestVisit(const ChestVisit&) = delete;
    ChestVisit& operator=(const ChestVisit&) = delete;

    ~ChestVisit() {
        driver_.with_any_client([](Client& client) { client.close_container(); });
    }

private:
    Driver& driver_;
};

// Gives what `work` does, which runs with the chest open.
template <typename Work>
auto at_chest(Driver& driver, Cell cell, const Work& work) {
    const ChestTurn turn(driver);
    const std::string what = "open a chest at " + text_of(cell);
    decltype(work()) result{};
    act_in_sight(driver, to_block(cell), what, [&] {
        const ChestVisit visit(driver, cell, what);
        result = work();
    });
    return result;
}

const std::vector<ItemStack>& chest_stacks(const Client& client, std::string_view what) {
    if (!client.container()) {
        throw refusal(Outcome::nothing_there, what, "the chest is gone or out of reach");
    }
    return client.container()->stacks;
}

enum class Transfer : uint8_t { to_ground, to_chest, from_chest };

// Moves a stack at a time, and gives how many items that was. With no count, it stops where the room ends.
int transfer(Driver& driver, Transfer way, ItemId item, Count count, const std::string& what) {
    const auto source = [&](const Client& client) -> const std::vector<ItemStack>& {
        if (way != Transfer::to_ground) {
            const std::vector<ItemStack>& chest = chest_stacks(client, what);
            return way == Transfer::from_chest ? chest : client.inventory();
        }
        return client.inventory();
    };
    const auto room_for = [&](const Client& client, int wanted) {
        if (way == Transfer::to_ground) {
            return wanted;
        }
        std::vector<ItemStack> trial = way == Transfer::to_chest ? chest_stacks(client, what) : client.inventory();
        int fitting = 0;
        for (const ItemStack& stack : source(client)) {
            const int offered = stack.item == item ? std::min<int>(stack.count, wanted - fitting) : 0;
            const int left = add_items(trial, stack.with_count(offered), client.items()).count;
            fitting += offered - left;
            if (left > 0) {
                break;
            }
        }
        return fitting;
    };

    const int total = driver.with_client([&](Client& client) {
        const int present = count_of(source(client), item);
        if (present < count.value_or(0)) {
            throw refusal(Outcome::missing_items, what, fmt::format("there are {}, not {}", present, *count));
        }
        const int fitting = room_for(client, count.value_or(present));
        if (fitting < count.value_or(0)) {
            throw refusal(Outcome::no_room, what, fmt::format("there is room for {}, not {}", fitting, *count));
        }
        return fitting;
    });

    for (int moved = 0; moved < total;) {
        driver.request(Pace::edit, what, [&](Client& client) {
            const Slot slot = slot_of(source(client), item, what);
            const auto part = static_cast<uint16_t>(std::min<int>(source(client)[slot].count, total - moved));
            moved += part;
            return client.move_items(way == Transfer::from_chest ? first_container_slot + slot : slot,
                                     way == Transfer::to_ground ? the_ground : other_side, part);
        });
    }
    return total;
}

void check_count(Count count) {
    check_range("a count", count.value_or(1), 1, most_items);
}

} // namespace

int Bot::health() const {
    return driver_->with_client([](Client& client) { return client.vitals().health; });
}

int Bot::breath() const {
    return driver_->with_client([](Client& client) { return client.vitals().breath; });
}

Items Bot::inventory() const {
    return driver_->with_client([](Client& client) { return tally(client.inventory(), client.items()); });
}

std::optional<std::string> Bot::held() const {
    return driver_->with_client([](Client& client) {
        const ItemStack stack = client.inventory()[client.held_slot()];
        return stack.empty() ? std::nullopt : std::optional(client.items()[stack.item].name);
    });
}

std::vector<Recipe> Bot::recipes() const {
    const ItemBookPtr book = driver_->with_client([](Client& client) { return client.world().catalogue().items; });
    std::vector<Recipe> recipes;
    for (const farvox::Recipe& recipe : book->recipes()) {
        recipes.push_back(
            {.item = (*book)[recipe.output.item].name, .amount = recipe.output.count, .station = recipe.at});
        for (const Ingredient& input : recipe.inputs) {
            recipes.back().needs[input.name] += input.count;
        }
    }
    return recipes;
}

void Bot::hold(const std::string& item) {
    const ItemId id = parse_item(*driver_, item);
    driver_->with_client([&](Client& client) { client.hold(slot_of(client.inventory(), id, "hold " + item)); });
}

void Bot::eat(const std::string& item) {
    const ItemId id = parse_item(*driver_, item);
    const std::string what = "eat " + item;
    driver_->request(Pace::edit, what, [&](Client& client) {
        if (client.items()[id].heals == 0) {
            throw refusal(Outcome::missing_items, what, "it is not food");
        }
        return client.eat(slot_of(client.inventory(), id, what));
    });
}

void Bot::drop(const std::string& item, Count count) {
    check_count(count);
    driver_->await_the_server(driver_->deadline({}, "the server to see where the bot looks"));
    transfer(*driver_, Transfer::to_ground, parse_item(*driver_, item), count, "drop " + item);
}

Items Bot::collect(double radius) {
    check_range("a radius", radius, 0, limits::max_detail_blocks);
    const Items before = inventory();
    const auto watch = driver_->with_client([](Client& client) { return DisplacementWatch(client); });
    pick_up_around(*driver_, radius);
    driver_->with_client([&](Client& client) { watch.check(client, "collect the drops"); });
    return gains_between(before, inventory());
}

Items Bot::chest(Cell cell) {
    const auto look = [](Client& client) { return tally(chest_stacks(client, "look into the chest"), client.items()); };
    return at_chest(*driver_, cell, [&] { return driver_->with_client(look); });
}

int Bot::store(Cell chest, const std::string& item, Count count) {
    check_count(count);
    const ItemId id = parse_item(*driver_, item);
    return at_chest(*driver_, chest,
                    [&] { return transfer(*driver_, Transfer::to_chest, id, count, "store " + item); });
}

int Bot::take(Cell chest, const std::string& item, Count count) {
    check_count(count);
    const ItemId id = parse_item(*driver_, item);
    return at_chest(*driver_, chest,
                    [&] { return transfer(*driver_, Transfer::from_chest, id, count, "take " + item); });
}

} // namespace farvox::bot
