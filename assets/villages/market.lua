-- Buying and selling, and each day's stock.
--
-- Stock is counted for each player, so nobody can buy a village bare for the others. A deal changes the inventory and
-- the count in one callback, and so in one commit.

local daytime = require("common.daytime")
local deeds = require("deeds")

---@class Offer
---@field id string such as `buy bread`, as the player does
---@field buying boolean
---@field goods Stack
---@field price integer in coins
---@field daily integer the deals that a villager makes of it with each player in a day

---@class Ledger what a player has dealt in today
---@field dawn number the world's time at which that day began
---@field deals table<string, integer> by villager and offer

local market = {}

local LEDGER = "village_deals"
local USUAL_DAY_SECONDS = 1440
local DAILY_DEALS = 4
local RARE_FROM_COINS = 9 -- of what costs so much there is one a day

---@param offers Offer[]
---@param lots Lot[]
---@param buying boolean
local function add_offers(offers, lots, buying)
    for _, lot in ipairs(lots) do
        local count, item = lot[1]:match("^(%d*) ?(.+)$")
        offers[#offers + 1] = {
            id = (buying and "buy " or "sell ") .. item,
            buying = buying,
            goods = { item = item, count = tonumber(count) or 1 },
            price = lot[2],
            daily = lot[2] >= RARE_FROM_COINS and 1 or DAILY_DEALS,
        }
    end
end

---@param seller { calling: string, trade: Trade, style: VillageStyle }
---@return Offer[]
function market.offers(seller)
    local offers = {}
    add_offers(offers, seller.style.wares[seller.calling] or {}, true)
    add_offers(offers, seller.trade.sells, true)
    add_offers(offers, seller.trade.wants, false)
    return offers
end

--- A day is known by when its dawn was, so a night that is slept away begins a new one too. Where the sun stands
--- still, days have the usual length.
---@param player Player
---@return Ledger
local function ledger_of(player)
    local now, length = farvox.world_time(), farvox.day_length()
    local share_of_day = (farvox.time_of_day() - daytime.DAWN) % 1
    local dawn = now - (length > 0 and share_of_day * length or now % USUAL_DAY_SECONDS)
    local ledger = farvox.player_data(player, LEDGER)
    return ledger and math.abs(ledger.dawn - dawn) <= length / 24 + 1 and ledger or { dawn = dawn, deals = {} }
end

---@param seller Entity
---@param offer Offer
---@return string
local function entry(seller, offer)
    return seller.id .. " " .. offer.id
end

---@param player Player
---@param seller Entity
---@return fun(offer: Offer): integer how many deals of it are left today
function market.stock(player, seller)
    local deals = ledger_of(player).deals
    return function(offer) return offer.daily - (deals[entry(seller, offer)] or 0) end
end

---@param player Player
---@param seller Entity
---@param offer Offer
---@return boolean, string?
function market.deal(player, seller, offer)
    local ledger, key = ledger_of(player), entry(seller, offer)
    local made = ledger.deals[key] or 0
    if made >= offer.daily then
        return false, "No more of that today. Come back after dawn."
    end
    local coins = { item = "coin", count = offer.price }
    local done, why = player:exchange(offer.buying and coins or offer.goods, offer.buying and offer.goods or coins)
    if not done then
        return false, why
    end
    ledger.deals[key] = made + 1
    farvox.set_player_data(player, LEDGER, ledger)
    deeds.done(player, "trade", offer.goods.item)
    return true
end

return market
