-- The screen of a furnace or a campfire, and the behaviour `hearth` that opens it.

local deeds = require("deeds")
local hearth = require("homestead.hearth")
local hearth_recipes = require("homestead.hearth_recipes")
local slots = require("homestead.slots")
local vector = require("common.vector")
local wording = require("common.wording")

local FORM = "hearth"
local REFRESH_SECONDS = 0.25
local FLAME_PICTURES = 4
local MOST_OFFERS = 18

---@type table<HearthState, string>
local STATUS = {
    empty = "Put something in, or choose below.",
    no_recipe = "That makes nothing yet. The recipe book says what goes together.",
    no_fuel = "It needs fuel: coal, planks or lava.",
    full = "Take out what is done.",
}

---@class HearthViewer
---@field pos Vector
---@field offers HearthRecipe[] what they could make as they opened it; fixed, so that no button moves under the pointer
---@field counts table<string, integer> of what they carry
---@field outputs table<string, integer> what lay in the output slots at the last look
---@field was_working boolean? at the last refresh
---@field timer Timer

---@type table<Player, HearthViewer>
local viewers = {}

-- The blocks that have been opened as hearths, whichever mod's they are. Any other container is passed over.
---@type table<string, boolean>
local opened = {}

-- What has a name of its own is never loaded unasked.
---@param player Player
---@return table<string, integer>
local function count_plain_items(player)
    local counts = {}
    for _, stack in pairs(player:slots()) do
        if slots.is_plain(stack) then
            counts[stack.item] = (counts[stack.item] or 0) + stack.count
        end
    end
    return counts
end

