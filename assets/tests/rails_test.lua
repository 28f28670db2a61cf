local at = require("tests.helpers").at
local test = farvox.test

local function lay(tester, cells)
    for _, cell in ipairs(cells) do
        assert(tester:place(cell, "rail"))
    end
end

local function shape(pos)
    return farvox.block_property(pos, "facing") .. " " .. farvox.block_property(pos, "run")
end

test.case("rails turn, curve and climb to meet loose ends, and leave a track that passes by", function()
    local ada = test.join("ada")
    farvox.set_block(at(4, 0, 2), "stone")
    lay(ada, { at(1, 0, 4), at(1, 0, 3), at(1, 0, 2), at(2, 0, 2), at(3, 0, 2), at(4, 1, 2), at(2, 0, 3) })
    test.equal({ shape(at(1, 0, 2)), shape(at(3, 0, 2)), shape(at(4, 1, 2)) },
        { "west left", "east rising", "west straight" })
    test.equal({ shape(at(1, 0, 3)), shape(at(2, 0, 2)), shape(at(2, 0, 3)) },
        { "north straight", "east straight", "north straight" })
end)

test.case("a rail does not turn another's", function()
    local ada = test.join("ada", "builder")
    farvox.set_block(at(3, 0, 2), "rail")
    assert(test.command("protect yard 3 -5 -5 9 9 9"))
    lay(ada, { at(2, 0, 2) })
    test.equal({ shape(at(2, 0, 2)), shape(at(3, 0, 2)) }, { "north straight", "north straight" })
end)
