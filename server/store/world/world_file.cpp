#include "server/store/world/world_file.hpp"

#include "common/platform/disk.hpp"
#include "server/store/entities/entity_table.hpp"
#include "server/store/history/container_transfers.hpp"
#include "server/store/sql/migrations.hpp"
#include "server/store/world/generator_file_encoding.hpp"
#include "server/store/world/name_records.hpp"

#include <random>

namespace farvox::server {
namespace {

constexpr std::array world_migrations{
    R"(CREATE TABLE world (
           id INTEGER PRIMARY KEY CHECK (id = 1),
           seed INTEGER NOT NULL,
           generator_version INTEGER NOT NULL,
           stamp_salt INTEGER NOT NULL,
           clock INTEGER) STRICT;
       CREATE TABLE generator_files (name TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT;
       CREATE TABLE states (number INTEGER PRIMARY KEY, state TEXT NOT NULL UNIQUE) STRICT;
       CREATE TABLE chunks (
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           stamp INTEGER NOT NULL,
           slices BLOB NOT NULL,
           PRIMARY KEY (x, z, y)) STRICT;
       CREATE INDEX chunk_stamps ON chunks (x, z, y, stamp);
       CREATE TABLE block_data (
           chunk_x INTEGER NOT NULL CHECK (chunk_x = x >> 5),
           chunk_z INTEGER NOT NULL CHECK (chunk_z = z >> 5),
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           kind INTEGER NOT NULL,
           data BLOB NOT NULL,
           PRIMARY KEY (chunk_x, chunk_z, x, y, z)) STRICT, WITHOUT ROWID;
       CREATE TABLE roles (key TEXT PRIMARY KEY, name TEXT NOT NULL, role INTEGER NOT NULL) STRICT, WITHOUT ROWID;
       CREATE TABLE allowed (who TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
       CREATE TABLE sanctions (
           kind TEXT NOT NULL, who TEXT NOT NULL, name TEXT NOT NULL,
           until INTEGER,
           reason TEXT NOT NULL,
           PRIMARY KEY (kind, who)) STRICT, WITHOUT ROWID;
       CREATE TABLE regions (
           name TEXT PRIMARY KEY,
           low_x INTEGER NOT NULL, low_y INTEGER NOT NULL, low_z INTEGER NOT NULL,
           high_x INTEGER NOT NULL, high_y INTEGER NOT NULL, high_z INTEGER NOT NULL) STRICT, WITHOUT ROWID;
       CREATE TABLE region_members (
           region TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,
           PRIMARY KEY (region, key)) STRICT, WITHOUT ROWID;
       CREATE TABLE actors (id INTEGER PRIMARY KEY, folded_name TEXT NOT NULL UNIQUE, name TEXT NOT NULL) STRICT;
       CREATE TABLE operations (
           id INTEGER PRIMARY KEY,
           time INTEGER NOT NULL,
           actor INTEGER NOT NULL,
           command TEXT NOT NULL,
           undoable INTEGER NOT NULL) STRICT;
       CREATE INDEX operations_to_undo ON operations (actor) WHERE undoable;
       CREATE TABLE history (
           id INTEGER PRIMARY KEY,
           time INTEGER NOT NULL,
           actor INTEGER NOT NULL,
           operation INTEGER NOT NULL,
           indirect INTEGER NOT NULL,
           chunk_x INTEGER NOT NULL, chunk_y INTEGER NOT NULL, chunk_z INTEGER NOT NULL,
           cell INTEGER NOT NULL,
           changes BLOB NOT NULL) STRICT;
       CREATE INDEX history_by_place ON history (chunk_x, chunk_z, chunk_y, cell);
       CREATE INDEX history_by_actor ON history (actor, time);
       CREATE INDEX history_by_operation ON history (operation) WHERE operation != 0;
       CREATE TABLE players (
           folded_name TEXT PRIMARY KEY,
           name TEXT NOT NULL,
           key BLOB NOT NULL CHECK (length(key) = 32),
           x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
           yaw INTEGER NOT NULL, pitch INTEGER NOT NULL,
           flying INTEGER NOT NULL,
           health INTEGER NOT NULL,
           inventory TEXT NOT NULL,
           bed_x INTEGER, bed_y INTEGER, bed_z INTEGER) STRICT, WITHOUT ROWID;
       CREATE TABLE drops (
           x INTEGER NOT NULL, z INTEGER NOT NULL,
           items TEXT NOT NULL,
           PRIMARY KEY (x, z)) STRICT;
       CREATE TABLE pending_updates (
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           updates TEXT NOT NULL,
           PRIMARY KEY (x, z, y)) STRICT;)",

    R"(CREATE TABLE calendar (
           id INTEGER PRIMARY KEY CHECK (id = 1),
           trusted_time INTEGER NOT NULL,
           doubted_seconds INTEGER NOT NULL) STRICT;

