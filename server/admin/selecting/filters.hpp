// The words such as by:bob, since:2h and near:20 with which staff choose players and their changes.
#pragma once

#include "server/admin/command.hpp"
#include "server/editing/history_filter.hpp"

namespace farvox::server {

// As typed. Times are in seconds before now.
struct Filters {
    std::vector<std::string> by; // names, keys and mod:NAME
    std::vector<std::string> except;
    std::optional<int64_t> first_seen;
    bool only_banned = false;
    bool only_harmful = false;

    std::optional<int64_t> since;
    std::optional<int64_t> before;
    std::optional<Cuboid> area;
    std::optional<ChangeKinds> kinds;
    std::optional<int64_t> lines;
};

using FilterWords = std::vector<std::string>;

// Fails on a word that is no filter, and on one that is given twice.
Result<Filters> parse_filters(const FilterWords& words, const Caller& caller, const ModerationRecords& records);

// Whether it starts with a filter's name and a colon.
bool is_filter(std::string_view word);

namespace arg {

// The next words that have a colon, which may be none. They are parsed only once the form is chosen, so that a mistake
// in one is not reported as a bad name or address.
Argument<FilterWords> filters();

// Likewise, but the first must be a filter.
Argument<FilterWords> leading_filters(std::string label = "FILTERS");

} // namespace arg

} // namespace farvox::server