---@param book HearthBook
---@param counts table<string, integer>
---@return HearthRecipe[]
local function list_offers(book, counts)
    local offers, listed = {}, {}
    for _, recipe in ipairs(book.recipes) do
        if not listed[recipe.output.item] and hearth_recipes.batches(recipe, counts) > 0 then
            listed[recipe.output.item] = true
            offers[#offers + 1] = recipe
        end
    end
    return offers
end

-- Adds a piece of the player's fuel to `portion`, unless there is heat for all that waits.
---@param self Hearth
---@param recipe HearthRecipe
---@param counts table<string, integer>
---@param portion Stack[]
local function add_fuel(self, recipe, counts, portion)
    local present = self.stacks[hearth.FUEL]
    local heat = self.fire.heat + (present and present.count * (self.book.heat[present.item] or 0) or 0)
    if heat > hearth_recipes.batches(recipe, slots.count(self.stacks, hearth.SOURCES)) then
        return
    end
    for _, item in ipairs(self.book.fuels) do
        if counts[item] and (not present or present.item == item) and not hearth_recipes.vessels[item] then
            portion[#portion + 1] = { item = item, count = 1 }
            return
        end
    end
end

-- Moves the ingredients of one batch from the player to the hearth.
---@param self Hearth
---@param player Player
---@param recipe HearthRecipe
---@return boolean
---@return string?
local function load_batch(self, player, recipe)
    local counts = count_plain_items(player)
    if hearth_recipes.batches(recipe, counts) == 0 then
        return false, "You lack the ingredients."
    end
    local portion = hearth_recipes.portion(recipe, counts)
    if self.burns_fuel and recipe.needs_heat then
        add_fuel(self, recipe, counts, portion)
    end
    local after = slots.copy(self.stacks)
    for _, items in ipairs(portion) do
        local is_fuel = self.book.heat[items.item]
        if not (is_fuel and slots.add(after, { hearth.FUEL }, items) or slots.add(after, hearth.INPUTS, items)) then
            return false, "There is no room for that."
        end
    end
    local is_stored, why = self.container:set_slots(after)
    if is_stored then
        assert(player:take(portion))
        self.stacks, self.fire.chosen = after, recipe.output.item
        hearth.accept_inputs(self)
        hearth.tend(self)
    end
    return is_stored, why
end

---@param self Hearth
---@param state HearthState
---@return Widget
local function flame(self, state)
    local share = self.fire.heat > 0 and self.fire.heat / self.fire.full_heat or 1
    local size = state == "working" and math.ceil(share * FLAME_PICTURES) or 0
    if not self.burns_fuel and farvox.block_property(self.pos, "lit") then
        size = FLAME_PICTURES
    end
    local tooltip = self.fire.heat > 0 and ("Heat for %d more"):format(self.fire.heat) or nil
    local texture = size < FLAME_PICTURES and "hearth_flame_" .. size or "flame"
    return { type = "picture", texture = texture, lines = 2, tooltip = tooltip, live = true }
end

---@param self Hearth
---@return Widget[]
local function work_widgets(self)
    local state, recipe = hearth.plan(self)
    local status, progress = STATUS[state], 0
    if state == "working" and recipe then
        local seconds = hearth.seconds_for(self, recipe)
        status = "Making " .. farvox.count_in_words(recipe.output.item, recipe.output.count)
        progress = math.max(1 - (farvox.block_timer(self.pos) or seconds) / seconds, 0)
    end
    local row = {
        { type = "slots", text = "Input", first = 1, count = #hearth.INPUTS, accepts = self.book.ingredients },
        flame(self, state),
        { type = "progress", id = "progress", value = progress, colour = "orange", grow = true },
        { type = "slots", id = "output", text = "Output", first = hearth.OUTPUTS[1], count = 2, put = false },
    }
    if self.burns_fuel then
        local fuel = { type = "slots", text = "Fuel", first = hearth.FUEL, count = 1, accepts = self.book.fuels }
        table.insert(row, 2, fuel)
    end
    return {
        { type = "row", widgets = row },
        { id = "status", text = status, colour = state == "working" and "orange" or "grey", live = true },
    }
end

---@param viewer HearthViewer
---@return Widget
local function offer_widgets(viewer)
    local buttons = {}
    for _, recipe in ipairs(viewer.offers) do
        local needs = {}
        for number, input in ipairs(recipe.inputs) do
            needs[number] = farvox.count_in_words(input.name, input.count)
        end
        buttons[#buttons + 1] = {
            type = "button", id = recipe.output.item, item = recipe.output, live = true,
            tooltip = ("%s: %s"):format(farvox.item(recipe.output.item).title, table.concat(needs, ", ")),
            disabled = hearth_recipes.batches(recipe, viewer.counts) == 0,
        }
    end
    local grid = { type = "grid", columns = MOST_OFFERS // 2, widgets = buttons }
    return #buttons > MOST_OFFERS and { type = "scroll", lines = 4, widgets = { grid } } or grid
end

---@type fun(player: Player)
local refresh

---@param player Player
---@param id string an item, or `light` for a campfire's switch
---@return boolean
---@return string?
local function press(player, _, id)
    local viewer = viewers[player]
    local self = viewer and hearth.at(viewer.pos)
    if not self then
        return false
    end
    local is_done, why = farvox.may_build(player, self.pos)
    is_done = is_done or farvox.places.is_guarded(self.pos) -- there it is for anyone who could open it
    if is_done and id == "light" then
        local is_lit = farvox.block_property(self.pos, "lit")
        is_done, why = farvox.set_block_properties(self.pos, { lit = not is_lit })
        farvox.play_sound(is_lit and "sizzle" or "fire_catches", { pos = vector.middle(self.pos) })
    end
    for _, recipe in ipairs(viewer.offers) do
        if is_done and recipe.output.item == id then
            is_done, why = load_batch(self, player, recipe)
        end
    end
    viewer.counts = count_plain_items(player)
    refresh(player)
    return is_done, why
end

---@param player Player
local function forget_viewer(player)
    if viewers[player] and not (player.online and player.form == FORM) then
        viewers[player].timer:cancel()
        viewers[player] = nil
    end
end

---@param self Hearth
---@param viewer HearthViewer
---@return Form
local function form_of(self, viewer)
    local widgets = work_widgets(self)
    if #viewer.offers > 0 then
        widgets[#widgets + 1] = offer_widgets(viewer)
    end
    widgets[#widgets + 1] = { type = "inventory" }
    local is_lit = farvox.block_property(self.pos, "lit")
    if hearth.is_open_fire(self) then
        widgets[#widgets + 1] = { type = "button", id = "light", text = is_lit and "Put it out" or "Light it",
            disabled = self.fire.making ~= nil, live = true }
    end
    viewer.outputs = slots.count(self.stacks, hearth.OUTPUTS)
    local title = wording.capitalised(wording.item(self.block))
    return { name = FORM, title = title, container = self.pos, widgets = widgets, on_press = press }
end

function refresh(player)
    forget_viewer(player)
    local viewer = viewers[player]
    local self = viewer and hearth.at(viewer.pos)
    if self then
        player:update_form(form_of(self, viewer))
    end
end

---@param event BlockUse
---@return string?
local function open(event)
    local player, self = event.player, hearth.at(event.pos)
    if not self then
        return "That cannot be used at the moment."
    end
    opened[event.block] = true
    hearth.move_strays_to_output(self)
    hearth.tend(self)
    if viewers[player] then
        viewers[player].timer:cancel()
    end
    local counts = count_plain_items(player)
    local viewer = { pos = event.pos, counts = counts, offers = list_offers(self.book, counts), outputs = {} }
    viewer.timer = farvox.every(REFRESH_SECONDS, function()
        forget_viewer(player)
        if viewers[player] and (viewer.was_working or farvox.block_timer(viewer.pos)) then
            refresh(player)
        end
        viewer.was_working = farvox.block_timer(viewer.pos) ~= nil
    end)
    viewers[player] = viewer
    player:show_form(form_of(self, viewer))
    return nil
end

-- A player has moved items in or out. What has left the output slots is their deed.
---@param event AccessEvent
local function follow_move(event)
    local player, viewer = event.player, viewers[event.player]
    local self = opened[farvox.block_name(event.pos)] and hearth.at(event.pos)
    if not self then
        return
    end
    hearth.accept_inputs(self)
    hearth.tend(self)
    if viewer then
        local counts = count_plain_items(player)
        for _, recipe in ipairs(self.book.recipes) do
            local item = recipe.output.item
            if viewer.outputs[item] and (counts[item] or 0) > (viewer.counts[item] or 0) then
                viewer.outputs[item] = nil
                deeds.done(player, farvox.item(item).heals > 0 and "cook" or "smelt", item)
            end
        end
        viewer.counts = counts
    end
    for other, each in pairs(viewers) do
        if vector.equal(each.pos, event.pos) then
            refresh(other)
        end
    end
end

-- The verb `craft` makes a hearth's recipe at once, for bots and for games of release 1.0.
---@param event CraftEvent
local function follow_craft(event)
    for _, recipe in ipairs(hearth_recipes.book(true).recipes) do
        if recipe.output.item == event.item then
            for _, input in ipairs(recipe.inputs) do
                local vessel = hearth_recipes.vessels[input.name]
                if vessel then
                    local batches = event.count // recipe.output.count
                    event.player:give_or_drop({ item = vessel, count = batches * input.count })
                end
            end
            return
        end
    end
end

farvox.behaviour("hearth", {
    on_use = open,
    on_timer = function(event)
        local self = hearth.at(event.pos)
        if self then
            hearth.finish_batch(self)
        end
    end,
    -- A rollback or a paste brings a hearth that was at work, but not its timer, and its contents come later.
    on_change = function(event)
        if farvox.block_property(event.state, "lit") and not farvox.block_timer(event.pos) then
            farvox.start_block_timer(event.pos, 1)
        end
    end,
})
farvox.follow("container", follow_move)
farvox.follow("craft", follow_craft)
