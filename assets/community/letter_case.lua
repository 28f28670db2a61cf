-- Lower case for the names of warps and gates, in Latin, Greek and Cyrillic. `string.lower` knows only ASCII.

--- Runs of capitals: the first, the last, the step from one to the next, and how far on the small letter is.
local CAPITALS = {
    { 0x0041, 0x005A, 1, 32 }, { 0x00C0, 0x00D6, 1, 32 }, { 0x00D8, 0x00DE, 1, 32 }, -- Latin
    { 0x0100, 0x012E, 2, 1 }, { 0x0139, 0x0147, 2, 1 }, { 0x014A, 0x0176, 2, 1 }, { 0x0179, 0x017D, 2, 1 },
    { 0x01A0, 0x01A0, 1, 1 }, { 0x01AF, 0x01AF, 1, 1 }, { 0x1EA0, 0x1EF8, 2, 1 },    -- Vietnamese
    { 0x0386, 0x0386, 1, 38 }, { 0x0388, 0x038A, 1, 37 }, { 0x038C, 0x038C, 1, 64 }, -- Greek
    { 0x038E, 0x038F, 1, 63 }, { 0x0391, 0x03AB, 1, 32 },
    { 0x0400, 0x040F, 1, 80 }, { 0x0410, 0x042F, 1, 32 }, { 0x0490, 0x04BE, 2, 1 },  -- Cyrillic
}

---@type table<string, string>
local small = {}
for _, run in ipairs(CAPITALS) do
    for code = run[1], run[2], run[3] do
        small[utf8.char(code)] = utf8.char(code + run[4])
    end
end

local letter_case = {}

---@param name string
---@return string
function letter_case.lower(name)
    return (name:gsub(utf8.charpattern, small))
end

return letter_case
