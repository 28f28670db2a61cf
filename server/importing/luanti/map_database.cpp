#include "server/importing/luanti/map_database.hpp"

#include "common/formats/big_endian.hpp"
#include "common/platform/disk.hpp"
#include "server/importing/limits.hpp"

#include <fstream>
#include <set>

namespace farvox::server::importing {
namespace {

constexpr int64_t axis_blocks = 4096;
constexpr int64_t listed_at_once = 50'000;

int64_t packed_position(BlockPos pos) {
    return (pos.z * axis_blocks + pos.y) * axis_blocks + pos.x;
}

BlockPos unpacked_position(int64_t packed) {
    const uint64_t raised = static_cast<uint64_t>(packed) + 0x800800800U;
    const auto part = [&](unsigned shift) { return static_cast<int32_t>(raised >> shift & 0xFFFU) - 0x800; };
    return {part(0), part(12), part(24)};
}

// SQLite says only that the file is malformed. Its header has the size that it should be.
bool is_cut_short(const Path& file) {
    constexpr size_t page_size_offset = 16;
    constexpr size_t page_count_offset = 28;
    std::array<uint8_t, 100> header{};
    std::ifstream in(file, std::ios::binary);
    in.read(reinterpret_cast<char*>(header.data()), header.size());
    const uint64_t page_size = load_big<uint16_t>(&header[page_size_offset]);
    const uint64_t size = (page_size == 1 ? 65536 : page_size) * load_big<uint32_t>(&header[page_count_offset]);
    std::error_code ignored;
    return text_of(header).starts_with("SQLite") && (!in || std::filesystem::file_size(file, ignored) < size);
}

} // namespace

Result<std::unique_ptr<MapDatabase>> MapDatabase::open(const Path& file) {
    // A file that is being saved, or has a log, may be shorter than its header says.
    const bool is_in_use = file_exists(file.string() + "-wal") || file_exists(file.string() + "-journal");
    if (!is_in_use && is_cut_short(file)) {
        return fail(ErrorCode::damaged, "{} is cut short: it ends before its last page", file.string());
    }
    sql::Database database = FARVOX_TRY(sql::Database::open_foreign(file.string()));
    std::unique_ptr<MapDatabase> map(new MapDatabase(file, std::move(database)));
    if (const Result<> found = map->find_schema(); !found) {
        return map->explain(found.error());
    }
    return map;
}

Result<> MapDatabase::find_schema() {
    FARVOX_TRY(database_.run_script(fmt::format("PRAGMA busy_timeout = {}", limits::map_lock_seconds * 1000)));
    std::set<std::string> columns;
    FARVOX_TRY(
        database_.run("PRAGMA table_info(blocks)", {}, [&](const sql::Row& row) { columns.insert(row.text(1)); }));
    has_coordinates_ = columns.contains("x") && columns.contains("y") && columns.contains("z");
    if (!columns.contains("data") || (!has_coordinates_ && !columns.contains("pos"))) {
        return fail(ErrorCode::bad_input, "{} is not a map of Luanti: it has no table of blocks", file_.string());
    }
    return {};
}

Error MapDatabase::explain(const Error& error) const {
    if (error.code == ErrorCode::not_allowed && file_exists(file_.string() + "-journal")) {
        return fail(error.code, "Luanti was interrupted while saving {}; open the world in Luanti once, which mends it",
                    file_.string());
    }
    if (error.message.ends_with("locked")) {
        return fail(error.code, "another program has kept {} locked for {} seconds; try again when it has saved",
                    file_.string(), limits::map_lock_seconds);
    }
    return error;
}

// In slices, between which the lock is let go.
Result<> MapDatabase::list(const std::function<void(BlockPos)>& visit) {
    const std::scoped_lock lock(mutex_);
    int64_t last = INT64_MIN;
    BlockPos after{INT32_MIN, 0, 0};
    int64_t count = 0;
    const auto by_coordinates = [&](const sql::Row& row) {
        visit(after = {row.int32(0), row.int32(1), row.int32(2)});
        ++count;
    };
    const auto by_number = [&](const sql::Row& row) {
        visit(unpacked_position(last = row.int64(0)));
        ++count;
    };
    for (bool is_done = false; !is_done; is_done = std::exchange(count, 0) < listed_at_once) {
        const Result<> listed =
            has_coordinates_
                ? database_.run("SELECT x, y, z FROM blocks WHERE (x, z, y) > (?, ?, ?) AND x BETWEEN -2048 AND 2047 "
                                "AND y BETWEEN -2048 AND 2047 AND z BETWEEN -2048 AND 2047 "
                                "AND typeof(x + y + z) = 'integer' ORDER BY x, z, y LIMIT ?",
                                {after.x, after.z, after.y, listed_at_once}, by_coordinates)
                : database_.run("SELECT pos FROM blocks WHERE pos > ? AND typeof(pos) = 'integer' ORDER BY pos LIMIT ?",
                                {last, listed_at_once}, by_number);
        if (!listed) {
            return explain(listed.error());
        }
    }
    return {};
}

Result<> MapDatabase::read_strip(int32_t first_x, int32_t z, std::span<const int32_t> heights,
                                 const BlockVisitor& visit) {
    constexpr auto most = static_cast<int64_t>(limits::map_block_bytes);
    const std::scoped_lock lock(mutex_);
    Result<> outcome = database_.run("BEGIN");
    const auto may_go_on = [&] { return outcome || outcome.error().code == ErrorCode::damaged; };
    const auto note = [&](const Result<>& read) { outcome = read ? outcome : read; };

    for (int32_t x = first_x; has_coordinates_ && x < first_x + strip_length && may_go_on(); ++x) {
        note(database_.run("SELECT y, iif(length(data) <= ?, data, NULL) FROM blocks "
                           "WHERE x = ? AND z = ? AND y BETWEEN -2048 AND 2047",
                           {most, x, z}, [&](const sql::Row& row) {
                               visit({x, row.int32(0), z}, row.blob(1));
                           }));
    }
    for (size_t n = 0; !has_coordinates_ && n < heights.size() && may_go_on(); ++n) {
        const int64_t first = packed_position({first_x, heights[n], z});
        note(database_.run("SELECT pos, iif(length(data) <= ?, data, NULL) FROM blocks WHERE pos BETWEEN ? AND ?",
                           {most, first, first + strip_length - 1},
                           [&](const sql::Row& row) { visit(unpacked_position(row.int64(0)), row.blob(1)); }));
    }
    static_cast<void>(database_.run("ROLLBACK")); // it fails only if the transaction has ended already
    return outcome ? outcome : explain(outcome.error());
}

} // namespace farvox::server::importing
