-- What players achieve that is no event of the engine's, such as a harvest. The journal listens, and other mods may.

---@alias DeedListener fun(player: Player, deed: string, subject: string?)

local deeds = {}

---@type DeedListener[]
local listeners = {}

---@param listener DeedListener
function deeds.follow(listener)
    listeners[#listeners + 1] = listener
end

---@param player Player
---@param deed string such as `harvest`
---@param subject string? the item or the kind of creature
function deeds.done(player, deed, subject)
    for _, listener in ipairs(listeners) do
        listener(player, deed, subject)
    end
end

return deeds
