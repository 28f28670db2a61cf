-- Hunger, above peaceful. Effort empties the belly, and a full one heals: first health, and then the golden hearts of a
-- varied diet, which take harm in its place.

local deeds = require("deeds")
local diet = require("living.diet")
local pulse = require("living.pulse")
local vector = require("common.vector")

local FULL = 20
local BRIMFUL = 24 -- so that a large meal is not wasted
local HEALS_FROM, HEALS_FAST_FROM = 14, 18
local HUNGRY = 6 -- rest alone goes no lower
local FULL_HEALTH = 20

-- In points of food. A quarter of an hour of walking and digging takes about 7.
local COST = { second = 0.001, step = 0.0013, running_step = 0.0022, dig = 0.012, blow = 0.03, healing = 0.25 }
local RUNNING_SPEED = 5
local CARRIED_SPEED = 12 -- anything faster is a fall or a teleport
local HARD_FACTOR = 1.5

local SECONDS_TO_HEAL, SECONDS_TO_STARVE = 4, 8
local LEAST_HEALTH_ON_NORMAL = 6

-- Beside blows. A mod that kills on purpose is not defied.
local CUSHIONED = { fall = true, burning = true, drowning = true }

---@class Belly
---@field food number
---@field golden integer points that are left, two to a heart
---@field meals string[]

---@class Appetite
---@field belly Belly what is saved
---@field most_golden integer
---@field seconds integer
---@field position Vector?
---@field shown integer? the food that the gauge has
---@field shown_golden integer?
---@field health_before integer? a harm that would have killed but for the golden hearts

local hunger = {}

--- Of those who feel hunger now.
---@type table<Player, Appetite>
local appetites = {}

---@param player Player
---@param appetite Appetite
local function show_and_save(player, appetite)
    local belly = appetite.belly
    appetite.shown, appetite.shown_golden = math.ceil(belly.food), belly.golden
    player:set_gauge("food", { value = appetite.shown, max = FULL, icon = "bread" })
    local golden = { value = belly.golden, max = appetite.most_golden, colour = "#ffc83c" }
    player:set_gauge("golden_hearts", appetite.most_golden > 0 and golden or nil)
    farvox.set_player_data(player, "belly", belly)
end

---@param player Player
local function forget(player)
    if appetites[player] then
        farvox.set_player_data(player, "belly", appetites[player].belly)
        player:set_gauge("food", nil)
        player:set_gauge("golden_hearts", nil)
        appetites[player] = nil
    end
end

--- Starts or ends their hunger, as their mode and the difficulty say.
---@param player Player
---@return Appetite?
local function appetite_of(player)
    if player.mode ~= "survival" or farvox.difficulty() == "peaceful" then
        forget(player)
    elseif not appetites[player] then
        local belly = farvox.player_data(player, "belly") or { food = FULL, golden = 0, meals = {} }
        appetites[player] = { belly = belly, most_golden = 2 * diet.golden_hearts(belly.meals), seconds = 0 }
        show_and_save(player, appetites[player])
    end
    return appetites[player]
end

--- Does nothing to a player who feels no hunger.
---@param player Player
---@param points number of 20
function hunger.spend(player, points)
    local appetite = appetites[player]
    if appetite then
        local factor = farvox.difficulty() == "hard" and HARD_FACTOR or 1
        appetite.belly.food = math.max(math.min(appetite.belly.food - points * factor, BRIMFUL), 0)
    end
end

--- Up to 20, or nil for a player who feels no hunger.
---@param player Player
---@return number?
function hunger.food(player)
    return appetites[player] and math.min(appetites[player].belly.food, FULL)
end

---@param player Player
---@param appetite Appetite
---@return number
local function cost_of_moving(player, appetite)
    local from, to = appetite.position, player.position
    appetite.position = to
    local blocks = from and vector.over_ground(from, to) or 0
    if blocks == 0 or blocks > CARRIED_SPEED or player.mount then
        return 0
    end
    return blocks * ((blocks > RUNNING_SPEED or player.swimming) and COST.running_step or COST.step)
end

---@param player Player
---@param appetite Appetite
local function heal(player, appetite)
    local belly, health = appetite.belly, player.health
    if health < FULL_HEALTH then
        player:set_health(health + 1)
    elseif belly.golden < appetite.most_golden then
        belly.golden = belly.golden + 1
    else
        return
    end
    hunger.spend(player, COST.healing)
end

