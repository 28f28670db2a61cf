-- A pack circles its prey, and one at a time darts in. Any light keeps them off, and they scatter when one dies.

local Monster = require("creatures.monsters.monster")
local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local senses = require("creatures.monsters.senses")
local vector = require("common.vector")

---@type Blow
local BITE = { damage = 2, reach = 0.4, knockback = 3, death = "was run down" }

local PACK_BLOCKS = 14

---@param monster Monster
---@return boolean # whether the pack leaves the next bite to this one; on hard, two go at once
local function has_turn(monster)
    local busy = 0
    for _, entity in ipairs(farvox.entities_near(monster.entity.position, PACK_BLOCKS, "hushhound")) do
        local other = assert(Monster.of(entity))
        if other ~= monster and other.prey == monster.prey and (other.state == "windup" or other.state == "attack") then
            busy = busy + 1
        end
    end
    return busy < (senses.is_hard() and 2 or 1)
end

mind.define("hushhound", {
    sight = 20, pace = 5.2, range = 3.2, windup = 0.7, recover = 0.9, shuns = 8, nocturnal = true, flinches = true,
    may_attack = function(monster) return moves.has_way(monster) and has_turn(monster) end,
    approach = function(monster, distance)
        if distance > 7 or farvox.now() >= monster.rests_until and has_turn(monster) then
            monster:chase()
        else
            monster:circle(5)
        end
    end,
    attack = function(monster, aim)
        monster.rests_until = farvox.now() + 3.5 + math.random() * 2
        moves.dash(monster, vector.across(monster.entity.position, aim), 10, 3.5, BITE)
    end,
})

farvox.follow("entity_death", function(event)
    if event.kind == "hushhound" then
        for _, entity in ipairs(farvox.entities_near(event.pos, PACK_BLOCKS, "hushhound")) do
            local other = assert(Monster.of(entity))
            if entity ~= event.entity and other.state ~= "fade" then
                other:sulk(event.pos)
            end
        end
    end
end)
