#include "server/rules/actions.hpp"

#include "server/rules/blocks/building.hpp"
#include "server/rules/blocks/using.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/rules/items/belongings.hpp"
#include "server/rules/items/eating.hpp"
#include "server/rules/items/item_use.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

const message::SetBlock* as_dig(const Action& action) {
    const auto* set = std::get_if<message::SetBlock>(&action);
    return set != nullptr && set->state == air ? set : nullptr;
}

Verdict perform(const PlayParts& play, Player& player, const message::Hold& hold, TimePoint /*now*/) {
    if (std::exchange(player.held, hold.slot) != hold.slot) {
        player.combat.use.reset();
    }
    player.held_in_creative =
        player.mode == GameMode::creative && hold.item < play.items.items().size() ? hold.item : no_item;
    return Outcome::accepted;
}

Verdict perform(const PlayParts& play, Player& player, const message::CloseContainer& /*close*/, TimePoint /*now*/) {
    close_container(play, player);
    return Outcome::accepted;
}

// The error's own message names a file, which is not for players.
std::string explain(const World& world, const Verdict& verdict) {
    const std::optional<Error>& error = world.save_failure();
    if (verdict.outcome != Outcome::cannot_save || !error) {
        return verdict.text;
    }
    const char* cause = error->code == ErrorCode::disk_full ? "its disk is full"
                        : error->code == ErrorCode::damaged ? "its world's file is damaged"
                                                            : "I/O error";
    return fmt::format("{}: {}", describe(verdict.outcome), cause);
}

bool is_dig_over(const Player& player, TimePoint now) {
    return now >= player.dig->ends_at && player.mover.has_stepped_until(player.dig->body_ends_at);
}

// A block that is placed under a jump may come before the last steps of that jump are due.
bool is_too_early(const Player& player, const Action& action, const Verdict& verdict) {
    return verdict.outcome == Outcome::body_in_the_way && std::holds_alternative<message::SetBlock>(action) &&
           !player.mover.has_stepped_until(player.edit_asked_at);
}

// Nothing while it goes on. It starts when the one `before` it ended, so that a row of digs loses no time to ticks.
std::optional<Verdict> dig(const PlayParts& play, Player& player, const message::SetBlock& request, Player::Dig& before,
                           TimePoint now) {
    if (Verdict allowed = check_set_block(play, player, request, now); !allowed) {
        return allowed;
    }
    const StateId block = play.world.block(request.pos).value_or(air);
    if (!player.dig || player.dig->block != block) {
        const ItemStack& held = player.inventory.stacks[player.held];
        const Duration time = dig_time(play.world.registry()[block], held, play.items);
        player.dig = {block, before.ends_at + time, std::max(before.body_ends_at, player.edit_asked_at) + time};
    }
    if (!is_dig_over(player, now)) {
        return std::nullopt;
    }
    before = *player.dig;
    return perform(play, player, request, now);
}

} // namespace

std::optional<RequestId> request_id_of(const Action& action) {
    const auto id_if_any = [](const auto& body) -> std::optional<RequestId> {
        if constexpr (requires { body.id; }) {
            return body.id;
        }
        return std::nullopt;
    };
    return std::visit(id_if_any, action);
}

// Every accepted request has changed the world or marked the player for saving, so a commit is sure to follow.
void answer_request(const PlayParts& play, Player& player, RequestId id, const Verdict& verdict) {
    if (verdict) {
        if (player.unsaved_edits.empty() || player.unsaved_edits.back().commit != play.world.next_commit()) {
            player.unsaved_edits.push_back({play.world.next_commit()});
        }
        player.unsaved_edits.back().through = id;
    }
    tell_belongings(play, player);
    play.players.send(player, Channel::world, message::Answer{id, verdict.outcome, explain(play.world, verdict)});
}

void enqueue_action(const PlayParts& play, Player& player, Action action, TimePoint now) {
    const std::optional<RequestId> id = request_id_of(action);
    const auto within_rates = [&] { return player.edit_rate.take(now) && play.moderation.take_edit(player.ip, now); };
    if (player.actions.size() < limits::queued_actions && (!id || within_rates())) {
        player.edit_asked_at =
            std::holds_alternative<message::SetBlock>(action) ? player.mover.clock() : player.edit_asked_at;
        player.actions.push_back(std::move(action));
        advance_actions(play, player, now);
    } else if (id) {
        answer_request(play, player, *id, Outcome::too_fast);
    }
}

void advance_actions(const PlayParts& play, Player& player, TimePoint now) {
    for (Player::Dig before{air, now, player.mover.clock()}; !player.actions.empty(); player.actions.pop_front()) {
        const Action& action = player.actions.front();
        const message::SetBlock* timed = player.mode == GameMode::survival ? as_dig(action) : nullptr;
        const std::optional<Verdict> verdict =
            timed != nullptr ? dig(play, player, *timed, before, now)
                             : std::visit([&](const auto& body) { return perform(play, player, body, now); }, action);
        if (!verdict.has_value() || is_too_early(player, action, *verdict)) {
            return;
        }
        player.dig.reset();
        if (const std::optional<RequestId> id = request_id_of(action)) {
            answer_request(play, player, *id, *verdict);
        }
    }
}

void advance_body(const PlayParts& play, Player& player, TimePoint now) {
    while (player.dig) {
        player.mover.advance(now, play.world, player.dig->body_ends_at);
        if (!is_dig_over(player, now)) {
            return;
        }
        advance_actions(play, player, now);
    }
    player.mover.advance(now, play.world);
}

void cancel_dig(const PlayParts& play, Player& player, RequestId dig, TimePoint now) {
    const auto found = std::ranges::find_if(player.actions, [&](const Action& action) {
        return as_dig(action) != nullptr && request_id_of(action) == dig;
    });
    if (found == player.actions.end()) {
        return;
    }
    if (found == player.actions.begin()) {
        player.dig.reset();
    }
    player.actions.erase(found);
    answer_request(play, player, dig, Outcome::cancelled);
    advance_actions(play, player, now);
}

} // namespace farvox::server