---@param player Player
---@param is_surviving boolean
local function digest(player, is_surviving)
    local appetite = (is_surviving or appetites[player]) and appetite_of(player)
    if not appetite then
        return
    end
    local belly = appetite.belly
    hunger.spend(player, cost_of_moving(player, appetite) + (belly.food > HUNGRY and COST.second or 0))

    appetite.seconds = appetite.seconds + 1
    local food = math.ceil(belly.food)
    if food >= HEALS_FROM then
        if appetite.seconds % (food >= HEALS_FAST_FROM and SECONDS_TO_HEAL // 2 or SECONDS_TO_HEAL) == 0 then
            heal(player, appetite)
        end
    elseif food == 0 and appetite.seconds % SECONDS_TO_STARVE == 0 then
        if player.health > LEAST_HEALTH_ON_NORMAL or farvox.difficulty() == "hard" then
            player:hurt(1, { cause = "starvation", death = "starved" })
        end
    end

    food = math.ceil(belly.food)
    if food <= HUNGRY and appetite.shown > HUNGRY then
        player:set_hud("meal", { text = "You are hungry", item = "bread", area = "top", seconds = 6 })
    end
    if food ~= appetite.shown or belly.golden ~= appetite.shown_golden then
        show_and_save(player, appetite)
    end
end

---@param player Player
---@param appetite Appetite
---@param item Item
local function nourish(player, appetite, item)
    local belly = appetite.belly
    local share = diet.share(belly.meals, item.name)
    local food = belly.food + item.food * share
    belly.food = math.min(food, BRIMFUL)
    player:set_health(player.health + math.ceil((food - belly.food) / 2))

    diet.add(belly.meals, item.name)
    local gained = 2 * diet.golden_hearts(belly.meals) - appetite.most_golden
    appetite.most_golden = appetite.most_golden + gained
    belly.golden = math.min(belly.golden + math.max(gained, 0), appetite.most_golden)
    show_and_save(player, appetite)

    local remark = gained > 0 and "A varied diet: you gain a golden heart"
        or gained < 0 and "A plain diet: you lose a golden heart"
        or share < 0.75 and "The same again fills you less"
    if remark then
        local colour = gained > 0 and "gold" or nil
        player:set_hud("meal", { text = remark, item = item.name, colour = colour, area = "top", seconds = 4 })
    end
    if gained > 0 then
        farvox.play_sound("golden_heart", { player = player })
    end
end

farvox.on("eat", function(event)
    local appetite = event.nourishes and appetite_of(event.player)
    if appetite and appetite.belly.food > FULL - 1 and event.player.health == FULL_HEALTH then
        return false, "You are full."
    end
end)

farvox.follow("eat", function(event)
    local appetite, item = event.nourishes and appetite_of(event.player), farvox.item(event.item)
    if appetite and item then
        nourish(event.player, appetite, item)
    end
    deeds.done(event.player, "eat", event.item)
end)

---@param event HarmEvent
---@return Appetite? appetite if its golden hearts take some of the harm
local function cushion_of(event)
    local appetite = appetites[event.player]
    local counts = CUSHIONED[event.cause] or event.attacker or event.creature
    return appetite and appetite.belly.golden > 0 and counts and appetite or nil
end

farvox.on("death", function(event)
    local appetite = cushion_of(event)
    if appetite and event.player.health + appetite.belly.golden > event.amount then
        appetite.health_before = event.player.health
        return false
    end
end)

farvox.follow("harm", function(event)
    local player, appetite = event.player, cushion_of(event)
    if appetite and player.health > 0 then
        local taken = math.min(event.amount, appetite.belly.golden)
        local before = appetite.health_before
        player:set_health((before and before - event.amount or player.health) + taken)
        appetite.belly.golden, appetite.health_before = appetite.belly.golden - taken, nil
        show_and_save(player, appetite)
    end
end)

farvox.follow("death", function(event)
    local appetite = appetites[event.player]
    if appetite then
        appetite.belly.food, appetite.belly.golden = math.max(appetite.belly.food, HEALS_FROM), 0
        show_and_save(event.player, appetite)
    end
end)

farvox.follow("dig", function(event) hunger.spend(event.player, COST.dig) end)
farvox.follow("hit_entity", function(event) hunger.spend(event.player, COST.blow) end)
farvox.follow("join", function(event) appetite_of(event.player) end)
farvox.follow("leave", function(event) forget(event.player) end)
pulse.follow(digest)
for _, player in ipairs(farvox.players()) do
    appetite_of(player)
end

farvox.export("food", hunger.food)
farvox.export("spend_food", hunger.spend)

return hunger
