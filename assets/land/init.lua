-- Claims and locks, as players use them. The engine keeps both and holds everyone to them; here are the screen, the
-- commands, the notices, and the one refusal that only the base game knows of.

local network = require("beacons.network")

local CLEARANCE_BLOCKS = 8

require("land.commands")
require("land.notices")

-- The engine keeps claims away from the towers. These are the beacons that players have built.
farvox.on("claim", function(event)
    local from, to = event.from, event.to
    local middle, half = { x = (from.x + to.x) / 2, y = 0, z = (from.z + to.z) / 2 }, (to.x - from.x) / 2
    for _, beacon in ipairs(network.near(middle, 2 * (half + CLEARANCE_BLOCKS))) do
        local apart = math.max(math.abs(beacon.pos.x - middle.x), math.abs(beacon.pos.z - middle.z))
        if apart <= half + CLEARANCE_BLOCKS and beacon.owner ~= event.player.id then
            return false, ("The land at the beacon %s is everyone's. Go further away."):format(beacon.name)
        end
    end
end)
