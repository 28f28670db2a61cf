#include "server/scripting/types/replies.hpp"

#include "server/scripting/plain_text.hpp"

namespace farvox::server {

Verdict Reply::verdict() const {
    return {is_refusal ? Outcome::not_allowed : Outcome::accepted, as_plain_line(text.value_or(""))};
}

Reply LuaResults<Reply>::read(lua_State* lua, int first) {
    const auto [answer, reason] = LuaResults<Written>::read(lua, first);
    if (const auto* text = answer ? std::get_if<std::string>(&*answer) : nullptr) {
        return {false, *text};
    }
    return {answer ? !std::get<bool>(*answer) : reason.has_value(), reason};
}

YesOrWhyNot yes_or_why_not(const Verdict& verdict) {
    if (verdict) {
        return {true, std::nullopt};
    }
    return {false, verdict.text.empty() ? std::string(describe(verdict.outcome)) : verdict.text};
}

YesOrWhyNot yes_or_why_not(const Result<>& result) {
    return result ? YesOrWhyNot{true, std::nullopt} : YesOrWhyNot{false, result.error().message};
}

} // namespace farvox::server
