#include "server/scripting/sandbox/library.hpp"
#include "server/scripting/sandbox/sandbox.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <lualib.h>

#include <random>

namespace farvox::server {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr Allowance one_call{limits::mod_steps_per_call};

void run_chunk(lua_State* lua, const std::string& code) {
    if (luaL_loadbufferx(lua, code.data(), code.size(), "@test.lua", "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_call(lua, 0, 1);
}

// What the code returns, as text, or "overrun: ..." or "error: ...".
std::string outcome(Sandbox& sandbox, const std::string& code, const Allowance& allowance = one_call) {
    std::string text;
    const ScriptRun done = sandbox.run(allowance, [&](lua_State* lua) {
        run_chunk(lua, code);
        text = push_as_text(lua, -1);
    });
    return !done.failure ? text : (done.failure->is_overrun ? "overrun: " : "error: ") + done.failure->message;
}

std::string outcome(const std::string& code, const Allowance& allowance = one_call) {
    Sandbox sandbox(1);
    return outcome(sandbox, code, allowance);
}

TEST(Sandbox, EndsEveryKindOfEndlessWork) {
    const std::vector<std::string> endless{
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "return pcall(function() while true do end end)",
        "local function f() while true do end end while true do xpcall(f, f) end",
        "local function f() local t <close> = setmetatable({}, {__close = f}) while true do end end f()",
        R"(local function f() local t <close> = setmetatable({}, {__close = function() while true do end end})
           while true do end end while true do pcall(coroutine.wrap(f)) end)",
        "while true do coroutine.resume(coroutine.create(function() for i = 1, 90 do end end)) end",
        "local function f() return f() end f()",
        "return ('a'):rep(40):find(('a*'):rep(8) .. 'b')",
        "return ('a'):rep(10000):gsub('.-.-b', '')",
        "return ('a'):rep(400000):find(('a'):rep(200000) .. 'b', 1, true)",
        "for _ in ('('):rep(100000):gmatch('%b()') do end",
        "return (''):rep(1e12)",
        "table.move({}, 1, 1e12, 2)",
        "return table.concat({}, '', 1, math.maxinteger)",
        "return table.unpack({}, math.mininteger, math.maxinteger)",
        "local t = {} for i = 1, 200000 do t[i] = -i end while true do table.sort(t) end",
        "local t = {} for i = 1, 10000 do t['k' .. i] = i end for _ in next, t do end",
        "local s = ('x'):rep(1000000) while true do s:upper() end",
        "local s = ('1'):rep(1000000) while true do tonumber(s) utf8.len(s) end",
    };
    for (const std::string& code : endless) {
        Sandbox sandbox(1);
        EXPECT_THAT(outcome(sandbox, code), StartsWith("overrun: ")) << code;
        EXPECT_EQ(outcome(sandbox, "local n = 0 for i = 1, 1000 do n = n + i end return n"), "500500") << code;
    }
}

TEST(Sandbox, AnOverrunNamesItsLine) {
    EXPECT_THAT(outcome("local n = 0\nwhile true do end"), StartsWith("overrun: test.lua:2: over budget"));
}

TEST(Sandbox, TheClockEndsWorkThatNoStepCounts) {
    const std::string code = "local a, b = ('x'):rep(1000000), ('x'):rep(1000000) while a == b do end";
    EXPECT_THAT(outcome(code, {limits::mod_steps_per_load, std::chrono::milliseconds(30)}), HasSubstr("took too long"));
}

TEST(Sandbox, BoundsMemoryAndStaysUsable) {
    for (const char* code :
         {"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(100000) .. i end",
          "local s = 'x' while true do s = s .. s end",
          "local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(100000) .. #t end) end"}) {
        Sandbox sandbox(1);
        EXPECT_THAT(outcome(sandbox, code, {limits::mod_steps_per_load}), StartsWith("overrun: ")) << code;
        EXPECT_LE(sandbox.memory_bytes(), limits::mod_memory_bytes);
        EXPECT_EQ(outcome(sandbox, "return #('x'):rep(500000)", {limits::mod_steps_per_load}), "500000");
    }
}

TEST(Sandbox, HasNoWayOut) {
    EXPECT_EQ(
        outcome(
            "local names = {} for name in pairs(_G) do names[#names + 1] = name end return table.concat(names, ' ')"),
        "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall rawequal rawget rawlen rawset "
        "select setmetatable string table tonumber tostring type utf8 xpcall");
    EXPECT_EQ(outcome("return string.dump or coroutine.close"), "nil");
    EXPECT_THAT(outcome("setmetatable({}, {__gc = function() end})"), HasSubstr("cannot use __gc"));
    EXPECT_THAT(outcome("return ('%5p'):format({})"), HasSubstr("no addresses"));
    EXPECT_EQ(outcome("return ('%d%%p'):format(5)"), "5%p");
}

TEST(Sandbox, AnErrorComesWithItsStack) {
    Sandbox sandbox(1);
    const ScriptRun done = sandbox.run(one_call, [](lua_State* lua) {
        run_chunk(lua, "local function inner()\n error('no') end\nlocal function outer() inner() end\nouter()");
    });
    ASSERT_TRUE(done.failure);
    EXPECT_EQ(done.failure->message, "test.lua:2: no");
    EXPECT_THAT(done.failure->stack, testing::ElementsAre("test.lua:2 in inner", "test.lua:3 in outer", "test.lua:4"));
    EXPECT_THAT(outcome("local function f() return 1 + f() end f()", {limits::mod_steps_per_load}),
                testing::AnyOf(HasSubstr("stack overflow"), HasSubstr("out of memory")));
}

TEST(Sandbox, OrderNamesAndChanceRepeat) {
    EXPECT_EQ(
        outcome("local a, b = {}, function() end local t = {[b] = 7, [a] = 6, z = 4, [true] = 5, [10] = 2, y = 3, "
                "[-1.5] = 1}"
                "local s = '' for _, v in pairs(t) do s = s .. v end for _, v in next, t do s = s .. v end return s"),
        "12345671234567");
    const std::string code = "return tostring({}) .. ('%s'):format(function() end) .. math.random(1 << 40)";
    Sandbox first(7);
    Sandbox second(7);
    EXPECT_EQ(outcome(first, code), outcome(second, code));
    EXPECT_NE(outcome(code), outcome(*std::make_unique<Sandbox>(2), code));
}

TEST(Sandbox, PairsPassesOverWhatIsRemovedOnTheWay) {
    EXPECT_EQ(outcome("local t, s = {a = 1, b = 2, c = 3}, '' for k in pairs(t) do t.b = nil s = s .. k end return s"),
              "ac");
}

TEST(Sandbox, SortIsStableAndSurvivesAnyComparison) {
    EXPECT_EQ(
        outcome("local t = {'b1', 'a1', 'b2', 'a2', 'b3'} table.sort(t, function(x, y) return x:byte() < y:byte() end)"
                "return table.concat(t)"),
        "a1a2b1b2b3");
    EXPECT_EQ(outcome("local t, n = {}, 0 for i = 1, 500 do t[i] = i end table.sort(t, function() return true end)"
                      "for _, v in ipairs(t) do n = n + v end return n"),
              "125250");
}

// Lua's own library is the reference for the functions that the sandbox replaces.
class BesideLua : public testing::Test {
protected:
    BesideLua() { luaL_openlibs(stock_.get()); }

    void expect_same(const std::string& expression) {
        const std::string code =
            fmt::format("local r = table.pack(pcall(function() {} end)) if not r[1] then return 'error' end "
                        "local s = '' for i = 2, r.n do s = s .. '|' .. tostring(r[i]) end return s",
                        expression);
        lua_settop(stock_.get(), 0);
        run_chunk(stock_.get(), code);
        EXPECT_EQ(outcome(sandbox_, code), string_at(stock_.get(), -1)) << expression;
    }

    std::string draw(const std::vector<std::string>& pieces, size_t most) {
        std::string text;
        for (size_t count = random_() % (most + 1); count > 0; --count) {
            text += pieces[random_() % pieces.size()];
        }
        return text;
    }

    std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

private:
    std::mt19937 random_{1};
    Sandbox sandbox_{1};
    std::unique_ptr<lua_State, decltype(&lua_close)> stock_{luaL_newstate(), lua_close};
};

TEST_F(BesideLua, PatternsGiveWhatLuasGive) {
    const std::vector<std::string> items{"a",      "b",        "a*",   "b+",     ".-",     ".",     "a?",
                                         "%d",     "%S+",      "%w*",  "[ab]",   "[^a]+",  "[a-c]", "[]a]",
                                         "[%d-]*", "%(",       "%b()", "%f[%a]", "%f[%A]", "()",    "(a*)",
                                         "(.)",    "(%a(b?))", "%.",   " ",      "%u-",    "[a-]",  "%p"};
    for (int round = 0; round < 1500; ++round) {
        const std::string text = draw({"a", "a", "b", "c", "1", " ", "(", ")", ".", "B", "-", "]"}, 10);
        const std::string pattern = pick({"", "", "", "^", "(.)%1", "(a*)b%1"}) + draw(items, 4) + pick({"", "", "$"});
        const std::string both = fmt::format("'{}', '{}'", text, pattern);
        const std::string from = pick({"1", "nil", "3", "-2", "0", "11", "12", "-30"});
        expect_same(fmt::format("return string.find({}, {}, {})", both, from, pick({"nil", "nil", "true"})));
        expect_same(fmt::format("return string.match({}, {})", both, from));
        expect_same(fmt::format(
            "local s = '' for a, b in string.gmatch({}, {}) do s = s .. a .. ',' .. tostring(b) end return s", both,
            from));
        expect_same(fmt::format(
            "return string.gsub({}, {}, {})", both,
            pick({"'<%0>'", "'%1%%'", "'%2'", "''", "{a = 'A', b = false}", "function(x) return x .. x end"}),
            pick({"nil", "nil", "0", "2"})));
    }
    for (const char* malformed : {"(", "a)", "[a", "%", "%b(", "%fa", "%1", "(a%1)", "[%"}) {
        expect_same(fmt::format("return string.match('aa', '{}')", malformed));
    }
}

TEST_F(BesideLua, TableFunctionsGiveWhatLuasGive) {
    const std::vector<std::string> places{"-1", "0", "1", "2", "3", "4", "5"};
    for (int round = 0; round < 500; ++round) {
        const std::string call =
            pick({"insert(t, 9)", "insert(t, {0}, 9)", "remove(t)", "remove(t, {0})", "sort(t)", "concat(t, '-')",
                  "concat(t, '', {0}, {1})", "unpack(t)", "unpack(t, {0}, {1})", "move(t, {0}, {1}, {2})[1]"});
        expect_same(fmt::format(
            "local t = {} local r = {{table.{}}} return r[1], r[2], r[3], t[0], t[1], t[2], t[3], t[4], t[5]",
            pick({"{}", "{7}", "{3, 1, 2}"}),
            fmt::format(fmt::runtime(call), pick(places), pick(places), pick(places))));
    }
}

TEST_F(BesideLua, CoroutinesAndHandlersWorkAsLuasDo) {
    expect_same(
        "local f = coroutine.wrap(function(a) local b = coroutine.yield(a + 1) return b, 5 end) return f(1), f(7)");
    expect_same("local f = coroutine.wrap(function() error('x', 0) end) return pcall(f)");
    expect_same("return xpcall(error, function(e) return e .. '!' end, 'x')");
    expect_same(
        "local f = coroutine.wrap(function() return xpcall(coroutine.yield, tostring, 4) end) return f(), f(6)");
    expect_same(
        "return ('ab'):rep(3, '-'), ('x'):rep(-1), ('%5.1f %s %q'):format(1.25, nil, 'a'), ('abc'):byte(1, -1)");
}

} // namespace
} // namespace farvox::server
