#include "server/rules/using.hpp"

#include "common/base/text.hpp"
#include "server/rules/access.hpp"

namespace farvox::server {
namespace {

// Air and liquids cannot be seen, and the caller has a better answer for those.
Verdict check_touch(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    if (Verdict access = check_access(play, player, pos, now); !access) {
        return access;
    }
    const Shape shape = play.world.registry()[play.world.block(pos).value_or(air)].shape;
    return shape == Shape::none || shape == Shape::liquid || is_in_sight(play, player, pos) ? Outcome::accepted
                                                                                            : Outcome::out_of_sight;
}

} // namespace

Verdict perform(const PlayParts& play, Player& player, const message::UseBlock& use, TimePoint now) {
    if (Verdict access = check_touch(play, player, use.pos, now); !access) {
        return access;
    }
    const UseEvent event{player, use.pos, play.world.registry()[play.world.block(use.pos).value_or(air)]};
    if (!event.block.is_usable()) {
        return Outcome::nothing_there;
    }
    const std::vector<BlockEdit> edits = toggle_edits(play.world, use.pos);
    if (Verdict allowed = check_every_cell(play, player, edits, now); !allowed) {
        return allowed;
    }
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }

    apply_edits(play, edits, {player.info.name});
    player.must_save = true;
    if (event.block.slots > 0) {
        player.container = use.pos;
        player.told_container.reset();
    }
    Verdict verdict;
    if (const auto behaviour = block_behaviours().find(event.block.behaviour); behaviour != block_behaviours().end()) {
        verdict = behaviour->second(play, player, main_cell_of(play.world, use.pos), now);
    }
    if (verdict) {
        play.events.tell(event);
    }
    return verdict;
}

Verdict perform(const PlayParts& play, Player& player, const message::WriteSign& write, TimePoint now) {
    if (Verdict access = check_touch(play, player, write.pos, now); !access) {
        return access;
    }
    const WriteEvent event{player, write.pos, write.text};
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    const bool changes_text = play.world.registry()[play.world.block(write.pos).value_or(air)].holds_text &&
                              check_sign_text(write.text) &&
                              field_of(play.world.data(write.pos), text_field) != write.text;
    const Outcome written = play.world.write_sign({write.pos, write.text},
                                                  changes_text ? play.cause_of_edit(player) : Cause{player.info.name});
    if (written == Outcome::accepted) {
        play.events.tell(event);
    }
    return written;
}

Result<> check_behaviours(const BlockRegistry& blocks) {
    for (const BlockState& state : blocks.states()) {
        if (!state.behaviour.empty() && !block_behaviours().contains(state.behaviour)) {
            std::string known;
            for (const auto& entry : block_behaviours()) {
                known.append(known.empty() ? "" : ", ").append(entry.first);
            }
            return fail(ErrorCode::bad_input, "blocks.toml: the behaviour of {} cannot be '{}'; it is one of: {}",
                        state.name, state.behaviour, known);
        }
    }
    return {};
}

} // namespace farvox::server
