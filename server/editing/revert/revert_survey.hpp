// Finds in the history what a rollback or an undo is about. It runs on a worker.
#pragma once

#include "server/editing/revert/item_claims.hpp"
#include "server/editing/revert/revert_plan.hpp"
#include "server/editing/revert/revival.hpp"

namespace farvox::server {

struct RevertSurvey {
    RevertTarget target;
    std::vector<TouchedChunk> chunks; // column by column, and upwards
    ItemClaims claims;
    Revival revival;
    std::vector<BlockPos> deaths; // where the creatures left their loot

    // Of an undo or a redo.
    Operation reverted;
    std::string command; // that is undone or repeated
};

RevertTarget target_of(const HistoryFilter& filter);

// Each once, column by column and upwards.
Result<std::vector<TouchedChunk>> chunks_touched(const HistoryReader& history, const HistoryFilter& filter);

// Those that stand.
Result<std::vector<Kill>> kills_of(const HistoryReader& history, const HistoryFilter& filter);

Result<RevertSurvey> survey_players(const HistoryReader& history, const HistoryFilter& filter, ItemSharing sharing);

// Of the last one that `player` ordered before the operation `own`, and that is not undone yet.
Result<RevertSurvey> survey_last_operation(const HistoryReader& history, const std::string& player, OperationId own);

Result<RevertSurvey> survey_last_undo(const HistoryReader& history, const std::string& player);

} // namespace farvox::server
