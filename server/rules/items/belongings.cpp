#include "server/rules/items/belongings.hpp"

#include "common/sim/items/craft_plan.hpp"
#include "server/rules/blocks/access.hpp"

namespace farvox::server {
namespace {

// So that the thrower has time to turn away.
constexpr Duration thrown_for = std::chrono::seconds(2);

size_t slots_at(const PlayParts& play, BlockPos pos) {
    return play.world.state_at(pos).slots;
}

bool can_use_container(const PlayParts& play, const Player& player) {
    return player.container && check_reach(player.mover.body(), *player.container) == Outcome::accepted &&
           slots_at(play, *player.container) > 0 && is_in_sight(play, player, *player.container);
}

std::string_view container_text(const PlayParts& play, BlockPos pos) {
    return field_of(play.world.data(pos), items_field);
}

// In a chest anything goes, and in a form's container what the form allows.
const SlotRule& rule_for(const Player& player, size_t slot) {
    static const SlotRule open{true, true, true};
    static const SlotRule closed;
    if (!player.container_view || player.container_view->pos != player.container) {
        return open;
    }
    return slot < player.container_view->rules.size() ? player.container_view->rules[slot] : closed;
}

// Judged by what became of each slot, so that a swap is held to the rules of both.
Verdict check_slot_rules(const ContainerEvent& move) {
    for (size_t slot = 0; slot < move.before.size(); ++slot) {
        const ItemStack& before = move.before[slot];
        const ItemStack& after = move.after[slot];
        const int kept = before.stacks_with(after) ? std::min(before.count, after.count) : 0;
        if (before.count > kept && !rule_for(move.player, slot).may_take) {
            return {Outcome::not_allowed, "nothing can be taken from that slot"};
        }
        if (after.count > kept && !rule_for(move.player, slot).takes(after.item)) {
            return {Outcome::not_allowed, "that does not go into that slot"};
        }
    }
    return {};
}

// Copies of all that a move can touch, so that it happens whole or not at all.
struct Table {
    const Player& player;
    StoredStacks own;       // the inventory, and then the armour
    StoredStacks container; // no slots unless one is open

    ItemStack* slot(Slot number) {
        if (number < player_slots) {
            return &own.stacks[number];
        }
        const auto in_container = static_cast<size_t>(number - first_container_slot);
        return in_container < container.stacks.size() && rule_for(player, in_container).is_shown
                   ? &container.stacks[in_container]
                   : nullptr;
    }

    // Gives what did not fit.
    ItemStack add_to_container(ItemStack items, const ItemBook& book) {
        for (const bool into_empty : {false, true}) {
            for (size_t place = 0; place < container.stacks.size(); ++place) {
                if (container.stacks[place].empty() == into_empty && rule_for(player, place).takes(items.item)) {
                    items = add_items(Stacks(container.stacks).subspan(place, 1), items, book);
                }
            }
        }
        return items;
    }

    ItemStack add_opposite(Slot number, const ItemStack& items, const ItemBook& book) {
        const Stacks carried = Stacks(own.stacks).first(inventory_slots);
        if (!container.stacks.empty()) {
            return number < player_slots ? add_to_container(items, book) : add_items(carried, items, book);
        }
        if (is_armour_slot(number)) {
            return add_items(carried, items, book);
        }
        return add_items(number < hotbar_slots ? carried.subspan(hotbar_slots) : carried.first(hotbar_slots), items,
                         book);
    }

    // After a move, since a swap fills both slots.
    bool suits(Slot number, const ItemBook& book) const {
        return !is_armour_slot(number) || fits_slot(own.stacks[number], number, book);
    }

