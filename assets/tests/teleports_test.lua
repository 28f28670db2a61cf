-- `spawn`, homes, warps and asking to teleport.

local test, equal = farvox.test, farvox.test.equal

local function at(x, y, z)
    return { x = x, y = y, z = z }
end

local function put(tester, pos)
    tester.player:teleport(pos)
    farvox.wait(0.3)
end

local function cell_of(tester)
    farvox.wait(0.2)
    local pos = tester.player.position
    return at(math.floor(pos.x), math.floor(pos.y), math.floor(pos.z))
end

local function refusal(is_done, answer)
    assert(not is_done, answer)
    return answer
end

local function survivor(name)
    assert(test.command("mode survival"))
    return test.join(name)
end

test.case("in creative the spawn, a home and a warp are reached at once, and both are kept", function()
    local ada, mod = test.join("ada"), test.join("mod", "moderator")
    assert(refusal(ada:command("home")):find("/sethome"))
    put(ada, at(300, 0, -40))
    assert(ada:command("sethome") and ada:command("spawn"))
    equal(cell_of(ada), at(0, 0, 0))

    refusal(ada:command("setwarp mine"))
    assert(mod:command("setwarp Market 90 0 90") and mod:command("setwarp 東京") and mod:command("delwarp 東京"))
    assert(refusal(test.command("home")):find("console"))
end, function()
    local ada = test.join("ada")
    assert(ada:command("home"))
    equal(cell_of(ada), at(300, 0, -40))
    assert(ada:command("warp market"))
    equal(cell_of(ada), at(90, 0, 90))
    assert(ada.markers.Market and ada.markers["Your home"])
    equal(refusal(ada:command("warp 東京")), "There is no warp '東京'. The warps: Market.")
end)

test.case("in survival a teleport waits, and moving or harm ends the wait", function()
    local ada = survivor("ada")
    put(ada, at(50, 0, 0))
    assert(ada:command("spawn"))
    farvox.wait(2)
    assert(ada.hud:find("To the spawn"), ada.hud)
    assert(ada:walk_to(at(52, 0, 0)))
    farvox.wait(2)
    equal({ cell_of(ada), ada.chat[#ada.chat] }, { at(52, 0, 0), "You moved, so you stay here." })

    assert(ada:command("spawn"))
    ada.player:hurt(1)
    farvox.wait(3.5)
    equal({ cell_of(ada), ada.chat[#ada.chat] }, { at(52, 0, 0), "You were hurt, so you stay here." })

    assert(ada:command("spawn"))
    farvox.wait(3.2)
    equal(cell_of(ada), at(0, 0, 0))
    assert(not ada.hud:find("To the spawn"), ada.hud)

    put(ada, at(50, 0, 0))
    assert(ada:command("spawn"))
    ada:leave()
    farvox.wait(3.5)
    equal(cell_of(test.join("ada")), at(50, 0, 0))
end)

test.case("nobody arrives in lava, in a wall, in the air or in a cell that they cannot leave", function()
    local ada = survivor("ada")
    local function arrival(warp)
        assert(test.command(("setwarp here %d %d %d"):format(warp.x, warp.y, warp.z)) and ada:command("warp here"))
        farvox.wait(3.5)
        equal(ada.player.health, 20)
        return cell_of(ada)
    end

    farvox.fill(at(98, -1, -2), at(102, -1, 2), "lava")
    local beside = arrival(at(100, 0, 0))
    assert(math.max(math.abs(beside.x - 100), math.abs(beside.z)) == 3)
    farvox.fill(at(195, 0, -5), at(205, 2, 5), "stone")
    equal(arrival(at(200, 0, 0)), at(200, 3, 0))
    equal(arrival(at(300, 200, 0)), at(300, 0, 0))

    farvox.fill(at(398, 0, -2), at(402, 3, 2), "stone")
    farvox.fill(at(399, 0, -1), at(401, 1, 1), "air")
    farvox.set_block(at(400, 0, 0), "white_carpet")
    put(ada, at(400.25, 0.5, 0.25))
    local on_carpet = ada.player.position
    assert(ada:command("sethome"))
    put(ada, at(0, 0, 0))
    assert(ada:command("home"))
    farvox.wait(3.5)
    equal(ada.player.position, on_carpet)

    put(ada, at(0, 0, 0))
    assert(test.command("protect vault 398 -1 -2 402 3 2"))
    local outside = arrival(at(401, 0, 1))
    assert(outside.y > 3 or math.max(math.abs(outside.x - 400), math.abs(outside.z)) > 2)
end)

test.case("without a home, `home` leads to the bed, and a home does not change where one wakes", function()
    local ada = test.join("ada")
    put(ada, at(60, 0, 0))
    assert(ada:place(at(62, 0, 2), "bed") and ada:use(at(62, 0, 2)) and ada:command("spawn") and ada:command("home"))
    assert(math.abs(cell_of(ada).x - 62) <= 1)

    put(ada, at(-80, 0, 0))
    assert(ada:command("sethome") and test.command("mode survival"))
    ada.player:set_health(0)
    assert(math.abs(cell_of(ada).x - 62) <= 1)
end)

test.case("a request moves nobody until it is accepted, and it lapses", function()
    local ada, bob, eve = test.join("ada"), test.join("bob"), test.join("eve")
    put(bob, at(500, 0, 0))
    assert(ada:command("tpa bob") and eve:command("tpahere bob"))
    assert(refusal(eve:command("tpa bob")):find("ask again"))
    refusal(ada:command("tpaccept"))
    equal(refusal(bob:command("tpaccept")), "Say whose request you mean: ada, eve.")
    assert(cell_of(ada).x < 10)

    assert(bob:command("tpdeny eve") and bob:command("tpaccept"))
    equal({ cell_of(ada), cell_of(bob), eve.chat[#eve.chat] }, { at(500, 0, 0), at(500, 0, 0), "bob has said no." })
    refusal(bob:command("tpaccept"))

    assert(bob:command("tpahere eve") and eve:command("tpaccept bob"))
    equal(cell_of(eve), at(500, 0, 0))

    assert(ada:command("tpa eve"))
    farvox.wait(61)
    equal(refusal(eve:command("tpaccept")), "No request is waiting.")
end)

test.case("ignoring someone ends their request, and a spectator makes none", function()
    local ada, bob, eve, mod = test.join("ada"), test.join("bob"), test.join("eve"), test.join("mod", "moderator")
    put(bob, at(500, 0, 0))
    assert(eve:command("tpa bob") and bob:command("ignore eve"))
    equal(refusal(bob:command("tpaccept")), "No request is waiting.")
    assert(ada:command("tpa bob") and bob:command("tpaccept"))
    equal(cell_of(ada), at(500, 0, 0))
    assert(cell_of(eve).x < 10)

    assert(mod:command("spectate"))
    assert(refusal(mod:command("tpa bob")):find("spectator"))
end)

test.case("a warp is found in any script's letter case, and with spaces but no quotes", function()
    local ada = test.join("ada")
    assert(test.command('setwarp "Đà Lạt" 90 0 90') and test.command("setwarp Москва 200 0 0"))
    assert(ada:command("warp đà lạt"))
    equal(cell_of(ada), at(90, 0, 90))
    assert(ada:command("warp москва"))
    equal(cell_of(ada), at(200, 0, 0))
    assert(ada:command('warp "ĐÀ LẠT"') and test.command("delwarp Đà Lạt"))
    equal(select(2, ada:command("warp")), "The warps: Москва.")
end)
