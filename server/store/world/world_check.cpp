#include "server/store/world/world_check.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "server/store/history/history_records.hpp"
#include "server/store/imported/imported_tables.hpp"
#include "server/store/world/world_file.hpp"

namespace farvox::server {
namespace {

// One fault in a page can show in every row after it.
constexpr size_t most_other_damage = 20;

class Checker {
public:
    explicit Checker(sql::Database& database) : database_(database) {}

    CheckReport run() {
        note(check_pages());
        note(check_tables(database_, world_file_format()));
        if (const Result<WorldOrigin> origin = read_world_origin(database_); !origin) {
            note(origin.error());
        }
        if (const Result<std::vector<std::string>> states = read_state_table(database_)) {
            state_count_ = states->size();
        } else {
            note(states.error());
        }
        if (const Result<std::vector<InstalledMod>> mods = read_installed_mods(database_)) {
            report_.mods = *mods;
        } else {
            note(mods.error());
        }
        note(check_chunks());
        note(check_imported(database_, state_count_, [this](const Error& damage) {
            if (report_.damaged_imports.size() < most_other_damage) {
                report_.damaged_imports.push_back(damage.message);
            }
        }));
        note(check_history());
        return std::move(report_);
    }

private:
    void note(const Result<>& outcome) {
        if (!outcome && report_.other_damage.size() < most_other_damage) {
            report_.other_damage.push_back(outcome.error().message);
        }
    }

    Result<> check_pages() {
        return database_.run("PRAGMA integrity_check(10)", {}, [&](const sql::Row& row) {
            if (row.text(0) != "ok") {
                note(fail("SQLite finds: {}", row.text(0)));
            }
        });
    }

    Result<> check_chunks() {
        return database_.run("SELECT x, y, z, slices FROM chunks", {}, [&](const sql::Row& row) {
            ++report_.chunks;
            const ChunkKey key{0, row.int32(0), row.int32(1), row.int32(2)};
            if (!in_world(key)) {
                note(fail("the chunk with the key {} {} {} lies outside the world", key.x, key.y, key.z));
            } else if (const Result<Chunk> chunk = decode_chunk(row.blob(3), state_count_); !chunk) {
                report_.damaged_chunks.push_back({key, chunk.error().message});
            }
        });
    }

    Result<> check_history() {
        return database_.run("SELECT id, changes FROM history", {}, [&](const sql::Row& row) {
            ++report_.history_rows;
            if (const Result<ChunkChanges> changes = decode_changes(row.blob(1), state_count_); !changes) {
                note(fail("row {} of the history cannot be read: {}", row.int64(0), changes.error().message));
            }
        });
    }

    sql::Database& database_;
    size_t state_count_ = limits::block_states;
    CheckReport report_;
};

} // namespace

Result<CheckReport> check_world(const std::string& path, const std::stop_token& stop) {
    sql::Database database = FARVOX_TRY(open_world_snapshot(path));
    database.interrupt_on(stop);
    CheckReport report = Checker(database).run();
    if (stop.stop_requested()) {
        return fail("the check of {} was stopped", path);
    }
    return report;
}

} // namespace farvox::server
