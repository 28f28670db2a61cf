-- Names in sentences and titles.

local wording = {}

---@param name string of an item, or of a group such as `planks`
---@return string
function wording.item(name)
    return (name:gsub("^.*:", ""):gsub("_", " "))
end

---@param text string
---@return string
function wording.capitalised(text)
    return (text:gsub("^%l", string.upper))
end

return wording
