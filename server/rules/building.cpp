#include "server/rules/building.hpp"

#include "server/rules/access.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// From the held slot if that has the item. Otherwise plain ones go before those that carry data.
ItemStack use_up(Player& player, ItemId item) {
    std::vector<ItemStack>& stacks = player.inventory.stacks;
    const auto rank = [&](const ItemStack& stack) {
        return std::tuple(stack.item != item, &stack != &stacks[player.held], !stack.data.empty());
    };
    ItemStack& source = *std::ranges::min_element(stacks.rbegin(), stacks.rend(), {}, rank);
    FARVOX_ASSERT(source.item == item);
    ItemStack used = source.with_count(1);
    take_from(source, 1);
    player.must_save = true;
    return used;
}

const BlockState& block_in(const World& world, BlockPos pos) {
    return world.registry()[world.block(pos).value_or(air)];
}

Verdict dig_block(const PlayParts& play, Player& player, BlockPos pos) {
    const DigEvent event{player, pos, block_in(play.world, pos)};
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    const ItemType& held = play.items[player.inventory.stacks[player.held].item];
    if (player.mode == GameMode::survival && can_harvest(event.block, held)) {
        play.drops.add_loot(pos, event.block, {player.info.name});
    }
    apply_edits(play, player, edits_for(play.world, pos, air));
    play.events.tell(event);
    return {};
}

Verdict place_block(const PlayParts& play, Player& player, BlockPos pos, StateId state) {
    const std::vector<BlockEdit> edits = edits_for(play.world, pos, state);
    const PlaceEvent event{player, pos, play.world.registry()[edits.front().state]};
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    if (player.mode == GameMode::survival) {
        play.events.tell(SpendEvent{player, pos, use_up(player, play.items.find(event.block.name))});
        for (const BlockEdit& edit : edits) {
            if (const BlockState& plant = block_in(play.world, edit.pos); !plant.is_second_part()) {
                play.drops.add_loot(edit.pos, plant, {player.info.name});
            }
        }
    }
    apply_edits(play, player, edits);
    play.events.tell(event);
    return {};
}

} // namespace

Verdict check_set_block(const PlayParts& play, const Player& player, const message::SetBlock& set, TimePoint now) {
    if (Verdict access = check_access(play, player, set.pos, now); !access) {
        return access;
    }
    if (const Outcome allowed = check_edit(play.world, player.mover.body(), set.pos, set.state);
        allowed != Outcome::accepted) {
        return allowed;
    }

    const BlockRegistry& blocks = play.world.registry();
    if (player.mode == GameMode::survival) {
        if (set.state == air && block_in(play.world, set.pos).shape == Shape::liquid) {
            return Outcome::nothing_there;
        }
        if (set.state == air && !is_in_sight(play, player, set.pos)) {
            return Outcome::out_of_sight;
        }
        const ItemId item = play.items.find(blocks[set.state].name);
        if (set.state != air && (item == no_item || count_of(player.inventory.stacks, item) == 0)) {
            return Outcome::missing_items;
        }
    }

    const std::vector<BlockEdit> edits = edits_for(play.world, set.pos, set.state);
    if (std::ranges::any_of(edits, [&](const BlockEdit& edit) {
            return play.players.would_trap_anyone(blocks[edit.state], edit.pos);
        })) {
        return Outcome::body_in_the_way;
    }
    return check_every_cell(play, player, edits, now);
}

Verdict perform(const PlayParts& play, Player& player, const message::SetBlock& set, TimePoint now) {
    if (Verdict allowed = check_set_block(play, player, set, now); !allowed) {
        return allowed;
    }
    return set.state == air ? dig_block(play, player, set.pos) : place_block(play, player, set.pos, set.state);
}

} // namespace farvox::server
