-- What is in sight of what. Only the natural land hides anything, so no wall or tree cuts the network.
--
-- A lit beacon is in sight if its beam shows. Between two beacons it is enough that either sees the other's, so that
-- every way is also a way back. A dark tower is in sight if its heart shows.

local network = require("beacons.network")
local towers = require("beacons.towers")
local vector = require("common.vector")

local BRIGHT_BEAM_BLOCKS = network.BEAM_BLOCKS * 2 / 3 -- above that it fades
local TOWER_SEARCH_BLOCKS = { 1000, 2000, 2750, 3400, 4000 } -- a tick for each, since finding towers is costly
local LINES_PER_TICK = 6

local sight = { RANGE_BLOCKS = 8000, MOST_LISTED = 256 }

---@param eye Vector
---@param foot Vector
---@return boolean
local function sees_beam(eye, foot)
    return farvox.clears_land(eye, vector.middle(foot, BRIGHT_BEAM_BLOCKS))
end

--- It waits, so only a task may call it.
---@param eye Vector
---@param own Beacon? that stands there
---@return Beacon[] # the nearest first
function sight.lit_beacons(eye, own)
    local seen = {}
    for number, beacon in ipairs(network.near(eye, sight.RANGE_BLOCKS)) do
        local is_own = own and vector.equal(own.pos, beacon.pos)
        if not is_own and (sees_beam(eye, beacon.pos) or own and sees_beam(vector.middle(beacon.pos), own.pos)) then
            seen[#seen + 1] = beacon
        end
        if #seen == sight.MOST_LISTED then
            break
        elseif number % LINES_PER_TICK == 0 then
            farvox.wait()
        end
    end
    return seen
end

--- It waits, so only a task may call it.
---@param eye Vector
---@param most integer
---@return Tower[] # the nearest first
function sight.dark_towers(eye, most)
    local seen, judged = {}, 0
    for _, blocks in ipairs(farvox.places.has("beacon") and TOWER_SEARCH_BLOCKS or {}) do
        local places = farvox.places.near(eye, blocks, "beacon")
        for index = judged + 1, #places do
            local tower = towers.of(places[index])
            if tower and not network.at(tower.pos) and farvox.clears_land(eye, vector.middle(tower.pos)) then
                seen[#seen + 1] = tower
            end
            if #seen == most then
                return seen
            end
        end
        judged = #places
        farvox.wait()
    end
    return seen
end

return sight
