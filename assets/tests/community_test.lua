-- Messages, ignoring, friends, slow mode and `help`.

local friends = require("community.friends")

local test, equal = farvox.test, farvox.test.equal

local function last_line(tester)
    farvox.wait(0.2)
    return tester.chat[#tester.chat]
end

local function refusal(is_done, answer)
    assert(not is_done, answer)
    return answer
end

test.case("a message reaches one player, and a reply goes back", function()
    local ada, bob, eve = test.join("ada"), test.join("bob", "visitor"), test.join("eve")
    assert(refusal(ada:command("reply hello?")):find("nobody to reply to"))
    equal({ ada:command("msg BOB 100% %s 你好") }, { true, "You → bob: 100% %s 你好" })
    equal(last_line(bob), "ada → you: 100% %s 你好")
    assert(bob:command("r xin chào"))
    equal(last_line(ada), "bob → you: xin chào")
    equal(eve.chat, {})

    assert(test.command("mute bob 1h"))
    assert(refusal(bob:command("r again")):find("muted"))
    equal(last_line(ada), "bob → you: xin chào")
    bob:leave()
    assert(refusal(ada:command("r still there?")):find("not on the server"))
end)

test.case("ignoring holds back chat, messages and requests, also after a restart, but never staff's", function()
    local ada, bob = test.join("ada"), test.join("bob")
    test.join("mod", "moderator")
    assert(ada:command("ignore bob"))
    assert(refusal(ada:command("ignore mod")):find("staff"))
    assert(refusal(ada:command("ignore ada")):find("yourself"))
    equal({ ada:command("ignore") }, { true, "You ignore bob." })
    assert(bob:say("look at me"))
    equal({ last_line(bob), last_line(ada) }, { "bob: look at me" })
end, function()
    local ada, bob, eve = test.join("ada"), test.join("bob"), test.join("eve")
    assert(bob:say("look at me") and bob:command("friends add ada"))
    for _, line in ipairs { "msg ada hi", "tpa ada", "tpahere ada" } do
        equal(refusal(bob:command(line)), "ada takes no messages or requests from you")
    end
    equal({ last_line(eve), last_line(ada) }, { "bob: look at me" })

    assert(test.command("role bob moderator") and bob:say("mind the rules"))
    equal(last_line(ada), "bob: mind the rules")
    assert(test.command("role bob builder") and ada:command("unignore bob") and bob:say("thanks"))
    equal(last_line(ada), "bob: thanks")
    refusal(ada:command("unignore bob"))
end)

test.case("a friend is named one way, and showing everyone where you are names nobody", function()
    local ada, bob, eve = test.join("ada"), test.join("bob"), test.join("eve")
    assert(ada:command("friends add bob"))
    equal(last_line(bob), "ada has named you a friend. /friends add ada does the same.")
    refusal(ada:command("friends add bob"))
    assert(ada:command("friends everyone"))
    equal(friends.of(ada.player), { { id = "bob", name = "bob", key = bob.player.key } })
    equal({ friends.has(ada.player, eve.player), friends.has(bob.player, ada.player) }, { false, false })
    assert(select(2, ada:command("friends only")):find("Your friends: bob (online).", 1, true))
    assert(ada:command("friends nobody"))
    equal(friends.of(ada.player), {})
end)

test.case("slow mode spaces chat, messages and requests, and a new key buys no line", function()
    local ada, mod = test.join("ada"), test.join("mod", "moderator")
    refusal(ada:command("slow 5"))
    assert(mod:command("slow 2s"))
    equal(last_line(ada), "Slow mode is on: one line every 2 s.")
    assert(ada:say("one") and mod:say("one") and mod:say("two"))
    local raider = test.join("raider")
    for _, why in ipairs {
        refusal(ada:say("two")), refusal(ada:command("msg mod two")), refusal(ada:command("tpa mod")),
        refusal(raider:say("one")),
    } do
        assert(why:find("slow mode"), why)
    end
    assert(ada:command("players"))
    farvox.wait(2)
    assert(ada:say("two") and raider:say("one"))
    assert(mod:command("slow off") and ada:say("three"))
end)

test.case("help names only what the asker may use, in a few groups", function()
    local _, short = test.join("guest", "visitor"):command("help")
    assert(short:find("Talking: friends, ignore, msg") and short:find("Getting about: [^\n]*spawn"), short)
    assert(not short:find("sethome") and not short:find("Moderating"), short)

    local admin = test.join("admin", "admin")
    local _, long = admin:command("help")
    assert(long:find("sethome") and long:find("Moderating: [^\n]*whois"), long)
    assert(select(2, long:gsub("\n", "")) < 12, long)
    assert(select(2, admin:command("help msg")):find("msg PLAYER TEXT"))
    assert(select(2, admin:command("help all")):find("run: help 2"))
end)
