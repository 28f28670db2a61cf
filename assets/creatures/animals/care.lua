-- What happens when a player uses an animal, by what they hold. Each action gives a text, or false and why.

local breeding = require("creatures.animals.breeding")
local companion = require("creatures.animals.companion")
local deeds = require("deeds")
local equipment = require("common.equipment")
local kinds = require("creatures.animals.kinds")
local life = require("creatures.animals.life")
local minds = require("creatures.animals.mind")
local moves = require("creatures.animals.moves")
local naming = require("creatures.animals.naming")
local produce = require("creatures.animals.produce")
local release = require("creatures.animals.release")

local care = {}

local HEALTH_PER_FEED = 4
local GROWTH_PER_FEED = 120
local RELEASE_HINT = "To set it free, sneak and use it with an empty hand."

---@param animal Entity
---@param mind AnimalMind
---@param player Player
---@return string
local function win_trust(animal, mind, player)
    local record, kind = mind.life, mind.kind
    record.trust = (record.trust or 0) + 1
    if record.trust < kind.trust then
        return ("It begins to trust you: %d of %d."):format(record.trust, kind.trust)
    end

    record.tame, record.trust = true, nil
    moves.emit(animal, "fondness")
    moves.sound(animal, "animal_fond")
    deeds.done(player, "tame", animal.kind)
    if kind.tamed == "mount" then
        return ("The %s is yours. Give it a saddle, and ride."):format(animal.kind)
    end
    return ("The %s is yours. Use it to make it stay, or follow."):format(animal.kind)
end

--- What a feed would do; nil if nothing.
---@param animal Entity
---@param mind AnimalMind
---@param player Player
---@return (fun(): string)?
local function effect_of_feeding(animal, mind, player)
    local record = mind.life
    if mind.kind.trust and not record.tame then
        return function() return win_trust(animal, mind, player) end
    elseif animal.health < animal.max_health then
        return function()
            animal:set_health(math.min(animal.health + HEALTH_PER_FEED, animal.max_health))
            return ("It feels better: %d of %d."):format(animal.health, animal.max_health)
        end
    elseif record.grown_at then
        return function()
            record.grown_at = record.grown_at - GROWTH_PER_FEED
            local wait = life.wait_for(record.grown_at)
            return wait and ("It will be grown in %s."):format(wait) or "It is grown."
        end
    elseif not mind.fond_until and not life.wait_for(record.breeds_at) then
        return function()
            breeding.make_fond(animal, mind, player)
            return ("It looks for another %s that has been fed."):format(animal.kind)
        end
    end
    return nil
end

--- Whoever first feeds an animal owns it.
---@param animal Entity
---@param mind AnimalMind
---@param player Player
---@return boolean|string, string?
local function feed(animal, mind, player)
    local effect = effect_of_feeding(animal, mind, player)
    if not effect then
        local wait = life.wait_for(mind.life.breeds_at)
        return false, wait and ("It will be hungry in %s."):format(wait) or "It has eaten, and looks for a mate."
    end
    if not animal.owner then
        local kept, why = animal:keep(player)
        if not kept then
            return false, why
        end
    elseif mind.kind.trust and not mind.life.tame and animal.owner ~= player then
        return false, ("%s is taming it."):format(animal.owner.name)
    end

    equipment.use_up(player, player.held_slot)
    local answer = effect()
    life.save(animal, mind)
    moves.perform(animal, mind, "eat", 1)
    moves.emit(animal, "crumbs")
    moves.sound(animal, "animal_munch")
    deeds.done(player, "feed", animal.kind)
    return answer
end

---@param sheep Entity
---@param colour string
---@param player Player
---@return boolean|string, string?
local function dye(sheep, colour, player)
    if sheep.look.coat == colour then
        return false, "It is that colour already."
    end
    if sheep.wild then
        local kept, why = sheep:keep()
        if not kept then
            return false, why
        end
    end
    equipment.use_up(player, player.held_slot)
    sheep:set_look({ coat = colour })
    moves.emit(sheep, "tufts")
    moves.sound(sheep, "sheep_voice")
    return ("Its wool grows %s from now on."):format((colour:gsub("_", " ")))
end

