-- What the tests share.

local test = farvox.test
local helpers = {}

function helpers.at(x, y, z)
    return { x = x, y = y, z = z }
end

function helpers.within(seconds, condition)
    local deadline = farvox.now() + seconds
    while not condition() and farvox.now() < deadline do
        farvox.wait()
    end
    return condition()
end

function helpers.settler(name, items)
    assert(test.command("mode survival"))
    local tester = assert(test.join(name, "builder"))
    assert(tester.player:give(items or {}))
    return tester, tester.player
end

function helpers.carried(player)
    local counts = {}
    for _, stack in pairs(player:slots()) do
        counts[stack.item] = (counts[stack.item] or 0) + stack.count
    end
    return counts
end

function helpers.roll_back(name)
    farvox.wait(0.3)
    assert(test.command(("rollback %s 1h confirm"):format(name)))
    farvox.wait(0.3)
end

function helpers.deeds()
    local heard = {}
    require("deeds").follow(function(_, deed, subject) heard[deed] = subject end)
    return heard
end

return helpers
