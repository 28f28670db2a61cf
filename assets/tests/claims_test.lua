-- Claims: who may make one, what it keeps out, and how it ends.

local test, equal = farvox.test, farvox.test.equal

local function at(x, y, z)
    return { x = x, y = y, z = z }
end

--- The column from X 96 to 127 and Z 0 to 31. OUTSIDE is two steps west of it.
local INSIDE, OUTSIDE = at(98, 0, 10), at(94, 0, 10)

local function stand(tester, pos)
    assert(tester.player:teleport(pos))
    farvox.wait(0.3)
    return tester
end

local function claim_at(tester, pos)
    return stand(tester, pos):command("claim")
end

local function refused(words, is_done, text)
    assert(not is_done and text:find(words, 1, true), text)
end

local function owner_at(pos)
    local claim = farvox.claims.at(pos)
    return claim and claim.owner.name
end

--- Ada owns the column, and bob stands outside it.
local function neighbours()
    local ada, bob = test.join("ada"), test.join("bob")
    assert(claim_at(ada, INSIDE))
    return ada, stand(bob, OUTSIDE)
end

test.case("a claim is one column from the bottom to the sky, is shared and unshared, and is kept", function()
    local ada, bob = neighbours()
    equal({ owner_at(at(96, -4096, 0)), owner_at(at(127, 4095, 31)) }, { "ada", "ada" })
    assert(not owner_at(at(95, 0, 10)) and not owner_at(at(128, 0, 10)) and not owner_at(at(100, 0, 32)))
    assert(ada:place(at(96, 0, 12), "chest") and ada:place(at(96, 0, 8), "oak_door"))
    refused("ada's", bob:place(at(96, 0, 10), "brick"))
    refused("ada's", bob:dig(at(96, -1, 10)))
    refused("ada's", bob:use(at(96, 0, 12)))
    refused("ada's", bob:use(at(96, 0, 8)))
    assert(bob:place(at(95, 0, 9), "brick"))
    assert(stand(test.join("mod", "moderator"), at(93, 0, 10)):dig(at(96, -1, 11)))

    assert(ada:command("share bob") and bob:place(at(96, 0, 10), "brick") and bob:use(at(96, 0, 12)))
    refused("ada's", stand(bob, at(100, 0, 10)):command("unclaim"))
    refused("ada's", bob:command("claim"))
    assert(ada:command("unshare bob"))
    refused("ada's", bob:dig(at(96, 0, 10)))
    assert(test.join("cy") and ada:command("share cy"))
end, function()
    local bob, cy = stand(test.join("bob"), OUTSIDE), stand(test.join("cy"), at(94, 0, 11))
    refused("ada's", bob:dig(at(96, 0, 10)))
    assert(cy:dig(at(96, 0, 10)))
    assert(stand(test.join("ada"), INSIDE):command("unclaim") and bob:dig(at(96, 0, 12)))
end)

test.case("a claim is refused at the spawn, in a region, to a visitor and past the quota", function()
    local ada = test.join("ada")
    refused("spawn", claim_at(ada, at(0, 0, 0)))
    refused("spawn", claim_at(ada, at(-30, 0, 30)))
    assert(test.command("set spawn_protection 40"))
    refused("spawn", claim_at(ada, at(60, 0, 0)))
    assert(test.command("protect town 300 0 0 300 0 0"))
    refused("town", claim_at(ada, at(310, 0, 20)))
    refused("builders", claim_at(test.join("guest", "visitor"), INSIDE))

    assert(test.command("set claim_quota 1") and claim_at(ada, INSIDE))
    refused("quota", claim_at(ada, at(200, 0, 0)))
    assert(test.command("allot ada 2") and ada:command("claim"))
    assert(test.command("allot ada") and ada:command("unclaim all"))
    equal({ farvox.claims.of(ada.player), farvox.claims.quota(ada.player) }, { {}, 1 })
end)

test.case("nobody claims a beacon's tower", { terrain = "default" }, function()
    local tower = farvox.places.nearest(at(2000, 0, 2000), "beacon")
    refused(tower.title, claim_at(test.join("ada"), at(tower.origin.x, tower.to.y + 3, tower.origin.z)))
end)

test.case("a beacon that a player has lit is theirs alone to claim", function()
    local ada, bob = stand(test.join("ada"), INSIDE), test.join("bob")
    farvox.set_block(at(100, 0, 10), "beacon")
    assert(ada:use(at(100, 0, 10)) and ada:press("light", { name = "Mill" }))
    refused("Mill", claim_at(bob, OUTSIDE))
    assert(claim_at(bob, at(40, 0, 10)) and ada:command("claim"))
end)

