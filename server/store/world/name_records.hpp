// Every name that was ever used in a world: whose it is, and which character it plays. See docs/admins/world-format.md.
#pragma once

#include "common/base/result.hpp"
#include "server/store/unix_time.hpp"

#include <array>
#include <vector>

namespace farvox::server {

namespace sql {
class Database;
class ReaderPool;
} // namespace sql

using KeyBytes = std::array<uint8_t, 32>;

// What came before visits were recorded is unknown.
struct Visits {
    std::optional<UnixTime> first;
    std::optional<UnixTime> last; // when it ended, or began if it goes on or was cut short by a crash
};

struct StoredName {
    std::string name;
    KeyBytes key{};
    std::string character; // the folded name of a row of `players`

    // Orders one key's names by when a person last used them. It is 0 where only bots did, and unknown in a world from
    // before this was kept.
    std::optional<int64_t> played;

    Visits visits;
};

// Both run inside the caller's transaction.
Result<> write_name(sql::Database& database, const StoredName& name);
Result<> register_names_of_players(sql::Database& database);

// Any thread may use it. It sees saved commits only.
class NameReader {
public:
    explicit NameReader(sql::ReaderPool& readers) : readers_(readers) {}

    // Those that look like `name`, and that name itself in any letter case.
    Result<std::vector<StoredName>> like(std::string_view name) const;

    // In lower case: the 500 on each side of `name` in the alphabet, among which to look for what it misspells.
    Result<std::vector<std::string>> around(std::string_view name) const;

    // First those that changed the world most lately.
    Result<std::vector<StoredName>> of_key(const KeyBytes& key) const;

    Result<std::vector<StoredName>> first_used_since(UnixTime time) const;

private:
    sql::ReaderPool& readers_;
};

} // namespace farvox::server
