-- A boulder until someone is near. Its shell turns all but a pickaxe, except while it rears up and just after.

local mind = require("creatures.monsters.mind")
local moves = require("creatures.monsters.moves")

---@type Blow
local PINCH = { damage = 5, reach = 1.3, knockback = 4, death = "was pinched in two" }

---@param event EntityHarmEvent
---@return boolean
local function is_by_pickaxe(event)
    local held = event.cause == "blow" and not event.attacker and event.player and event.player.held
    return held and held.item:find("pickaxe$") ~= nil or false
end

mind.define("lodecrab", {
    sight = 3.5, pace = 3, range = 2.2, windup = 0.85, recover = 1.4, lurks = true,
    may_attack = moves.has_way,
    attack = function(monster) moves.swipe(monster, PINCH, 60) end,
    parries = function(monster, event)
        local is_shut = monster.state == "roam" or monster.state == "hunt" or monster.state == "sulk"
        return is_shut and not is_by_pickaxe(event)
    end,
})