---@param animal Entity
---@param mind AnimalMind
---@param player Player
---@return boolean|string|nil, string?
local function command(animal, mind, player)
    local held = player.held and farvox.item(player.held.item)
    if held and held.tier == 0 and held.weapon.damage > 1 then
        return nil -- they meant to raise a shield, and it got in the way
    elseif animal.owner ~= player then
        return false, ("It only heeds %s."):format(animal.owner.name)
    end
    local record = mind.life
    record.stays = not record.stays or nil
    life.save(animal, mind)
    companion.start_following(animal, player)
    moves.perform(animal, mind, "wag", record.stays and 0 or 0.5)
    moves.sound(animal, animal.kind .. "_voice")
    return record.stays and "It stays here." or "It follows you."
end

---@param animal Entity
---@param mind AnimalMind
---@param player Player
---@param item string?
---@return boolean|string, string?
local function tend_mount(animal, mind, player, item)
    local record = mind.life
    if record.grown_at then
        return false, "It is too young to be ridden."
    elseif not record.saddled then
        if item ~= "saddle" then
            return false, "It needs a saddle, which is made of hides."
        end
        equipment.use_up(player, player.held_slot)
    elseif not player.sneaking then
        local mounted, why = animal:mount(player)
        if not mounted then
            return false, why
        end
        moves.hold_pose(animal, mind, nil)
        deeds.done(player, "ride", animal.kind)
        return "Sneak to get off."
    elseif animal.owner ~= player or animal.rider then
        return false, "Only its owner takes the saddle off, while nobody rides."
    elseif player.mode == "survival" then
        player:give_or_drop("saddle")
    end

    record.saddled = not record.saddled or nil
    life.save(animal, mind)
    moves.sound(animal, "saddle_creak")
    if record.saddled then
        moves.perform(animal, mind, "rear", 1.2)
    end
    return record.saddled and "Saddled. Use it to ride; sneak and use it to unsaddle." or "You take the saddle off."
end

---@param kind AnimalKind
---@param item string?
---@return boolean
local function eats(kind, item)
    for _, food in ipairs(kind.eats or {}) do
        if food == item then
            return true
        end
    end
    return false
end

--- Whoever holds one of these out meant more than a greeting, so it is refused.
---@param item string
---@return boolean
local function is_for_other_animals(item)
    for _, kind in pairs(kinds) do
        if eats(kind, item) then
            return true
        end
    end
    return item == "shears" or item == "bucket" or item == "saddle" or farvox.item(item).heals > 0
end

---@param animal Entity
---@param kind AnimalKind
---@param player Player
---@return boolean|string|nil, string?
function care.use(animal, kind, player)
    local allowed, why = farvox.may_handle(player, animal)
    if not allowed then
        return false, why
    end

    local mind, held = minds.of(animal, kind), player.held
    local item = held and held.item
    local colour = kind.product == produce.wool and item and item:match("^([%l_]+)_dye$")
    if mind.due then
        life.show(animal, mind)
    end

    if item == "name_tag" then
        return naming.ask(animal, player)
    elseif not item and player.sneaking and animal.owner == player and not mind.life.saddled then
        return release.ask(animal, kind, player)
    elseif eats(kind, item) then
        return feed(animal, mind, player)
    elseif colour then
        return dye(animal, colour, player)
    elseif kind.product and (not kind.product.tool or kind.product.tool == item) then
        return produce.collect(animal, mind, player)
    elseif mind.life.tame and kind.tamed == "companion" then
        return command(animal, mind, player)
    elseif mind.life.tame then
        return tend_mount(animal, mind, player, item)
    elseif item and is_for_other_animals(item) then
        return false, kind.about
    end
    moves.sound(animal, animal.kind .. "_voice", mind.life.grown_at and 1.6)
    return animal.owner == player and kind.about .. " " .. RELEASE_HINT or kind.about
end

--- What its kind's loot cannot list, since it depends on its life.
---@param animal Entity
---@param kind AnimalKind
---@param harm EntityHarmEvent
function care.leave_belongings(animal, kind, harm)
    local record = minds.of(animal, kind).life
    if record.saddled then
        farvox.drop(harm.pos, "saddle")
    elseif kind.product == produce.wool and harm.player and harm.player.mode == "survival"
        and not record.grown_at and not life.wait_for(record.ready_at) then
        farvox.drop(harm.pos, animal.look.coat .. "_wool")
    end
end

return care
