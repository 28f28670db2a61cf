-- The peaceful creatures. kinds.lua says what sets each apart, and docs/players/animals.md is the field guide.

local care = require("creatures.animals.care")
local companion = require("creatures.animals.companion")
local flight = require("creatures.animals.flight")
local kinds = require("creatures.animals.kinds")
local mind = require("creatures.animals.mind")

for name, kind in pairs(kinds) do
    farvox.creature(name, {
        every = mind.IDLE_SECONDS,
        think = function(animal) mind.think(animal, kind) end,
        arrived = kind.aloft and flight.touch_down,
        hurt = function(animal, harm) mind.hurt(animal, kind, harm) end,
        use = function(animal, player) return care.use(animal, kind, player) end,
        death = function(animal, harm) care.leave_belongings(animal, kind, harm) end,
    })
end

farvox.on("entity_harm", companion.guard_against_owner)
farvox.on("entity_death", companion.guard_against_monsters)
farvox.every(1, companion.bring_stragglers)
