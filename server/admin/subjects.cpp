#include "server/admin/subjects.hpp"

#include "server/game/game.hpp"

namespace farvox::server {

Result<Subject> find_subject(const CommandCall& call, std::string_view who) {
    if (const Result<PublicKey> key = parse_key(who)) {
        return Subject{.key = *key};
    }
    const Result<PublicKey> owner = call.game.key_of(who);
    FARVOX_TRY(owner);
    return Subject{*owner, std::string(who)};
}

Result<Subject> find_subordinate(const CommandCall& call, std::string_view who) {
    Result<Subject> subject = find_subject(call, who);
    FARVOX_TRY(subject);
    const Role role = call.game.moderation().role_of(subject->key);
    if (!call.caller.is_console() && role >= call.caller.role) {
        return fail("{} has the role {}, which is not below yours", subject->label(), name_of(role));
    }
    return subject;
}

Result<> check_not_superior(const CommandCall& call, std::string_view name) {
    const Result<PublicKey> key = call.game.key_of(name);
    if (key && call.game.moderation().role_of(*key) > call.caller.role) {
        return fail("{} has the role {}, which is above yours", name, name_of(call.game.moderation().role_of(*key)));
    }
    return {};
}

std::string as_list(const std::vector<std::string>& lines, std::string_view if_none) {
    std::string text;
    for (size_t index = 0; index < lines.size(); ++index) {
        if (text.size() > limits::server_text_bytes - limits::kib) {
            return text + fmt::format("\nand {} more", lines.size() - index);
        }
        text += (text.empty() ? "" : "\n") + lines[index];
    }
    return lines.empty() ? std::string(if_none) : text;
}

} // namespace farvox::server
