-- Warns of wear, and mends it at a workbench or an anvil, with what the item is made of.

local deeds = require("deeds")
local vector = require("common.vector")
local wording = require("common.wording")

local WARNING_SHARE = 0.1
local NOTICE_SECONDS = 6
local REACH = 10 -- a little more than a player's, since the form has no container to close it

---@param material Ingredient
---@return boolean
local function needs_anvil(material)
    return material.name == "crystal" or (material.name:find("_ingot$") ~= nil and material.name ~= "copper_ingot")
end

-- The first ingredient of its first recipe.
---@param item string
---@return Ingredient?
local function material_of(item)
    local recipe = farvox.recipes { makes = item }[1]
    return recipe and recipe.inputs[1]
end

---@param player Player
---@param material Ingredient
---@return string?
local function find_piece(player, material)
    for _, item in ipairs(material.items) do
        if player:count(item) > 0 then
            return item
        end
    end
    return nil
end

-- Why the item cannot be mended at that block, in a few words; nil if it can.
---@param player Player
---@param block string
---@param material Ingredient?
---@return string?
local function obstacle(player, block, material)
    if not material then
        return "nothing mends it"
    elseif block == "workbench" and needs_anvil(material) then
        return "needs an anvil"
    elseif not find_piece(player, material) then
        return "needs " .. wording.item(material.name)
    end
    return nil
end

-- One piece mends twice its share of the item, so mending costs about half of what a new one does.
---@param player Player
---@param station BlockUse
---@param slot integer
---@param item string
---@return boolean
---@return string?
local function mend(player, station, slot, item)
    local stack, material = player:slot(slot), material_of(item)
    if farvox.block_name(station.pos) ~= station.block or vector.distance(player.eye, station.pos) > REACH then
        player:close_form()
        return false, ("The %s is out of reach."):format(wording.item(station.block))
    elseif not (stack and stack.item == item and stack.wear) then
        return false, "That has moved, or is whole."
    end
    local why_not = obstacle(player, station.block, material)
    if why_not or not material then
        return false, ("Your %s %s."):format(wording.item(item), why_not)
    end
    assert(player:take(assert(find_piece(player, material))))
    player:wear(slot, -math.ceil(farvox.item(item).durability * 2 / material.count))
    local sound = station.block == "workbench" and "mend_wood" or "mend_metal"
    farvox.play_sound(sound, { pos = vector.middle(station.pos) })
    farvox.particles("forge_sparks", vector.offset(station.pos, 0.5, 1, 0.5))
    deeds.done(player, "mend", item)
    return true
end

---@class MendingRow
---@field slot integer
---@field item string
---@field material Ingredient?

-- A row stays when its item is whole, so that the next does not slide under the pointer.
---@param player Player
---@param station BlockUse
---@param rows MendingRow[]
local function show(player, station, rows)
    local widgets = {}
    for _, row in ipairs(rows) do
        local stack, facts = player:slot(row.slot), assert(farvox.item(row.item))
        if stack and stack.item == row.item then
            local left = facts.durability - (stack.wear or 0)
            local why_not = not stack.wear and "whole" or obstacle(player, station.block, row.material)
            widgets[#widgets + 1] = { type = "row", widgets = {
                { type = "item", item = stack },
                { type = "progress", text = stack.name or facts.title, value = left, max = facts.durability,
                    grow = true, detail = why_not or ("takes 1 " .. wording.item(row.material.name)) },
                { type = "button", id = row.item .. "@" .. row.slot, text = "Mend", disabled = why_not ~= nil,
                    tooltip = why_not, on_press = function()
                        local is_done, why = mend(player, station, row.slot, row.item)
                        if player.form == "mending" then
                            show(player, station, rows)
                        end
                        return is_done, why
                    end },
            } }
        end
    end
    local title = wording.capitalised(wording.item(station.block))
    player:show_form { name = "mending", title = title, widgets = {
        { text = "Mend a thing with a piece of what it is made of.", colour = "grey" },
        #widgets > 0 and { type = "scroll", widgets = widgets } or { text = "All that you carry is whole." },
        { type = "button", text = "Done", closes = true },
    } }
end

farvox.behaviour("mend", {
    on_use = function(event)
        local rows = {}
        for slot, stack in pairs(event.player:slots()) do
            if stack.wear then
                rows[#rows + 1] = { slot = slot, item = stack.item, material = material_of(stack.item) }
            end
        end
        show(event.player, event, rows)
    end,
})

farvox.follow("wear", function(event)
    local low = math.ceil(farvox.item(event.item).durability * WARNING_SHARE)
    if event.uses_left > 0 and (event.uses_left > low or event.uses_left + event.amount <= low) then
        return
    end
    local material = material_of(event.item)
    local state = event.uses_left == 0 and "worn out" or "wearing out"
    local station = material and needs_anvil(material) and "an anvil" or "a workbench"
    event.player:set_hud("wear", {
        text = ("Your %s is %s. Mend it at %s."):format(wording.item(event.item), state, station),
        item = event.item, colour = event.uses_left == 0 and "red" or "orange", area = "top", seconds = NOTICE_SECONDS,
    })
    farvox.play_sound(event.uses_left == 0 and "tool_worn_out" or "tool_creaks", { player = event.player })
end)
