-- An owner lets an animal go. A wild one takes its place, so it counts against no limit, and anyone may win it anew.

local life = require("creatures.animals.life")
local minds = require("creatures.animals.mind")
local moves = require("creatures.animals.moves")

local release = {}

---@param animal Entity
---@param kind AnimalKind
---@param player Player
---@return boolean|string, string?
local function set_free(animal, kind, player)
    if not moves.is_at_hand(animal, player) or animal.owner ~= player then
        return false, "It has gone."
    end
    local record, look = minds.of(animal, kind).life, animal.look
    if record.saddled then
        return false, "Take its saddle off first."
    end
    local freed, why = farvox.spawn(animal.kind, animal.position, { wild = true, yaw = animal.yaw })
    if not freed then
        return false, why
    end
    freed:set_health(animal.health)
    animal:remove()

    -- It keeps its age and its waits, or one sheep would give wool without end.
    local mind = minds.of(freed, kind)
    record.tame, record.trust, record.stays = nil, nil, nil
    freed:set_look { coat = look.coat }
    mind.life = record
    life.show(freed, mind)
    moves.sound(freed, freed.kind .. "_voice")
    moves.stampede(freed, mind, player)
    return ("The %s is wild again."):format(freed.kind)
end

---@param animal Entity
---@param kind AnimalKind
---@param player Player its owner
function release.ask(animal, kind, player)
    local title = animal.name_tag ~= "" and animal.name_tag or "Your " .. animal.kind
    player:show_form { name = "release_animal", title = title, widgets = {
        { text = "Set it free? It will be wild again, and gone once nobody is near. Whoever feeds it first keeps it." },
        { type = "row", widgets = {
            { type = "button", id = "keep", text = "Keep it", primary = true, closes = true },
            { type = "button", id = "release", text = "Set it free", closes = true,
              on_press = function() return set_free(animal, kind, player) end },
        } },
    } }
end

return release
