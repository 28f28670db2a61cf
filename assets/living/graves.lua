-- A grave holds what its owner carried when they died, each stack in the slot that it came from. It is an ordinary
-- container, so the history knows its items, and they are saved in one commit with the inventory.
--
-- The storage lists each grave twice: as "grave:OWNER:X,Y,Z", and as "grave_at:X,Y,Z", whose value is the owner. Both
-- follow the block, which a rollback may take away or bring back.

local sites = require("living.grave_sites")
local vector = require("common.vector")

local MOST_GRAVES = 64 -- for each player, who past that keeps their things

---@class GraveOwner
---@field id string
---@field name string

---@type table<string, Player>
local online_by_id = {}

--- Between the guard of `spill` and its follower.
---@type table<Player, Vector?>
local chosen_sites = {}

---@param key string
---@return Vector
local function position_of(key)
    local x, y, z = key:match(":(-?%d+),(-?%d+),(-?%d+)$")
    return { x = tonumber(x), y = tonumber(y), z = tonumber(z) }
end

---@param player Player
---@return string[]
local function keys_of(player)
    return farvox.storage.keys("grave:" .. player.id .. ":")
end

---@param player Player
local function mark_graves(player)
    for _, key in ipairs(keys_of(player)) do
        local pos = position_of(key)
        local marker = { pos = pos, label = "Your grave", icon = "grave", colour = "cyan", horizon = true }
        player:set_marker("grave " .. vector.key(pos), marker)
    end
end

--- Makes the keys and the markers agree with what is in the cell now.
---@param pos Vector
local function register(pos)
    local place = vector.key(pos)
    ---@type GraveOwner?
    local owner = farvox.block_name(pos) == "grave" and farvox.block_data(pos, "owner") or nil
    local former = farvox.storage.get("grave_at:" .. place)
    if former == (owner and owner.id) then
        return
    end
    farvox.storage.set("grave_at:" .. place, owner and owner.id)
    if former then
        farvox.storage.set(("grave:%s:%s"):format(former, place), nil)
    end
    if owner then
        farvox.storage.set(("grave:%s:%s"):format(owner.id, place), true)
    end
    if former and online_by_id[former] then
        online_by_id[former]:set_marker("grave " .. place, nil)
    end
    if owner and online_by_id[owner.id] then
        mark_graves(online_by_id[owner.id])
    end
end

--- After the news of the death, so that the game shows it with that.
---@param player Player
---@param text string
local function comfort(player, text)
    farvox.after(0, function() player:tell(text) end)
end

farvox.on("spill", function(event)
    local player = event.player
    local site = #keys_of(player) < MOST_GRAVES and sites.find(player)
    -- Writing air over air changes nothing, and is refused while the disk is full.
    chosen_sites[player] = site and farvox.set_block(site, "air") and site or nil
    if not chosen_sites[player] then
        comfort(player, "There was no place for a grave, so you still have your things.")
        return false
    end
end)

farvox.follow("spill", function(event)
    local player, pos = event.player, chosen_sites[event.player]
    chosen_sites[player] = nil
    if not pos or farvox.block(pos) ~= "air" or not farvox.set_block(pos, "grave") then
        return
    end
    farvox.set_block_data(pos, "owner", { id = player.id, name = player.name })
    local grave = farvox.container(pos)
    if grave and grave:set_slots(player:slots()) then
        player:set_slots {}
    end
    register(pos)
    comfort(player, ("Your things are safe in your grave at %d %d %d. It is on the map."):format(pos.x, pos.y, pos.z))
end)

--- What the player has put into those slots since then makes way.
---@param player Player
---@param grave Container
---@return boolean
local function give_back(player, grave)
    local stacks, displaced = grave:slots(), {}
    if not grave:set_slots {} then
        return false
    end
    for slot, stack in pairs(stacks) do
        local present = player:slot(slot)
        displaced[#displaced + 1] = not player:set_slot(slot, stack) and stack or present
    end
    for _, stack in ipairs(displaced) do
        player:give_or_drop(stack)
    end
    return true
end

---@param pos Vector
local function lay_to_rest(pos)
    farvox.dig_block(pos)
    register(pos)
    farvox.play_sound("grave_opens", { pos = pos })
end

--- One that has no owner, since a command made it, is anyone's.
---@param player Player
---@param pos Vector
---@return string? name of its owner, if that is someone else
local function other_owner(player, pos)
    local owner = farvox.block_data(pos, "owner")
    return owner and owner.id ~= player.id and owner.name or nil
end

---@param event BlockUse
---@return string?
local function use_grave(event)
    local player, pos = event.player, event.pos
    local grave, name = farvox.container(pos), other_owner(player, pos)
    if not grave then
        return
    elseif name and next(grave:slots()) then
        player:show_form { name = "grave", title = name .. "'s grave", container = pos, widgets = {
            { type = "slots", columns = 10, put = false },
            { type = "inventory" },
        } }
    elseif name or give_back(player, grave) then
        lay_to_rest(pos)
        return not name and "You have your things back" or nil
    end
end

farvox.behaviour("grave", {
    public = true, -- the land may have become someone's region since
    on_use = use_grave,
    on_change = function(event) register(event.pos) end,
})

farvox.on("use", function(event)
    local name = event.block == "grave" and other_owner(event.player, event.pos)
    if name and not event.player:has_role("moderator") then
        return false, ("Here lies what %s carried. Only they can take it."):format(name)
    end
end)

farvox.follow("container", function(event)
    local grave = farvox.block_name(event.pos) == "grave" and farvox.container(event.pos)
    if grave and not next(grave:slots()) then
        lay_to_rest(event.pos)
    end
end)

farvox.on("dig", function(event)
    if event.block == "grave" then
        return false, "A grave cannot be dug. It goes once its owner has used it."
    end
end)

farvox.on("affect", function(event) return farvox.block_name(event.pos) ~= "grave" end)

farvox.on("tool", function(event)
    local from, to = event.from, event.to
    for _, key in ipairs(event.changes and farvox.storage.keys("grave_at:") or {}) do
        local pos = position_of(key)
        local is_across = pos.x >= from.x and pos.x <= to.x and pos.z >= from.z and pos.z <= to.z
        if is_across and pos.y >= from.y and pos.y <= to.y then
            return false, ("The grave at %d %d %d is in the way."):format(pos.x, pos.y, pos.z)
        end
    end
end)

---@param player Player
local function welcome(player)
    online_by_id[player.id] = player
    mark_graves(player)
end

farvox.follow("join", function(event) welcome(event.player) end)
farvox.follow("leave", function(event) online_by_id[event.player.id] = nil end)
for _, player in ipairs(farvox.players()) do
    welcome(player)
end

local graves = {}

---@param player Player
---@return Vector[]
function graves.of(player)
    local cells = {}
    for place, key in ipairs(keys_of(player)) do
        cells[place] = position_of(key)
    end
    return cells
end

--- Gives a player what one of their graves holds, from any distance.
---@param player Player
---@param pos Vector
---@return boolean
function graves.reclaim(player, pos)
    local grave = farvox.block_name(pos) == "grave" and not other_owner(player, pos) and farvox.container(pos)
    if not grave or not give_back(player, grave) then
        return false
    end
    lay_to_rest(pos)
    return true
end

return graves
