// Works out whom and which changes some filters stand for.
#pragma once

#include "server/admin/command_parts.hpp"
#include "server/admin/player_arguments.hpp"
#include "server/admin/selecting/filters.hpp"
#include "server/editing/conduct_task.hpp"

namespace farvox::server {

struct SelectedPlayer : Subject {
    std::vector<std::string> names; // all that the key has used
    UnixTime first_seen = 0;        // where it was chosen by that
};

struct Selection {
    std::vector<SelectedPlayer> players;
    std::vector<std::string> others; // mods, and the server's empty name
    ChangeScope scope;

    HistoryFilter filter() const;

    // Such as "bob", or "12 players (ada, bob, cy and 9 more)".
    std::string label() const;
};

// Whom it covers besides those named with by:.
enum class Candidates : uint8_t { below_staff, everyone };

// Without by: or new:, it is whoever has changed anything in that time. Without since:, the time is that of
// new:, or all time. It waits until the history is saved, and calls `done` once.
void resolve_filters(const CommandParts& parts, const Caller& caller, Filters filters, Candidates candidates,
                     std::function<void(Result<Selection>)> done);

// The key itself, and not its address.
bool is_banned(const CommandParts& parts, const PublicKey& key);

// Under all of their names.
Conduct conduct_of(const SelectedPlayer& player, const ConductByName& all);

// By what they did in the world, or by flooding the chat.
bool is_harmful(const StaffTools& staff, const SelectedPlayer& player, const ConductByName& all);

// The names, up to `most` of them.
std::string names_in_brief(std::span<const SelectedPlayer> players, size_t most);

} // namespace farvox::server