test.case("the land is theirs who built most, whoever has torn it down or swung its doors", function()
    local ada, bob = stand(test.join("ada"), INSIDE), stand(test.join("bob"), at(98, 0, 12))
    assert(ada:place(at(100, 0, 10), "oak_door") and ada:place(at(100, 0, 11), "brick"))
    refused("ada has built most", bob:command("claim"))
    assert(bob:use(at(100, 0, 10)) and bob:dig(at(100, 0, 11)) and bob:place(at(100, 0, 13), "dirt"))
    refused("3 to your 1", bob:command("claim"))

    -- What is undone or rolled back was never built.
    assert(bob:command("fill 110 0 20 112 2 22 dirt"))
    refused("bob has built most", ada:command("claim"))
    assert(bob:command("undo") and bob:command("fill 110 5 20 112 7 22 stone"))
    assert(test.command("rollback bob 1h confirm") and ada:command("claim"))

    -- Nor is what its builder took away again.
    assert(stand(ada, at(200, 0, 0)):place(at(202, 0, 0), "brick") and ada:dig(at(202, 0, 0)))
    assert(claim_at(bob, at(204, 0, 4)))
end)

test.case("a larger fill wins nobody the land of a build that was there first", function()
    local ada, bob = stand(test.join("ada"), INSIDE), stand(test.join("bob"), at(98, 0, 12))
    assert(ada:command("fill 110 0 10 112 2 10 brick") and bob:command("fill 100 20 0 109 20 9 dirt"))
    refused("ada built here before you", bob:command("claim"))
    assert(ada:command("claim"))
end)

test.case("nor does a fill over the build itself, which its author could undo afterwards", function()
    local ada, bob = stand(test.join("ada"), INSIDE), stand(test.join("bob"), at(98, 0, 12))
    assert(ada:command("fill 110 0 10 112 2 10 brick") and bob:command("fill 110 0 10 112 2 10 dirt"))
    refused("ada built here before you", bob:command("claim"))

    assert(test.command("fill 210 0 10 212 2 10 brick"))
    assert(stand(bob, at(200, 0, 0)):command("fill 210 0 10 212 2 10 dirt"))
    refused("not on record", bob:command("claim"))
end)

test.case("nor does one block that was placed before a house", function()
    local ada, bob = stand(test.join("ada"), INSIDE), stand(test.join("bob"), at(98, 0, 12))
    assert(bob:place(at(98, 0, 14), "dirt") and ada:command("fill 110 0 10 112 2 10 brick"))
    assert(bob:command("fill 100 20 0 109 20 9 dirt"))
    refused("ada built here before you", bob:command("claim"))
    assert(ada:command("claim"))
end)

test.case("nor does an earlier fill, where a house was built by hand", function()
    local ada, bob = stand(test.join("ada"), INSIDE), stand(test.join("bob"), at(98, 0, 12))
    assert(bob:command("fill 100 25 0 102 25 2 dirt") and stand(ada, at(110, 0, 8)))
    for x = 108, 112 do
        assert(ada:place(at(x, 0, 10), "brick") and ada:place(at(x, 1, 10), "brick"))
    end
    assert(bob:command("fill 100 20 0 109 20 9 dirt"))
    refused("ada has placed more here by hand", bob:command("claim"))
end)

test.case("what the console built has no builder on record, and is staff's to give", function()
    local ada, bob, mod = stand(test.join("ada"), INSIDE), stand(test.join("bob"), at(98, 0, 12)),
        test.join("mod", "moderator")
    assert(test.command("fill 110 0 10 112 2 10 brick") and test.command("fill 210 0 10 212 2 10 brick"))
    refused("not on record", bob:command("claim"))

    -- Neither tearing it down nor a tool's work wins it.
    assert(bob:command("fill 110 0 10 112 2 10 air") and bob:command("fill 100 20 0 109 20 9 dirt"))
    refused("not on record", bob:command("claim"))

    refused("moderators", bob:command("grant bob"))
    assert(stand(mod, at(99, 0, 14)):command("grant ada") and owner_at(INSIDE) == "ada" and ada:dig(at(99, -1, 10)))
    refused("ada's already", test.command("grant bob 100 0 0"))
    assert(claim_at(mod, at(200, 0, 0)))
end)

