-- What a monster decides in each turn: whom to hunt, when to attack, and when to give up.

local Monster = require("creatures.monsters.monster")
local daytime = require("common.daytime")
local senses = require("creatures.monsters.senses")
local vector = require("common.vector")

local turns = {}

local BRIGHT = 10
local BOLDER_ON_HARD = 2
local WARY_BLOCKS = 8

-- Prey that it loses from this near has taken shelter, so it does not wait at their door.
local SHELTER_BLOCKS = 7

---@param monster Monster
---@param player Player
---@return boolean
local function is_kept_off_by(monster, player)
    local shuns = monster.traits.shuns
    return shuns ~= nil
        and farvox.now() >= monster.provoked_until
        and senses.light_on(player) >= shuns + (senses.is_hard() and BOLDER_ON_HARD or 0)
end

---@param monster Monster
local function feel_light(monster)
    if farvox.now() >= monster.looks_at_light_at then
        monster.looks_at_light_at = farvox.now() + (monster.state == "roam" and not monster.in_light and 6 or 1)
        monster.in_light = senses.lamplight(monster.entity.position) >= BRIGHT
        if monster.in_light and monster.traits.dazzled then
            monster.traits.dazzled(monster)
        end
    end
end

---@param monster Monster
---@param player Player
---@return boolean
local function notices(monster, player)
    if monster.traits.notices then
        return monster.traits.notices(monster, player)
    end
    return monster.entity:can_see(player)
end

---@param monster Monster
---@return boolean # whether it found any
local function look_for_prey(monster)
    local here, sight = monster.entity.position, monster.traits.sight
    for _, player in ipairs(farvox.players_near(here, sight)) do
        if senses.is_fair_game(player) and vector.distance(here, player.position) <= sight * senses.visibility(player)
            and notices(monster, player) then
            monster:hunt(player, true)
            monster:call(not senses.is_hard() and monster.entity.kind or nil)
            return true
        end
    end
    return false
end

-- One that has strayed into lamplight makes for the darkest of four sides.
---@param monster Monster
local function leave_light(monster)
    local here = monster.entity.position
    local darkest, least = here, math.huge
    for quarter = 0, 3 do
        local there = vector.along(here, vector.turned({ x = 1, y = 0, z = 0 }, quarter * 90), 7)
        local level = senses.lamplight(there)
        if level < least then
            darkest, least = there, level
        end
    end
    monster.entity:walk_to(darkest, { within = 2 })
end

---@param monster Monster
local function roam(monster)
    local entity = monster.entity
    if look_for_prey(monster) then
        return
    end
    if monster.traits.lurks then
        entity:play("lurk", true)
        entity:think_in(0.5)
        return
    end

    entity:think_in(1.5)
    if monster.in_light then
        if entity.order ~= "walk_to" then
            leave_light(monster)
        end
    elseif not entity.order or math.random(6) == 1 then
        -- Night creatures drift towards people, so that the dark closes in.
        local near = monster.traits.nocturnal and entity:nearest_player(48, { mode = "survival" })
        local here = entity.position
        local around = near and vector.along(here, vector.across(here, near.position), 8) or here
        entity:wander({ around = around, radius = 5, speed = monster.traits.pace * 0.45 })
    end
end

---@param monster Monster
local function pursue(monster)
    local entity, traits, now = monster.entity, monster.traits, farvox.now()
    if not monster:has_prey() then
        monster:forget()
        return
    end
    local prey = monster:quarry()
    local distance = vector.distance(entity.position, prey.position)
    if not monster.is_player or notices(monster, prey --[[@as Player]]) then
        monster.seen_at = now
    end
    local has_lost_them = distance > traits.sight + 8 or now > monster.seen_at + (senses.is_hard() and 10 or 4)
    if has_lost_them and (traits.lurks or distance > SHELTER_BLOCKS) then
        monster:forget()
        return
    elseif has_lost_them or now > monster.patient_until then
        monster:sulk(prey.position)
        return
    end

    entity:watch(prey)
    if monster.is_player then
        if is_kept_off_by(monster, prey --[[@as Player]]) then
            monster:circle(WARY_BLOCKS)
            return
        end
        Monster.hunted_at[prey --[[@as Player]]] = now
    end
    if now >= monster.rests_until and monster:can_attack() then
        monster:attack()
    elseif traits.approach then
        traits.approach(monster, distance)
    else
        monster:chase()
    end
end

-- One that was summoned by day, or has a name, stays.
---@param monster Monster
---@return boolean
local function is_due_to_fade(monster)
    if not monster.traits.nocturnal or monster.state == "fade" then
        return false
    end
    local is_night = daytime.is_night()
    monster.knows_night = monster.knows_night or is_night
    return not is_night and monster.knows_night and not monster.defies_dawn and monster.entity.name_tag == ""
end

---@param monster Monster
function turns.take(monster)
    if is_due_to_fade(monster) then
        monster:fade()
        return
    end
    feel_light(monster)
    if not monster.entity.exists then
        return
    elseif monster.state == "roam" then
        roam(monster)
    elseif monster.state == "hunt" then
        pursue(monster)
    elseif monster.state == "sulk" and farvox.now() >= monster.sulks_until then
        monster:forget()
    end
end

return turns
