-- A bed is where its last user wakes after dying, and lets someone who is alone sleep through the night.

local DAWN = 6 / 24
local DUSK = 18 / 24

---@return boolean
local function is_night()
    local time = farvox.time_of_day()
    return time < DAWN or time > DUSK
end

---@return integer
local function count_people()
    local people = 0
    for _, player in ipairs(farvox.players()) do
        if not player.is_bot then
            people = people + 1
        end
    end
    return people
end

---@param event BlockUse
---@return string
local function sleep(event)
    event.player:set_bed(event.pos)

    -- Among friends the night belongs to everyone.
    if is_night() and farvox.day_length() > 0 and count_people() <= 1 then
        farvox.set_time_of_day(DAWN)
    end
    return "This is your bed: if you die, you wake here"
end

farvox.behaviour("sleep", { on_use = sleep })
