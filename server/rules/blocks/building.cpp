#include "server/rules/blocks/building.hpp"

#include "common/sim/blocks/joins.hpp"
#include "server/rules/blocks/access.hpp"
#include "server/rules/items/wearing.hpp"

#include <algorithm>
#include <utility>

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

// Water does not come with an item.
StateId state_to_place(const PlayParts& play, const Player& player, StateId asked) {
    return player.mode == GameMode::survival ? play.world.registry().drained(asked) : asked;
}

// The neighbours join up with them, but for those that the player may not change.
void apply_and_mend(const PlayParts& play, const Player& player, const std::vector<BlockEdit>& own, TimePoint now) {
    std::vector<BlockEdit> edits = with_mends(play.world, own);
    const auto is_refused = [&](const BlockEdit& mend) {
        return !check_every_cell(play, player, {&mend, 1}, now) || !check_unguarded(play, mend.pos);
    };
    edits.erase(std::remove_if(edits.begin() + std::ssize(own), edits.end(), is_refused), edits.end());
    apply_edits(play, edits, play.cause_of_edit(player));
}

// A guard may have changed the world or the inventory, so what was checked before it is checked again.
template <typename Event>
Verdict ask_guards(const PlayParts& play, const Player& player, const message::SetBlock& set, const Event& event,
                   TimePoint now) {
    const std::optional<StateId> before = play.world.block(set.pos);
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    return play.world.block(set.pos) == before ? check_set_block(play, player, set, now) : Outcome::occupied;
}

Verdict dig_block(const PlayParts& play, Player& player, BlockPos pos, TimePoint now) {
    const DigEvent event{player, pos, play.world.state_at(pos)};
    if (Verdict allowed = ask_guards(play, player, {.pos = pos}, event, now); !allowed) {
        return allowed;
    }
    const ItemType& held = play.items[player.inventory.stacks[player.held].item];
    if (player.mode == GameMode::survival && can_harvest(event.block, held)) {
        play.drops.add_loot(pos, event.block, {player.info.name});
    }
    apply_and_mend(play, player, edits_for(play.world, pos, air), now);
    if (event.block.tool != Tool::none && event.block.tool == held.tool) {
        wear_item(play, player, player.held);
    }
    play.events.tell(event);
    return {};
}

Verdict place_block(const PlayParts& play, Player& player, BlockPos pos, StateId state, TimePoint now) {
    const BlockRegistry& blocks = play.world.registry();
    const PlaceEvent event{player, pos, blocks[edits_for(play.world, pos, state).front().state]};
    if (Verdict allowed = ask_guards(play, player, {.pos = pos, .state = state}, event, now); !allowed) {
        return allowed;
    }
    const std::vector<BlockEdit> edits = edits_for(play.world, pos, state);
    if (player.mode == GameMode::survival) {
        for (int left = items_to_place(play.world, pos, state); left > 0; --left) {
            play.events.tell(SpendEvent{player, pos, use_up(player, play.items.find(blocks[state].name))});
        }
        for (const BlockEdit& edit : edits) {
            const StateId present = play.world.block(edit.pos).value_or(air);
            const bool stays =
                blocks.merged(present) == edit.state || blocks.drained(present) == blocks.drained(edit.state);
            if (!stays && !blocks[present].is_second_part()) {
                play.drops.add_loot(edit.pos, blocks[present], {player.info.name});
            }
        }
    }
    apply_and_mend(play, player, edits, now);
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
        if (set.state == air && play.world.state_at(set.pos).shape == Shape::liquid) {
            return Outcome::nothing_there;
        }
        if (set.state == air && !is_in_sight(play, player, set.pos)) {
            return Outcome::out_of_sight;
        }
        const ItemId item = play.items.find(blocks[set.state].name);
        if (set.state != air && (item == no_item || std::cmp_less(count_of(player.inventory.stacks, item),
                                                                  items_to_place(play.world, set.pos, set.state)))) {
            return Outcome::missing_items;
        }
    }

    const std::vector<BlockEdit> edits = edits_for(play.world, set.pos, set.state);
    for (const BlockEdit& edit : edits) {
        if (Verdict unguarded = check_unguarded(play, edit.pos); !unguarded) {
            return unguarded;
        }
    }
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
    return set.state == air ? dig_block(play, player, set.pos, now)
                            : place_block(play, player, set.pos, state_to_place(play, player, set.state), now);
}

} // namespace farvox::server
