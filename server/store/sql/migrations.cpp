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

} // namespace

Result<int64_t> check_format(Database& database, const Format& format) {
    const Result<int64_t> tables = database.integer("SELECT count(*) FROM sqlite_schema");
    const Result<int64_t> application_id = database.integer("PRAGMA application_id");
    const Result<int64_t> version = database.integer("PRAGMA user_version");
    FARVOX_TRY(tables);
    FARVOX_TRY(application_id);
    FARVOX_TRY(version);

    const bool is_empty = *tables == 0 && *application_id == 0 && *version == 0;
    if (!is_empty && (*application_id != format.application_id || *version < 1)) {
        return fail("{} is not {}; it was left as it is", database.path(), format.name);
    }
    if (*version > std::ssize(format.migrations)) {
        return fail("{} has format {} and this program reads up to {}; it was left as it is. Use a newer Farvox",
                    database.path(), *version, format.migrations.size());
    }
    return *version;
}

Result<> check_tables(Database& database, const Format& format) {
    const Result<int64_t> version = check_format(database, format);
    FARVOX_TRY(version);
    Result<Database> model = Database::in_memory();
    FARVOX_TRY(model);
    for (const char* script : format.migrations.first(static_cast<size_t>(*version))) {
        FARVOX_TRY(model->run_script(script));
    }

    const char* const list = "SELECT type || ' ' || name FROM sqlite_schema";
    std::set<std::string> missing;
    FARVOX_TRY(model->run(list, {}, [&](const Row& row) { missing.insert(row.text(0)); }));
    FARVOX_TRY(database.run(list, {}, [&](const Row& row) { missing.erase(row.text(0)); }));
    return missing.empty() ? Result<>() : fail("{} lacks the {}", database.path(), *missing.rbegin());
}

Result<> migrate(Database& database, const Format& format, const std::function<Result<>()>& fill_new) {
    const Result<int64_t> version = check_format(database, format);
    FARVOX_TRY(version);
    if (*version == std::ssize(format.migrations)) {
        return {};
    }

    return database.transaction([&]() -> Result<> {
        for (int64_t from = *version; from < std::ssize(format.migrations); ++from) {
            FARVOX_TRY(advance_one_version(database, format, from));
        }
        FARVOX_TRY(database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};",
                                                   format.application_id, format.migrations.size())));
        return *version == 0 ? fill_new() : Result<>();
    });
}

} // namespace farvox::server::sql
