#include "server/editing/lookup_tasks.hpp"

#include "server/editing/reading_task.hpp"
#include "server/editing/revert/revert_plan.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

using Notes = std::vector<ChangeNote>;

// Nobody knows the very cell in which a creature died.
constexpr int32_t kill_lookup_blocks = 8;

Result<Notes> read_history(const WorldFolder& folder, BlockPos pos, size_t most) {
    const HistoryReader& history = folder.store->history();
    const BlockRegistry& blocks = *folder.generator->registry();
    const ChangeDescriber describer(history, blocks, *folder.items);
    Notes notes;
    const std::vector<Kill> kills = FARVOX_TRY(history.kills_near(pos, kill_lookup_blocks, most));
    auto kill = kills.begin();
    const auto add_kills_since = [&](UnixTime time) {
        for (; kill != kills.end() && kill->time >= time; ++kill) {
            notes.push_back(ChangeDescriber::describe(*kill));
        }
    };
    const auto read = [&](const HistoryRow& row) -> Result<bool> {
        add_kills_since(row.time);
        const ChunkChanges changes = FARVOX_TRY(changes_of(row, blocks.size()));
        const Notes more = FARVOX_TRY(describer.describe(row, changes, static_cast<uint16_t>(local_of(pos).index())));
        notes.insert(notes.end(), more.begin(), more.end());
        return notes.size() < most;
    };
    FARVOX_TRY(history.visit(pos, read));
    add_kills_since(std::numeric_limits<UnixTime>::min());
    notes.resize(std::min(notes.size(), most));
    return notes;
}

class History final : public ReadingTask<Notes> {
public:
    History(BlockPos pos, size_t most_lines, NoteTaker on_found)
        : pos_(pos), most_lines_(most_lines), on_found_(std::move(on_found)) {}

private:
    Reader reader(const TaskContext& context) const override {
        return [&folder = context.folder, pos = pos_, most = most_lines_] { return read_history(folder, pos, most); };
    }

    std::string conclude(const TaskContext& context, Notes notes) const override {
        if (on_found_) {
            on_found_(notes);
        }
        std::vector<std::string> lines;
        for (const ChangeNote& note : notes) {
            lines.push_back(note.line(context.recorder.now()));
        }
        return lines.empty() ? fmt::format("the history has no change at {} {} {}", pos_.x, pos_.y, pos_.z)
                             : fmt::to_string(fmt::join(lines, "\n"));
    }

    BlockPos pos_;
    size_t most_lines_;
    NoteTaker on_found_;
};

class Saving final : public Task {
public:
    Result<Progress> step(TaskContext& context) override {
        return context.is_saved() ? Progress::done : Progress::waiting;
    }
    std::string answer(const TaskContext& context) const override { return context.world.save_error(); }
};

} // namespace

std::unique_ptr<Task> history_task(BlockPos pos, size_t most_lines, NoteTaker on_found) {
    return std::make_unique<History>(pos, most_lines, std::move(on_found));
}

std::unique_ptr<Task> saving_task() {
    return std::make_unique<Saving>();
}

} // namespace farvox::server
