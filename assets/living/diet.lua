-- What a player's last meals are worth. The same food again fills less, and many different ones give golden hearts.

local REMEMBERED_MEALS = 10
local LOSS_PER_REPEAT = 0.1
local LEAST_SHARE = 0.5
local DISH_FOOD = 8 -- from so much on, a food counts as two kinds
local MOST_HEARTS = 5

local diet = {}

--- The share of its `food` that an item gives now.
---@param meals string[] oldest first
---@param item string
---@return number
function diet.share(meals, item)
    local share = 1
    for _, meal in ipairs(meals) do
        share = share - (meal == item and LOSS_PER_REPEAT or 0)
    end
    return math.max(share, LEAST_SHARE)
end

---@param meals string[]
---@param item string
function diet.add(meals, item)
    meals[#meals + 1] = item
    if #meals > REMEMBERED_MEALS then
        table.remove(meals, 1)
    end
end

--- One for three kinds, and one more for every further two.
---@param meals string[]
---@return integer
function diet.golden_hearts(meals)
    local kinds, seen = 0, {}
    for _, meal in ipairs(meals) do
        local item = not seen[meal] and farvox.item(meal)
        if item then
            kinds = kinds + (item.food >= DISH_FOOD and 2 or 1)
        end
        seen[meal] = true
    end
    return math.max(math.min((kinds - 1) // 2, MOST_HEARTS), 0)
end

return diet
