-- The tower plays a tune on its chimes, and the players play it back: three notes, then four, then five. A wrong note
-- only has it played again. Nothing of it is saved, so it begins anew for whoever comes later.

local lighting = require("beacons.lighting")
local part = require("beacons.trials.part")
local towers = require("beacons.towers")

local PITCHES = { 1, 1.25, 1.5, 2 }
local FIRST_NOTES, LAST_NOTES = 3, 5
local RING_SECONDS, BEAT_SECONDS = 0.6, 0.9
local FORGOTTEN_SECONDS = 90

---@class Lesson
---@field tune Vector[] the chimes, in their order
---@field notes integer how many of them this round has
---@field answered integer
---@field is_playing boolean
---@field expiry Timer?

---@type table<string, Lesson?> by the place's id
local lessons = {}

---@param pos Vector
local function ring(pos)
    farvox.set_block_properties(pos, { lit = true })
    farvox.start_block_timer(pos, RING_SECONDS)
    towers.sparkle(pos, "beacon_chime", PITCHES[farvox.block_property(pos, "tone")])
end

---@param tower Tower
---@param lesson Lesson
local function show_turn(tower, lesson)
    local value = ("%d of %d"):format(lesson.answered, lesson.notes)
    towers.show(tower, { text = "Play it back", value = value, bar = lesson.answered / lesson.notes, seconds = 30 })
end

---@param tower Tower
---@param lesson Lesson
---@param words string
local function play(tower, lesson, words)
    lesson.answered, lesson.is_playing = 0, true
    if lesson.expiry then
        lesson.expiry:cancel()
    end
    lesson.expiry = farvox.after(FORGOTTEN_SECONDS, function() lessons[tower.place.id] = nil end)
    towers.show(tower, { text = words, value = lesson.notes .. " notes", bar = 0 })
    farvox.task(function()
        farvox.wait(2)
        for note = 1, lesson.notes do
            ring(lesson.tune[note])
            farvox.wait(BEAT_SECONDS)
        end
        lesson.is_playing = false
        show_turn(tower, lesson)
    end)
end

---@param tower Tower
---@return string
local function begin(tower)
    local lesson = lessons[tower.place.id]
    if not lesson then
        local chimes = towers.parts(tower, "chime")
        lesson = { tune = {}, notes = FIRST_NOTES, answered = 0, is_playing = false }
        for note = 1, LAST_NOTES do
            lesson.tune[note] = chimes[math.random(#chimes)]
        end
        lessons[tower.place.id] = lesson
    end
    if not lesson.is_playing then
        play(tower, lesson, "Watch the chimes")
    end
    return "Watch the four chimes, and play their tune back."
end

---@param tower Tower
---@param event BlockUse
---@return string?
local function answer(tower, event)
    local lesson = lessons[tower.place.id]
    if not lesson or lesson.is_playing then
        return begin(tower)
    end
    ring(event.pos)
    if farvox.block_property(event.pos, "tone") ~= farvox.block_property(lesson.tune[lesson.answered + 1], "tone") then
        farvox.play_sound("beacon_fails", { pos = event.pos })
        play(tower, lesson, "Not that one. Watch again")
    elseif lesson.answered + 1 < lesson.notes then
        lesson.answered = lesson.answered + 1
        show_turn(tower, lesson)
    elseif lesson.notes < LAST_NOTES then
        lesson.notes = lesson.notes + 1
        play(tower, lesson, "Good. Now one more")
    else
        return lighting.light(tower, event.player)
    end
end

farvox.behaviour("beacon_chime", {
    public = true,
    on_use = part.on_use(answer),
    on_timer = function(event) farvox.set_block_properties(event.pos, { lit = false }) end,
    on_change = function(event) -- a rollback brings no timer back
        if event.block == "beacon_chime" and part.is_lit(event.pos) and not farvox.block_timer(event.pos) then
            farvox.start_block_timer(event.pos, RING_SECONDS)
        end
    end,
})

---@type Trial
return { task = "Climb the stair, and learn the tune of its chimes.", begin = begin }
