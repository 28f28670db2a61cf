-- The form in which a villager trades, and tells the way.

local discovery = require("exploring.discovery")
local market = require("villages.market")
local person = require("villages.person")
local routine = require("villages.routine")
local rumours = require("villages.rumours")
local vector = require("common.vector")
local village = require("villages.village")

---@class Conversation
---@field player Player
---@field entity Entity
---@field person Person
---@field page string
---@field words string what the villager said last

local talk = {}

local PAGES = { { id = "buy", text = "Buy" }, { id = "sell", text = "Sell" }, { id = "way", text = "Ask the way" } }
local WOKEN = "Mmh? At this hour? Well, I am up now."

---@type fun(conversation: Conversation): boolean, string?
local show

---@alias ButtonAct fun(): boolean|string, string?

--- Wraps what a button does, so that it works only face to face.
---@param conversation Conversation
---@param act ButtonAct
---@return ButtonAct
local function in_person(conversation, act)
    return function()
        local entity, player = conversation.entity, conversation.player
        if not entity.exists or vector.distance(entity.position, player.position) > routine.TALKS_WITHIN then
            return false, conversation.person.name .. " is too far away."
        end
        local answer, why = act()
        show(conversation)
        return answer, why
    end
end

---@param conversation Conversation
---@param offer Offer
---@param left integer
---@return Widget
local function offer_button(conversation, offer, left)
    local player, entity = conversation.player, conversation.entity
    local goods = farvox.count_in_words(offer.goods.item, offer.goods.count)
    local coins = farvox.count_in_words("coin", offer.price)
    local can_pay = player:count(offer.buying and "coin" or offer.goods.item)
        >= (offer.buying and offer.price or offer.goods.count)
    return {
        type = "button", id = offer.id, item = offer.goods.item, text = goods, disabled = left == 0,
        detail = left > 0 and coins or "tomorrow", colour = can_pay and left > 0 and "green" or nil,
        tooltip = ("%d of %d left today. You have %s."):format(left, offer.daily,
            farvox.count_in_words(offer.goods.item, player:count(offer.goods.item))),
        on_press = in_person(conversation, function()
            local done, why = market.deal(player, entity, offer)
            if not done then
                return false, why
            end
            farvox.play_sound("coins", { pos = entity.position })
            person.say(entity, conversation.person, "thanks", "nod")
            return ("You %s %s for %s."):format(offer.buying and "buy" or "sell", goods, coins)
        end),
    }
end

---@param conversation Conversation
---@param place Place
---@return Widget
local function place_button(conversation, place)
    local player, entity = conversation.player, conversation.entity
    local from = conversation.person.place.origin
    return {
        type = "button", id = "way " .. place.id, text = rumours.label(place),
        detail = rumours.way(from, place),
        on_press = in_person(conversation, function()
            conversation.words = rumours.tell(from, place)
            person.say(entity, conversation.person, "chatter", "talk")
            if discovery.knows(player, place) then
                return "It is on your map already."
            elseif not discovery.add_rumour(player, place) then
                return false, "Your map has no room for another mark."
            end
            return "It is marked on your map and your compass."
        end),
    }
end

---@param conversation Conversation
---@return Widget[]
local function page_of(conversation)
    local widgets = {}
    if conversation.page == "way" then
        for _, place in ipairs(rumours.known_to(conversation.person)) do
            widgets[#widgets + 1] = place_button(conversation, place)
        end
        return #widgets > 0 and widgets or { { text = "There is nothing but wilderness around.", colour = "grey" } }
    end
    local stock = market.stock(conversation.player, conversation.entity)
    for _, offer in ipairs(market.offers(conversation.person)) do
        if offer.buying == (conversation.page == "buy") then
            widgets[#widgets + 1] = offer_button(conversation, offer, stock(offer))
        end
    end
    return widgets
end

function show(conversation)
    local self, player = conversation.person, conversation.player
    local widgets = { { text = ('"%s"'):format(conversation.words), colour = "gold" } }
    if #self.trade.sells > 0 then
        widgets[2] = {
            type = "choice", id = "page", value = conversation.page, options = PAGES,
            on_change = function(_, values)
                conversation.page = tostring(values.page)
                return select(2, in_person(conversation, function() return true end)())
            end,
        }
    end
    table.insert(widgets, { type = "scroll", lines = 12, widgets = page_of(conversation) })
    table.insert(widgets, { type = "row", widgets = {
        { type = "item", item = "coin", text = "You have " .. farvox.count_in_words("coin", player:count("coin")) },
        { type = "space" },
        { type = "button", id = "farewell", text = "Farewell", closes = true },
    } })
    local title = self.calling == "child" and "Little " .. self.name or ("%s the %s"):format(self.name, self.calling)
    return player:show_form({
        name = routine.form_name(conversation.entity),
        title = self.place and ("%s of %s"):format(title, village.name(self.place)) or title,
        widgets = widgets,
    })
end

---@param entity Entity
---@param player Player
---@return boolean|string|nil, string?
function talk.begin(entity, player)
    local self = person.of(entity)
    if farvox.now() < self.afraid_until then
        return false, self.name .. " is too frightened to talk."
    elseif not player.shows_forms then
        local place = rumours.known_to(self)[1]
        return ("%s: %s"):format(self.name, place and rumours.tell(self.place.origin, place) or self.trade.sayings[1])
    end
    local words = self.in_bed and WOKEN or self.trade.sayings[math.random(#self.trade.sayings)]
    local page = #self.trade.sells > 0 and "buy" or "way"
    routine.attend(entity, self, player)
    person.say(entity, self, "chatter", "talk")
    show({ player = player, entity = entity, person = self, page = page, words = words })
    return nil
end

return talk