       CREATE TABLE names (
           folded_name TEXT PRIMARY KEY,
           name TEXT NOT NULL,
           key BLOB NOT NULL CHECK (length(key) = 32),
           look TEXT NOT NULL,
           character TEXT NOT NULL,
           played INTEGER,
           first_visit INTEGER,
           last_visit INTEGER) STRICT, WITHOUT ROWID;
       CREATE INDEX names_by_key ON names (key);
       CREATE INDEX names_by_look ON names (look);

       ALTER TABLE players ADD COLUMN fall_speed REAL NOT NULL DEFAULT 0;
       ALTER TABLE players ADD COLUMN breath_spent INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE players ADD COLUMN overrides TEXT NOT NULL DEFAULT '';

       CREATE TABLE entities (
           column_x INTEGER NOT NULL, column_z INTEGER NOT NULL,
           id INTEGER NOT NULL,
           kind TEXT NOT NULL,
           x REAL NOT NULL DEFAULT 0, y REAL NOT NULL DEFAULT 0, z REAL NOT NULL DEFAULT 0,
           speed_x REAL NOT NULL DEFAULT 0, speed_y REAL NOT NULL DEFAULT 0, speed_z REAL NOT NULL DEFAULT 0,
           yaw INTEGER NOT NULL DEFAULT 0, pitch INTEGER NOT NULL DEFAULT 0,
           items TEXT NOT NULL DEFAULT '',
           player TEXT NOT NULL DEFAULT '',
           operation INTEGER NOT NULL DEFAULT 0,
           indirect INTEGER NOT NULL DEFAULT 0,
           health INTEGER NOT NULL DEFAULT 0,
           name_tag TEXT NOT NULL DEFAULT '',
           maker TEXT NOT NULL DEFAULT '',
           data BLOB NOT NULL DEFAULT x'',
           owner TEXT NOT NULL DEFAULT '',
           owner_character TEXT NOT NULL DEFAULT '',
           look TEXT NOT NULL DEFAULT '',
           PRIMARY KEY (column_x, column_z, id)) STRICT, WITHOUT ROWID;
       CREATE UNIQUE INDEX entities_by_id ON entities (id);
       ALTER TABLE world ADD COLUMN last_entity INTEGER NOT NULL DEFAULT 0;
       INSERT INTO entities (column_x, column_z, id, kind, items) SELECT x, z, rowid, 'drops', items FROM drops;
       DROP TABLE drops;

       CREATE INDEX entities_by_owner ON entities (owner_character) WHERE owner != '';
       CREATE TABLE dead_entities AS SELECT * FROM entities WHERE 0;
       CREATE UNIQUE INDEX dead_entities_by_id ON dead_entities (id);
       CREATE TABLE kills (
           id INTEGER PRIMARY KEY,
           time INTEGER NOT NULL,
           actor INTEGER NOT NULL,
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           entity INTEGER NOT NULL,
           victim TEXT NOT NULL,
           revived_by INTEGER NOT NULL) STRICT;
       CREATE INDEX kills_by_actor ON kills (actor, time);
       CREATE INDEX kills_by_place ON kills (x, z);
       CREATE INDEX kills_by_revival ON kills (revived_by) WHERE revived_by != 0;
       CREATE TABLE wild_losses (
           column_x INTEGER NOT NULL, column_z INTEGER NOT NULL,
           member INTEGER NOT NULL,
           health INTEGER NOT NULL,
           since INTEGER NOT NULL,
           PRIMARY KEY (column_x, column_z, member)) STRICT, WITHOUT ROWID;
       CREATE INDEX wild_losses_by_age ON wild_losses (since);

