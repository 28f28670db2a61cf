#include "server/editing/revert/revert_survey.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Result<RevertSurvey> survey_operation(const HistoryReader& history, const Operation& operation) {
    RevertSurvey survey{.target = {.operation = operation.id}, .reverted = operation, .command = operation.command};
    survey.chunks = FARVOX_TRY(history.chunks_touched(operation.id));
    std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(operation.id));
    for (const Transfer& transfer : transfers) {
        if (transfer.offset_by == operation.id || !mod_of_actor(operation.actor).empty()) {
            survey.target.players.insert(fold_case(transfer.actor));
        }
    }
    survey.claims = ItemClaims(survey.target.players.size() > 1 ? ItemSharing::own_first : ItemSharing::pooled);
    for (Transfer& transfer : transfers) {
        survey.claims.add(std::move(transfer));
    }
    survey.claims.join_handovers();
    survey.target.containers = survey.claims.containers();
    survey.revival = {FARVOX_TRY(history.kills_revived_by(operation.id)), true};
    return survey;
}

} // namespace

RevertTarget target_of(const HistoryFilter& filter) {
    RevertTarget target{.scope = filter.scope};
    for (const std::string& name : filter.names) {
        target.players.insert(fold_case(name));
        if (const std::string_view mod = mod_of_actor(name); !mod.empty()) {
            target.mods.emplace(mod);
        }
    }
    return target;
}

Result<std::vector<TouchedChunk>> chunks_touched(const HistoryReader& history, const HistoryFilter& filter) {
    std::vector<TouchedChunk> all;
    for (const std::string& name : filter.names) {
        const std::vector<TouchedChunk> chunks = FARVOX_TRY(history.chunks_touched(name, filter.scope.since));
        std::ranges::copy_if(chunks, std::back_inserter(all),
                             [&](const TouchedChunk& chunk) { return filter.scope.covers(chunk.key); });
    }
    std::ranges::sort(all, {}, [](const TouchedChunk& chunk) {
        return std::tuple(chunk.key.x, chunk.key.z, chunk.key.y, chunk.first_row);
    });
    all.erase(std::ranges::unique(all, {}, &TouchedChunk::key).begin(), all.end());
    return all;
}

Result<std::vector<Kill>> kills_of(const HistoryReader& history, const HistoryFilter& filter) {
    std::vector<Kill> all;
    for (const std::string& name : filter.names) {
        const std::vector<Kill> kills = FARVOX_TRY(history.kills_by(name, filter.scope.since));
        std::ranges::copy_if(kills, std::back_inserter(all),
                             [&](const Kill& kill) { return filter.scope.covers(kill); });
    }
    return all;
}

Result<RevertSurvey> survey_players(const HistoryReader& history, const HistoryFilter& filter, ItemSharing sharing) {
    RevertSurvey survey{.target = target_of(filter), .claims = ItemClaims(sharing)};
    survey.chunks = FARVOX_TRY(chunks_touched(history, filter));
    std::set<int64_t> known; // a mod's may be a player's too
    for (const std::string& name : filter.names) {
        std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(name, filter.scope.since));
        for (Transfer& transfer : transfers) {
            const bool is_lead = transfer.kind == TransferKind::ground || transfer.kind == TransferKind::pickup;
            const bool is_covered = filter.scope.covers(transfer.time) && filter.scope.covers(transfer.pos);
            if ((is_lead || is_covered) && known.insert(transfer.id).second) {
                survey.claims.add(std::move(transfer));
            }
        }
    }
    survey.claims.join_handovers();
    survey.target.containers = survey.claims.containers();

    std::vector<Kill> kills = FARVOX_TRY(kills_of(history, filter));
    std::ranges::transform(kills, std::back_inserter(survey.deaths), &Kill::pos);
    survey.revival = {std::move(kills), false};
    return survey;
}

Result<RevertSurvey> survey_last_operation(const HistoryReader& history, const std::string& player, OperationId own) {
    const std::optional<Operation> last = FARVOX_TRY(history.last_undoable(player, own));
    if (!last) {
        return fail("there is nothing of {} to undo", mod_of_actor(player).empty() ? "yours" : player);
    }
    return survey_operation(history, *last);
}

Result<RevertSurvey> survey_last_undo(const HistoryReader& history, const std::string& player) {
    const std::optional<Operation> undo = FARVOX_TRY(history.last_redoable(player));
    const std::optional<Operation> undone = FARVOX_TRY(history.find_operation(undo ? undo->reverts : 0));
    if (!undo || !undone) {
        return fail("there is nothing of yours to redo");
    }

    // Its undo has given items back, and only a new rollback can find them again.
    const std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(undone->id));
    if (std::ranges::count(transfers, undone->id, &Transfer::offset_by) > 0) {
        return fail("\"{}\" moved items, so it cannot be redone; run it again", undone->command);
    }
    RevertSurvey survey = FARVOX_TRY(survey_operation(history, *undo));
    survey.command = undone->command;
    survey.revival = {FARVOX_TRY(history.kills_revived_by(-undone->id)), false};
    return survey;
}

} // namespace farvox::server
