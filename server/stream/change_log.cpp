#include "server/stream/change_log.hpp"

#include "protocol/wire/server_messages.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Keeps each line's last height.
void drop_overwritten(std::vector<SkyChange>& sky) {
    std::ranges::reverse(sky);
    std::ranges::stable_sort(sky, {}, &SkyChange::column_index);
    sky.erase(std::ranges::unique(sky, {}, &SkyChange::column_index).begin(), sky.end());
}

// A message for each chunk, with its edits in order. The chunks share their column's sky, so the last has all of that.
std::vector<message::BlocksChanged> merge(std::span<const ChunkChange> changes) {
    std::vector<message::BlocksChanged> merged;
    std::vector<SkyChange> sky;
    for (const ChunkChange& change : changes) {
        FARVOX_ASSERT(change.floor == changes.front().floor && change.edits.size() <= limits::edits_per_message);
        const auto last =
            std::ranges::find(merged.rbegin(), merged.rend(), change.chunk, &message::BlocksChanged::chunk);
        if (last != merged.rend() && last->edits.size() + change.edits.size() <= limits::edits_per_message) {
            last->edits.insert(last->edits.end(), change.edits.begin(), change.edits.end());
        } else {
            merged.push_back({change.chunk, change.edits, {}, change.floor});
        }
        sky.insert(sky.end(), change.sky.begin(), change.sky.end());
    }
    drop_overwritten(sky);
    merged.back().sky = std::move(sky);
    return merged;
}

} // namespace

ChangeLog::Place ChangeLog::add(const ChunkChange& change) {
    ColumnLog& log = columns_[change.chunk.column()];
    log.runs.clear();
    log.changes.push_back(change);
    return static_cast<Place>(log.changes.size() - 1);
}

std::span<const ChangeLog::Message> ChangeLog::since(ColumnKey key, Place first) {
    ColumnLog& log = columns_.at(key);
    FARVOX_ASSERT(first < log.changes.size());
    if (const auto known = std::ranges::find(log.runs, first, &Run::first); known != log.runs.end()) {
        return known->messages;
    }

    Run& run = log.runs.emplace_back(Run{first});
    for (message::BlocksChanged& changed : merge(std::span(log.changes).subspan(first))) {
        Message made{changed.chunk.y, changed.chunk.y < changed.floor, !changed.sky.empty()};
        made.encoded = encode_message(std::move(changed));
        run.messages.push_back(std::move(made));
    }
    return run.messages;
}

} // namespace farvox::server
