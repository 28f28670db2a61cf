-- What hearths make, and what heats them. These are the recipe book's own recipes, but for one thing: the ingredient
-- `fuel` stands for one measure of heat, of which a piece of fuel may give several.

---@class HearthRecipe
---@field output Stack
---@field inputs Ingredient[] without the fuel
---@field seconds number
---@field needs_heat boolean false where an ingredient is the fuel, as coal is for steel

---@class HearthBook
---@field recipes HearthRecipe[] those with the most ingredients first, so that a stew wins over a roast
---@field ingredients string[] the items that its input slots take
---@field products table<string, boolean> the items that it makes, other than fuel
---@field fuels string[] the items that its fuel slot takes, the best first; none for a campfire
---@field heat table<string, integer> the measures that each of those gives
---@field read_at number

local USUAL_SECONDS = 6
local KEEP_SECONDS = 30 -- another mod's reload may bring new recipes
local RICH_FUELS = { tallow = 4, coal = 8, lava_bucket = 64 }

local hearth_recipes = {}

-- What is left of an item that is used up.
---@type table<string, string>
hearth_recipes.vessels = { milk_bucket = "bucket", water_bucket = "bucket", lava_bucket = "bucket" }

---@param book HearthBook
---@param recipe Recipe
local function add_recipe(book, recipe)
    local inputs, needs_heat = {}, recipe.station == "campfire"
    for _, input in ipairs(recipe.inputs) do
        if input.name == "fuel" then
            needs_heat = true
            for _, item in ipairs(input.items) do
                if not book.heat[item] then
                    book.heat[item] = RICH_FUELS[item] or 1
                    book.fuels[#book.fuels + 1] = item
                end
            end
        else
            inputs[#inputs + 1] = input
        end
    end
    local seconds = recipe.seconds > 0 and recipe.seconds or USUAL_SECONDS
    table.insert(book.recipes, { output = recipe.output, inputs = inputs, seconds = seconds, needs_heat = needs_heat })
end

---@param stations string[]
---@return HearthBook
local function read_book(stations)
    local book = { recipes = {}, ingredients = {}, products = {}, fuels = {}, heat = {}, read_at = farvox.now() }
    for _, station in ipairs(stations) do
        for _, recipe in ipairs(farvox.recipes { station = station }) do
            add_recipe(book, recipe)
        end
    end
    if #book.fuels > 0 then
        book.heat.lava_bucket = RICH_FUELS.lava_bucket
        book.fuels[#book.fuels + 1] = "lava_bucket"
    end
    table.sort(book.recipes, function(one, other) return #one.inputs > #other.inputs end)

    local listed = {}
    for _, recipe in ipairs(book.recipes) do
        book.products[recipe.output.item] = not book.heat[recipe.output.item] or nil
        for _, input in ipairs(recipe.inputs) do
            for _, item in ipairs(input.items) do
                if not listed[item] and not book.heat[item] then
                    listed[item] = true
                    book.ingredients[#book.ingredients + 1] = item
                end
            end
        end
    end
    return book
end

---@type table<boolean, HearthBook>
local books = {}

-- A hearth that burns fuel also cooks what a campfire does.
---@param burns_fuel boolean
---@return HearthBook
function hearth_recipes.book(burns_fuel)
    if not books[burns_fuel] or farvox.now() > books[burns_fuel].read_at + KEEP_SECONDS then
        books[burns_fuel] = read_book(burns_fuel and { "furnace", "campfire" } or { "campfire" })
    end
    return books[burns_fuel]
end

---@param recipe HearthRecipe
---@param counts table<string, integer> by item
---@return integer
function hearth_recipes.batches(recipe, counts)
    local batches = math.maxinteger
    for _, input in ipairs(recipe.inputs) do
        local found = 0
        for _, item in ipairs(input.items) do
            found = found + (counts[item] or 0)
        end
        if found < input.count then
            return 0
        end
        batches = math.min(batches, found // input.count)
    end
    return batches
end

-- The items of `counts` that one batch takes. There must be enough.
---@param recipe HearthRecipe
---@param counts table<string, integer>
---@return Stack[]
function hearth_recipes.portion(recipe, counts)
    local portion = {}
    for _, input in ipairs(recipe.inputs) do
        local lacking = input.count
        for _, item in ipairs(input.items) do
            local share = math.min(lacking, counts[item] or 0)
            if share > 0 then
                portion[#portion + 1] = { item = item, count = share }
                lacking = lacking - share
            end
        end
    end
    return portion
end

return hearth_recipes
