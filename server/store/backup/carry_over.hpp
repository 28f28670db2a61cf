// Keeps who may do what when a backup is restored, so that going back in time undoes no ban and frees no name.
#pragma once

#include "server/store/sql/database.hpp"

#include <vector>

namespace farvox::server {

// What became of one kind of record.
struct CarriedRecords {
    std::string_view what; // such as "roles"
    std::string source{};  // the file whose records were kept; empty if the backup's own stand
    bool is_other_world = false;
};

// Takes each kind of record from the first of the world files `sources` that has it undamaged. `restored` is at the
// newest format, and they may be at any.
Result<std::vector<CarriedRecords>> carry_over(sql::Database& restored, const std::vector<std::string>& sources);

} // namespace farvox::server
