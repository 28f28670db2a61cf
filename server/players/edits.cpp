#include "server/players/edits.hpp"

#include "common/sim/edit_rules.hpp"

#include <algorithm>

namespace farvox {

void Edits::handle(Player& player, const message::SetBlock& set, TimePoint now) {
    const Outcome access = check_access(player, set.pos, now);
    answer(player, set.id, access == Outcome::accepted ? set_block(player, set.pos, set.state) : access);
}

void Edits::handle(Player& player, const message::WriteSign& write, TimePoint now) {
    const Outcome access = check_access(player, write.pos, now);
    answer(player, write.id, access == Outcome::accepted ? world_.write_sign({write.pos, write.text}) : access);
}

Outcome Edits::check_access(Player& player, BlockPos pos, TimePoint now) const {
    if (!player.edit_rate.take(now)) {
        return Outcome::too_fast;
    }
    if (const Outcome reach = check_reach(player.mover.body(), pos); reach != Outcome::accepted) {
        return reach;
    }
    const int64_t from_spawn =
        std::max(std::abs(int64_t{pos.x} - spawn_.centre.x), std::abs(int64_t{pos.z} - spawn_.centre.z));
    if (spawn_.radius > 0 && from_spawn <= spawn_.radius && !player.is_admin) {
        return Outcome::spawn_protected;
    }

    // A client with a warm cache can have the ground before the server's workers do.
    if (!world_.load_now(chunk_of(pos), now)) {
        return Outcome::not_loaded;
    }
    return world_.check_writable(chunk_of(pos));
}

Outcome Edits::set_block(const Player& player, BlockPos pos, StateId state) {
    if (const Outcome allowed = check_edit(world_, player.mover.body(), pos, state); allowed != Outcome::accepted) {
        return allowed;
    }
    const auto is_trapped = [&](const auto& entry) {
        return would_trap(world_.registry()[state], pos, entry.second.mover.body().position);
    };
    if (std::ranges::any_of(players_.all(), is_trapped)) {
        return Outcome::body_in_the_way;
    }

    // Every accepted edit must lead to a commit, or it would never be reported saved.
    const CellEdit edit{static_cast<uint16_t>(local_of(pos).index()), state};
    return world_.edit(chunk_of(pos), {&edit, 1}) > 0 ? Outcome::accepted : Outcome::occupied;
}

void Edits::answer(Player& player, RequestId id, Outcome outcome) {
    if (outcome == Outcome::accepted) {
        if (player.unsaved_edits.empty() || player.unsaved_edits.back().commit != world_.next_commit()) {
            player.unsaved_edits.push_back({world_.next_commit()});
        }
        player.unsaved_edits.back().through = id;
    }
    players_.send(player, Channel::world, message::Answer{id, outcome});
}

} // namespace farvox
