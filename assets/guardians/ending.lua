-- The ending: the last light is lit. After it the game goes on.

local network = require("beacons.network")
local vector = require("common.vector")

local ending = {}

local GOLD = "#ffd98a"
local SUNRISE = 0.255
local LIGHT_PREFIX = "last light "
local VERSE_SECONDS = 5
local REVEALED_BLOCKS = 4096

local VERSES = {
    { "The long dusk is over", "Its keeper has laid down the lamp" },
    { "You saw a light far off", "and you went there" },
    { "Now the last light burns", "for whoever looks up next" },
}

---@param victors Player[]
---@return string
local function names_of(victors)
    local names = {}
    for place, player in ipairs(victors) do
        names[place] = player.name
    end
    local last = table.remove(names)
    return names[1] and ("%s and %s"):format(table.concat(names, ", "), last) or last
end

---@param victors Player[]
---@return Form
local function last_page(victors)
    local lit = network.count()
    return { name = "ending", title = "The last light", widgets = {
        { type = "row", widgets = {
            { type = "item", item = "quake_maul", text = "Slagmaw" },
            { type = "item", item = "storm_wing", text = "Galecrest" },
            { type = "item", item = "lodestar", text = "The Duskwarden" },
        } },
        { type = "separator" },
        { type = "heading", text = "Lit by " .. names_of(victors), colour = GOLD },
        { text = lit > 1 and ("%d beacons burn with it."):format(lit) or "Many towers are still dark." },
        { text = "The lodestar is yours. Under the open sky, it takes you to any beacon in sight." },
        { text = "That was the end of the story, and the horizon goes on.", colour = "grey" },
        { type = "button", id = "walk_on", text = "Walk on", closes = true },
    } }
end

---@param id string
---@param pos Vector
---@param rises boolean
local function show_beam(id, pos, rises)
    farvox.set_beam(id, { pos = pos, colour = "#ffe9a8", height = 4096, width = 3, rises = rises })
end

for _, id in ipairs(farvox.storage.keys(LIGHT_PREFIX)) do
    show_beam(id, farvox.storage.get(id), false)
end

---@param fight Fight
---@param victors Player[]
function ending.play(fight, victors)
    local centre, audience = fight.centre, fight.present

    ---@param show fun(player: Player)
    local function for_audience(show)
        for _, player in ipairs(audience) do
            if player.online then
                show(player)
            end
        end
    end

    local id = ("%s%d %d"):format(LIGHT_PREFIX, centre.x // 1, centre.z // 1)
    farvox.storage.set(id, centre)
    farvox.set_marker(id, {
        pos = centre, label = "The last light", icon = "star", colour = GOLD, keep = true, reveal = REVEALED_BLOCKS,
    })
    farvox.broadcast(("The last light burns again, lit by %s."):format(names_of(victors)))
    farvox.task(function()
        farvox.wait(1.2)
        for_audience(function(player) player:set_veil { colour = "#fff4d8" } end)
        farvox.wait(1.5)
        -- The sun is everyone's, so it rises only if all are here to see it.
        if farvox.day_length() > 0 and #audience == #farvox.players() then
            farvox.set_time_of_day(SUNRISE)
        end
        show_beam(id, centre, true)
        for_audience(function(player) player:set_veil(nil) end)
        for number, verse in ipairs(VERSES) do
            for_audience(function(player)
                player:set_health(20)
                player:show_title(verse[1], { subtitle = verse[2], colour = GOLD, seconds = VERSE_SECONDS - 1 })
                farvox.play_sound("last_light_" .. number, { player = player })
            end)
            for _ = 1, VERSE_SECONDS do
                farvox.particles("last_light_motes", vector.above(centre, 1))
                farvox.wait(1)
            end
        end
        for_audience(function(player) player:show_form(last_page(victors)) end)
    end)
end

return ending
