#include "server/store/world/name_records.hpp"

#include "common/base/text.hpp"
#include "server/store/sql/reader_pool.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

sql::Value value_or_null(std::optional<int64_t> number) {
    return number ? sql::Value(*number) : sql::null;
}

// Of "name, key, character, played, first_visit, last_visit".
sql::RowHandler collect_names(std::vector<StoredName>& names) {
    return [&names](const sql::Row& row) {
        StoredName& name = names.emplace_back(StoredName{.name = row.text(0), .character = row.text(2)});
        const ByteView key = row.blob(1);
        std::copy_n(key.begin(), std::min(key.size(), name.key.size()), name.key.begin());
        const auto number = [&](int column) {
            return row.is_null(column) ? std::nullopt : std::optional(row.int64(column));
        };
        name.played = number(3);
        name.visits = {number(4), number(5)};
    };
}

} // namespace

Result<> write_name(sql::Database& database, const StoredName& name) {
    return database.run("REPLACE INTO names VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        {fold_case(name.name), name.name, name.key, look_of_name(name.name), name.character,
                         value_or_null(name.played), value_or_null(name.visits.first),
                         value_or_null(name.visits.last)});
}

Result<> register_names_of_players(sql::Database& database) {
    std::vector<StoredName> names;
    FARVOX_TRY(database.run("SELECT name, key, folded_name, NULL, NULL, NULL FROM players", {}, collect_names(names)));
    for (const StoredName& name : names) {
        FARVOX_TRY(write_name(database, name));
    }
    return {};
}

Result<std::vector<StoredName>> NameReader::like(std::string_view name) const {
    std::vector<StoredName> names;
    FARVOX_TRY(readers_.run("SELECT name, key, character, played, first_visit, last_visit FROM names "
                            "WHERE folded_name = ? OR look = ?",
                            {fold_case(name), look_of_name(name)}, collect_names(names)));
    return names;
}

Result<std::vector<std::string>> NameReader::around(std::string_view name) const {
    std::vector<std::string> names;
    FARVOX_TRY(readers_.run(
        "SELECT * FROM (SELECT folded_name FROM names WHERE folded_name < ?1 ORDER BY 1 DESC LIMIT 500) UNION ALL "
        "SELECT * FROM (SELECT folded_name FROM names WHERE folded_name > ?1 ORDER BY 1 LIMIT 500)",
        {fold_case(name)}, [&](const sql::Row& row) { names.push_back(row.text(0)); }));
    return names;
}

Result<std::vector<StoredName>> NameReader::of_key(const KeyBytes& key) const {
    std::vector<StoredName> names;
    FARVOX_TRY(readers_.run("SELECT names.name, key, character, played, first_visit, last_visit "
                            "FROM names LEFT JOIN actors USING (folded_name) "
                            "WHERE key = ? ORDER BY (SELECT max(time) FROM history WHERE actor = actors.id) DESC",
                            {key}, collect_names(names)));
    return names;
}

Result<std::vector<StoredName>> NameReader::first_used_since(UnixTime time) const {
    std::vector<StoredName> names;
    FARVOX_TRY(readers_.run("SELECT name, key, character, played, first_visit, last_visit FROM names "
                            "WHERE first_visit >= ?",
                            {time}, collect_names(names)));
    return names;
}

} // namespace farvox::server
