#include "server/rules/blocks/using.hpp"

#include "common/base/text.hpp"
#include "server/rules/blocks/access.hpp"
#include "server/rules/blocks/sitting.hpp"
#include "server/rules/items/belongings.hpp"

namespace farvox::server {
namespace {

// Air and liquids cannot be seen, and the caller has a better answer for those.
Verdict check_touch(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    if (Verdict access = check_access(play, player, pos, now); !access) {
        return access;
    }
    const Shape shape = play.world.state_at(pos).shape;
    return shape == Shape::none || shape == Shape::liquid || is_in_sight(play, player, pos) ? Outcome::accepted
                                                                                            : Outcome::out_of_sight;
}

// A behaviour may be all that keeps a shop's stock from being a plain chest, so without it the container shuts.
Verdict run_behaviour(const PlayParts& play, Player& player, BlockPos pos, bool is_guest = false) {
    const StateId state = play.world.block(pos).value_or(air);
    BehaviourOutcome outcome;
    play.events.tell(BehaviourEvent{player, pos, state, outcome, is_guest});
    if (outcome.has_failed || (!outcome.is_known && !play.world.registry()[state].behaviour.empty())) {
        close_container(play, player);
        outcome.text = "That does not work at the moment, because of a fault in a mod.";
    } else if (outcome.is_refused) {
        close_container(play, player);
        return {Outcome::not_allowed, outcome.text};
    }
    return {Outcome::accepted, outcome.text};
}

// The block neither toggles nor opens. Unless its behaviour is public, the refusal stands, and so reveals nothing.
Verdict use_as_guest(const PlayParts& play, Player& player, BlockPos pos, Verdict refusal) {
    const StateId used = play.world.block(pos).value_or(air);
    bool is_public = false;
    if (refusal.outcome == Outcome::protected_area || refusal.outcome == Outcome::not_allowed) {
        play.events.tell(PublicUseEvent{used, is_public});
    }
    if (!is_public || !is_in_sight(play, player, pos)) {
        return refusal;
    }
    const UseEvent event{player, pos, play.world.registry()[used]};
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    player.must_save = true;
    Verdict verdict = run_behaviour(play, player, main_cell_of(play.world, pos), true);
    play.events.tell(event);
    return verdict;
}

} // namespace

Verdict perform(const PlayParts& play, Player& player, const message::UseBlock& use, TimePoint now) {
    if (Verdict access =
            is_plain_seat_in_reach(play, player, use.pos) ? Verdict() : check_touch(play, player, use.pos, now);
        !access) {
        return use_as_guest(play, player, use.pos, std::move(access));
    }
    const StateId used = play.world.block(use.pos).value_or(air);
    const UseEvent event{player, use.pos, play.world.registry()[used]};
    if (!event.block.is_usable()) {
        return Outcome::nothing_there;
    }
    if (Verdict allowed = event.block.seat > 0 ? check_seat(play, player, use.pos) : Verdict(); !allowed) {
        return allowed;
    }
    if (Verdict allowed = check_every_cell(play, player, toggle_edits(play.world, use.pos), now); !allowed) {
        return allowed;
    }
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    if (play.world.block(use.pos) != used) { // a guard has changed it
        return Outcome::nothing_there;
    }

    apply_edits(play, toggle_edits(play.world, use.pos), {player.info.name});
    sit_down(play, player, use.pos);
    player.must_save = true;
    if (event.block.slots > 0) {
        player.container = use.pos;
        player.told_container.reset();
    }
    Verdict verdict = run_behaviour(play, player, main_cell_of(play.world, use.pos));
    play.events.tell(event);
    return verdict;
}

Verdict perform(const PlayParts& play, Player& player, const message::WriteSign& write, TimePoint now) {
    if (Verdict access = check_touch(play, player, write.pos, now); !access) {
        return access;
    }
    if (Verdict unguarded = check_unguarded(play, write.pos); !unguarded) {
        return unguarded;
    }
    const WriteEvent event{player, write.pos, write.text};
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    const bool changes_text = play.world.state_at(write.pos).holds_text && check_sign_text(write.text) &&
                              field_of(play.world.data(write.pos), text_field) != write.text;
    const Outcome written = play.world.write_sign({write.pos, write.text},
                                                  changes_text ? play.cause_of_edit(player) : Cause{player.info.name});
    if (written == Outcome::accepted) {
        play.events.tell(event);
    }
    return written;
}

} // namespace farvox::server