test.case("tools, undo, liquids and machines stop at the border", function()
    local ada, bob = test.join("ada"), stand(test.join("bob"), OUTSIDE)
    assert(bob:place(at(96, 0, 14), "brick"))
    assert(stand(ada, INSIDE):place(at(99, 0, 12), "chest") and ada:command("claim"))
    farvox.container(at(99, 0, 12)):give("3 apple")

    bob:command("undo")
    assert(bob:command("fill 93 5 10 99 5 10 brick"))
    equal({ farvox.block(at(96, 0, 14)), farvox.block(at(95, 5, 10)), farvox.block(at(96, 5, 10)) },
        { "brick", "brick", "air" })
    assert(not bob:command("move 99 0 12 99 0 12 80 0 12"))
    assert(bob:command("copy 99 0 12 99 0 12") and bob:command("paste 80 0 12"))
    equal(farvox.container(at(80, 0, 12)):count("apple"), 0)

    assert(claim_at(ada, at(130, 0, 10)))
    farvox.set_block(at(95, 0, 22), "water")
    farvox.set_block(at(127, 0, 22), "water")
    farvox.wait(2)
    equal({ farvox.block_name(at(94, 0, 22)), farvox.block_name(at(96, 0, 22)), farvox.block_name(at(128, 0, 22)) },
        { "water", "air", "water" })

    farvox.set_block(at(95, 9, 5), "stone")
    equal({ farvox.move_blocks(at(94, 9, 5), { at(95, 9, 5) }, at(1, 0, 0)) }, { false, "protected_area" })
    equal({ farvox.move_blocks(at(94, 0, 14), { at(96, 0, 14) }, at(-1, 0, 0)) }, { false, "protected_area" })
    assert(farvox.may_affect(at(127, 0, 5), at(128, 0, 5)))
end)

test.case("a stranger neither harms a claim's animals nor leaves a grave in it", function()
    local _, bob = neighbours()
    assert(test.command("mode survival") and test.command("summon sheep 96 0 10"))
    refused("ada's", bob:hit(farvox.entities_near(at(96, 0, 10), 3)[1]))
    assert(bob.player:give("5 apple") and bob.player:teleport(at(97, 0, 20)))
    bob.player:set_health(0)
    farvox.wait(0.3)
    assert(bob.markers["Your grave"].x < 96)
end)

test.case("a locked chest is its owner's alone, against hands, tools and machines", function()
    local chest = at(92, 0, 10)
    local ada, bob = stand(test.join("ada"), OUTSIDE), stand(test.join("bob"), at(92, 0, 12))
    assert(ada:place(chest, "chest"))
    refused("you have placed", bob:command("lock 92 0 10"))
    refused("Only a chest", ada:command("lock 92 -1 10"))
    ada:look_at(at(92.5, 0.5, 10.5))
    farvox.wait(0.3)
    assert(ada:command("lock") and farvox.container(chest):give("3 apple"))

    refused("ada has locked it", bob:use(chest))
    refused("ada has locked it", bob:dig(chest))
    refused("Only ada", bob:command("unlock 92 0 10"))
    refused("locked", bob:command("move 92 0 10 92 0 10 80 0 10"))
    assert(bob:command("fill 91 0 10 92 1 10 brick"))
    equal({ farvox.block_name(chest), farvox.block(at(91, 0, 10)) }, { "chest", "brick" })
    equal({ farvox.move_blocks(at(92, 0, 9), { chest }, at(0, 0, 1)) }, { false, "protected_area" })

    -- Claiming the land around it opens nothing, and shuts nobody out of their chest.
    assert(bob:command("claim"))
    refused("Only ada", bob:command("unlock 92 0 10"))
    assert(ada:use(chest) and ada:take(1, "apple", 1))
end, function()
    local chest, bob = at(92, 0, 10), stand(test.join("bob"), at(92, 0, 12))
    refused("ada has locked it", bob:use(chest))
    assert(test.command("revoke ada") and bob:use(chest) and bob:take(1, "apple"))
    assert(claim_at(test.join("ada"), at(200, 0, 0)) and not farvox.locks.owner(chest))
end)

test.case("a rollback of a banned player frees their new claim, and leaves their older lock", function()
    local chest = at(92, 0, 10)
    local ada, bob = stand(test.join("ada"), OUTSIDE), stand(test.join("bob"), at(92, 0, 12))
    assert(ada:place(chest, "chest") and ada:command("lock 92 0 10"))
    farvox.wait(20)
    assert(claim_at(ada, INSIDE))
    assert(test.command("ban ada forever") and test.command("rollback ada 10s confirm"))
    assert(not owner_at(INSIDE))
    refused("ada has locked it", bob:use(chest))
    assert(test.command("undo") and owner_at(INSIDE) == "ada")
end)

