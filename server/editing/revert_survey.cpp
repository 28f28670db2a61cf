#include "server/editing/revert_survey.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Result<RevertSurvey> survey_operation(const HistoryReader& history, const Operation& operation) {
    RevertSurvey survey{.target = {.operation = operation.id}, .reverted = operation, .command = operation.command};
    survey.chunks = FARVOX_TRY(history.chunks_touched(operation.id));
    std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(operation.id));
    for (Transfer& transfer : transfers) {
        if (transfer.offset_by == operation.id || !mod_of_actor(operation.actor).empty()) {
            survey.target.players.insert(fold_case(transfer.actor));
        }
        survey.claims.add(std::move(transfer));
    }
    survey.target.containers = survey.claims.containers();
    survey.revival = {FARVOX_TRY(history.kills_revived_by(operation.id)), true};
    return survey;
}

} // namespace

Result<RevertSurvey> survey_players(const HistoryReader& history, const std::vector<std::string>& names,
                                    UnixTime since) {
    RevertSurvey survey{.target = {.since = since}};
    std::vector<Kill> kills;
    for (const std::string& name : names) {
        survey.target.players.insert(fold_case(name));
        survey.target.mod = mod_of_actor(name);
        const std::vector<TouchedChunk> chunks = FARVOX_TRY(history.chunks_touched(name, since));
        survey.chunks.insert(survey.chunks.end(), chunks.begin(), chunks.end());
        std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(name, since));
        for (Transfer& transfer : transfers) {
            survey.claims.add(std::move(transfer));
        }
        const std::vector<Kill> own_kills = FARVOX_TRY(history.kills_by(name, since));
        kills.insert(kills.end(), own_kills.begin(), own_kills.end());
    }
    survey.revival = {std::move(kills), false};
    std::ranges::sort(survey.chunks, {}, [](const TouchedChunk& chunk) {
        return std::tuple(chunk.key.x, chunk.key.z, chunk.key.y, chunk.first_row);
    });
    survey.chunks.erase(std::ranges::unique(survey.chunks, {}, &TouchedChunk::key).begin(), survey.chunks.end());
    survey.target.containers = survey.claims.containers();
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
