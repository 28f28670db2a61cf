// Yes, or no and why: what a mod's callback replies to a player's request, and what a binding tells a mod.
#pragma once

#include "server/scripting/binding/conversions.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

// A callback returns nothing, a text, or a refusal and its reason. Like `false`, a nil that comes with a reason
// refuses, so a callback can pass on the results of any binding that has failed.
struct Reply {
    bool is_refusal = false;
    std::optional<std::string> text; // any bytes

    // With the text as one line for the player.
    Verdict verdict() const;
};

template <>
struct LuaResults<Reply> {
    using Written = std::tuple<std::optional<std::variant<bool, std::string>>, std::optional<std::string>>;

    static constexpr int count = LuaResults<Written>::count;
    static Reply read(lua_State* lua, int first);
    static std::vector<std::string> names(TypeBook& book) { return LuaResults<Written>::names(book); }
};

// `true`, or `false` and a reason for the player.
using YesOrWhyNot = std::tuple<bool, std::optional<std::string>>;

YesOrWhyNot yes_or_why_not(const Verdict& verdict);
YesOrWhyNot yes_or_why_not(const Result<>& result);

} // namespace farvox::server
