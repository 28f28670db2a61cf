local bank = require("bank")
local deed = require("stall.deed")

local MOST_IN_A_LOT, HIGHEST_PRICE = 64, 1000000

---The offer names its item, so that other things in the stock are never sold at its price.
---@param owner Player
---@param pos Vector
---@param values table<string, any>
---@return boolean done
---@return string message
local function set_offer(owner, pos, values)
    local stock = farvox.container(pos)
    local _, first = next(stock and stock:slots() or {})
    if not first then
        return false, "Put what you want to sell into the stock."
    end
    deed.write(pos, owner, { item = first.item, count = values.count, price = values.price })
    return true, "It is on sale."
end

---@param offer Offer?
---@return string
local function describe(offer)
    local item = offer and farvox.item(offer.item)
    if not (offer and item) then
        return "Not selling yet. The first item in the stock is what goes on sale."
    end
    return ("Selling %d × %s for %s."):format(offer.count, item.title, bank.coins(offer.price))
end

---@param owner Player
---@param pos Vector
local function show(owner, pos)
    local offer = assert(deed.read(pos)).offer
    local count, price = offer and offer.count, offer and offer.price

    local function sell(_, values)
        if deed.excludes(pos, owner) or not deed.read(pos) then
            return false, "Your stall is gone."
        end
        local done, message = set_offer(owner, pos, values)
        show(owner, pos)
        return done, message
    end

    owner:show_form { name = "manage", title = "Your stall", container = pos, widgets = {
        { text = describe(offer), colour = offer and "gold" or "grey" },
        { type = "row", widgets = {
            { type = "number", id = "count", text = "Lot", min = 1, max = MOST_IN_A_LOT, value = count },
            { type = "number", id = "price", text = "Price", min = 1, max = HIGHEST_PRICE, value = price },
        } },
        { type = "slots", text = "Stock" },
        { type = "inventory" },
        { type = "row", widgets = {
            { type = "button", text = "Close", closes = true },
            { type = "button", id = "sell", text = "Put on sale", primary = true, on_press = sell },
        } },
    } }
end

return show
