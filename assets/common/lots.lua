-- Choices that follow from an id, so that a name or a look is the same on each visit without being stored.

local lots = {}

local FNV_BASIS, FNV_PRIME = 0xcbf29ce484222325, 0x100000001b3

---@param id string|integer
---@param purpose string sets this draw apart from the others for that id
---@param count integer
---@return integer from 1 to `count`
function lots.draw(id, purpose, count)
    local hash, text = FNV_BASIS, id .. purpose
    for index = 1, #text do
        hash = (hash ~ text:byte(index)) * FNV_PRIME
    end
    return ((hash ~ hash >> 29) * FNV_PRIME >> 33) % count + 1
end

---@generic T
---@param id string|integer
---@param purpose string
---@param choices T[]
---@return T
function lots.pick(id, purpose, choices)
    return choices[lots.draw(id, purpose, #choices)]
end

return lots
