-- The work of furnaces and campfires.
--
-- A hearth is an ordinary container with a block timer. The ingredients stay in their slots until the timer ends, and
-- one write then turns them into the output. So no item is ever anywhere but in a slot, and digging, a crash or a
-- rollback needs no care here. Heat that is left over waits in the block's data for the next batch.

local hearth_recipes = require("homestead.hearth_recipes")
local slots = require("homestead.slots")
local vector = require("common.vector")

local INPUTS, OUTPUTS, FUEL = { 1, 2, 3 }, { 4, 5 }, 6
local SOURCES = { FUEL, 1, 2, 3 } -- a rollback may return fuel to any slot
local SPEEDS = { blast_furnace = 2, smoker = 2 }

---@class Fire what a hearth keeps in its block's data
---@field heat integer the measures that are left
---@field full_heat integer? those that the last piece of fuel gave
---@field making string? the item that the timer runs for
---@field chosen string? the item that a player asked for, where the same ingredients make several
---@field loaded table<string, boolean>? those of a hearth's own products that a player has put in, as iron for steel

---@class Hearth
---@field pos Vector
---@field block string
---@field container Container
---@field stacks Slots
---@field fire Fire
---@field burns_fuel boolean
---@field book HearthBook

---@alias HearthState "working"|"empty"|"no_recipe"|"no_fuel"|"full"

local hearth = { INPUTS = INPUTS, OUTPUTS = OUTPUTS, FUEL = FUEL, SOURCES = SOURCES }

-- The block there must be a hearth, if it is a container.
---@param pos Vector
---@return Hearth?
function hearth.at(pos)
    local container = farvox.container(pos)
    if not container then
        return nil
    end
    local fire = farvox.block_data(pos, "fire") or { heat = 0 }
    local burns_fuel = container.slot_count >= FUEL
    return { pos = pos, block = farvox.block_name(pos), container = container, stacks = container:slots(), fire = fire,
        burns_fuel = burns_fuel, book = hearth_recipes.book(burns_fuel) }
end

-- One that is lit as it is placed. It burns on when it has nothing to cook, until it is put out.
---@param self Hearth
---@return boolean
function hearth.is_open_fire(self)
    return farvox.block_property(self.block, "lit") == true
end

---@param self Hearth
---@param recipe HearthRecipe
---@return number
function hearth.seconds_for(self, recipe)
    return recipe.seconds / (SPEEDS[self.block] or 1)
end

-- The slots as one batch leaves them; nil if its output has no room.
---@param self Hearth
---@param recipe HearthRecipe
---@return Slots?
local function after_batch(self, recipe)
    local after = slots.copy(self.stacks)
    local fits = slots.add(after, OUTPUTS, recipe.output)
    for _, items in ipairs(hearth_recipes.portion(recipe, slots.count(after, SOURCES))) do
        slots.remove(after, SOURCES, items)
        local vessel = hearth_recipes.vessels[items.item]
        fits = fits and (not vessel or slots.add(after, OUTPUTS, { item = vessel, count = items.count }))
    end
    return fits and after or nil
end

---@param self Hearth
---@return integer? slot
local function find_fuel(self)
    for _, number in ipairs(SOURCES) do
        if self.stacks[number] and self.book.heat[self.stacks[number].item] then
            return number
        end
    end
    return nil
end

---@param self Hearth
---@return HearthRecipe?
local function find_recipe(self)
    local counts, first = slots.count(self.stacks, SOURCES), nil
    for _, recipe in ipairs(self.book.recipes) do
        local is_chosen = recipe.output.item == self.fire.chosen
        if (is_chosen or not first) and hearth_recipes.batches(recipe, counts) > 0 then
            if is_chosen or not self.fire.chosen then
                return recipe
            end
            first = recipe
        end
    end
    return first
end

---@param self Hearth
---@param recipe HearthRecipe
---@return boolean
local function lacks_heat(self, recipe)
    return self.burns_fuel and recipe.needs_heat and self.fire.heat == 0
end

