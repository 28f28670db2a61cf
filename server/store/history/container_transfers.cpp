#include "server/store/history/container_transfers.hpp"

#include "common/base/text.hpp"
#include "server/store/history/history_store.hpp"
#include "server/store/sql/database.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server {
namespace {

// Each line is "SLOT ITEM COUNT", and then the data if there is any.
void count_stacks(std::string_view lines, int64_t sign, std::map<std::string, int64_t>& counts) {
    for (const std::string_view line : split(lines, '\n')) {
        const std::vector<std::string_view> words = split(line, ' ');
        uint16_t count = 0;
        if (words.size() >= 3 && std::from_chars(words[2].begin(), words[2].end(), count).ec == std::errc()) {
            counts[item_text(words[1], words.size() > 3 ? words[3] : "")] += sign * count;
        }
    }
}

// It is given the history from the newest row back.
class TransferDeriver {
public:
    // Of "id, time, name, operation, chunk_x, chunk_y, chunk_z, changes". A damaged row is for `check` to report.
    void read(const sql::Row& row) {
        const Result<ChunkChanges> changes = decode_changes(row.blob(7), limits::block_states);
        const ChunkKey key{0, row.int32(4), row.int32(5), row.int32(6)};
        if (changes && in_world(key)) {
            std::for_each(changes->data.rbegin(), changes->data.rend(), [&](const DataChange& change) {
                read(row, key.block(LocalPos::from_index(change.cell)), change);
            });
        }
    }

    HistoryWrite derived;

private:
    void read(const sql::Row& row, BlockPos pos, const DataChange& change) {
        const HistoryId id = row.int64(0);
        if (const auto found = cancelled_from_.find(pos); found != cancelled_from_.end() && id >= found->second) {
            return;
        }
        if (change.back_to != 0) {
            cancelled_from_[pos] = change.back_to;
        } else if (row.int64(3) == 0) {
            for (const auto& [item, count] :
                 taken_from_container(field_of(change.before, items_field), field_of(change.after, items_field))) {
                derived.transfers.push_back({.id = std::ssize(derived.transfers) + 1,
                                             .after_row = id - 1,
                                             .time = row.int64(1),
                                             .actor = row.text(2),
                                             .kind = TransferKind::container,
                                             .pos = pos,
                                             .item = item,
                                             .count = count});
            }
        }
    }

    std::map<BlockPos, HistoryId> cancelled_from_;
};

} // namespace

std::string item_text(std::string_view name, std::string_view data) {
    return fmt::format("{}{}{}", name, data.empty() ? "" : " ", data);
}

std::map<std::string, int64_t> taken_from_container(std::string_view items_before, std::string_view items_after) {
    std::map<std::string, int64_t> counts;
    count_stacks(items_before, 1, counts);
    count_stacks(items_after, -1, counts);
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    return counts;
}

Result<> derive_container_transfers(sql::Database& database) {
    TransferDeriver deriver;
    // Nearly every row is one changed block, in 11 bytes.
    FARVOX_TRY(database.run("SELECT history.id, time, name, operation, chunk_x, chunk_y, chunk_z, changes "
                            "FROM history CROSS JOIN actors ON actors.id = actor "
                            "WHERE NOT indirect AND length(changes) > 11 ORDER BY history.id DESC",
                            {}, [&](const sql::Row& row) { deriver.read(row); }));
    return write_history(database, deriver.derived);
}

} // namespace farvox::server
