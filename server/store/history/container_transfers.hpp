// Works out from a change to a container which items went in and out.
#pragma once

#include "common/base/result.hpp"
#include "server/store/world/block_data.hpp"

namespace farvox::server {

namespace sql {
class Database;
}

// As Transfer::item: the name, and then the data if there is any.
std::string item_text(std::string_view name, std::string_view data);

// For each item, how many fewer the container holds afterwards.
std::map<std::string, int64_t> taken_from_container(std::string_view items_before, std::string_view items_after);

// A step of the migration to format 2: the transfers of the changes by hand that no rollback has cancelled.
Result<> derive_container_transfers(sql::Database& database);

} // namespace farvox::server
