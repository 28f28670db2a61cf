#include "server/store/world/world_store.hpp"

#include "common/base/text.hpp"
#include "server/store/backup/upgrade.hpp"
#include "server/store/imported/imported_tables.hpp"
#include "server/store/mods/mod_tables.hpp"
#include "server/store/sql/reader_pool.hpp"
#include "server/store/world/folder_lock.hpp"
#include "server/store/world/world_file.hpp"
#include "server/store/world/world_writer.hpp"

#include <filesystem>
#include <limits>
#include <unordered_set>

namespace farvox::server {
namespace {

Result<> extend_state_table(sql::Database& database, std::span<const std::string> texts,
                            std::vector<std::string>& table) {
    table = FARVOX_TRY(read_state_table(database));

    table.reserve(table.size() + texts.size()); // so that the views stay good
    std::unordered_set<std::string_view> known(table.begin(), table.end(), table.capacity());
    for (const std::string& text : texts) {
        if (known.insert(text).second) {
            FARVOX_TRY(database.run("INSERT INTO states VALUES (?, ?)", {std::ssize(table), text}));
            table.push_back(text);
        }
    }
    if (table.size() > limits::block_states) {
        return fail(ErrorCode::bad_input,
                    "{} would hold {} block states, and the limit is {}; remove some from the block file",
                    database.path(), table.size(), limits::block_states);
    }
    return {};
}

StoredPlayer read_player(const sql::Row& row) {
    StoredPlayer player{.name = row.text(0),
                        .position = {row.real(2), row.real(3), row.real(4)},
                        .yaw = row.int32(5),
                        .pitch = row.int32(6),
                        .flying = row.int64(7) != 0,
                        .health = row.int32(8),
                        .inventory = row.text(9),
                        .fall_speed = row.real(13),
                        .breath_spent = row.int32(14),
                        .overrides = row.text(15)};
    if (!row.is_null(10)) {
        player.bed = {row.int32(10), row.int32(11), row.int32(12)};
    }
    const ByteView key = row.blob(1);
    std::copy_n(key.begin(), std::min(key.size(), player.key.size()), player.key.begin());
    return player;
}

PlacedBlockData block_data_of(const sql::Row& row) {
    return {{row.int32(0), row.int32(1), row.int32(2)}, {static_cast<BlockDataKind>(row.int32(3)), row.text(4)}};
}

// Gives what `body` does, once that is committed.
template <typename T>
Result<T> in_transaction(WorldWriter& writer, const std::function<Result<T>(sql::Database&)>& body) {
    T value{};
    const auto run = [&](sql::Database& file) -> Result<> {
        value = FARVOX_TRY(body(file));
        return {};
    };
    FARVOX_TRY(writer.write_now(run));
    return value;
}

} // namespace

// The readers close before the writer, which as the last connection folds the log into the file.
struct WorldStore::Parts {
    Parts(FileHandle folder_lock, WorldOrigin world_origin, const std::string& path, sql::Database database)
        : lock(std::move(folder_lock)), origin(std::move(world_origin)), writer(std::move(database)), readers(path) {}

