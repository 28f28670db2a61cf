#include "server/admin/player_arguments.hpp"

#include "common/base/text.hpp"
#include "server/admin/parsing/values.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A player who is called "me" must not catch what staff mean for themselves, and is named as "@me".
Result<std::string> read_name_or_self(ParseContext& context) {
    const bool means_self = !context.caller.is_console() && fold_case(context.words.peek()) == "me";
    std::string name = FARVOX_TRY(read_player_name(context));
    return means_self ? context.caller.name : name;
}

Result<OnlinePlayer> read_online_player(const PlayerControl& players, ParseContext& context) {
    const std::string name = FARVOX_TRY(read_name_or_self(context));
    const std::string folded = fold_case(name);
    std::vector<std::string> others;
    for (OnlinePlayer& player : players.online()) {
        const bool is_unseen = player.is_spectating && context.caller.role < Role::moderator;
        if (!is_unseen && others.emplace_back(fold_case(player.name)) == folded) {
            context.origin.position = context.origin.position.value_or(player.feet);
            player.name = name;
            return player;
        }
    }
    const bool is_away = static_cast<bool>(players.key_of(name));
    return fail(ErrorCode::not_found, "nobody named '{}' is on the server{}", name,
                is_away ? " at the moment" : suggest(name, {others.begin(), others.end()}));
}

} // namespace

bool looks_like_key(std::string_view word) {
    return word.size() > limits::name_characters &&
           word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

Result<std::string> read_player_name(ParseContext& context) {
    const std::string_view word = context.words.take();
    const std::string folded = fold_case(word);
    if (folded == "@s" || folded == "@p") {
        return context.caller.is_console() ? fail("{} means yourself, and the console is no player; name one", word)
                                           : Result<std::string>(context.caller.name);
    }
    if (folded == "@a" || folded == "@e" || folded == "@r" || (word.starts_with('@') && word.ends_with(']'))) {
        return fail("there are no selectors such as {}; name one player", word);
    }
    return std::string(word.substr(word.starts_with('@') ? 1 : 0));
}

Result<Subject> read_subject(const PlayerControl& players, ParseContext& context) {
    const std::string who = FARVOX_TRY(read_name_or_self(context));
    return find_subject(players, who);
}

Result<Subject> find_subject(const PlayerControl& players, const std::string& who) {
    if (looks_like_key(who)) {
        const PublicKey key = FARVOX_TRY(parse_key(who));
        return Subject{.key = key};
    }
    FARVOX_TRY(check_player_name(who));
    const PublicKey owner = FARVOX_TRY(players.key_of(who));
    return Subject{owner, who};
}

Result<> check_subordinate(const Moderation& moderation, const Caller& caller, const Subject& subject) {
    if (const Role role = moderation.role_of(subject.key); !caller.is_console() && role >= caller.role) {
        return fail(ErrorCode::not_allowed, "{} has the role {}, which is not below yours", subject.label(),
                    name_of(role));
    }
    return {};
}

Result<> check_not_superior(const Moderation& moderation, const Caller& caller, const Subject& subject) {
    if (const Role role = moderation.role_of(subject.key); role > caller.role) {
        return fail(ErrorCode::not_allowed, "{} has the role {}, which is above yours", subject.label(), name_of(role));
    }
    return {};
}

Argument<OnlinePlayer> arg::online_player(const PlayerControl& players, std::string label) {
    return {std::move(label), ArgumentKind::player,
            [&players](ParseContext& context) { return read_online_player(players, context); }};
}

Argument<std::string> arg::name_or_key() {
    return {"PLAYER", ArgumentKind::player, read_name_or_self};
}

Argument<Subject> arg::subject(const PlayerControl& players) {
    return {"PLAYER", ArgumentKind::player,
            [&players](ParseContext& context) { return read_subject(players, context); }};
}

Argument<Subject> arg::subordinate(const PlayerControl& players, const Moderation& moderation, std::string label) {
    const auto read = [&players, &moderation](ParseContext& context) -> Result<Subject> {
        Subject subject = FARVOX_TRY(read_subject(players, context));
        FARVOX_TRY(check_subordinate(moderation, context.caller, subject));
        return subject;
    };
    return {std::move(label), ArgumentKind::player, read};
}

} // namespace farvox::server
