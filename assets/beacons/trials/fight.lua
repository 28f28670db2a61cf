-- Wardens come in waves. They are wild, so nothing of the fight is saved: it ends when everyone has left or fallen, and
-- the next touch begins it anew. Where nothing would fight, on peaceful and in creative, they sleep.

local Monster = require("creatures.monsters.monster")
local lighting = require("beacons.lighting")
local senses = require("creatures.monsters.senses")
local towers = require("beacons.towers")
local vector = require("common.vector")

local WAVES = { { "wickwight" }, { "thistlejack", "wickwight" }, { "hushhound", "hushhound", "wickwight" } }
local BREATH_SECONDS = 3
local ARENA_BLOCKS = 40

--- By the place's id. A fight that goes on keeps putting its time off, so not even an error can leave a tower barred.
---@type table<string, number?>
local busy_until = {}

---@param tower Tower
---@param seconds number
local function pause(tower, seconds)
    busy_until[tower.place.id] = farvox.now() + seconds + 2
    farvox.wait(seconds)
end

---@param tower Tower
---@param kinds string[]
---@param company Player[]
---@return Entity[]
local function call_wardens(tower, kinds, company)
    local posts, wardens = towers.parts(tower, "warden"), {}
    for index, kind in ipairs(kinds) do
        local post = vector.middle(posts[index % #posts + 1], -0.5)
        local warden = farvox.spawn(kind, post, { wild = true })
        if warden then
            local monster, prey = assert(Monster.of(warden)), company[index % #company + 1]
            monster.defies_dawn = true
            senses.end_grace(prey)
            monster:provoke(prey, true)
            farvox.particles("gloom", post)
            wardens[#wardens + 1] = warden
        end
    end
    return wardens
end

--- One that has left the arena is beaten.
---@param tower Tower
---@param wardens Entity[]
---@return integer
local function count_standing(tower, wardens)
    local count = 0
    for _, warden in ipairs(wardens) do
        local pos = warden.exists and warden.position
        if pos and pos.y > tower.pos.y - 12 and vector.over_ground(pos, tower.pos) < ARENA_BLOCKS then
            count = count + 1
        elseif pos then
            warden:remove()
        end
    end
    return count
end

---@param tower Tower
---@param wave integer
---@return boolean # whether it was won
local function fight_wave(tower, wave)
    local text = ("Wave %d of %d"):format(wave, #WAVES)
    towers.show(tower, { text = text, value = "Get ready", bar = 1 })
    farvox.play_sound("beacon_fails", { pos = tower.pos, pitch = 0.6 })
    pause(tower, BREATH_SECONDS)

    local company = towers.company(tower)
    local wardens = #company > 0 and call_wardens(tower, WAVES[wave], company) or {}
    while #towers.company(tower) > 0 do
        local standing = count_standing(tower, wardens)
        if standing == 0 or farvox.difficulty() == "peaceful" then
            break
        end
        towers.show(tower, { text = text, value = standing .. " left", bar = standing / #wardens, seconds = 2 })
        pause(tower, 0.5)
    end
    for _, warden in ipairs(wardens) do
        warden:remove()
    end
    return #towers.company(tower) > 0
end

---@param tower Tower
---@param player Player
---@return string?
local function begin(tower, player)
    if farvox.difficulty() == "peaceful" or player.mode ~= "survival" then
        return lighting.light(tower, player)
    elseif farvox.now() < (busy_until[tower.place.id] or 0) then
        return "Defeat the wardens first."
    end
    busy_until[tower.place.id] = farvox.now() + 1
    farvox.task(function()
        for wave = 1, #WAVES do
            if towers.is_lit(tower) or not fight_wave(tower, wave) then
                return
            end
        end
        lighting.light(tower, towers.company(tower)[1])
    end)
    return "The wardens wake. Defeat them, and the beacon is yours."
end

---@type Trial
return {
    task = "Climb the stair, and face its wardens. Come armed.",
    peaceful_task = "Climb the stair, and touch its heart. Its wardens sleep.",
    begin = begin,
}