    FileHandle lock;
    WorldOrigin origin;
    WorldWriter writer;
    sql::ReaderPool readers;
    HistoryReader history{readers};
    NameReader names{readers};
    EntityReader entities{readers};
    ImportedReader imported{readers};
    std::string folder;
};

Result<std::unique_ptr<WorldStore>> WorldStore::open(const std::string& folder, const WorldOrigin& origin_if_new) {
    FileHandle lock = FARVOX_TRY(lock_folder(folder));
    FARVOX_TRY(upgrade_world(folder));
    const std::string path = (std::filesystem::path(folder) / "world.db").string();
    sql::Database database = FARVOX_TRY(open_world_file(path, origin_if_new));
    WorldOrigin origin = FARVOX_TRY(read_world_origin(database));

    auto parts = std::make_unique<Parts>(std::move(lock), std::move(origin), path, std::move(database));
    parts->folder = folder;
    return std::unique_ptr<WorldStore>(new WorldStore(std::move(parts)));
}

Result<std::unique_ptr<WorldStore>> WorldStore::open_to_read(const std::string& folder,
                                                             const std::string& scratch_folder) {
    const std::string path = (std::filesystem::path(folder) / "world.db").string();
    sql::Database snapshot = FARVOX_TRY(open_world_snapshot(path));
    sql::Database database = FARVOX_TRY(sql::Database::open(path, sql::Access::read));
    const int64_t format = FARVOX_TRY(check_format(snapshot, world_file_format()));
    if (format < std::ssize(world_file_format().migrations)) {
        FARVOX_TRY(database.run("VACUUM INTO ?", {scratch_folder + "/world.db"}));
        return open(scratch_folder, {});
    }
    WorldOrigin origin = FARVOX_TRY(read_world_origin(snapshot));
    FARVOX_TRY(read_state_table(snapshot)); // load_states() relies on its having no gap

    auto parts = std::make_unique<Parts>(FileHandle(), std::move(origin), path, std::move(database));
    parts->folder = folder;
    parts->readers.pin(std::move(snapshot));
    return std::unique_ptr<WorldStore>(new WorldStore(std::move(parts)));
}

WorldStore::WorldStore(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

WorldStore::~WorldStore() = default;

const WorldOrigin& WorldStore::origin() const {
    return parts_->origin;
}

const std::string& WorldStore::folder() const {
    return parts_->folder;
}

Result<std::vector<std::string>> WorldStore::register_states(std::span<const std::string> texts) {
    std::vector<std::string> table;
    FARVOX_TRY(parts_->writer.write_now([&](sql::Database& file) { return extend_state_table(file, texts, table); }));
    return table;
}

Result<std::vector<std::string>> WorldStore::load_states() const {
    std::vector<std::string> table;
    FARVOX_TRY(parts_->readers.run("SELECT state FROM states ORDER BY number", {},
                                   [&](const sql::Row& row) { table.push_back(row.text(0)); }));
    return table;
}

Result<std::optional<StoredChunk>> WorldStore::load_chunk(const ChunkKey& key) const {
    FARVOX_ASSERT(key.level == 0);
    std::optional<StoredChunk> chunk;
    const auto read = [&](const sql::Row& row) {
        const ByteView blob = row.blob(1);
        chunk = StoredChunk{row.bits(0), {blob.begin(), blob.end()}};
    };
    FARVOX_TRY(parts_->readers.run("SELECT stamp, slices FROM chunks WHERE x = ? AND y = ? AND z = ?",
                                   {key.x, key.y, key.z}, read));
    return chunk;
}

Result<std::vector<ChunkStamp>> WorldStore::list_chunks() const {
    using Coordinate = std::numeric_limits<int32_t>;
    return list_chunks({Coordinate::min(), Coordinate::min(), Coordinate::max(), Coordinate::max()});
}

Result<std::vector<ChunkStamp>> WorldStore::list_chunks(const ColumnRange& range) const {
    std::vector<ChunkStamp> chunks;
    const auto read = [&](const sql::Row& row) {
        if (const ChunkKey key{0, row.int32(0), row.int32(1), row.int32(2)}; in_world(key)) {
            chunks.push_back({key, row.bits(3)});
        }
    };
    FARVOX_TRY(parts_->readers.run("SELECT x, y, z, stamp FROM chunks INDEXED BY chunk_stamps "
                                   "WHERE (x, z) BETWEEN (?1, ?2) AND (?3, ?4) AND z BETWEEN ?2 AND ?4 "
                                   "ORDER BY x, z, y",
                                   {range.min_x, range.min_z, range.max_x, range.max_z}, read));
    return chunks;
}

Result<std::vector<PlacedBlockData>> WorldStore::load_block_data(int32_t chunk_x, int32_t chunk_z, size_t most) const {
    std::vector<PlacedBlockData> found;
    FARVOX_TRY(
        parts_->readers.run("SELECT x, y, z, kind, data FROM block_data WHERE chunk_x = ? AND chunk_z = ? LIMIT ?",
                            {chunk_x, chunk_z, static_cast<int64_t>(most)},
                            [&](const sql::Row& row) { found.push_back(block_data_of(row)); }));
    return found;
}

// The key sorts by x before y, so a range for each x reads no row of another chunk.
Result<std::vector<PlacedBlockData>> WorldStore::load_block_data(const ChunkKey& key) const {
    std::vector<PlacedBlockData> found;
    const BlockPos first = key.block();
    for (int32_t x = first.x; x < first.x + chunk_size; ++x) {
        FARVOX_TRY(parts_->readers.run("SELECT x, y, z, kind, data FROM block_data "
                                       "WHERE chunk_x = ? AND chunk_z = ? AND x = ? AND y BETWEEN ? AND ?",
                                       {key.x, key.z, x, first.y, first.y + chunk_size - 1},
                                       [&](const sql::Row& row) { found.push_back(block_data_of(row)); }));
    }
    return found;
}

Result<std::vector<StoredUpdates>> WorldStore::load_pending_updates() const {
    std::vector<StoredUpdates> found;
    FARVOX_TRY(parts_->readers.run("SELECT x, y, z, updates FROM pending_updates", {}, [&](const sql::Row& row) {
        found.push_back({{0, row.int32(0), row.int32(1), row.int32(2)}, row.text(3)});
    }));
    return found;
}

Result<ModerationRecords> WorldStore::load_moderation() const {
    ModerationRecords records;
    FARVOX_TRY(parts_->writer.write_now([&](sql::Database& file) { return read_moderation(file, records); }));
    return records;
}

Result<ClaimRecords> WorldStore::load_claims() const {
    ClaimRecords records;
    FARVOX_TRY(parts_->writer.write_now([&](sql::Database& file) { return read_claims(file, records); }));
    return records;
}

Result<ModRecords> WorldStore::load_mod_records() const {
    return read_mod_records(parts_->readers);
}

Result<std::optional<StoredPlayer>> WorldStore::find_player(std::string_view name) const {
    std::optional<StoredPlayer> player;
    FARVOX_TRY(
        parts_->readers.run("SELECT name, key, x, y, z, yaw, pitch, flying, health, inventory, bed_x, bed_y, bed_z, "
                            "fall_speed, breath_spent, overrides FROM players WHERE folded_name = ?",
                            {fold_case(name)}, [&](const sql::Row& row) { player = read_player(row); }));
    return player;
}

Result<std::optional<int64_t>> WorldStore::load_clock() const {
    std::optional<int64_t> clock;
    FARVOX_TRY(parts_->readers.run("SELECT clock FROM world WHERE clock IS NOT NULL", {},
                                   [&](const sql::Row& row) { clock = row.int64(0); }));
    return clock;
}

const EntityReader& WorldStore::entities() const {
    return parts_->entities;
}

const NameReader& WorldStore::names() const {
    return parts_->names;
}

Result<std::optional<BlockPos>> WorldStore::load_spawn() const {
    std::optional<BlockPos> spawn;
    const auto read = [&](const sql::Row& row) {
        if (const BlockPos pos{row.int32(0), row.int32(1), row.int32(2)}; in_world(pos)) {
            spawn = pos;
        }
    };
    FARVOX_TRY(parts_->readers.run("SELECT spawn_x, spawn_y, spawn_z FROM world WHERE spawn_x IS NOT NULL", {}, read));
    return spawn;
}

Result<> WorldStore::save_spawn(BlockPos spawn) {
    return parts_->writer.write_now([&](sql::Database& file) {
        return file.run("UPDATE world SET spawn_x = ?, spawn_y = ?, spawn_z = ?", {spawn.x, spawn.y, spawn.z});
    });
}

Result<std::string> WorldStore::load_difficulty() const {
    std::string name;
    FARVOX_TRY(
        parts_->readers.run("SELECT difficulty FROM world", {}, [&](const sql::Row& row) { name = row.text(0); }));
    return name;
}

Result<> WorldStore::save_difficulty(std::string_view name) {
    return parts_->writer.write_now(
        [&](sql::Database& file) { return file.run("UPDATE world SET difficulty = ?", {name}); });
}

Result<> WorldStore::save_running_mods(std::span<const InstalledMod> running) {
    return parts_->writer.write_now([&](sql::Database& file) { return write_running_mods(file, running); });
}

const HistoryReader& WorldStore::history() const {
    return parts_->history;
}

const ImportedReader& WorldStore::imported() const {
    return parts_->imported;
}

Result<> WorldStore::save_imported(const ImportedWrite& write) {
    return parts_->writer.write_now([&](sql::Database& file) { return write_imported(file, write); });
}

Result<TrustedTime> WorldStore::load_trusted_time() {
    return in_transaction<TrustedTime>(parts_->writer, read_trusted_time);
}

Result<> WorldStore::save_trusted_time(const TrustedTime& time) {
    return parts_->writer.write_now([&](sql::Database& file) { return write_trusted_time(file, time); });
}

Result<int64_t> WorldStore::prune_history(const HistoryExpiry& expiry, int64_t most_rows) {
    return in_transaction<int64_t>(parts_->writer,
                                   [&](sql::Database& file) { return server::prune_history(file, expiry, most_rows); });
}

Result<> WorldStore::compact() {
    return parts_->writer.compact();
}

Commit WorldStore::submit(Commit commit) {
    return parts_->writer.submit(std::move(commit));
}

SaveStatus WorldStore::save_status() const {
    return parts_->writer.status();
}

void WorldStore::on_save(std::function<void()> notify) {
    parts_->writer.on_save(std::move(notify));
}

void WorldStore::write_only_when_waited_for() {
    parts_->writer.end_thread();
}

Result<> WorldStore::give_up_durability() {
    return parts_->writer.give_up_durability();
}

Result<> WorldStore::wait_until_saved(Duration timeout) {
    return parts_->writer.wait_until_saved(timeout);
}

} // namespace farvox::server
