-- A name tag names an animal, and so keeps it.

local deeds = require("deeds")
local moves = require("creatures.animals.moves")

local naming = {}

local LONGEST_NAME = 24

---@param animal Entity
---@param player Player
---@return boolean, string?
local function may_name(animal, player)
    if not moves.is_at_hand(animal, player) then
        return false, "It has gone."
    elseif animal.owner and animal.owner ~= player then
        return false, ("Only %s may name it."):format(animal.owner.name)
    end
    return farvox.may_handle(player, animal)
end

---@param animal Entity
---@param player Player
---@param typed string
---@return boolean|string, string?
local function give_name(animal, player, typed)
    local name = typed:match("^%s*(.-)%s*$")
    local allowed, why = may_name(animal, player)
    if not allowed then
        return false, why
    elseif player.muted then
        return false, "You cannot name it while you are muted."
    elseif name == "" then
        return false, "Write a name."
    elseif player.mode == "survival" and player:count("name_tag") == 0 then
        return false, "You have no name tag."
    end
    local kept, why_not = animal:keep(player)
    if not kept then
        return false, why_not
    end

    animal:set_name_tag(name)
    if player.mode == "survival" then
        player:take("name_tag")
    end
    moves.emit(animal, "fondness")
    moves.sound(animal, "animal_fond")
    deeds.done(player, "name", animal.kind)
    return ("%s is yours."):format(name)
end

---@param animal Entity
---@param player Player
---@return boolean|nil, string?
function naming.ask(animal, player)
    local allowed, why = may_name(animal, player)
    if not allowed then
        return false, why
    end
    local shown, why_not = player:show_form({
        name = "name_animal",
        title = "Name the " .. animal.kind,
        widgets = {
            { type = "field", id = "name", text = "Name", value = animal.name_tag, max = LONGEST_NAME },
            { type = "button", id = "tie", text = "Tie the tag on", primary = true, closes = true },
        },
        on_press = function(_, values) return give_name(animal, player, tostring(values.name)) end,
    })
    if not shown then
        return false, why_not
    end
    return nil
end

return naming
