-- Braziers that burn only for a while, and must all burn at once: a run for one player, and a stroll for two.

local lighting = require("beacons.lighting")
local part = require("beacons.trials.part")
local towers = require("beacons.towers")

local BURN_SECONDS = 22

---@param tower Tower
---@return boolean # whether all burn
local function show_progress(tower)
    local braziers = towers.parts(tower, "brazier")
    local lit = part.count_lit(braziers)
    towers.show(tower, {
        text = "Kindle every brazier", value = ("%d of %d"):format(lit, #braziers), bar = lit / math.max(#braziers, 1),
        rows = { { text = "They burn down, so run" } }, seconds = BURN_SECONDS,
    })
    return lit == #braziers
end

---@param tower Tower
---@param player Player
---@return string?
local function judge(tower, player)
    if show_progress(tower) then
        return lighting.light(tower, player)
    end
    return ("Kindle all the braziers. Each burns for %d seconds."):format(BURN_SECONDS)
end

farvox.behaviour("beacon_brazier", {
    public = true,
    on_use = part.on_use(function(tower, event)
        farvox.set_block_properties(event.pos, { lit = true })
        farvox.start_block_timer(event.pos, BURN_SECONDS)
        towers.sparkle(event.pos, "beacon_flame")
        return judge(tower, event.player)
    end),
    on_timer = function(event)
        local tower = towers.at(event.pos)
        if tower and not towers.is_lit(tower) then
            farvox.set_block_properties(event.pos, { lit = false })
            farvox.play_sound("beacon_fails", { pos = event.pos })
            show_progress(tower)
        end
    end,
})

---@type Trial
return { task = "Climb the stair, and make all its braziers burn at once.", begin = judge }
