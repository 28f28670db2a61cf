-- What a stall's block remembers. Takings go straight to the bank: coins kept here would come back with a rollback.
local bank = require("bank")

local deed = {}

---@class Offer
---@field item string
---@field count integer how many make one lot
---@field price integer of one lot

---@class Deed
---@field account integer the owner's
---@field name string the owner's, when they last looked in
---@field offer Offer?

---@param pos Vector
---@return Deed?
function deed.read(pos)
    return farvox.block_data(pos, "deed")
end

---@param pos Vector
---@param owner Player
---@param offer Offer?
function deed.write(pos, owner, offer)
    farvox.set_block_data(pos, "deed", { account = bank.account(owner), name = owner.name, offer = offer })
end

---Whether someone else owns a stall there. One that a command has placed goes to the first who uses it.
---@param pos Vector
---@param player Player
---@return boolean
function deed.excludes(pos, player)
    local held = deed.read(pos)
    return held ~= nil and held.account ~= bank.account(player)
end

return deed
