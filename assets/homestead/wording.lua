-- Items in sentences.

local wording = {}

---@param name string of an item, or of a group such as `planks`
---@return string
function wording.item(name)
    return (name:gsub("^.*:", ""):gsub("_", " "))
end

return wording
