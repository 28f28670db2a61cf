local test = farvox.test

local function at(x, z, y)
    return { x = x, y = y or 0, z = z }
end

-- Sets a row of blocks, from x = 2 eastwards.
local function lay(z, blocks)
    for index, block in ipairs(blocks) do
        assert(farvox.set_block(at(index + 1, z), block))
    end
end

local function is_on(pos)
    return farvox.block_property(pos, "on")
end

test.case("switches work lamps and doors, also across a restart", function()
    local ada = assert(test.join("ada"))
    lay(0, { "lever", "wire", "conduit", "lamp" })
    lay(2, { "button", "wire", "inverter[facing=east]", "lamp" })
    lay(-2, { "plate", "wire", "door" })
    farvox.wait(1)
    test.equal({ is_on(at(5, 0)), is_on(at(5, 2)) }, { false, true })

    assert(ada:walk_to(at(2, -2)))
    farvox.wait(1)
    test.equal(farvox.block_property(at(4, -2), "open"), true)
    assert(ada:walk_to(at(0, 0)))
    farvox.wait(1)
    test.equal(farvox.block_property(at(4, -2), "open"), false)

    assert(ada:use(at(2, 0)))
    assert(ada:use(at(2, 2)))
    farvox.wait(0.5)
    test.equal({ is_on(at(5, 0)), is_on(at(5, 2)) }, { true, false })
end, function()
    farvox.wait(2)
    test.equal({ is_on(at(5, 0)), is_on(at(2, 2)), is_on(at(5, 2)) }, { true, false, true })
    farvox.set_block(at(3, 0), "air")
    farvox.wait(0.2)
    test.equal(is_on(at(5, 0)), false)
end)

test.case("pistons push and pull, and nothing reaches into a region", function()
    assert(test.command("protect home 5 0 10 9 5 20"))
    lay(0, { "lever[on=true]", "sticky_piston[mount=west]", "stone", "brick" })
    lay(2, { "lever[on=true]", "piston[mount=west]", "chest" })
    lay(4, { "lever[on=true]", "piston[mount=west]" })
    lay(10, { "lever[on=true]", "piston[mount=west]", "stone" })
    lay(12, { "lever[on=true]", "wire", "piston[mount=west]" })
    lay(14, { "lever[on=true]", "wire", "wire", "door" })
    lay(16, { "lever[on=true]", "wire", "wire", "wire", "lamp" })
    farvox.wait(1)
    test.equal(farvox.read_box(at(5, 0), at(6, 0)), { "stone", "brick" })
    test.equal({ is_on(at(3, 2)), is_on(at(3, 4)) }, { false, true })
    test.equal({ is_on(at(3, 10)), is_on(at(4, 12)), is_on(at(6, 16)) }, { false, false, false })
    test.equal(farvox.block_property(at(5, 14), "open"), false)

    farvox.set_block(at(2, 0), "air")
    farvox.set_block(at(3, 4), "air")
    farvox.wait(1)
    test.equal(farvox.read_box(at(4, 0), at(6, 0)), { "stone", "air", "brick" })
    test.equal(farvox.block(at(4, 4)), "air")
end)

test.case("no piston pushes into a claim or pulls out of one, and its owner's work across their own", function()
    local ada = assert(test.join("ada"))
    for _, x in ipairs { 100, 130 } do
        assert(ada.player:teleport(at(x, 30)))
        farvox.wait(0.3)
        assert(ada:command("claim"))
    end
    local function lay_from(x, z, blocks)
        for index, block in ipairs(blocks) do
            assert(farvox.set_block(at(x + index - 1, z), block))
        end
    end
    lay_from(93, 2, { "lever[on=true]", "piston[mount=west]", "stone" })
    lay_from(93, 4, { "lever[on=true]", "sticky_piston[mount=west]", "air", "brick" })
    lay_from(125, 2, { "lever[on=true]", "piston[mount=west]", "stone" })
    farvox.wait(1)
    test.equal({ is_on(at(94, 2)), is_on(at(94, 4)), farvox.block(at(128, 2)) }, { false, true, "stone" })
    farvox.set_block(at(93, 4), "air")
    farvox.wait(1)
    test.equal(farvox.read_box(at(95, 4), at(96, 4)), { "air", "brick" })
end)

test.case("many clocks share one allowance", function()
    local CLOCKS, SECONDS = 40, 10
    for clock = 1, CLOCKS do
        lay(3 * clock, { "wire", "inverter[facing=east]", "wire" })
        lay(3 * clock + 1, { "wire", "wire", "wire" })
    end
    farvox.wait(3)
    local flips, was = 0, {}
    for _ = 1, SECONDS * 5 do
        for clock = 1, CLOCKS do
            local on = is_on(at(3, 3 * clock))
            flips = flips + (was[clock] == not on and 1 or 0)
            was[clock] = on
        end
        farvox.wait(0.2)
    end
    -- Unchecked, they would flip 160 times a second.
    assert(flips > 5 * SECONDS and flips < 40 * SECONDS, flips .. " flips")
end)
