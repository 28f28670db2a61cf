#include "server/store/sql/migrations.hpp"

#include <set>

namespace farvox::server::sql {
namespace {

Result<> advance_one_version(Database& database, const Format& format, int64_t from) {
    FARVOX_TRY(database.run_script(format.migrations[static_cast<size_t>(from)]));
    for (const Conversion& conversion : format.conversions) {
        if (conversion.to_version == from + 1) {
            FARVOX_TRY(conversion.run(database));
        }
    }
    return {};
}

Result<> write_version(Database& database, const Format& format, int64_t version) {
    return database.run_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", format.application_id, version));
}

} // namespace

Result<int64_t> check_format(Database& database, const Format& format) {
    const int64_t tables = FARVOX_TRY(database.integer("SELECT count(*) FROM sqlite_schema"));
    const int64_t application_id = FARVOX_TRY(database.integer("PRAGMA application_id"));
    const int64_t version = FARVOX_TRY(database.integer("PRAGMA user_version"));

    const bool is_empty = tables == 0 && application_id == 0 && version == 0;
    if (!is_empty && (application_id != format.application_id || version < 1)) {
        return fail(ErrorCode::damaged, "{} is not {}; it was left as it is", database.path(), format.name);
    }
    if (version > format.newest()) {
        return fail(ErrorCode::bad_input,
                    "{} has format {} and this program reads up to {}; it was left as it is. Use a newer Farvox",
                    database.path(), version, format.newest());
    }
    return version;
}

Result<Database> empty_tables(const Format& format, int64_t version) {
    Database tables = FARVOX_TRY(Database::in_memory());
    for (const char* script : format.migrations.first(static_cast<size_t>(version))) {
        FARVOX_TRY(tables.run_script(script));
    }
    FARVOX_TRY(write_version(tables, format, version));
    return tables;
}

Result<> check_tables(Database& database, const Format& format) {
    const int64_t version = FARVOX_TRY(check_format(database, format));
    Database model = FARVOX_TRY(empty_tables(format, version));

    const char* const list = "SELECT type || ' ' || name FROM sqlite_schema";
    std::set<std::string> missing;
    FARVOX_TRY(model.run(list, {}, [&](const Row& row) { missing.insert(row.text(0)); }));
    FARVOX_TRY(database.run(list, {}, [&](const Row& row) { missing.erase(row.text(0)); }));
    return missing.empty() ? Result<>()
                           : fail(ErrorCode::damaged, "{} lacks the {}", database.path(), *missing.rbegin());
}

Result<> migrate(Database& database, const Format& format, const std::function<Result<>()>& fill_new) {
    const int64_t version = FARVOX_TRY(check_format(database, format));
    if (version == format.newest()) {
        return {};
    }

    return database.transaction([&]() -> Result<> {
        for (int64_t from = version; from < format.newest(); ++from) {
            FARVOX_TRY(advance_one_version(database, format, from));
        }
        FARVOX_TRY(write_version(database, format, format.newest()));
        return version == 0 && fill_new ? fill_new() : Result<>();
    });
}

} // namespace farvox::server::sql
