-- Villages and their people. Their buildings are in assets/places/villages; docs/players/exploring.md is the guide.

local discovery = require("exploring.discovery")
local routine = require("villages.routine")
local talk = require("villages.talk")
local village = require("villages.village")
local walking = require("villages.walking")

-- A walk along a village's edge crosses its box again and again.
local WELCOME_AGAIN_SECONDS = 120

farvox.creature("villager", {
    every = 1,
    think = routine.think,
    arrived = walking.arrived,
    stuck = walking.stuck,
    use = talk.begin,
})

---@type table<Player, { id: string, at: number }>
local welcomed = {}

---@param player Player
---@param place Place
local function welcome(player, place)
    local last = welcomed[player]
    if last and last.id == place.id and farvox.now() < last.at + WELCOME_AGAIN_SECONDS then
        return
    end
    welcomed[player] = { id = place.id, at = farvox.now() }
    discovery.add_find(player, place)
    player:show_title(village.name(place), { subtitle = village.style(place).motto, seconds = 4 })
    farvox.play_sound("village_arrival", { player = player })
end

farvox.follow("enter_place", function(event)
    if event.place.tags.village then
        welcome(event.player, event.place)
    end
end)

farvox.follow("leave", function(event) welcomed[event.player] = nil end)
