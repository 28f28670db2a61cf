-- Beacons. tests/sim has bots that climb each tower and make the whole journey.

local arrival = require("beacons.arrival")
local network = require("beacons.network")
local towers = require("beacons.towers")
local vector = require("common.vector")
local at = require("tests.helpers").at

local test, equal = farvox.test, farvox.test.equal

local LAND = { terrain = "default", seed = 1 }

local function go_beside(tester, pos)
    tester.player:teleport(assert(arrival.find(pos, 0)))
    farvox.wait(0.5)
end

local function open(tester, pos)
    tester:close()
    assert(tester:use(pos))
    farvox.wait(0.6)
    return tester.form
end

local function build(tester, pos, name)
    tester.player:teleport(at(pos.x, pos.y, pos.z + 2))
    farvox.wait(0.5)
    assert(tester:place(pos, "beacon"))
    open(tester, pos)
    return tester:press("light", { name = name })
end

local function has_beam(tester, pos)
    farvox.wait(0.5)
    return tester.beams["base:beacon:" .. vector.key(pos)] ~= nil
end

local function go_to(tester, from, to)
    open(tester, from)
    local went, why = tester:press("go " .. vector.key(to))
    farvox.wait(2.1)
    return went, why
end

local function roll_back(name)
    farvox.wait(1)
    assert(test.command(("rollback %s 1h confirm"):format(name)))
    farvox.wait(1)
end

local HOME, MILL, FAR = at(100, 0, 0), at(3100, 0, 0), at(8200, 0, 0)

test.case("players' beacons carry anyone within their range, also after a restart", function()
    local ada = test.join("ada")
    assert(build(ada, HOME, " Home "))
    assert(build(ada, MILL, "Mill"))
    assert(build(ada, FAR, "Far"))
end, function()
    local guest = test.join("guest", "visitor")
    assert(has_beam(guest, HOME) and has_beam(guest, FAR) and guest.markers["Home"])
    go_beside(guest, HOME)
    local form = open(guest, HOME)
    assert(form.title == "Home" and form.text:find("Mill\n3,000 blocks east"))
    assert(not form.widgets["go 8200,0,0"] and not form.widgets.settings)

    assert(go_to(guest, HOME, MILL))
    assert(vector.distance(guest.player.position, MILL) < 4)
    assert(go_to(guest, MILL, FAR))
    assert(vector.distance(guest.player.position, FAR) < 4)
end)

test.case("two who travel together stand apart", function()
    local ada, bob = test.join("ada"), test.join("bob")
    assert(build(ada, MILL, "Mill"))
    assert(build(ada, HOME, "Home"))
    go_beside(bob, HOME)
    assert(go_to(ada, HOME, MILL) and go_to(bob, HOME, MILL))
    local apart = vector.distance(ada.player.position, bob.player.position)
    assert(apart > 1 and apart < 5)
end)

