-- Makes a kind of creature a guardian: it sleeps until it is challenged, and rewards all who bring it down.

local Fight = require("guardians.fight")
local deeds = require("deeds")
local vector = require("common.vector")

local guardians = {}

local WAKING_BLOCKS = 10

---@type table<string, Guardian>
local kinds = {}

---@class Triumphs what is saved for a player
---@field beaten table<string, true> by kind
---@field owed string[] kinds whose reward they were not there to get

---@param player Player
---@return Triumphs
local function triumphs_of(player)
    return farvox.player_data(player, "guardians") or { beaten = {}, owed = {} }
end

---@param player Player
---@param kind string
---@return boolean
function guardians.has_beaten(player, kind)
    return triumphs_of(player).beaten[kind] == true
end

---@param player Player who is online
local function hand_over(player)
    local triumphs = triumphs_of(player)
    for _, kind in ipairs(triumphs.owed) do
        local reward = assert(farvox.item(kinds[kind].reward))
        player:give_or_drop(reward.name)
        player:tell(("%s has left you its treasure: the %s."):format(kinds[kind].title, reward.title:lower()))
        deeds.done(player, "vanquish", kind)
    end
    if triumphs.owed[1] then
        farvox.set_player_data(player, "guardians", { beaten = triumphs.beaten, owed = {} })
    end
end

-- The rewards are in the commit that has its death.
---@param fight Fight
local function reward_fighters(fight)
    local guardian, victors = fight.guardian, {}
    for player in pairs(fight.fighters) do
        victors[#victors + 1] = player
    end
    table.sort(victors, function(one, other) return one.name < other.name end)
    for _, player in ipairs(victors) do
        local triumphs = triumphs_of(player)
        triumphs.beaten[guardian.kind], triumphs.owed[#triumphs.owed + 1] = true, guardian.kind
        farvox.set_player_data(player, "guardians", triumphs)
        if player.online then
            hand_over(player)
        end
    end
    farvox.particles("guardian_motes", vector.above(fight.entity.position, 2), { count = 200 })
    if guardian.fall then
        guardian.fall(fight, victors)
    else
        fight:announce(guardian.title .. " has fallen", farvox.item(guardian.reward).title .. " is yours")
        fight:sound("guardian_fanfare")
    end
    fight:finish()
end

---@param guardian Guardian
---@param entity Entity
---@param player Player
local function challenge(guardian, entity, player)
    local why_not = guardian.sleeps_for and player.mode == "survival" and guardian.sleeps_for(player)
    if why_not then
        Fight.advise(player, why_not)
    elseif Fight.is_in_arena(guardian, entity.home, player.position) then
        Fight.start(guardian, entity, player)
    end
end

-- On peaceful and in creative it wakes only for a blow.
---@param guardian Guardian
---@param entity Entity
local function slumber(guardian, entity)
    entity:play("sleep", true)
    if entity.health < entity.max_health then
        entity:set_health(entity.max_health)
    end
    for _, player in ipairs(farvox.players_near(entity.position, WAKING_BLOCKS)) do
        if not Fight.of(entity) and entity:can_see(player) then
            if player.mode == "survival" and farvox.difficulty() ~= "peaceful" then
                challenge(guardian, entity, player)
            else
                Fight.advise(player, guardian.title .. " sleeps. Strike it to fight.")
            end
        end
    end
end

---@param guardian Guardian
function guardians.define(guardian)
    kinds[guardian.kind] = guardian
    farvox.creature(guardian.kind, {
        every = 0.5,
        think = function(entity)
            if not Fight.of(entity) then
                slumber(guardian, entity)
            end
        end,
        hurt = function(entity, event)
            local fight = Fight.of(entity)
            if fight and entity.health > 0 then
                fight:withstand(event.amount)
            end
        end,
        death = function(entity)
            local fight = Fight.of(entity)
            if fight then
                reward_fighters(fight)
            end
        end,
    })
end

-- Only what is done in its arena, while it is exposed, hurts it.
farvox.on("entity_harm", function(event)
    local guardian, player = kinds[event.kind], event.player
    if not guardian then
        return true
    end
    local fight, attacker = Fight.of(event.entity), player or event.attacker
    if not fight and player then
        challenge(guardian, event.entity, player)
    end
    if not fight or not attacker or not Fight.is_in_arena(guardian, fight.centre, attacker.position) then
        return false
    end
    if player then
        fight.fighters[player] = true
    end
    if not fight.is_exposed and player then
        farvox.play_sound("monster_shell", { pos = event.pos })
        farvox.particles("shell_sparks", vector.along(player.eye, player.direction, 1.5))
        Fight.advise(player, guardian.advice)
    end
    return fight.is_exposed
end)

farvox.follow("join", function(event) hand_over(event.player) end)

return guardians