    // What goes to the ground is the caller's to drop. False if there is no room.
    bool move(ItemStack& from, Slot from_slot, Slot to_slot, const ItemStack& moving, const ItemBook& book) {
        if (to_slot != the_ground && to_slot != other_side) {
            ItemStack* to = slot(to_slot);
            return to != nullptr && move_between(from, *to, moving.count, book);
        }
        const int left = to_slot == the_ground ? 0 : add_opposite(from_slot, moving, book).count;
        take_from(from, moving.count - left);
        return left < moving.count;
    }
};

Verdict store_container(const PlayParts& play, const ContainerEvent& event, const std::string& text, TimePoint now) {
    if (Verdict access = check_access(play, event.player, event.pos, now); !access) {
        return access;
    }
    if (Verdict allowed = check_slot_rules(event); !allowed) {
        return allowed;
    }
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    const auto data = with_field(play.world.data(event.pos), items_field, text);
    return play.world.set_data(event.pos, data, {event.player.info.name});
}

Verdict check_steps(const PlayParts& play, const Player& player, std::span<const CraftStep> steps) {
    std::optional<Stations> stations;
    for (const CraftStep& step : steps) {
        if (step.recipe >= play.items.recipes().size() || step.times == 0) {
            return Outcome::nothing_there;
        }
        const Recipe& recipe = play.items.recipes()[step.recipe];
        if (step.makes != no_item && step.makes != recipe.output.item) {
            return {Outcome::nothing_there, "the recipes have just changed; try again"};
        }
        if (recipe.at.empty()) {
            continue;
        }
        if (!stations) {
            stations = stations_in_reach(play.world, player.mover.body());
        }
        if (!stations->contains(recipe.at)) {
            return {Outcome::needs_station, fmt::format("that needs a {} within reach", recipe.at)};
        }
    }
    return {};
}

} // namespace

Verdict perform(const PlayParts& play, Player& player, const message::MoveItems& move, TimePoint now) {
    const bool is_open = can_use_container(play, player);
    const BlockPos pos = player.container.value_or(BlockPos());
    const StoredStacks before =
        is_open ? StoredStacks::read(container_text(play, pos), slots_at(play, pos), play.items) : StoredStacks();
    Table table{player, player.belongings(), before};

    ItemStack* from = table.slot(move.from);
    if (from == nullptr || move.items.empty() || from->item != move.items.item) {
        return Outcome::missing_items;
    }
    const ItemStack moving = from->with_count(std::min(from->count, move.items.count));
    if (!table.move(*from, move.from, move.to, moving, play.items)) {
        return Outcome::no_room;
    }
    if (!table.suits(move.from, play.items) || !table.suits(move.to, play.items)) {
        return {Outcome::not_allowed, "that is not worn there"};
    }

    const ContainerEvent event{player, pos, before.stacks, table.container.stacks};
    const bool changes_container = before.stacks != table.container.stacks;
    if (changes_container) {
        if (Verdict stored = store_container(play, event, table.container.write(play.items), now); !stored) {
            return stored;
        }
    }
    if (move.to == the_ground) {
        play.drops.throw_from(player.entity.body, player.entity.gaze, moving, {player.info.name}, now + thrown_for);
    }
    player.set_belongings(table.own);
    player.must_save = true;
    if (changes_container) {
        play.events.tell(event);
    }
    return Outcome::accepted;
}

Verdict perform(const PlayParts& play, Player& player, const message::Craft& request, TimePoint /*now*/) {
    std::vector<CraftStep> steps = request.parts;
    steps.push_back({request.recipe, request.times, request.makes});
    if (Verdict possible = check_steps(play, player, steps); !possible) {
        return possible;
    }
    std::vector<ItemStack> trial = player.inventory.stacks;
    if (const Outcome made = craft(trial, steps, play.items); made != Outcome::accepted) {
        return made;
    }
    const auto event_of = [&](const CraftStep& step) {
        return CraftEvent{player, play.items.recipes()[step.recipe], step.times};
    };
    for (const CraftStep& step : steps) {
        if (Verdict allowed = play.events.ask(event_of(step)); !allowed) {
            return allowed;
        }
    }
    // A guard may have given or taken items, so the trial's result is not used.
    if (const Outcome made = craft(player.inventory.stacks, steps, play.items); made != Outcome::accepted) {
        return made;
    }
    player.must_save = true;
    for (const CraftStep& step : steps) {
        play.events.tell(event_of(step));
    }
    return {};
}

void give(const PlayParts& play, Player& player, const ItemStack& items) {
    play.drops.add(block_at(player.mover.body().position), add_items(player.inventory.stacks, items, play.items),
                   {player.info.name});
    player.must_save = true;
    tell_belongings(play, player);
}

void pick_up(const PlayParts& play, Player& player, TimePoint now) {
    if (!player.is_spectating &&
        play.drops.collect(player.info.name, player.entity.body, player.inventory.stacks, now)) {
        player.must_save = true;
    }
}

void close_container(const PlayParts& play, Player& player) {
    if (player.container) {
        play.players.send(player, Channel::world,
                          message::Slots{.container = std::exchange(player.container, std::nullopt)});
    }
}

void tell_belongings(const PlayParts& play, Player& player) {
    play.players.tell_inventory(player);
    if (!player.container) {
        return;
    }
    if (!can_use_container(play, player)) {
        close_container(play, player);
    } else if (const std::string_view text = container_text(play, *player.container); player.told_container != text) {
        player.told_container = text;
        std::vector<ItemStack> stacks = StoredStacks::read(text, slots_at(play, *player.container), play.items).stacks;
        for (size_t slot = 0; slot < stacks.size(); ++slot) {
            stacks[slot] = rule_for(player, slot).is_shown ? stacks[slot] : ItemStack();
        }
        play.players.send(player, Channel::world, message::Slots{player.container, std::move(stacks)});
    }
}

} // namespace farvox::server
