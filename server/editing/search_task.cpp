#include "server/editing/search_task.hpp"

#include "server/editing/change_notes.hpp"
#include "server/editing/reading_task.hpp"
#include "server/editing/revert/revert_survey.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

// A row with more, as a tool or a flood makes, gets one line.
constexpr size_t cells_listed_singly = 3;

constexpr size_t authors_named = 8;

struct SearchFindings {
    std::vector<ChangeNote> newest;
    std::map<std::string, int64_t> counts; // by author
    ChangeSample sample;
    bool is_complete = true;
};

class Searcher {
public:
    Searcher(const WorldFolder& folder, HistoryFilter filter, size_t most_lines)
        : history_(folder.store->history()), blocks_(*folder.generator->registry()),
          describer_(history_, blocks_, *folder.items), filter_(std::move(filter)), target_(target_of(filter_)),
          most_lines_(most_lines) {}

    Result<SearchFindings> run() {
        const ChangeScope& scope = filter_.scope;
        std::vector<TouchedChunk> chunks =
            FARVOX_TRY(scope.area ? history_.chunks_touched(scope.area->low, scope.area->high, scope.since)
                                  : chunks_touched(history_, filter_));
        std::ranges::sort(chunks, std::greater(), &TouchedChunk::first_row);
        for (const TouchedChunk& chunk : chunks) {
            seen_.reset();
            FARVOX_TRY(history_.visit(chunk.key, {chunk.first_row}, std::bind_front(&Searcher::read, this)));
        }
        for (const auto& [id, hit] : newest_) {
            FARVOX_TRY(describe(hit));
        }
        FARVOX_TRY(add_kills());
        std::ranges::stable_sort(findings_.newest, std::greater(), &ChangeNote::time);
        findings_.newest.resize(std::min(findings_.newest.size(), most_lines_));
        findings_.sample.area = scope.area;
        return std::move(findings_);
    }

private:
    // A row, with only those of its changes that pass.
    struct Hit {
        HistoryRow row;
        ChunkChanges changes;
        std::vector<uint16_t> cells;
    };

    Result<bool> read(const HistoryRow& row) {
        findings_.is_complete = searched_ < limits::searched_changes;
        if (const Cause cause = cause_of(row);
            !findings_.is_complete || is_natural(cause) || !target_.includes(cause, row.time)) {
            return findings_.is_complete;
        }
        ChunkChanges changes = FARVOX_TRY(changes_of(row, blocks_.size()));
        searched_ += changes.states.size() + changes.data.size();
        std::vector<uint16_t> cells = sift(row.chunk, changes);
        if (cells.empty()) {
            return true;
        }
        findings_.counts[author_name(row)] += std::ssize(cells);
        for (const uint16_t cell : cells) {
            if (!seen_[cell]) {
                seen_.set(cell);
                findings_.sample.add(row.chunk.block(LocalPos::from_index(cell)));
            }
        }
        newest_.emplace(row.id, Hit{row, std::move(changes), std::move(cells)});
        if (newest_.size() > most_lines_) {
            newest_.erase(std::prev(newest_.end()));
        }
        return true;
    }

    // Drops the changes that do not pass, and gives the cells of the others.
    std::vector<uint16_t> sift(ChunkKey key, ChunkChanges& changes) const {
        std::vector<uint16_t> cells;
        const auto passes = [&](uint16_t cell, ChangeKinds kinds) {
            const bool does =
                filter_.scope.covers(kinds) && filter_.scope.covers(key.block(LocalPos::from_index(cell)));
            if (does) {
                cells.push_back(cell);
            }
            return does;
        };
        std::erase_if(changes.states,
                      [&](const StateChange& each) { return !passes(each.cell, kinds_of(each, blocks_)); });
        std::erase_if(changes.data, [&](const DataChange& each) { return !passes(each.cell, kinds_of(each)); });
        std::ranges::sort(cells);
        cells.erase(std::ranges::unique(cells).begin(), cells.end());
        return cells;
    }

    Result<> describe(const Hit& hit) {
        const auto add = [&](ChangeNote note, std::string_view where, uint16_t cell) {
            const BlockPos pos = hit.row.chunk.block(LocalPos::from_index(cell));
            const std::string place = fmt::format(", {} {} {} {}", where, pos.x, pos.y, pos.z);
            note.what += place;
            note.brief += place;
            findings_.newest.push_back(std::move(note));
        };
        if (hit.cells.size() > cells_listed_singly) {
            ChangeNote note = FARVOX_TRY(describer_.sum_up(hit.row, std::ssize(hit.cells)));
            add(std::move(note), "from", hit.cells.front());
            return {};
        }
        for (const uint16_t cell : hit.cells) {
            const std::vector<ChangeNote> notes = FARVOX_TRY(describer_.describe(hit.row, hit.changes, cell));
            for (const ChangeNote& note : notes) {
                add(note, "at", cell);
            }
        }
        return {};
    }

    Result<> add_kills() {
        const std::vector<Kill> kills = FARVOX_TRY(kills_of(history_, filter_));
        for (const Kill& kill : kills) {
            if (!kill.actor.empty()) {
                ++findings_.counts[kill.actor];
                findings_.sample.add(kill.pos);
                findings_.newest.push_back(ChangeDescriber::describe(kill));
            }
        }
        return {};
    }

    const HistoryReader& history_;
    const BlockRegistry& blocks_;
    ChangeDescriber describer_;
    HistoryFilter filter_;
    RevertTarget target_;
    size_t most_lines_;

    std::map<HistoryId, Hit, std::greater<>> newest_;
    std::bitset<chunk_volume> seen_; // the cells of the present chunk that the sample has
    size_t searched_ = 0;
    SearchFindings findings_;
};

class SearchTask final : public ReadingTask<SearchFindings> {
public:
    explicit SearchTask(Search search) : search_(std::move(search)) {}

private:
    Reader reader(const TaskContext& context) const override {
        return [&folder = context.folder, filter = search_.filter, most = search_.most_lines] {
            return Searcher(folder, filter, most).run();
        };
    }

    std::string conclude(const TaskContext& context, SearchFindings findings) const override {
        if (search_.on_found) {
            search_.on_found(findings.counts.empty() ? ChangeSample() : std::move(findings.sample));
        }
        if (findings.counts.empty()) {
            return "the history has no such change";
        }
        std::string lines = sum_up(findings.counts);
        for (const ChangeNote& note : findings.newest) {
            lines +=
                '\n' + (search_.is_brief ? note.brief_line(context.recorder.now()) : note.line(context.recorder.now()));
        }
        return findings.is_complete ? lines : lines + "\nthere was too much to read it all; narrow the search";
    }

    // "12 changes: 9 by bob, 3 by ada"
    static std::string sum_up(const std::map<std::string, int64_t>& counts) {
        std::vector<std::pair<std::string, int64_t>> shares(counts.begin(), counts.end());
        std::ranges::stable_sort(shares, std::greater(), [](const auto& share) { return share.second; });
        std::vector<std::string> parts;
        int64_t total = 0;
        for (const auto& [author, count] : shares) {
            total += count;
            if (parts.size() < authors_named) {
                parts.push_back(fmt::format("{} by {}", count, author));
            }
        }
        const size_t rest = shares.size() - parts.size();
        return fmt::format("{} change{}: {}{}", total, total == 1 ? "" : "s", fmt::join(parts, ", "),
                           rest > 0 ? fmt::format(", and the rest by {} more", rest) : "");
    }

    Search search_;
};

} // namespace

std::unique_ptr<Task> search_task(Search search) {
    return std::make_unique<SearchTask>(std::move(search));
}

} // namespace farvox::server
