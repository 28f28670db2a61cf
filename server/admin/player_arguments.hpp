// The arguments that name a player, as "bob", "@bob", or "@s" and "me" for the caller.
#pragma once

#include "server/admin/command.hpp"
#include "server/game/controls.hpp"

namespace farvox::server {

// Whom a command is about.
struct Subject {
    PublicKey key{};
    std::string name; // as typed; empty if it was given as a key

    std::string hex() const { return format_key(key); }
    std::string label() const { return name.empty() ? hex() : name; }
};

// A key, or the name of someone who has ever joined.
Result<Subject> read_subject(const PlayerControl& players, ParseContext& context);
Result<Subject> find_subject(const PlayerControl& players, const std::string& who);

// The next word without its @. Nobody need have that name.
Result<std::string> read_player_name(ParseContext& context);

// Also true of a key that lost some digits in copying.
bool looks_like_key(std::string_view word);

// A player may act only on someone of a lower role.
Result<> check_subordinate(const Moderation& moderation, const Caller& caller, const Subject& subject);

// For what equals may do to each other.
Result<> check_not_superior(const Moderation& moderation, const Caller& caller, const Subject& subject);

namespace arg {

// Its name is as typed. For the console, ~ in the rest of the line counts from the first one.
Argument<OnlinePlayer> online_player(const PlayerControl& players, std::string label = "PLAYER");

// For find_subject, where the rest of the line is to be checked first.
Argument<std::string> name_or_key();

Argument<Subject> subject(const PlayerControl& players);

// A subject that passes check_subordinate.
Argument<Subject> subordinate(const PlayerControl& players, const Moderation& moderation, std::string label = "PLAYER");

} // namespace arg

} // namespace farvox::server
