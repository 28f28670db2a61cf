// Works out whom a moderation command is about, and whether its caller outranks them.
#pragma once

#include "protocol/net/identity.hpp"
#include "server/admin/commands.hpp"

namespace farvox::server {

struct Subject {
    PublicKey key{};
    std::string name; // Empty if it was given as a key.

    std::string hex() const { return format_key(key); }
    std::string label() const { return name.empty() ? hex() : name; }
};

// `who` is a key, or the name of someone who has ever joined.
Result<Subject> find_subject(const CommandCall& call, std::string_view who);

// As find_subject, but a player may act only on someone of a lower role.
Result<Subject> find_subordinate(const CommandCall& call, std::string_view who);

// For what equals may do to each other. A name that nobody has passes, for the command itself to report.
Result<> check_not_superior(const CommandCall& call, std::string_view name);

// The lines under each other, or `if_none`. A long list is cut to fit an answer.
std::string as_list(const std::vector<std::string>& lines, std::string_view if_none);

} // namespace farvox::server
