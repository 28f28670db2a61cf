// Bans many keys with one command, and lifts their bans again.
#pragma once

#include "server/admin/command_parts.hpp"
#include "server/admin/selecting/filters.hpp"

namespace farvox::server {

// With no `seconds` it is for good. Those who are banned already stay as they are.
Result<AnswersLater> ban_many(const CommandParts& parts, const Call& call, const FilterWords& words,
                              std::optional<int64_t> seconds, const std::string& reason);

Result<AnswersLater> unban_many(const CommandParts& parts, const Call& call, const FilterWords& words);

} // namespace farvox::server
