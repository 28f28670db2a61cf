local roster = require("roster")
local test = farvox.test

local function wait_until(condition)
    for _ = 1, 400 do
        if condition() then
            return
        end
        farvox.wait(0.1)
    end
    error("waited in vain", 2)
end

local function round_is_on()
    return roster.playing
end

local function tile_under(tester)
    local feet = tester.player.position
    return { x = feet.x, y = 4, z = feet.z }
end

local function count_tiles()
    return #farvox.find_blocks({ x = 20, y = 4, z = -20 }, { x = 60, y = 4, z = 20 }, "tile")
end

local function is_home(player)
    return player.position.x < 10 and player.mode == "creative" and player.speed == 1 and player:count("apple") == 3
end

local function start_match()
    assert(test.command("arena build 40 0 0"))
    local ada, bob = assert(test.join("ada", "builder")), assert(test.join("bob", "builder"))
    for _, tester in ipairs { ada, bob } do
        assert(tester.player:give("3 apple"))
        assert(tester:command("spleef join"))
    end
    wait_until(round_is_on)
    return ada, bob
end

test.case("the first team to take two rounds wins", function()
    assert(not test.command("arena build 40 -1 0"))
    local ada, bob = start_match()
    assert(not ada:command("arena remove"))
    assert(ada.markers.Blue and ada.hud:find("Round 1"), ada.hud)
    test.equal({ ada:dig { x = 31, y = 5, z = 0 } }, { false, "Only the floor can be dug." })
    for _ = 1, 2 do
        wait_until(round_is_on)
        test.equal(count_tiles(), 17 * 17)
        assert(bob:dig(tile_under(bob)))
        wait_until(function() return not roster.playing end)
    end
    wait_until(function() return is_home(ada.player) and is_home(bob.player) end)
    farvox.wait(0.2)
    test.equal(ada.chat[#ada.chat], "Red wins at spleef: Red 2, Blue 0.")
    test.equal({ count_tiles(), ada.markers.Blue, bob.player:count("tile") }, { 17 * 17, nil, 0 })
end)

test.case("leaving forfeits, and outsiders are shown the door", function()
    local ada, bob = start_match()
    ada:leave()
    wait_until(function() return is_home(bob.player) end)
    assert(is_home(assert(test.join("ada")).player))

    bob.player:teleport { x = 40, y = 1, z = 0 }
    farvox.wait(0.5)
    test.equal(bob.player.position.z, 13.5)
    test.equal({ bob:dig { x = 40, y = 1, z = 12 } }, { false, "The arena cannot be changed." })
end)

test.case("no teleport leads out of a match, or into it", function()
    local ada = start_match()
    local eve = assert(test.join("eve"))
    for _, line in ipairs { "spawn", "sethome" } do
        test.equal({ ada:command(line) }, { false, "You are in a match: /spleef leave ends that." })
    end
    assert(eve:command("tpa ada"))
    assert(not ada:command("tpaccept"))
    assert(eve.player.position.x < 10)
end)

test.case("a restart in a round sends everyone home and mends the floor", function()
    local ada = start_match()
    assert(ada:dig { x = 36, y = 4, z = 0 })
end, function()
    test.equal(count_tiles(), 17 * 17)
    assert(is_home(assert(test.join("ada")).player))

    -- A crash raises no `leave`, so the way home is still stored at the next join.
    farvox.set_player_data("bob", "home", { pos = { x = -30, y = 0, z = 0 } })
    test.equal(assert(test.join("bob")).player.position.x, -29.5)
end)
