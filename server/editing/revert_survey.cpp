#include "server/editing/revert_survey.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {

Result<RevertSurvey> survey_players(const HistoryReader& history, const std::vector<std::string>& names,
                                    UnixTime since) {
    RevertSurvey survey{.target = {.since = since}};
    for (const std::string& name : names) {
        survey.target.players.insert(fold_case(name));
        survey.target.mod = mod_of_actor(name);
        const std::vector<TouchedChunk> chunks = FARVOX_TRY(history.chunks_touched(name, since));
        survey.chunks.insert(survey.chunks.end(), chunks.begin(), chunks.end());
        std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(name, since));
        for (Transfer& transfer : transfers) {
            survey.claims.add(std::move(transfer));
        }
    }
    std::ranges::sort(survey.chunks, {}, [](const TouchedChunk& chunk) {
        return std::tuple(chunk.key.x, chunk.key.z, chunk.key.y, chunk.first_row);
    });
    survey.chunks.erase(std::ranges::unique(survey.chunks, {}, &TouchedChunk::key).begin(), survey.chunks.end());
    survey.target.containers = survey.claims.containers();
    return survey;
}

Result<RevertSurvey> survey_last_operation(const HistoryReader& history, const std::string& player) {
    const std::optional<Operation> last = FARVOX_TRY(history.last_undoable(player));
    if (!last) {
        return fail("there is nothing of {} to undo", mod_of_actor(player).empty() ? "yours" : player);
    }
    RevertSurvey survey{.target = {.operation = last->id}, .undone = last};
    survey.chunks = FARVOX_TRY(history.chunks_touched(last->id));
    std::vector<Transfer> transfers = FARVOX_TRY(history.transfers(last->id));
    for (Transfer& transfer : transfers) {
        if (transfer.offset_by == last->id || !mod_of_actor(player).empty()) {
            survey.target.players.insert(fold_case(transfer.actor));
        }
        survey.claims.add(std::move(transfer));
    }
    survey.target.containers = survey.claims.containers();
    return survey;
}

} // namespace farvox::server
