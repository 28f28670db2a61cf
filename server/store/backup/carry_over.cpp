#include "server/store/backup/carry_over.hpp"

#include "server/store/backup/backup.hpp"
#include "server/store/world/world_file.hpp"

namespace farvox::server {
namespace {

// Brings the `newer` records into the restored world, and tells whether they counted.
using Merge = Result<bool> (*)(sql::Database& restored, sql::Database& newer, bool is_other_world);

struct RecordKind {
    std::string_view what;
    std::array<std::string_view, 2> tables; // the second may be empty
    Merge merge = nullptr;
};

Result<bool> replace_table(sql::Database& restored, sql::Database& newer, std::string_view table) {
    FARVOX_TRY(restored.run_script(fmt::format("DELETE FROM {}", table)));
    FARVOX_TRY(restored.copy_rows_from(newer, table, sql::OnConflict::replace));
    return true;
}

// Another world knows nothing of this one's sanctions, so it cannot have lifted them.
Result<bool> merge_sanctions(sql::Database& restored, sql::Database& newer, bool is_other_world) {
    if (!is_other_world) {
        return replace_table(restored, newer, "sanctions");
    }
    FARVOX_TRY(restored.copy_rows_from(newer, "sanctions", sql::OnConflict::replace));
    return true;
}

// Another world that has none is one that a first start made, before the server moved in.
Result<bool> merge_roles(sql::Database& restored, sql::Database& newer, bool is_other_world) {
    const int64_t count = FARVOX_TRY(newer.integer("SELECT count(*) FROM roles"));
    return is_other_world && count == 0 ? false : replace_table(restored, newer, "roles");
}

Result<bool> merge_allow_list(sql::Database& restored, sql::Database& newer, bool is_other_world) {
    const int64_t count = FARVOX_TRY(newer.integer("SELECT count(*) FROM allowed"));
    return is_other_world && count == 0 ? false : replace_table(restored, newer, "allowed");
}

// No name becomes free. Where two worlds have the same name, it stays with the key whose character is restored.
Result<bool> merge_names(sql::Database& restored, sql::Database& newer, bool is_other_world) {
    if (is_other_world) {
        std::vector<std::string> taken;
        FARVOX_TRY(
            restored.run("SELECT character FROM names", {}, [&](const auto& row) { taken.push_back(row.text(0)); }));
        FARVOX_TRY(newer.run_script("CREATE INDEX names_by_character ON names (character)"));
        for (const std::string& character : taken) {
            FARVOX_TRY(newer.run("DELETE FROM names WHERE character = ?", {character}));
        }
    }
    FARVOX_TRY(
        restored.copy_rows_from(newer, "names", is_other_world ? sql::OnConflict::keep : sql::OnConflict::replace));
    return true;
}

// A region that was removed since comes back, with what it protected. Another world's regions protect nothing here.
Result<bool> merge_regions(sql::Database& restored, sql::Database& newer, bool is_other_world) {
    if (is_other_world) {
        return false;
    }
    std::vector<std::string> regions;
    FARVOX_TRY(newer.run("SELECT name FROM regions", {}, [&](const auto& row) { regions.push_back(row.text(0)); }));
    for (const std::string& region : regions) {
        FARVOX_TRY(restored.run("DELETE FROM region_members WHERE region = ?", {region}));
    }
    FARVOX_TRY(restored.copy_rows_from(newer, "regions", sql::OnConflict::replace));
    FARVOX_TRY(restored.copy_rows_from(newer, "region_members", sql::OnConflict::replace));
    return true;
}

constexpr auto record_kinds = std::to_array<RecordKind>({
    {"bans and mutes", {"sanctions"}, merge_sanctions},
    {"roles", {"roles"}, merge_roles},
    {"allow list", {"allowed"}, merge_allow_list},
    {"names", {"names"}, merge_names},
    {"regions", {"regions", "region_members"}, merge_regions},
});

// A damaged table can be read to its end and still lack rows.
Result<> check_table(sql::Database& file, std::string_view table) {
    std::string verdict;
    FARVOX_TRY(file.run("SELECT * FROM pragma_integrity_check(?) LIMIT 1", {table},
                        [&](const sql::Row& row) { verdict = row.text(0); }));
    return verdict == "ok" ? Result<>() : fail(ErrorCode::damaged, "{}: {}", file.path(), verdict);
}

struct NewerRecords {
    sql::Database tables; // at the newest format, with the records of one kind
    bool is_other_world = false;
};

// A world too damaged to say which it is counts as the same.
Result<NewerRecords> read_records(const std::string& source, const RecordKind& kind, const WorldOrigin& restored) {
    sql::Database file = FARVOX_TRY(open_world_snapshot(source));
    const int64_t format = FARVOX_TRY(check_format(file, world_file_format()));
    sql::Database tables = FARVOX_TRY(empty_tables(world_file_format(), format));
    for (std::string_view table : kind.tables) {
        table = format == 1 && table == "names" ? "players" : table; // of which the migration makes the names
        if (!table.empty()) {
            FARVOX_TRY(check_table(file, table));
            FARVOX_TRY(tables.copy_rows_from(file, table, sql::OnConflict::replace));
        }
    }
    FARVOX_TRY(migrate(tables, world_file_format()));
    const Result<WorldOrigin> origin = read_world_origin(file);
    return NewerRecords{std::move(tables), origin && !is_same_world(*origin, restored)};
}

Result<CarriedRecords> carry_kind(sql::Database& restored, const RecordKind& kind,
                                  const std::vector<std::string>& sources) {
    const WorldOrigin origin = FARVOX_TRY(read_world_origin(restored));
    for (const std::string& source : sources) {
        if (Result<NewerRecords> newer = read_records(source, kind, origin)) {
            const bool counted = FARVOX_TRY(kind.merge(restored, newer->tables, newer->is_other_world));
            return CarriedRecords{kind.what, counted ? source : "", newer->is_other_world};
        }
    }
    return CarriedRecords{.what = kind.what};
}

} // namespace

Result<std::vector<CarriedRecords>> carry_over(sql::Database& restored, const std::vector<std::string>& sources) {
    std::vector<CarriedRecords> carried;
    const auto carry_all = [&]() -> Result<> {
        for (const RecordKind& kind : record_kinds) {
            CarriedRecords records = FARVOX_TRY(carry_kind(restored, kind, sources));
            carried.push_back(std::move(records));
        }
        return {};
    };
    FARVOX_TRY(restored.transaction(carry_all));
    return carried;
}

} // namespace farvox::server
