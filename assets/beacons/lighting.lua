-- The moment of lighting: the beam, the sound, the news and the reward.

local compass = require("common.compass")
local deeds = require("deeds")
local network = require("beacons.network")
local towers = require("beacons.towers")
local vector = require("common.vector")

local NEAR_BLOCKS = 128

local lighting = {}

---@type fun(beacon: Beacon)[]
local listeners = {}

---@param listener fun(beacon: Beacon)
function lighting.follow(listener)
    listeners[#listeners + 1] = listener
end

---@param beacon Beacon
---@param news string? such as "ada has lit Larkwatch"; without it, only those who are near notice
function lighting.celebrate(beacon, news)
    for burst = 0, 2 do
        local pos = vector.middle(beacon.pos, 3 * burst)
        farvox.after(0.6 * burst, function() farvox.particles("beacon_burst", pos) end)
    end
    for _, player in ipairs(farvox.players()) do
        if vector.over_ground(player.position, beacon.pos) <= NEAR_BLOCKS then
            farvox.play_sound("beacon_lit", { player = player })
            player:show_title(beacon.name, { subtitle = "The beacon is lit", colour = beacon.colour, seconds = 5 })
            player:tell((news or "It is lit") .. ". Use it to travel to any lit beacon in its sight.")
            network.reveal_to(player, beacon)
        elseif news then
            farvox.play_sound("beacon_far", { player = player })
            player:tell(("%s, %s of you."):format(news, compass.in_words(player.position, beacon.pos)))
        end
    end
    for _, listener in ipairs(listeners) do
        listener(beacon)
    end
end

--- Once for each tower, also if a rollback puts it out again.
---@param tower Tower
---@param company Player[]
local function reward(tower, company)
    local key = "beacon_rewarded:" .. tower.place.id
    if farvox.storage.get(key) then
        return
    end
    farvox.storage.set(key, true)
    for _, player in ipairs(company) do
        local gifts = {}
        for index, stack in ipairs(player.mode == "survival" and farvox.roll_loot("beacon_reward") or {}) do
            player:give_or_drop(stack)
            gifts[index] = farvox.count_in_words(stack.item, stack.count or 1)
        end
        if #gifts > 0 then
            player:tell(("The tower gives you %s."):format(table.concat(gifts, ", ")))
        end
    end
end

---@param tower Tower
---@return Beacon
function lighting.beacon_of(tower)
    return { pos = tower.pos, name = tower.name, colour = tower.colour }
end

--- The block, the network and the reward reach the disk in one commit.
---@param tower Tower
---@param player Player
---@return string? # why not
function lighting.light(tower, player)
    if towers.is_lit(tower) then
        return nil
    elseif network.count() >= network.MOST_LIT then
        return "This world has all the lit beacons that it can hold."
    elseif not farvox.set_block_properties(tower.pos, { lit = true }) then
        return "The world cannot be changed just now. Try again soon."
    end
    local beacon, company = lighting.beacon_of(tower), towers.company(tower)
    network.put(beacon)
    towers.show(tower, nil)
    lighting.celebrate(beacon, ("%s has lit the beacon %s"):format(player.name, tower.name))
    print(player.name, "lit", tower.name, "at", vector.key(tower.pos))
    reward(tower, company)
    for _, present in ipairs(company) do
        deeds.done(present, "light_beacon", tower.place.kind)
    end
end

return lighting