test.case("undo gives back what revoke took, but not land that has a new owner", function()
    local chest = at(96, 0, 9)
    local ada, bob = neighbours()
    assert(ada:place(chest, "chest") and ada:command("lock 96 0 9") and ada:command("share bob"))
    assert(claim_at(ada, at(130, 0, 10)) and test.command("revoke ada") and not farvox.locks.owner(chest))
    assert(claim_at(bob, at(130, 0, 12)))
    assert(select(2, test.command("undo")):find("gave back 1 column, but not 1"))
    equal({ owner_at(INSIDE), owner_at(at(130, 0, 10)), farvox.locks.owner(chest).name }, { "ada", "bob", "ada" })
    assert(stand(bob, OUTSIDE):place(at(96, 0, 11), "brick"))
    assert(test.command("redo") and not owner_at(INSIDE) and test.command("undo") and owner_at(INSIDE))
    assert(test.command("revoke bob"))
end, function()
    assert(select(2, test.command("undo")):find("no land came back"))
end)

test.case("a lock keeps guests out, and a host can take a guest's off", function()
    local ada, bob = neighbours()
    assert(ada:command("share bob") and bob:place(at(96, 0, 9), "chest") and bob:place(at(96, 0, 11), "chest"))
    assert(ada:command("lock 96 0 9") and bob:command("lock 96 0 11"))
    assert(not bob:use(at(96, 0, 9)) and not ada:use(at(96, 0, 11)))
    assert(ada:command("unlock 96 0 11") and ada:use(at(96, 0, 11)))
end)

test.case("the screen does all of it without a command", function()
    local ada, bob = stand(test.join("ada"), INSIDE), stand(test.join("bob"), OUTSIDE)
    assert(ada:place(at(100, 0, 10), "chest"))
    ada:look_at(at(100.5, 0.5, 10.5))
    farvox.wait(1.2)
    assert(ada:shortcut("base:land") and ada:press("column 0 0"))
    farvox.wait(0.3)
    assert(ada:press("column 1 -1"))
    farvox.wait(0.3)
    equal({ owner_at(INSIDE), owner_at(at(130, 0, -5)) }, { "ada", "ada" })
    assert(ada.form.text:find("It is yours"), ada.form.text)

    assert(ada:press("column 1 -1") and owner_at(at(130, 0, -5)))
    assert(ada:press("column 1 -1") and not owner_at(at(130, 0, -5)))
    assert(ada:press("lock") and farvox.locks.owner(at(100, 0, 10)).name == "ada")
    assert(ada:press("share", { name = "BOB" }) and bob:place(at(96, 0, 10), "brick"))

    stand(bob, at(100, 0, 20))
    farvox.wait(1.2)
    assert(bob.hud:find("ada's land, shared with you"), bob.hud)
end)

test.case("whoever is no longer a friend is no longer a guest", function()
    local ada, bob = neighbours()
    assert(ada:command("friends add bob"))
    assert(not bob:place(at(96, 0, 10), "brick"))
    assert(ada:command("share all friends") and bob:place(at(96, 0, 10), "brick"))
    assert(ada:command("friends remove bob") and not bob:dig(at(96, 0, 10)))
end)

test.case("staff take a raid's claims away, and leave the others", function()
    local ada, mod = neighbours(), test.join("mod", "moderator")
    for number = 1, 3 do
        assert(claim_at(test.join("raider" .. number), at(200 + 32 * number, 0, 0)))
        assert(mod:command(("ban raider%d %s"):format(number, number < 3 and "forever" or "1h")))
    end
    assert(select(2, mod:command("landowners")):find("4 columns claimed"))
    assert(select(2, mod:command("revoke banned")):find("took 2 columns"))
    equal({ owner_at(INSIDE), owner_at(at(296, 0, 0)), owner_at(at(232, 0, 0)) }, { "ada", "raider3" })
    assert(mod:command("revoke at 296 0 0") and not owner_at(at(296, 0, 0)))

    farvox.wait(5)
    assert(claim_at(ada, at(130, 0, 0)) and mod:command("revoke ada 3s"))
    equal({ owner_at(INSIDE), owner_at(at(130, 0, 0)) }, { "ada" })
    refused("moderators", ada:command("revoke mod"))
end)