-- What it would do next. This changes nothing.
---@param self Hearth
---@return HearthState
---@return HearthRecipe?
function hearth.plan(self)
    if not (self.stacks[1] or self.stacks[2] or self.stacks[3]) then
        return "empty"
    end
    local recipe = find_recipe(self)
    if not recipe then
        return "no_recipe"
    elseif not after_batch(self, recipe) then
        return "full", recipe
    elseif lacks_heat(self, recipe) and not find_fuel(self) then
        return "no_fuel", recipe
    end
    return "working", recipe
end

---@param self Hearth
---@return boolean
local function burn_fuel(self)
    local number = assert(find_fuel(self))
    local item = self.stacks[number].item
    local vessel = hearth_recipes.vessels[item]
    slots.remove(self.stacks, { number }, { item = item, count = 1 })
    self.stacks[number] = self.stacks[number] or (vessel and { item = vessel, count = 1 })
    if not self.container:set_slots(self.stacks) then
        return false
    end
    self.fire.heat, self.fire.full_heat = self.book.heat[item], self.book.heat[item]
    return true
end

---@param self Hearth
---@param is_working boolean
local function show_fire(self, is_working)
    local is_lit = farvox.block_property(self.pos, "lit")
    if is_lit ~= nil and is_lit ~= is_working and (is_working or not hearth.is_open_fire(self)) then
        farvox.set_block_properties(self.pos, { lit = is_working })
        if is_working then
            farvox.play_sound("fire_catches", { pos = vector.middle(self.pos) })
        end
    end
end

-- Notes that a player has put the input slots as they are.
---@param self Hearth
function hearth.accept_inputs(self)
    local loaded = {}
    for item in pairs(slots.count(self.stacks, INPUTS)) do
        loaded[item] = self.book.products[item]
    end
    self.fire.loaded = next(loaded) and loaded or nil
end

-- A rollback returns stolen ingots to the first free slot, where they would be turned into steel.
---@param self Hearth
function hearth.move_strays_to_output(self)
    for _, number in ipairs(INPUTS) do
        local stack = self.stacks[number]
        local is_stray = stack and self.book.products[stack.item] and not (self.fire.loaded or {})[stack.item]
        local after = is_stray and slots.is_plain(stack) and slots.copy(self.stacks)
        if after and slots.add(after, OUTPUTS, stack) then
            after[number] = nil
            self.stacks = self.container:set_slots(after) and after or self.stacks
        end
    end
end

-- Starts, changes or stops the work to suit what is in the slots. A batch that is under way goes on undisturbed.
---@param self Hearth
function hearth.tend(self)
    local state, recipe = hearth.plan(self)
    local fire = self.fire
    if not recipe or recipe.output.item ~= fire.chosen then
        fire.chosen = nil
    end
    if state == "working" and recipe then
        -- While the disk fails, the timer only brings another try.
        local is_heated = not lacks_heat(self, recipe) or burn_fuel(self)
        if fire.making ~= recipe.output.item or not farvox.block_timer(self.pos) then
            farvox.start_block_timer(self.pos, hearth.seconds_for(self, recipe))
        end
        fire.making = is_heated and recipe.output.item or nil
    else
        farvox.stop_block_timer(self.pos)
        fire.making = nil
    end
    local is_cold = fire.heat == 0 and not (fire.making or fire.chosen or fire.loaded)
    farvox.set_block_data(self.pos, "fire", not is_cold and fire or nil)
    show_fire(self, fire.making ~= nil)
end

-- The timer has ended. A rollback or another mod may have changed the slots since it began.
---@param self Hearth
function hearth.finish_batch(self)
    hearth.move_strays_to_output(self)
    local state, recipe = hearth.plan(self)
    if state == "working" and recipe and recipe.output.item == self.fire.making and not lacks_heat(self, recipe) then
        local after = assert(after_batch(self, recipe))
        if self.container:set_slots(after) then
            self.stacks = after
            self.fire.heat = self.fire.heat - ((self.burns_fuel and recipe.needs_heat) and 1 or 0)
            farvox.play_sound(self.burns_fuel and "furnace_done" or "sizzle", { pos = vector.middle(self.pos) })
        end
    end
    hearth.tend(self)
end

return hearth