test.case("nobody is set down in lava, in a wall or over a pit", function()
    local ada = test.join("ada")
    assert(build(ada, MILL, "Mill"))
    assert(build(ada, HOME, "Home"))
    farvox.fill(at(3099, -4, -1), at(3101, -1, 1), "air")
    farvox.fill(at(3099, -1, 0), at(3099, 0, 0), "stone")
    farvox.set_block(at(3099, 1, 0), "lava")
    farvox.set_block(at(3100, 2, 0), "glass")
    go_to(ada, HOME, MILL)
    equal(ada.chat[#ada.chat], "There is no safe place to stand at Mill.")
    assert(vector.distance(ada.player.position, HOME) < 4)
end)

test.case("a beacon of one's own has its limits", function()
    local ada, bob = test.join("ada"), test.join("bob")
    equal({ build(ada, HOME, "  ") }, { false, "Give it a name." })
    farvox.set_block(at(100, 9, 0), "stone")
    equal({ ada:press("light", { name = "Home" }) }, { false, "A beacon needs open sky above it." })
    for number = 1, 8 do
        assert(build(ada, at(200 * number, 0, 0), "No. " .. number))
    end
    assert(select(2, build(ada, at(1800, 0, 0), "Ninth")):find("You have 8"))
    assert(select(2, build(bob, at(1700, 0, 0), "Close")):find("No. 8 burns too near"))
    go_beside(bob, at(200, 0, 0))
    assert(not open(bob, at(200, 0, 0)).widgets.settings)

    go_beside(ada, at(200, 0, 0))
    open(ada, at(200, 0, 0))
    assert(ada:press("settings") and ada:press("put_out"))
    equal({ has_beam(bob, at(200, 0, 0)), network.count() }, { false, 7 })
end)

test.case("digging, copying and rolling back leave no stale beam", function()
    local ada, bob = test.join("ada"), test.join("bob")
    assert(build(ada, HOME, "Home"))
    assert(build(ada, MILL, "Mill"))
    farvox.save_box("copy", HOME, HOME)
    farvox.restore_box("copy", FAR)
    equal({ has_beam(ada, FAR), farvox.block(FAR) }, { false, "beacon[lit=false]" })

    open(ada, MILL)
    go_beside(bob, HOME)
    assert(bob:dig(HOME))
    equal({ has_beam(ada, HOME), ada.markers["Home"] }, { false })
    equal({ ada:press("go 100,0,0") }, { false, "Home has gone out." })

    roll_back("bob")
    equal({ has_beam(ada, HOME), network.at(HOME).name }, { true, "Home" })
    roll_back("ada")
    equal({ has_beam(ada, MILL), network.at(MILL) }, { false })
end)

test.case("only a region's members light a beacon in it", function()
    local bob = test.join("bob")
    farvox.set_block(HOME, "beacon")
    go_beside(bob, HOME)
    assert(open(bob, HOME))
    assert(test.command("protect town 90 -5 -10 110 10 10"))
    assert(not bob:press("light", { name = "Mine" }))
    equal(network.count(), 0)
end)

test.case("a beacon that is lit over and over is celebrated once", function()
    local ada, bob = test.join("ada"), test.join("bob")
    assert(build(ada, HOME, "Home"))
    for _ = 1, 3 do
        open(ada, HOME)
        assert(ada:press("settings") and ada:press("put_out"))
        open(ada, HOME)
        assert(ada:press("light"))
    end
    assert(has_beam(bob, HOME))
    equal(select(2, table.concat(bob.chat):gsub("Use it to travel", "")), 1)
end)

test.case("a muted player puts no name on everyone's map", function()
    local ada = test.join("ada", "builder")
    assert(test.command("mute ada"))
    equal({ build(ada, HOME, "Rude") }, { false, "You cannot name a beacon while you are muted." })
    assert(test.command("unmute ada"))
    assert(ada:press("light", { name = "Home" }))
end)

local function visit(kind, name)
    local tower = assert(towers.of(farvox.places.nearest(at(0, 0, 0), kind)))
    local tester = test.join(name)
    go_beside(tester, tower.pos)
    return tower, tester
end

test.case("a tower cannot be dug, rewards once, and goes dark with a rollback", LAND, function()
    assert(test.command("mode survival"))
    local bob = test.join("bob")
    local tower, ada = visit("chalice_beacon", "ada") -- on peaceful its wardens sleep
    assert(not ada:dig(tower.pos))
    assert(ada:use(tower.pos))
    assert(has_beam(bob, tower.pos) and bob.markers[tower.name])
    assert(table.concat(bob.chat):find("ada has lit the beacon " .. tower.name))
    local crystals = ada.player:count("crystal")
    assert(crystals > 0 and bob.player:count("crystal") == 0)

    roll_back("ada")
    equal({ has_beam(bob, tower.pos), towers.is_lit(tower) }, { false, false })
    assert(ada:use(tower.pos))
    equal({ has_beam(bob, tower.pos), ada.player:count("crystal") }, { true, crystals })

    local foot = tower.place.origin
    ada.player:teleport(at(foot.x + 1, foot.y + 30, foot.z + 14))
    farvox.wait(3)
    equal({ ada.player.on_ground, ada.player.health }, { true, 20 })
end)

test.case("a fight that is fled ends, and begins anew", LAND, function()
    assert(test.command("mode survival") and test.command("difficulty normal"))
    local tower, ada = visit("chalice_beacon", "ada")
    for _ = 1, 2 do
        assert(ada:use(tower.pos))
        farvox.wait(3.5)
        equal(#farvox.entities_near(tower.pos, 32, "wickwight"), 1)
        ada.player:teleport(at(tower.pos.x + 1, tower.place.origin.y, tower.pos.z + 14))
        farvox.wait(3)
        equal({ #farvox.entities_near(tower.pos, 32, "wickwight"), towers.is_lit(tower) }, { 0, false })
        go_beside(ada, tower.pos)
    end
end)

test.case("no wild monster appears on a tower, where nobody can set a torch", LAND, function()
    assert(test.command("mode survival") and test.command("difficulty hard") and test.command("time midnight"))
    local tower = visit("chalice_beacon", "ada")
    farvox.wait(14) -- within the grace of a newcomer
    for _, entity in ipairs(farvox.entities_near(tower.pos, 60)) do
        assert(not entity.hostile, entity.kind)
    end
end)

test.case("a player may leave while a beacon looks around, or carries them", function()
    local ada, bob = test.join("ada"), test.join("bob")
    assert(build(ada, MILL, "Mill"))
    assert(build(ada, HOME, "Home"))
    open(ada, HOME)
    assert(ada:press("go 3100,0,0"))
    ada:leave()
    require("beacons.travel").offer(bob.player, network.at(HOME))
    bob:leave()
    farvox.wait(2)
    equal(network.count(), 2)
end)

test.case("braziers go out, and a wrong note only repeats the tune", LAND, function()
    local gate, ada = visit("gate_beacon", "ada")
    local brazier = towers.parts(gate, "brazier")[1]
    go_beside(ada, brazier)
    assert(ada:use(brazier))
    equal(farvox.block_property(brazier, "lit"), true)
    farvox.wait(23)
    equal(farvox.block_property(brazier, "lit"), false)

    local lyre, bob = visit("lyre_beacon", "bob")
    local chimes = towers.parts(lyre, "chime")
    assert(bob:use(lyre.pos))
    farvox.wait(2.2)
    local wrong = farvox.block_property(chimes[1], "lit") and chimes[2] or chimes[1]
    farvox.wait(3)
    go_beside(bob, wrong)
    assert(bob:use(wrong))
    farvox.wait(0.2)
    assert(bob.hud:find("Watch again") and not towers.is_lit(lyre))
end)

test.case("a hill hides what is behind it", LAND, function()
    local summit = farvox.places.nearest(at(0, 0, 0), "spire_beacon").origin
    local function across(y)
        return farvox.clears_land(at(summit.x - 96, y, summit.z), at(summit.x + 96, y, summit.z))
    end
    equal({ across(summit.y - 15), across(summit.y + 90) }, { false, true })
end)
