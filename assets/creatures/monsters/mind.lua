-- Makes a kind of creature a monster, and tells its state machine what happens to it.

local Monster = require("creatures.monsters.monster")
local deeds = require("deeds")
local senses = require("creatures.monsters.senses")
local turns = require("creatures.monsters.turns")
local vector = require("common.vector")

local mind = {}

-- The kind needs the actions `windup`, `attack` and `reel`, and the sounds KIND_voice, KIND_windup and KIND_attack.
---@param kind string
---@param traits Traits
function mind.define(kind, traits)
    Monster.kinds[kind] = traits

    ---@param entity Entity
    ---@return Monster
    local function monster_of(entity)
        return assert(Monster.of(entity))
    end

    farvox.creature(kind, {
        think = function(entity) turns.take(monster_of(entity)) end,
        hurt = function(entity, event)
            local attacker = event.attacker or event.player
            if attacker and entity.health > 0 then
                monster_of(entity):provoke(attacker, event.attacker == nil)
            end
        end,
        death = function(entity, event)
            monster_of(entity):cancel()
            farvox.particles("gloom", vector.above(event.pos, 0.6))
            if event.player then
                deeds.done(event.player, "slay", kind)
            end
        end,
    })
end

---@param player Player
---@return boolean # whether a monster is after them
function mind.hunts(player)
    return farvox.now() < (Monster.hunted_at[player] or -math.huge) + 4
end

farvox.follow("leave", function(event) Monster.hunted_at[event.player] = nil end)

-- A monster harms no creature but the one that it fights, so a stray burr costs nobody a sheep.
farvox.on("entity_harm", function(event)
    local attacker = event.attacker and Monster.of(event.attacker)
    return not attacker or attacker.prey == event.entity
end)

farvox.on("entity_harm", function(event)
    local monster, attacker = Monster.of(event.entity), event.attacker or event.player
    if not monster or not attacker then
        return true
    end
    if event.player then
        senses.end_grace(event.player)
    end
    if not monster.traits.parries or not monster.traits.parries(monster, event) then
        return true
    end
    monster:sound("monster_shell")
    farvox.particles("shell_sparks", vector.above(event.pos, 0.8))
    monster:provoke(attacker, event.attacker == nil)
    return false
end)

return mind
