-- It hangs in deep water behind its lamp, and lunges at swimmers. It never follows anyone ashore.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

---@type Blow
local BITE = { damage = 6, reach = 0.4, knockback = 4, death = "was lured under" }

mind.define("lurefin", {
    sight = 9, pace = 3.4, range = 4.5, windup = 1.1, recover = 1.6, lurks = true, flinches = true,
    notices = function(monster, player) return player.swimming and monster.entity:can_see(player) end,
    attack = function(monster, aim)
        local from, to = monster.entity.position, vector.above(aim, 0.6)
        farvox.particles("lure_bubbles", from)
        moves.dash(monster, vector.towards(from, to), 9, vector.distance(from, to) + 1, BITE)
    end,
})
