local bank = require("bank")
local deed = require("stall.deed")
local sell = require("stall.sale")

local MOST_LOTS = 64

---@param buyer Player
---@param pos Vector
local function show(buyer, pos)
    local stall, stock = deed.read(pos), farvox.container(pos)
    if not (stall and stock) then
        buyer:close_form()
        return
    end
    local title, offer = stall.name .. "'s stall", stall.offer
    local leave = { type = "button", text = "Leave", closes = true }
    local item = offer and farvox.item(offer.item)
    if not (offer and item) then
        buyer:show_form { name = "buy", title = title, widgets = { { text = "Nothing is for sale yet." }, leave } }
        return
    end

    local function buy(_, values)
        local done, message = sell(buyer, pos, offer, values.lots)
        show(buyer, pos)
        return done, message
    end

    local lots = stock:count(offer.item) // offer.count
    buyer:show_form { name = "buy", title = title, widgets = {
        { type = "card", widgets = { { type = "row", widgets = {
            { type = "item", item = { item = offer.item, count = offer.count }, text = item.title },
            { text = bank.coins(offer.price) .. " a lot", colour = "gold", align = "right" },
        } } } },
        { text = ("Lots in stock: %d. You have %s."):format(lots, bank.coins(bank.balance(buyer))), colour = "grey" },
        { type = "number", id = "lots", text = "Lots", min = 1, max = MOST_LOTS },
        { type = "row", widgets = {
            leave,
            { type = "button", id = "buy", text = "Buy", primary = true, disabled = lots == 0, on_press = buy },
        } },
    } }
end

return show
