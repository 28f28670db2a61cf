local deeds = require("deeds")
local test = farvox.test

test.case("a deed reaches its listeners", function()
    local heard
    deeds.follow(function(player, deed, subject) heard = { player.name, deed, subject } end)
    deeds.done(assert(test.join("ada")).player, "harvest", "barley")
    test.equal(heard, { "ada", "harvest", "barley" })
end)
