local bank = require("bank")
local deed = require("stall.deed")

local REACH = 8

---@param player Player
---@param pos Vector
---@return boolean
local function is_near(player, pos)
    local feet = player.position
    return (feet.x - pos.x) ^ 2 + (feet.y - pos.y) ^ 2 + (feet.z - pos.z) ^ 2 <= REACH ^ 2
end

---@param a Offer?
---@param b Offer
---@return boolean
local function is_same(a, b)
    return a ~= nil and a.item == b.item and a.count == b.count and a.price == b.price
end

---Swaps coins for goods, or changes nothing. The form may have been open for long, so all is checked anew.
---@param buyer Player
---@param pos Vector
---@param seen Offer as the buyer was shown it
---@param lots integer
---@return boolean done
---@return string? message
return function(buyer, pos, seen, lots)
    local stall, stock = deed.read(pos), farvox.container(pos)
    if not (stall and stock and is_near(buyer, pos)) then
        return false, "The stall is out of reach."
    elseif not is_same(stall.offer, seen) then
        return false, "The offer has changed."
    end
    local count, price = seen.count * lots, seen.price * lots
    local refusal = bank.refusal(buyer, stall.account, price)
    if refusal then
        return false, refusal
    end

    local goods = stock:take { item = seen.item, count = count }
    if not goods then
        return false, "There are not that many in stock."
    end
    local given, why = buyer:give(goods)
    if not given then
        assert(stock:give(goods))
        return false, why
    end
    assert(bank.pay(buyer, stall.account, price))

    local bought = ("bought %d × %s for %s."):format(count, farvox.item(seen.item).title, bank.coins(price))
    local owner = bank.player(stall.account)
    if owner then
        owner:tell(buyer.name .. " " .. bought)
    end
    farvox.play_sound("pickup", { pos = pos })
    return true, "You " .. bought
end
