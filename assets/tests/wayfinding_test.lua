-- The markers of the spawn, beds and friends.

local at = require("tests.helpers").at
local test, equal = farvox.test, farvox.test.equal

local function markers_of(tester)
    farvox.wait(1.3)
    return tester.markers
end

test.case("everyone sees the spawn, its owner a bed while it stands, and only friends a player", function()
    local ada, bob, eve = test.join("ada"), test.join("bob"), test.join("eve")
    assert(bob:place(at(3, 0, 3), "bed"))
    assert(bob:use(at(3, 0, 3)))
    assert(markers_of(bob)["Your bed"])
    equal(eve.markers, { Spawn = at(0.5, 0.5, 0.5) })

    assert(ada:command("friends add bob"))
    ada.player:teleport(at(900, 0, 40))
    equal({ math.floor(markers_of(bob).ada.x), eve.markers.ada, ada.markers.bob }, { 900 })
end, function()
    local ada = test.join("ada")
    markers_of(ada)
    local bob = test.join("bob")
    assert(markers_of(bob).ada and bob.markers["Your bed"])
    assert(ada:command("friends remove bob"))
    assert(bob:dig(at(3, 0, 3)))
    equal(markers_of(bob), { Spawn = at(0.5, 0.5, 0.5) })

    assert(ada:command("friends everyone"))
    farvox.wait(0.2)
    assert(bob.markers.ada)
    ada:leave()
    farvox.wait(0.2)
    equal(bob.markers.ada, nil)
end)
