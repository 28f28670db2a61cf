-- The markers of the spawn, beds and friends.

local test, equal = farvox.test, farvox.test.equal

local function at(x, y, z)
    return { x = x, y = y, z = z }
end

local function markers_of(tester)
    farvox.wait(1.3)
    return tester.markers
end

test.case("the spawn is marked, and a bed for its owner while it stands", function()
    local ada, bob = test.join("ada"), test.join("bob")
    assert(ada:place(at(3, 0, 3), "bed"))
    assert(ada:use(at(3, 0, 3)))
    assert(markers_of(ada)["Your bed"])
    equal(markers_of(bob), { Spawn = at(0.5, 0.5, 0.5) })
end, function()
    local ada = test.join("ada")
    assert(markers_of(ada)["Your bed"])
    assert(ada:dig(at(3, 0, 3)))
    equal(markers_of(ada)["Your bed"], nil)
end)

test.case("on a server only those whom a player names see where they are", function()
    local ada, bob, eve = test.join("ada"), test.join("bob"), test.join("eve")
    equal(markers_of(bob).ada, nil)
    assert(ada:command("friends add bob"))
    ada.player:teleport(at(900, 0, 40))
    equal({ math.floor(markers_of(bob).ada.x), eve.markers.ada, ada.markers.bob }, { 900 })
end, function()
    local ada = test.join("ada")
    farvox.wait(1.3)
    local bob, eve = test.join("bob"), test.join("eve")
    assert(markers_of(bob).ada)
    assert(ada:command("friends remove bob"))
    equal(markers_of(bob).ada, nil)
    assert(ada:command("friends everyone"))
    assert(markers_of(eve).ada)
    equal(ada:command("friends remove eve"), false)
    ada:leave()
    equal(markers_of(eve).ada, nil)
end)
