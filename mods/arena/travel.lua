-- Takes players to a match and back. The way home is stored before they go, and all else that changes about them
-- ends by itself, so it is enough to send home whoever turns up with one. Inventories are never touched.
local travel = {}

local FOR_NOW = { keep = false }

---@param player Player
function travel.fetch(player)
    farvox.set_player_data(player, "home", { pos = player.position, look = player.look })
    player:set_mode("survival", FOR_NOW)
end

---@param player Player
---@param frozen boolean
function travel.freeze(player, frozen)
    player:set_speed(frozen and 0 or nil, FOR_NOW)
    player:set_jump(frozen and 0 or nil, FOR_NOW)
end

---Does nothing to someone who is at home.
---@param player Player
function travel.send_home(player)
    local home = farvox.player_data(player, "home")
    if home then
        travel.freeze(player, false)
        player:set_mode(nil)
        player:teleport(home.pos, home.look)
        farvox.set_player_data(player, "home", nil)
    end
end

farvox.follow("join", function(event)
    travel.send_home(event.player)
end)

return travel
