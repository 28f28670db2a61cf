-- The stall as a block: who gets which form, and every way to its stock that is shut to others.
local deed = require("stall.deed")
local show_buyer = require("stall.buyer_form")
local show_owner = require("stall.owner_form")

local STALL = "shop:stall"

---All stalls are listed in the storage, since a building tool's box may be too large to search.
---@param pos Vector
---@return string
local function list_key(pos)
    return ("stall:%d,%d,%d"):format(pos.x, pos.y, pos.z)
end

farvox.behaviour("stall", {
    public = true, -- markets stand in protected regions
    on_use = function(event)
        local pos, player = event.pos, event.player
        if not player.shows_forms then
            return "Stalls need a newer game."
        elseif deed.excludes(pos, player) then
            show_buyer(player, pos)
        elseif not farvox.may_build(player, pos) then
            return "You may not keep a stall here."
        else
            local old = deed.read(pos)
            deed.write(pos, player, old and old.offer)
            show_owner(player, pos)
        end
    end,
    on_change = function(event)
        farvox.storage.set(list_key(event.pos), event.block == STALL and event.pos or nil)
    end,
})

farvox.follow("place", function(event)
    if event.block == STALL then
        deed.write(event.pos, event.player)
    end
end)

-- Not `access`, which would also keep customers from using it.
---@param event BlockEvent|AccessEvent
---@return boolean allowed
---@return string why
local function owner_only(event)
    return not deed.excludes(event.pos, event.player), "That is someone else's stall."
end

farvox.on("dig", owner_only)
farvox.on("container", owner_only)

farvox.on("affect", function(event)
    return farvox.block_name(event.pos) ~= STALL
end)

---@param from Vector
---@param to Vector
---@return boolean
local function any_stall_in(from, to)
    for _, key in ipairs(farvox.storage.keys("stall:")) do
        local at = farvox.storage.get(key)
        if at.x >= from.x and at.x <= to.x and at.y >= from.y and at.y <= to.y and at.z >= from.z and at.z <= to.z then
            return true
        end
    end
    return false
end

-- Tools could wipe a stall out, or copy one with its stock.
farvox.on("tool", function(event)
    if event.player:has_role("admin") then
        return true
    end
    for _, block in ipairs(event.places) do
        if block == STALL then
            return false, "Stalls are placed by hand."
        end
    end
    return not any_stall_in(event.from, event.to), "There is a stall in the way."
end)