       ALTER TABLE world ADD COLUMN spawn_x INTEGER;
       ALTER TABLE world ADD COLUMN spawn_y INTEGER;
       ALTER TABLE world ADD COLUMN spawn_z INTEGER;
       ALTER TABLE world ADD COLUMN difficulty TEXT NOT NULL DEFAULT 'peaceful';

       ALTER TABLE history ADD COLUMN mod TEXT NOT NULL DEFAULT '';
       ALTER TABLE history ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0;
       CREATE INDEX history_by_mod ON history (mod, time) WHERE mod != '';

       ALTER TABLE regions ADD COLUMN flags INTEGER NOT NULL DEFAULT 0;
       CREATE TABLE claims (
           x INTEGER NOT NULL, z INTEGER NOT NULL,
           owner BLOB NOT NULL,
           time INTEGER NOT NULL,
           PRIMARY KEY (x, z)) STRICT, WITHOUT ROWID;
       CREATE TABLE landowners (
           key BLOB PRIMARY KEY,
           name TEXT NOT NULL,
           last_day INTEGER NOT NULL,
           quota INTEGER,
           guests TEXT NOT NULL,
           former_keys BLOB NOT NULL) STRICT, WITHOUT ROWID;
       CREATE TABLE past_builders (
           x INTEGER NOT NULL, z INTEGER NOT NULL,
           actor INTEGER NOT NULL,
           blocks INTEGER NOT NULL,
           by_tools INTEGER NOT NULL,
           began INTEGER NOT NULL,
           PRIMARY KEY (x, z, actor)) STRICT, WITHOUT ROWID;
       ALTER TABLE world ADD COLUMN days_run INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE world ADD COLUMN last_date INTEGER NOT NULL DEFAULT 0;

       CREATE TABLE mods (name TEXT PRIMARY KEY, version TEXT NOT NULL, running INTEGER NOT NULL) STRICT;
       CREATE TABLE mod_values (
           mod TEXT NOT NULL, owner TEXT NOT NULL, key TEXT NOT NULL,
           value BLOB NOT NULL,
           PRIMARY KEY (mod, owner, key)) STRICT;
       CREATE TABLE block_calls (
           mod TEXT NOT NULL,
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           kind INTEGER NOT NULL,
           due INTEGER NOT NULL,
           before INTEGER NOT NULL,
           player TEXT NOT NULL,
           PRIMARY KEY (mod, x, y, z, kind)) STRICT, WITHOUT ROWID;
       ALTER TABLE world ADD COLUMN age INTEGER NOT NULL DEFAULT 0;

       ALTER TABLE operations ADD COLUMN reverts INTEGER NOT NULL DEFAULT 0;
       ALTER TABLE operations ADD COLUMN redoable INTEGER NOT NULL DEFAULT 0;
       CREATE INDEX operations_to_redo ON operations (actor) WHERE redoable;

       CREATE TABLE transfers (
           id INTEGER PRIMARY KEY,
           after_row INTEGER NOT NULL,
           time INTEGER NOT NULL,
           actor INTEGER NOT NULL,
           operation INTEGER NOT NULL,
           offset_by INTEGER NOT NULL,
           kind INTEGER NOT NULL,
           x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL,
           taker TEXT NOT NULL,
           item TEXT NOT NULL,
           count INTEGER NOT NULL,
           mod TEXT NOT NULL) STRICT;
       CREATE INDEX transfers_by_age ON transfers (after_row);
       CREATE INDEX transfers_by_actor ON transfers (actor, time);
       CREATE INDEX transfers_by_mod ON transfers (mod, time) WHERE mod != '';
       CREATE INDEX transfers_by_operation ON transfers (operation) WHERE operation != 0;
       CREATE INDEX transfers_by_offset ON transfers (offset_by) WHERE offset_by != 0;

