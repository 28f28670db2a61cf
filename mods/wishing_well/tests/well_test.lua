farvox.test.case("a well holds metal, and heals", { terrain = "default" }, function()
    assert(farvox.test.command("mode survival"))
    local ada = assert(farvox.test.join("ada")).player
    local well = assert(farvox.places.nearest(ada.position, "wishing_well:well"))
    local chest = farvox.places.spots(well, "wishes")[1].pos

    ada:set_health(5)
    ada:teleport({ x = chest.x, y = chest.y + 1, z = chest.z })
    farvox.wait(1)
    farvox.test.equal(ada.health, 20)
    assert(farvox.container(chest):count("copper_ingot") + farvox.container(chest):count("gold_ingot") >= 2)
end)
