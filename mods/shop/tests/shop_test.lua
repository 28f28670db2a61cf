local bank = require("bank")
local test = farvox.test

local STALL = { x = 3, y = 0, z = 0 }

-- Ada sells 16 torches, at 5 coins for 4. Bob has 12 coins.
local function open_market()
    local ada, bob = assert(test.join("ada", "builder")), assert(test.join("bob", "builder"))
    assert(test.command("mint bob 12"))
    assert(ada.player:give("16 torch"))
    assert(ada:place(STALL, "stall"))
    assert(ada:use(STALL))
    assert(ada:put("torch"))
    assert(ada:press("sell", { count = 4, price = 5 }))
    return ada, bob
end

test.case("a sale swaps coins for goods, or changes nothing", function()
    local ada, bob = open_market()
    assert(bob:use(STALL))
    test.equal({ bob:press("buy", { lots = 3 }) }, { false, "That takes 15 coins, and you have 12." })

    assert(bob.player:give((36 * 64) .. " dirt"))
    assert(not bob:press("buy", { lots = 1 }))
    assert(bob.player:set_slots({}))

    assert(ada:press("sell", { count = 4, price = 6 }))
    test.equal({ bob:press("buy", { lots = 1 }) }, { false, "The offer has changed." })

    ada:leave()
    assert(bob:press("buy", { lots = 2 }))
    test.equal({ bob.player:count("torch"), farvox.container(STALL):count("torch") }, { 8, 8 })
end, function()
    test.equal({ bank.balance("ada"), bank.balance("bob") }, { 12, 0 })
end)

test.case("only the owner gets at the stock", function()
    local ada, bob = open_market()
    assert(bob:use(STALL))
    assert(not bob:take(1, "torch"))
    test.equal({ bob:dig(STALL) }, { false, "That is someone else's stall." })
    assert(not farvox.may_affect({ x = 4, y = 0, z = 0 }, STALL))
    local filled, why = bob:command("fill 2 0 0 4 0 0 air")
    assert(not filled and why:find("stall"), why)
    test.equal(farvox.container(STALL):count("torch"), 16)
    assert(ada:dig(STALL))
end)

test.case("wages are for time at work, and pay only moves them", function()
    local ada, bob = assert(test.join("ada", "builder")), assert(test.join("bob", "builder"))
    for _ = 1, 3 do
        assert(ada:place(STALL, "gold_ore"))
        assert(ada:dig(STALL))
    end
    farvox.wait(61)
    test.equal({ bank.balance("ada"), bank.balance("bob") }, { 2, 0 })

    for _, line in ipairs { "pay bob 3", "pay bob -1", "pay bob 0.5", "pay ada 1", "pay nobody 1", "mint ada 1" } do
        assert(not ada:command(line), line)
    end
    assert(ada:command("pay bob 2"))
    farvox.wait(0.2)
    assert(bob.hud:find("2"), bob.hud)

    farvox.set_player_data("ada", "wages", { day = farvox.unix_time() // 86400, earned = 120 })
    assert(ada:place(STALL, "gold_ore"))
    farvox.wait(61)
    test.equal({ bank.balance("ada"), bank.balance("bob") }, { 0, 2 })
end)
