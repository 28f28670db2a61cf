-- A bed is where its last user wakes after dying. At night they lie down in it, and once most players do, it is dawn.

local daytime = require("common.daytime")
local deeds = require("deeds")
local monsters = require("creatures.monsters.mind")
local pulse = require("living.pulse")

local SECONDS_TO_FALL_ASLEEP = 2.5
local NIGHT_BLUE = "#05060e"

--- When each lay down.
---@type table<Player, number>
local sleepers = {}

---@type Timer?
local watch

--- Whether each has lived through the night so far.
---@type table<Player, boolean>
local out_tonight = {}

--- The people, or the bots where there are only those.
---@return Player[]
local function voters()
    local everyone, people = farvox.players(), {}
    for _, player in ipairs(everyone) do
        if not player.is_bot then
            people[#people + 1] = player
        end
    end
    return #people > 0 and people or everyone
end

---@param player Player
local function wake(player)
    sleepers[player] = nil
    if player.online then
        player:set_veil(nil)
        if player.lying then
            player:get_up()
        end
    end
end

---@param lying integer
---@param needed integer
local function show_count(lying, needed)
    local count = ("%d of %d"):format(lying, needed)
    local waits = lying < needed
    for player in pairs(sleepers) do
        player:set_veil {
            colour = NIGHT_BLUE,
            opacity = waits and 0.8 or 1,
            text = waits and ("Waiting for others: %s are in bed"):format(count) or "",
            value = waits and "Jump to get up" or "",
        }
    end
    local shown = { text = "In bed", value = count, item = "bed", area = "top" }
    farvox.set_hud("sleepers", lying > 0 and waits and shown or nil)
end

local function keep_watch()
    for player in pairs(sleepers) do
        if not (player.online and player.lying and daytime.is_night()) then
            wake(player)
        elseif monsters.hunts(player) then
            wake(player)
            player:show_title("", { subtitle = "Something is coming for you" })
        end
    end

    local all, lying, asleep = voters(), 0, 0
    for _, player in ipairs(all) do
        local since = sleepers[player]
        lying = lying + (since and 1 or 0)
        asleep = asleep + (since and farvox.now() >= since + SECONDS_TO_FALL_ASLEEP and 1 or 0)
    end
    local needed = #all // 2 + 1
    if asleep >= needed then
        farvox.set_time_of_day(daytime.DAWN)
        for player in pairs(sleepers) do
            wake(player)
            farvox.play_sound("morning", { player = player })
            deeds.done(player, "sleep")
        end
        lying = 0
    end
    show_count(lying, needed)
    if watch and not next(sleepers) then
        watch:cancel()
        watch = nil
    end
end

---@param event BlockUse
---@return string
local function use_bed(event)
    local player, own = event.player, "This is your bed: if you die, you wake here"
    player:set_bed(event.pos)
    if not daytime.is_night() or farvox.day_length() == 0 then
        return own .. (farvox.day_length() > 0 and ". You can sleep in it after dusk" or "")
    elseif monsters.hunts(player) then
        return "This is your bed, but you cannot sleep while something hunts you"
    end
    local lies, why = player:lie_down(event.pos)
    if not lies then
        return "This is your bed, but " .. why
    end
    sleepers[player] = sleepers[player] or farvox.now()
    watch = watch or farvox.every(0.25, keep_watch)
    return own
end

farvox.behaviour("sleep", { on_use = use_bed })

farvox.follow("harm", function(event)
    if sleepers[event.player] then
        wake(event.player)
    end
end)

farvox.follow("death", function(event)
    if daytime.is_night() then
        out_tonight[event.player] = false
    end
end)

farvox.follow("leave", function(event) out_tonight[event.player] = nil end)

pulse.follow(function(player, is_surviving)
    if is_surviving and daytime.is_night() then
        out_tonight[player] = out_tonight[player] ~= false
    elseif out_tonight[player] ~= nil then
        if out_tonight[player] and is_surviving then
            deeds.done(player, "dawn")
        end
        out_tonight[player] = nil
    end
end)
