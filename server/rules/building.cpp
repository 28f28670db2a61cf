#include "server/rules/building.hpp"

#include "common/sim/edit_rules.hpp"
#include "common/sim/sight.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A door's other half may be in a region, or in another chunk.
Outcome check_every_cell(const PlayParts& play, const Player& player, std::span<const BlockEdit> edits) {
    for (const BlockEdit& edit : edits) {
        if (const Outcome permitted = play.permission(player, edit.pos); permitted != Outcome::accepted) {
            return permitted;
        }
        if (const Outcome writable = play.world.check_writable(chunk_of(edit.pos)); writable != Outcome::accepted) {
            return writable;
        }
    }
    return Outcome::accepted;
}

void apply(const PlayParts& play, const Player& player, std::span<const BlockEdit> edits) {
    for (const BlockEdit& edit : edits) {
        play.world.set_block(edit.pos, edit.state, {player.info.name});
    }
}

void use_up(Player& player, ItemId item) {
    std::vector<ItemStack>& stacks = player.inventory.stacks;
    if (stacks[player.held].item == item) {
        take_from(stacks[player.held], 1);
    } else {
        remove_items(stacks, item, 1);
    }
}

// For using a block and writing on it. Air and liquids cannot be seen, and the caller has a better answer for those.
Outcome check_touch(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    if (const Outcome access = check_access(play, player, pos, now); access != Outcome::accepted) {
        return access;
    }
    const Shape shape = play.world.registry()[play.world.block(pos).value_or(air)].shape;
    return shape == Shape::none || shape == Shape::liquid || is_in_sight(play, player, pos) ? Outcome::accepted
                                                                                            : Outcome::out_of_sight;
}

} // namespace

Outcome check_access(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    if (const Outcome reach = check_reach(player.mover.body(), pos); reach != Outcome::accepted) {
        return reach;
    }
    if (const Outcome permitted = play.permission(player, pos); permitted != Outcome::accepted) {
        return permitted;
    }

    // A client with a warm cache can have the ground before the server's workers do.
    return play.world.load_now(chunk_of(pos), now) ? play.world.check_writable(chunk_of(pos)) : Outcome::not_loaded;
}

bool is_in_sight(const PlayParts& play, const Player& player, BlockPos pos) {
    const glm::dvec3 eye = player.mover.body().eye();
    return play.mode == GameMode::creative || can_see(play.world, eye, pos) ||
           is_aimed_at(play.world, eye, player.mover.gaze().direction(), pos);
}

Outcome check_set_block(const PlayParts& play, const Player& player, const message::SetBlock& set, TimePoint now) {
    if (const Outcome access = check_access(play, player, set.pos, now); access != Outcome::accepted) {
        return access;
    }
    if (const Outcome allowed = check_edit(play.world, player.mover.body(), set.pos, set.state);
        allowed != Outcome::accepted) {
        return allowed;
    }

    const BlockRegistry& blocks = play.world.registry();
    if (play.mode == GameMode::survival) {
        if (set.state == air && blocks[play.world.block(set.pos).value_or(air)].shape == Shape::liquid) {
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
    return check_every_cell(play, player, edits);
}

Outcome perform(const PlayParts& play, Player& player, const message::SetBlock& set, TimePoint now) {
    if (const Outcome allowed = check_set_block(play, player, set, now); allowed != Outcome::accepted) {
        return allowed;
    }
    const std::vector<BlockEdit> edits = edits_for(play.world, set.pos, set.state);
    const BlockRegistry& blocks = play.world.registry();

    if (play.mode == GameMode::survival && set.state == air) {
        const BlockState& dug = blocks[play.world.block(set.pos).value_or(air)];
        if (can_harvest(dug, play.items[player.inventory.stacks[player.held].item])) {
            play.drops.add_loot(set.pos, dug);
        }
    } else if (play.mode == GameMode::survival) {
        use_up(player, play.items.find(blocks[set.state].name));
        player.must_save = true;
        for (const BlockEdit& edit : edits) {
            play.drops.add_loot(edit.pos, blocks[play.world.block(edit.pos).value_or(air)]); // a plant in the way
        }
    }
    apply(play, player, edits);
    return Outcome::accepted;
}

Outcome perform(const PlayParts& play, Player& player, const message::WriteSign& write, TimePoint now) {
    if (!play.moderation.check_speech(player.key, unix_time_now())) {
        return Outcome::not_allowed;
    }
    const Outcome access = check_touch(play, player, write.pos, now);
    return access == Outcome::accepted ? play.world.write_sign({write.pos, write.text}, {player.info.name}) : access;
}

Outcome perform(const PlayParts& play, Player& player, const message::UseBlock& use, TimePoint now) {
    if (const Outcome access = check_touch(play, player, use.pos, now); access != Outcome::accepted) {
        return access;
    }

    switch (play.world.registry()[play.world.block(use.pos).value_or(air)].use) {
    case Use::none:
        return Outcome::nothing_there;
    case Use::door: {
        const std::vector<BlockEdit> halves = toggle_edits(play.world, use.pos);
        if (const Outcome allowed = check_every_cell(play, player, halves); allowed != Outcome::accepted) {
            return allowed;
        }
        apply(play, player, halves);
        break;
    }
    case Use::chest:
        player.chest = use.pos;
        player.told_chest.reset();
        break;
    case Use::bed:
        player.bed = use.pos;
        play.slept();
        break;
    case Use::furnace: // it only has to be within reach
        break;
    }
    player.must_save = true;
    return Outcome::accepted;
}

} // namespace farvox::server
