-- Hunger, diet and sleep.

local hunger = require("living.hunger")

local test, equal = farvox.test, farvox.test.equal

local function survive(difficulty, ...)
    assert(test.command("mode survival"))
    assert(test.command("difficulty " .. difficulty))
    local testers = {}
    for place, name in ipairs { ... } do
        testers[place] = test.join(name)
    end
    return table.unpack(testers)
end

local function gauge(tester, name)
    farvox.wait(0.2)
    return tester.hud:match("base:" .. name .. " (%S+)")
end

local function empty_belly(player, food)
    hunger.spend(player, 100)
    hunger.spend(player, -(food or 0) / (farvox.difficulty() == "hard" and 1.5 or 1))
end

test.case("on peaceful there is no hunger, and food heals at once", function()
    local ada = survive("peaceful", "ada")
    ada.player:give { "2 apple", "milk_bucket" }
    equal(gauge(ada, "food"), nil)
    assert(not ada:eat("apple"))
    ada.player:set_health(5)
    assert(ada:eat("apple"))
    farvox.wait(5)
    equal(ada.player.health, 9)
    assert(ada:eat("milk_bucket"))
    equal(ada.player:slot(2).item, "bucket")

    assert(test.command("difficulty normal"))
    farvox.wait(1)
    equal(gauge(ada, "food"), "20/20")
    assert(test.command("mode creative"))
    farvox.wait(1)
    equal(gauge(ada, "food"), nil)
    assert(test.command("mode survival"))
    equal({ ada.player:count("apple"), ada.player:count("bucket") }, { 1, 1 })
end)

test.case("effort costs about a meal in a quarter of an hour, and rest far less", function()
    local ada, bob = survive("normal", "ada", "bob")
    ada.player:give("apple")
    equal({ ada:eat("apple") }, { false, "You are full." })
    local began = farvox.now()
    for step = 1, 12 do
        assert(ada:walk_to { x = 10 * step, y = 0, z = 0 })
        assert(ada:dig { x = 10 * step, y = -1, z = 2 })
    end
    local quarters = (farvox.now() - began) / 900
    local at_work, at_rest = (20 - hunger.food(ada.player)) / quarters, (20 - hunger.food(bob.player)) / quarters
    assert(at_work > 5 and at_work < 9, at_work)
    assert(at_rest > 0 and at_rest < 1.2, at_rest)
    empty_belly(ada.player, 11)
end, function()
    equal(gauge(test.join("ada"), "food"), "11/20")
end)

test.case("a full belly heals, and an empty one kills only on hard", function()
    local ada = survive("normal", "ada")
    ada.player:set_health(10)
    farvox.wait(6)
    equal(ada.player.health, 13)
    empty_belly(ada.player)
    ada.player:set_health(7)
    farvox.wait(25)
    equal(ada.player.health, 6)

    assert(test.command("difficulty hard"))
    ada.player:set_health(1)
    farvox.wait(9)
    assert(table.concat(ada.chat):find("ada starved"))
    equal(gauge(ada, "food"), "14/20")
end)

test.case("the same food fills less, and different ones give golden hearts that take harm", function()
    local ada = survive("normal", "ada")
    local function gain(item)
        empty_belly(ada.player)
        ada.player:give(item)
        assert(ada:eat(item))
        return math.floor(hunger.food(ada.player) * 10 + 0.5)
    end
    equal({ gain("baked_apple"), gain("baked_apple"), gain("baked_apple") }, { 50, 45, 40 })
    gain("berries")
    equal(gauge(ada, "golden_hearts"), nil)
    gain("apple")
    equal(gauge(ada, "golden_hearts"), "2/2")
    gain("mushroom_stew")
    equal(gauge(ada, "golden_hearts"), "4/4")

    ada.player:hurt(1, { cause = "fall" })
    equal({ ada.player.health, gauge(ada, "golden_hearts") }, { 20, "3/4" })
    ada.player:hurt(21, { cause = "fall" })
    equal({ ada.player.health, gauge(ada, "golden_hearts") }, { 2, "0/4" })
    ada.player:set_health(20)
    empty_belly(ada.player, 20)
    farvox.wait(9)
    equal(gauge(ada, "golden_hearts"), "4/4")
    ada.player:set_health(0)
    equal(farvox.player_data(ada.player, "belly").golden, 0)
    farvox.wait(0.2)
    assert(table.concat(ada.chat):find("ada died"))
end)

test.case("the night ends once most players are in bed", function()
    local ada, bob = survive("peaceful", "ada", "bob", "cy")
    local short, long = { x = 2, y = 0, z = 0 }, { x = -2, y = 0, z = 0 }
    farvox.set_block(short, "bed")
    farvox.set_block(long, "red_bed")
    assert(ada:use(short))
    equal({ ada.player.lying, ada.player.bed }, { false, short })

    farvox.set_time_of_day(0.9)
    assert(ada:use(short))
    equal({ bob:use(short) }, { true, "This is your bed, but someone is lying there" })
    farvox.wait(4)
    assert(ada.player.lying and farvox.time_of_day() > 0.9)
    assert(bob.hud:find("In bed 1 of 2") and ada.hud:find("Waiting for others"))

    ada.player:hurt(1)
    assert(not ada.player.lying)
    assert(ada:use(short))
    farvox.set_block(short, "air")
    farvox.wait(0.6)
    assert(not ada.player.lying and not bob.hud:find("In bed") and not ada.hud:find("Waiting"))

    farvox.set_block(short, "bed")
    assert(ada:use(short))
    assert(bob:use { x = -2, y = 0, z = -1 })
    equal(bob.player.position, { x = -1.5, y = 0.5, z = 0.4375 })
    farvox.wait(3.5)
    assert(math.abs(farvox.time_of_day() - 0.25) < 0.01)
    assert(not ada.player.lying and not bob.player.lying)
end)
