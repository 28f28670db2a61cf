-- The hours at which monsters come and beds can be slept in.

local daytime = { DAWN = 6 / 24, DUSK = 18 / 24 }

---@return boolean
function daytime.is_night()
    local time = farvox.time_of_day()
    return time < daytime.DAWN or time > daytime.DUSK
end

return daytime
