#include "server/editing/change_notes.hpp"

#include "common/base/text.hpp"
#include "server/editing/history_filter.hpp"
#include "server/editing/item_tally.hpp"
#include "server/editing/revert/revert_plan.hpp"
#include "server/editing/task.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

std::string sign_on_one_line(const std::optional<BlockData>& data) {
    return escape_controls(fmt::to_string(fmt::join(split(field_of(data, text_field), '\n'), " / ")));
}

ChangeNote said_once(const std::string& words) {
    return {.what = words, .brief = words};
}

} // namespace

std::string ChangeNote::line(UnixTime now) const {
    return fmt::format("{} ({} ago) {}: {}", readable_time(time), short_duration(now - time), who, what);
}

std::string ChangeNote::brief_line(UnixTime now) const {
    return fmt::format("{} ago: {} {}", short_duration(now - time), who, brief);
}

std::string author_name(const HistoryRow& row) {
    if (!row.actor.empty()) {
        return row.actor;
    }
    return is_natural(cause_of(row)) ? "nature" : "the server";
}

Result<std::vector<ChangeNote>> ChangeDescriber::describe(const HistoryRow& row, const ChunkChanges& changes,
                                                          uint16_t cell) const {
    std::vector<ChangeNote> notes;
    for (const StateChange& change : changes.states) {
        if (change.cell == cell) {
            notes.push_back(describe(change));
        }
    }
    for (const DataChange& change : changes.data) {
        if (change.cell == cell) {
            // A block loses its data before it goes, and gets it after it comes.
            notes.insert(change.after ? notes.end() : notes.begin(), describe(change));
        }
    }
    std::ranges::reverse(notes);
    FARVOX_TRY(notes.empty() ? Result<>() : attribute(row, notes));
    return notes;
}

Result<ChangeNote> ChangeDescriber::sum_up(const HistoryRow& row, int64_t cells) const {
    ChangeNote note = said_once("changed " + count_blocks(cells));
    FARVOX_TRY(attribute(row, {&note, 1}));
    return note;
}

ChangeNote ChangeDescriber::describe(const Kill& kill) {
    return {kill.time, kill.actor.empty() ? "nature" : kill.actor,
            fmt::format("killed {} at {} {} {}{}", kill.victim, kill.pos.x, kill.pos.y, kill.pos.z,
                        kill.revived_by > 0 ? ", which was brought back" : ""),
            fmt::format("killed {} at {} {} {}", kill.victim, kill.pos.x, kill.pos.y, kill.pos.z)};
}

ChangeNote ChangeDescriber::describe(const StateChange& change) const {
    const BlockState& before = blocks_[change.before];
    const BlockState& after = blocks_[change.after];
    ChangeNote note{.what = fmt::format("{} -> {}", before.text, after.text)};
    const ChangeKinds kinds = kinds_of(change, blocks_);
    if (change.back_to != 0) {
        note.brief = change.after == air ? "took back " + before.name : "put back " + after.name;
    } else if (before.name == after.name) {
        note.brief = (kinds == only(ChangeKind::use) ? "used " : "changed ") + before.name;
    } else if (kinds.count() > 1) {
        note.brief = fmt::format("replaced {} with {}", before.name, after.name);
    } else {
        note.brief = change.after == air ? "dug " + before.name : "placed " + after.name;
    }
    std::ranges::replace(note.brief, '_', ' ');
    return note;
}

ChangeNote ChangeDescriber::describe(const DataChange& change) const {
    if (field_of(change.before, text_field) != field_of(change.after, text_field)) {
        const std::string before = sign_on_one_line(change.before);
        const std::string after = sign_on_one_line(change.after);
        return {.what = fmt::format(R"(sign "{}" -> "{}")", before, after),
                .brief = fmt::format(R"({} "{}")", after.empty() ? "erased" : "wrote", after.empty() ? before : after)};
    }
    if (field_of(change.before, items_field) == field_of(change.after, items_field)) {
        return said_once("changed the block's data");
    }

    ItemTally tally(blocks_, items_);
    tally.add(change.after, 1);
    tally.add(change.before, -1);
    const std::string put = tally.gained();
    const std::string taken = tally.lost();
    const std::string if_none_put = taken.empty() ? "sorted the chest" : "took " + taken;
    ChangeNote note =
        said_once(put.empty() ? if_none_put : "put in " + put + (taken.empty() ? "" : " and took " + taken));
    std::ranges::replace(note.brief, '_', ' ');
    return note;
}

Result<> ChangeDescriber::attribute(const HistoryRow& row, std::span<ChangeNote> notes) const {
    const bool is_direct = !row.indirect || !row.mod.empty() || is_natural(cause_of(row));
    std::string means = fmt::format("{}{}", row.repeats ? ", after many changes" : "", is_direct ? "" : ", indirectly");
    if (!row.mod.empty() && row.actor != mod_actor(row.mod)) {
        means += ", through " + mod_actor(row.mod);
    }
    const std::optional<Operation> operation = FARVOX_TRY(history_.find_operation(row.mod.empty() ? row.operation : 0));
    const std::string command = operation ? operation->command : "";
    for (ChangeNote& note : notes) {
        note.time = row.time;
        note.who = author_name(row);
        note.what += command.empty() ? means : fmt::format("{}, with \"{}\"", means, command);
        note.brief += command.empty() ? means : fmt::format("{}, with {}", means, command.substr(0, command.find(' ')));
    }
    return {};
}

} // namespace farvox::server
