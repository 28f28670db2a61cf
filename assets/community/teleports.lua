-- The free teleports. In survival a player first stands still and unharmed for a moment, so that none is a way out of
-- a fight or a fall. All end at a safe place, or not at all.

local STILL_BLOCKS = 0.5
local WATCH_SECONDS = 0.25
local LOADED_BLOCKS = 12 -- around the goal: as far as a safe place is looked for

---@class TeleportGoal
---@field title string such as `your home`
---@field cause string for the guards of `travel`
---@field place fun(): Vector?, string? where it is now, or why it is gone
---@field look Look?

---@class Wait
---@field goal TeleportGoal
---@field from Vector
---@field seconds integer
---@field ends_at number
---@field timer Timer
---@field area KeptArea

local teleports = {}

---@type table<Player, Wait>
local waits = {}

---@return string? # why there are none
function teleports.closed()
    return not farvox.setting("teleports") and "Teleports are off on this server." or nil
end

--- What is against a player's going to a place, wherever they are.
---@param player Player
---@param pos Vector
---@param cause string
---@return string?
function teleports.obstacle(player, pos, cause)
    local is_staffs_choice = cause == "spawn" or cause == "warp"
    if player.mode == "survival" and not is_staffs_choice and farvox.places.is_guarded(pos) then
        return "That place is guarded, and has to be reached on foot."
    end
    return teleports.closed() or select(2, farvox.may_enter(player, pos)) or select(2, player:may_travel(pos, cause))
end

---@param player Player
---@param goal TeleportGoal
---@return Vector?, string?
local function place_of(player, goal)
    local pos, why_not = goal.place()
    why_not = why_not or teleports.obstacle(player, assert(pos), goal.cause)
    return not why_not and pos or nil, why_not
end

---@param player Player
---@param goal TeleportGoal
---@return boolean, string
local function arrive(player, goal)
    local pos, why_not = place_of(player, goal)
    local feet = pos and player:safe_arrival(pos)
    why_not = why_not or feet and teleports.obstacle(player, feet, goal.cause)
    if why_not or not feet then
        return false, why_not or ("There is no safe place to stand at %s."):format(goal.title)
    end
    farvox.particles("dawn_motes", player.position)
    player:teleport(feet, goal.look)
    farvox.particles("dawn_motes", feet)
    farvox.play_sound("stepping_glass", { player = player })
    return true, ("You are at %s."):format(goal.title)
end

---@param player Player
---@param news string?
local function end_wait(player, news)
    local wait = waits[player]
    if wait then
        waits[player] = nil
        wait.timer:cancel()
        wait.area:release()
        player:set_hud("teleport", nil)
        if news then
            player:tell(news)
        end
    end
end

---@param player Player
local function watch(player)
    local wait, pos = waits[player], player.position
    local left = wait.ends_at - farvox.now()
    local sideways = math.abs(pos.x - wait.from.x) + math.abs(pos.z - wait.from.z)
    local rise = player.swimming and 0 or math.abs(pos.y - wait.from.y) -- nobody is still in water
    if sideways + rise > STILL_BLOCKS then
        end_wait(player, "You moved, so you stay here.")
    elseif left < WATCH_SECONDS / 2 then
        end_wait(player)
        player:tell(select(2, arrive(player, wait.goal)))
    else
        player:set_hud("teleport",
            { text = "To " .. wait.goal.title, value = "Stand still", bar = 1 - left / wait.seconds })
    end
end

--- Takes a player there, or begins their wait, in place of any other. Gives what a command answers.
---@param player Player
---@param goal TeleportGoal
---@return boolean, string?
function teleports.go(player, goal)
    local seconds = player.mode == "survival" and farvox.setting("teleport_wait") --[[@as integer]] or 0
    end_wait(player)
    if seconds == 0 then
        return arrive(player, goal)
    end
    local pos, why_not = place_of(player, goal)
    if not pos then
        return false, why_not
    end
    local function corner(by)
        return { x = pos.x + by, y = pos.y, z = pos.z + by }
    end
    waits[player] = {
        goal = goal, from = player.position, seconds = seconds, ends_at = farvox.now() + seconds,
        area = farvox.keep_loaded(corner(-LOADED_BLOCKS), corner(LOADED_BLOCKS)),
        timer = farvox.every(WATCH_SECONDS, function() watch(player) end),
    }
    watch(player)
    return true, ("Stand still for %d s to go to %s."):format(seconds, goal.title)
end

farvox.follow("harm", function(event)
    end_wait(event.player, "You were hurt, so you stay here.")
    if event.attacker then
        end_wait(event.attacker, "You are fighting, so you stay here.")
    end
end)

farvox.follow("leave", function(event) end_wait(event.player) end)

return teleports
