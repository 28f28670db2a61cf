#include "server/rules/belongings.hpp"

#include "common/sim/edit_rules.hpp"
#include "common/sim/raycast.hpp"
#include "server/rules/building.hpp"

namespace farvox::server {
namespace {

// Past the reach of picking up, and not before the thrower has had time to turn away.
constexpr double throw_blocks = 4;
constexpr Duration thrown_for = std::chrono::seconds(2);

bool can_use_chest(const PlayParts& play, const Player& player) {
    return player.chest && check_reach(player.mover.body(), *player.chest) == Outcome::accepted &&
           play.world.registry()[play.world.block(*player.chest).value_or(air)].use == Use::chest &&
           is_in_sight(play, player, *player.chest);
}

std::string_view chest_text(const PlayParts& play, BlockPos chest) {
    const BlockData* data = play.world.data(chest);
    return data != nullptr && data->kind == BlockDataKind::chest ? data->bytes : std::string_view();
}

// Copies of all that a move can touch, so that it happens whole or not at all.
struct Table {
    std::vector<ItemStack> own;
    StoredStacks chest; // no slots unless one is open

    ItemStack* slot(Slot number) {
        if (number < own.size()) {
            return &own[number];
        }
        const auto in_chest = static_cast<size_t>(number - first_chest_slot);
        return in_chest < chest.stacks.size() ? &chest.stacks[in_chest] : nullptr;
    }

    Stacks side_opposite(Slot number) {
        if (!chest.stacks.empty()) {
            return number < own.size() ? Stacks(chest.stacks) : Stacks(own);
        }
        return number < hotbar_slots ? Stacks(own).subspan(hotbar_slots) : Stacks(own).first(hotbar_slots);
    }
};

BlockPos landing_place(const PlayParts& play, const Player& player) {
    const glm::dvec3 eye = player.mover.body().eye();
    const glm::dvec3 ahead = player.mover.gaze().direction();
    const std::optional<RayHit> hit = raycast(play.world, eye, ahead, throw_blocks);
    const BlockPos cell = hit ? hit->block.beside(hit->face) : block_at(eye + ahead * throw_blocks);
    return play.world.block(cell) ? cell : block_at(player.mover.body().position);
}

} // namespace

Outcome perform(const PlayParts& play, Player& player, const message::MoveItems& move, TimePoint now) {
    const std::optional<BlockPos> chest = can_use_chest(play, player) ? player.chest : std::nullopt;
    const std::string_view chest_before = chest ? chest_text(play, *chest) : "";
    Table table{player.inventory.stacks, StoredStacks::read(chest_before, chest ? chest_slots : 0, play.items)};

    ItemStack* from = table.slot(move.from);
    if (from == nullptr || move.items.empty() || from->item != move.items.item) {
        return Outcome::missing_items;
    }
    const ItemStack moving = from->with_count(std::min(from->count, move.items.count));
    if (move.to == the_ground) {
        take_from(*from, moving.count);
    } else if (move.to == other_side) {
        const ItemStack left = add_items(table.side_opposite(move.from), moving, play.items);
        if (left == moving) {
            return Outcome::no_room;
        }
        take_from(*from, moving.count - left.count);
    } else if (ItemStack* to = table.slot(move.to);
               to == nullptr || !move_between(*from, *to, moving.count, play.items)) {
        return Outcome::no_room;
    }

    if (const std::string text = table.chest.write(play.items); chest && text != chest_before) {
        Outcome stored = check_access(play, player, *chest, now);
        if (stored == Outcome::accepted) {
            const auto data = text.empty() ? std::nullopt : std::optional(BlockData{BlockDataKind::chest, text});
            stored = play.world.set_data(*chest, data, {player.info.name});
        }
        if (stored != Outcome::accepted) {
            return stored;
        }
    }
    if (move.to == the_ground) {
        play.drops.add(landing_place(play, player), moving, now + thrown_for);
    }
    player.inventory.stacks = table.own;
    player.must_save = true;
    return Outcome::accepted;
}

Outcome perform(const PlayParts& play, Player& player, const message::Craft& request, TimePoint /*now*/) {
    if (request.recipe >= play.items.recipes().size() || request.times == 0) {
        return Outcome::nothing_there;
    }
    const Recipe& recipe = play.items.recipes()[request.recipe];
    if (!station_in_reach(play.world, player.mover.body(), recipe.at)) {
        return Outcome::needs_station;
    }
    player.must_save = true;
    return craft(player.inventory.stacks, recipe, request.times, play.items);
}

Outcome perform(const PlayParts& play, Player& player, const message::Eat& eat, TimePoint /*now*/) {
    if (eat.slot >= inventory_slots || play.items[player.inventory.stacks[eat.slot].item].heals == 0) {
        return Outcome::missing_items;
    }
    if (player.health == full_health) {
        return Outcome::not_hurt;
    }
    ItemStack& food = player.inventory.stacks[eat.slot];
    player.health = static_cast<uint8_t>(std::min<int>(player.health + play.items[food.item].heals, full_health));
    take_from(food, 1);
    player.must_save = true;
    play.players.send(player, Channel::world, player.vitals());
    return Outcome::accepted;
}

void give(const PlayParts& play, Player& player, ItemStack items) {
    play.drops.add(block_at(player.mover.body().position), add_items(player.inventory.stacks, items, play.items));
    player.must_save = true;
    tell_belongings(play, player);
}

void pick_up(const PlayParts& play, Player& player, TimePoint now) {
    if (play.drops.collect(player.mover.body().position, player.inventory.stacks, now)) {
        player.must_save = true;
    }
}

void tell_belongings(const PlayParts& play, Player& player) {
    if (player.told_inventory != player.inventory.stacks) {
        player.told_inventory = player.inventory.stacks;
        play.players.send(player, Channel::world, message::Slots{.stacks = player.told_inventory});
    }
    if (!player.chest) {
        return;
    }
    if (!can_use_chest(play, player)) {
        play.players.send(player, Channel::world, message::Slots{.chest = std::exchange(player.chest, std::nullopt)});
    } else if (const std::string_view text = chest_text(play, *player.chest); player.told_chest != text) {
        player.told_chest = text;
        play.players.send(player, Channel::world,
                          message::Slots{player.chest, StoredStacks::read(text, chest_slots, play.items).stacks});
    }
}

} // namespace farvox::server
