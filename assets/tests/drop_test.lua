local test = farvox.test

test.case("farvox.drop makes a drop for each stack", function()
    test.join("ada")
    local function drop(pos, items)
        assert(farvox.drop(pos, items))
        local counts = {}
        for number, each in ipairs(farvox.entities_near(pos, 2, "drop")) do
            counts[number] = each.count
        end
        table.sort(counts)
        return counts
    end
    test.equal(drop({ x = 20, y = 0, z = 0 }, "130 stick"), { 2, 64, 64 })
    test.equal(drop({ x = 30, y = 0, z = 0 }, { item = "iron_axe", count = 2, wear = 5 }), { 1, 1 })
    local _, why = pcall(farvox.drop, { x = 0, y = 0, z = 0 }, "37 iron_axe")
    assert(tostring(why):find("from 1 to 36 iron_axe"))
end)
