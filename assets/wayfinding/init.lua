-- The markers that every player has, and the spyglass. Graves mark themselves, in living/graves.lua.

local deeds = require("deeds")

require("wayfinding.home")
require("wayfinding.friends")
require("wayfinding.web_map")

farvox.follow("use_item", function(event)
    if event.item == "spyglass" then
        deeds.done(event.player, "spyglass")
    end
end)