       -- No state is looked up by its text, and an index on that would be half of a new world's file.
       CREATE TABLE old_states AS SELECT * FROM states;
       DROP TABLE states;
       CREATE TABLE states (number INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
       INSERT INTO states SELECT * FROM old_states;
       DROP TABLE old_states;
    )",
};

// They run in this order. In a new world they find every table empty.
constexpr auto world_conversions = std::to_array<sql::Conversion>({
    {2, convert_generator_files},
    {2, register_names_of_players},
    {2, derive_container_transfers},
    {2, split_stored_drops},
});

constexpr sql::Format world_format{
    .name = "a Farvox world",
    .application_id = 0x46565857, // "FVXW"
    .migrations = world_migrations,
    .conversions = world_conversions,
};

Result<> write_origin(sql::Database& database, const WorldOrigin& origin) {
    std::random_device entropy;
    const uint64_t salt =
        origin.stamp_salt != 0 ? origin.stamp_salt : std::uniform_int_distribution<uint64_t>()(entropy);
    FARVOX_TRY(database.run(
        "INSERT INTO world (id, seed, generator_version, stamp_salt, difficulty) VALUES (1, ?, ?, ?, 'normal')",
        {sql::as_signed(origin.seed), origin.generator_version, sql::as_signed(salt)}));
    for (const auto& [name, content] : origin.generator_data) {
        FARVOX_TRY(database.run("INSERT INTO generator_files VALUES (?, ?)", {name, bytes_of(content)}));
    }
    return database.run("INSERT INTO states VALUES (0, 'air')");
}

} // namespace

const sql::Format& world_file_format() {
    return world_format;
}

Result<sql::Database> open_world_file(const std::string& path, const WorldOrigin& origin_if_new) {
    const bool has_log = file_exists(path + "-wal");
    sql::Database database = FARVOX_TRY(sql::Database::open(path, sql::Access::write));

    // Even the log that a crash left behind stays as it is until the file is known to be ours.
    database.set_checkpoint_on_close(!has_log);
    FARVOX_TRY(check_format(database, world_format));
    database.set_checkpoint_on_close(true);

    // Debian's SQLite would overwrite each freed page with zeros, which doubles the writing of a large chunk.
    FARVOX_TRY(database.run_script("PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"));
    FARVOX_TRY(database.use_write_ahead_log());
    FARVOX_TRY(migrate(database, world_format, [&] { return write_origin(database, origin_if_new); }));
    return database;
}

Result<sql::Database> open_world_snapshot(const std::string& path) {
    sql::Database database = FARVOX_TRY(sql::Database::open(path, sql::Access::read));
    FARVOX_TRY(database.run_script("PRAGMA cell_size_check = ON; BEGIN"));
    const int64_t version = FARVOX_TRY(check_format(database, world_format));
    if (version == 0) {
        return fail(ErrorCode::damaged, "{} is empty, and not {}", path, world_format.name);
    }
    return database;
}

Result<std::vector<std::string>> read_state_table(sql::Database& database) {
    std::vector<std::string> table;
    bool has_gap = false;
    FARVOX_TRY(database.run("SELECT number, state FROM states ORDER BY number", {}, [&](const sql::Row& row) {
        has_gap = has_gap || row.bits(0) != table.size();
        table.push_back(row.text(1));
    }));
    if (has_gap || table.empty()) {
        return fail(ErrorCode::damaged, "{} is damaged: its table of block states has a gap", database.path());
    }
    return table;
}

Result<WorldOrigin> read_world_origin(sql::Database& database) {
    std::optional<WorldOrigin> origin;
    FARVOX_TRY(database.run("SELECT seed, generator_version, stamp_salt FROM world", {}, [&](const sql::Row& row) {
        origin = WorldOrigin{
            .seed = row.bits(0), .generator_version = static_cast<uint32_t>(row.int64(1)), .stamp_salt = row.bits(2)};
    }));
    if (!origin) {
        return fail(ErrorCode::damaged, "{} is damaged: its seed is missing", database.path());
    }
    FARVOX_TRY(database.run("SELECT name, content FROM generator_files", {},
                            [&](const sql::Row& row) { origin->generator_data[row.text(0)] = row.text(1); }));
    return std::move(*origin);
}

} // namespace farvox::server
