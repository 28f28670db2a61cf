-- `farvox-server mod test FOLDER` runs each case in a new flat world.
local test = farvox.test

test.case("a bell counts its rings, also across a restart", function()
    local ada = assert(test.join("ada"))
    local pos = { x = 3, y = 0, z = 0 }
    assert(ada:place(pos, "bell"))
    assert(ada:use(pos))
    assert(ada:use(pos))
    test.equal(ada.hud, "Ring 2!\n")
end, function()
    test.equal(farvox.storage.get("rings"), 2)
end)
