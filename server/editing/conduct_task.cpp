#include "server/editing/conduct_task.hpp"

#include "common/base/text.hpp"
#include "server/editing/reading_task.hpp"
#include "server/editing/revert/revert_survey.hpp"
#include "server/store/history/container_transfers.hpp"

#include <algorithm>
#include <ranges>

// Whose a block was shows only further back in the history, so on the way back each deed waits at its cell for the
// change that made the block. Where the history has none, a block that the generator did not make is someone's.

namespace farvox::server {
namespace {

class ConductReader {
public:
    ConductReader(const WorldFolder& folder, HistoryFilter group)
        : folder_(folder), blocks_(*folder.generator->registry()), group_(std::move(group)),
          target_(target_of(group_)) {}

    Result<ConductByName> run() {
        const HistoryReader& history = folder_.store->history();
        const std::vector<TouchedChunk> chunks = FARVOX_TRY(chunks_touched(history, group_));
        for (const TouchedChunk& chunk : chunks) {
            FARVOX_TRY(history.visit(chunk.key, {chunk.first_row}, std::bind_front(&ConductReader::read, this)));
            settle_by_terrain(chunk.key);
        }
        const std::vector<Kill> kills = FARVOX_TRY(kills_of(history, group_));
        for (const Kill& kill : kills) {
            ++conduct_[fold_case(kill.actor)].killed;
        }
        return std::move(conduct_);
    }

private:
    struct Deeds {
        std::optional<StateId> removed;
        ConductByName if_of_others;
    };

    Result<bool> read(const HistoryRow& row) {
        const ChunkChanges changes = FARVOX_TRY(changes_of(row, blocks_.size()));
        const Cause cause = cause_of(row);
        const bool is_member = target_.includes(cause, row.time);
        const std::string name = fold_case(row.actor);
        for (const StateChange& change : std::views::reverse(changes.states)) {
            if (blocks_[change.before].name != blocks_[change.after].name) {
                settle(change.cell, !is_member && !is_natural(cause));
                if (is_member) {
                    note(name, change, !row.indirect);
                }
            }
        }
        for (const DataChange& change : changes.data) {
            // What a block gets once it stands is no deed against whatever stood there before.
            if (is_member && change.before && !is_newly_made(changes, change.cell)) {
                note(name, change);
            }
        }
        return true;
    }

    static bool is_newly_made(const ChunkChanges& changes, uint16_t cell) {
        const auto found = std::ranges::find(changes.states, cell, &StateChange::cell);
        return found != changes.states.end() && found->before == air;
    }

    void note(const std::string& name, const StateChange& change, bool is_direct) {
        const ChangeKinds kinds = kinds_of(change, blocks_);
        const bool has_dug = (kinds & only(ChangeKind::dig)).any() && blocks_[change.before].shape != Shape::liquid;
        conduct_[name].dug += is_direct && has_dug ? 1 : 0;
        conduct_[name].placed += is_direct && change.after != air ? 1 : 0;
        if (has_dug) {
            Deeds& deeds = waiting_[change.cell];
            deeds.removed = change.before;
            ++deeds.if_of_others[name].broke;
        }
    }

    void note(const std::string& name, const DataChange& change) {
        Conduct& conduct = waiting_[change.cell].if_of_others[name];
        for (const auto& [item, count] :
             taken_from_container(field_of(change.before, items_field), field_of(change.after, items_field))) {
            conduct.took += count;
        }
        conduct.broke = kinds_of(change) == only(ChangeKind::sign) ? 1 : conduct.broke;
    }

    void settle(uint16_t cell, bool was_of_others) {
        if (const auto deeds = waiting_.extract(cell); deeds && was_of_others) {
            for (auto [name, conduct] : deeds.mapped().if_of_others) {
                conduct.took = std::max<int64_t>(conduct.took, 0);
                conduct_[name] += conduct;
            }
        }
    }

    void settle_by_terrain(ChunkKey key) {
        const ChunkPtr terrain = waiting_.empty() ? nullptr : folder_.generator->chunk(key);
        while (!waiting_.empty()) {
            const auto& [cell, deeds] = *waiting_.begin();
            const BlockState& made = blocks_[terrain->at(LocalPos::from_index(cell))];
            settle(cell, deeds.removed ? blocks_[*deeds.removed].name != made.name : made.slots == 0);
        }
    }

    const WorldFolder& folder_;
    const BlockRegistry& blocks_;
    HistoryFilter group_;
    RevertTarget target_;
    std::map<uint16_t, Deeds> waiting_; // by cell of the present chunk
    ConductByName conduct_;
};

class ConductTask final : public ReadingTask<ConductByName> {
public:
    ConductTask(HistoryFilter group, std::function<std::string(const ConductByName&)> report)
        : group_(std::move(group)), report_(std::move(report)) {}

private:
    Reader reader(const TaskContext& context) const override {
        return [&folder = context.folder, group = group_] { return ConductReader(folder, group).run(); };
    }

    std::string conclude(const TaskContext& /*context*/, ConductByName conduct) const override {
        return report_(conduct);
    }

    HistoryFilter group_;
    std::function<std::string(const ConductByName&)> report_;
};

} // namespace

Conduct& Conduct::operator+=(const Conduct& more) {
    placed += more.placed;
    dug += more.dug;
    broke += more.broke;
    took += more.took;
    killed += more.killed;
    return *this;
}

std::unique_ptr<Task> conduct_task(HistoryFilter group, std::function<std::string(const ConductByName&)> report) {
    return std::make_unique<ConductTask>(std::move(group), std::move(report));
}

} // namespace farvox::server
