#include "server/editing/lookup_tasks.hpp"

#include "common/base/text.hpp"
#include "server/editing/item_tally.hpp"
#include "server/editing/revert_plan.hpp"
#include "server/store/unix_time.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// Nobody knows the very cell in which a creature died.
constexpr int32_t kill_lookup_blocks = 8;

// Runs on a worker.
class Chronicle {
public:
    Chronicle(const TaskContext& context, BlockPos pos)
        : history_(context.folder.store->history()), blocks_(context.world.registry()), items_(context.items),
          pos_(pos), now_(context.recorder.now()) {}

    Result<std::string> tell(size_t most_lines) const {
        std::vector<std::string> lines;
        const std::vector<Kill> kills = FARVOX_TRY(history_.kills_near(pos_, kill_lookup_blocks, most_lines));
        auto kill = kills.begin();
        const auto add_kills_since = [&](UnixTime time) {
            for (; kill != kills.end() && kill->time >= time; ++kill) {
                lines.push_back(describe_kill(*kill));
            }
        };
        const auto read = [&](const HistoryRow& row) -> Result<bool> {
            add_kills_since(row.time);
            FARVOX_TRY(add_lines(row, lines));
            return lines.size() < most_lines;
        };
        FARVOX_TRY(history_.visit(pos_, read));
        add_kills_since(std::numeric_limits<UnixTime>::min());
        if (lines.empty()) {
            return fmt::format("the history has no change at {} {} {}", pos_.x, pos_.y, pos_.z);
        }
        lines.resize(std::min(lines.size(), most_lines));
        return fmt::to_string(fmt::join(lines, "\n"));
    }

private:
    Result<> add_lines(const HistoryRow& row, std::vector<std::string>& lines) const {
        const Result<ChunkChanges> changes = changes_of(row, blocks_.size());
        FARVOX_TRY(changes);
        const int cell = local_of(pos_).index();
        std::vector<std::string> parts;
        for (const StateChange& change : changes->states) {
            if (change.cell == cell) {
                parts.push_back(fmt::format("{} -> {}", blocks_[change.before].text, blocks_[change.after].text));
            }
        }
        for (const DataChange& change : changes->data) {
            if (change.cell == cell) {
                // A block loses its data before it goes, and gets it after it comes.
                parts.insert(change.after ? parts.end() : parts.begin(), describe_data(change));
            }
        }
        if (parts.empty()) {
            return {};
        }

        const Result<std::string> means = describe_means(row);
        FARVOX_TRY(means);
        const bool natural = is_natural(cause_of(row));
        const std::string who = !row.actor.empty() ? row.actor : natural ? "nature" : "the server";
        std::for_each(parts.rbegin(), parts.rend(), [&](const std::string& part) {
            lines.push_back(fmt::format("{} ({} ago) {}: {}{}", readable_time(row.time),
                                        short_duration(now_ - row.time), who, part, natural ? "" : *means));
        });
        return {};
    }

    std::string describe_kill(const Kill& kill) const {
        return fmt::format("{} ({} ago) {}: killed {} at {} {} {}{}", readable_time(kill.time),
                           short_duration(now_ - kill.time), kill.actor.empty() ? "nature" : kill.actor, kill.victim,
                           kill.pos.x, kill.pos.y, kill.pos.z, kill.revived_by > 0 ? ", which was brought back" : "");
    }

    std::string describe_data(const DataChange& change) const {
        if (field_of(change.before, text_field) != field_of(change.after, text_field)) {
            const auto text = [](const std::optional<BlockData>& data) {
                return escape_controls(fmt::to_string(fmt::join(split(field_of(data, text_field), '\n'), " / ")));
            };
            return fmt::format(R"(sign "{}" -> "{}")", text(change.before), text(change.after));
        }
        if (field_of(change.before, items_field) == field_of(change.after, items_field)) {
            return "changed the block's data";
        }

        ItemTally tally(blocks_, items_);
        tally.add(change.after, 1);
        tally.add(change.before, -1);
        const std::string put = tally.gained();
        const std::string taken = tally.lost();
        if (put.empty()) {
            return taken.empty() ? "sorted the chest" : "took " + taken;
        }
        return "put in " + put + (taken.empty() ? "" : " and took " + taken);
    }

    Result<std::string> describe_means(const HistoryRow& row) const {
        if (!row.mod.empty()) {
            return fmt::format("{}{}", row.repeats ? ", after many changes" : "",
                               row.actor == mod_actor(row.mod) ? "" : ", through " + mod_actor(row.mod));
        }
        const Result<std::optional<Operation>> operation = history_.find_operation(row.operation);
        FARVOX_TRY(operation);
        const std::string command =
            *operation && !(*operation)->command.empty() ? fmt::format(", with \"{}\"", (*operation)->command) : "";
        return row.indirect ? ", indirectly" + command : command;
    }

    const HistoryReader& history_;
    const BlockRegistry& blocks_;
    const ItemBook& items_;
    BlockPos pos_;
    UnixTime now_;
};

class History final : public Task {
public:
    History(BlockPos pos, size_t most_lines) : pos_(pos), most_lines_(most_lines) {}

    Result<Progress> step(TaskContext& context) override {
        if (context.is_saved() && reading_.is_idle()) {
            reading_.start(context.jobs,
                           [chronicle = Chronicle(context, pos_), most = most_lines_] { return chronicle.tell(most); });
        }
        std::optional<Result<std::string>> lines = reading_.take();
        if (!lines) {
            return Progress::waiting;
        }
        FARVOX_TRY(*lines);
        lines_ = **std::move(lines);
        return Progress::done;
    }

    std::string answer(const TaskContext& context) const override {
        return context.world.save_error().empty() ? lines_
                                                  : lines_ + "\nthe last changes are missing, since saving fails";
    }

private:
    BlockPos pos_;
    size_t most_lines_;
    WorkerJob<std::string> reading_;
    std::string lines_;
};

class Saving final : public Task {
public:
    Result<Progress> step(TaskContext& context) override {
        return context.is_saved() ? Progress::done : Progress::waiting;
    }
    std::string answer(const TaskContext& context) const override { return context.world.save_error(); }
};

} // namespace

std::unique_ptr<Task> history_task(BlockPos pos, size_t most_lines) {
    return std::make_unique<History>(pos, most_lines);
}

std::unique_ptr<Task> saving_task() {
    return std::make_unique<Saving>();
}

} // namespace farvox::server
