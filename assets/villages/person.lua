-- Who a villager is. It follows from their spot and their id, so they are the same on each visit.

local lots = require("common.lots")
local trades = require("villages.trades")
local village = require("villages.village")

---@class Person what a villager has in mind, which is lost when they are unloaded. Times are of `farvox.now`.
---@field name string
---@field number integer which of the village's people they are
---@field calling string the name of their trade
---@field trade Trade
---@field style VillageStyle
---@field place Place? nil for one who was summoned
---@field plan VillagePlan?
---@field home Spot? beside their bed, which it faces
---@field features string[] options of the model
---@field pitch number of their voice
---@field lateness number in hours, by which their day follows the clock
---@field activity string? as of their last turn
---@field at Spot? where they last arrived
---@field journey Journey?
---@field moves_on_at number
---@field afraid_until number
---@field greeted_at number?
---@field customers table<Player, boolean> who have their form open
---@field pose string?
---@field outfit string?
---@field in_bed boolean?
---@field known Place[]? what they can tell of, once they were asked

local person = {}

local CHILD_SCALE = 0.68
local COATS_PER_STYLE = 4
local FEATURES = {
    {}, { "beard" }, { "whiskers" }, { "beard", "spectacles" },
    { "braids" }, { "bun" }, { "bun", "spectacles" }, { "braids" },
}
local LOW_VOICES = 4 -- the first so many of those

---@param entity Entity
---@param self Person
local function give_looks(entity, self)
    local id, is_child = entity.id, self.calling == "child"
    local looks = lots.draw(id, "features", #FEATURES)
    self.features = is_child and lots.pick(id, "features", { {}, { "braids" } }) or FEATURES[looks]
    self.pitch = (is_child and 1.6 or looks <= LOW_VOICES and 0.68 or 1.05) + lots.draw(id, "voice", 25) / 100
    entity:set_look({
        coat = ("%s_%d"):format(self.style.name, lots.draw(id, "coat", COATS_PER_STYLE)),
        scale = is_child and CHILD_SCALE or 0.93 + lots.draw(id, "height", 10) / 100,
    })
end

---@param entity Entity
---@return Person
function person.of(entity)
    local self = entity.memory
    if self.name then
        return self
    end
    local place, spot = farvox.places.of(entity)
    self.place, self.home, self.plan, self.style = place, spot, place and village.plan(place), village.style(place)
    self.number = spot and self.plan.numbers[spot.index] or entity.id
    self.calling = spot and trades[spot.data.trade or ""] and spot.data.trade or "farmer"
    self.trade = trades[self.calling]

    -- Neighbours take the names in turn, so that no two share one.
    local names = self.style.people
    self.name = names[(lots.draw(place and place.id or 0, "names", #names) + self.number) % #names + 1]
    self.lateness = lots.draw(entity.id, "lateness", 40) / 60
    self.moves_on_at, self.afraid_until, self.customers = 0, 0, {}
    give_looks(entity, self)
    return self
end

---@param entity Entity
---@param self Person
---@param outfit "day"|"evening"|"night"
function person.dress(entity, self, outfit)
    if outfit == self.outfit then
        return
    end
    self.outfit = outfit
    local show = { table.unpack(self.features) }
    for _, option in ipairs(outfit == "night" and { "nightcap" } or self.trade.wears) do
        table.insert(show, option)
    end
    if outfit == "evening" then
        table.insert(show, "lantern")
    end
    entity:set_look({ show = show })
end

--- Holds an animation, or with nil none.
---@param entity Entity
---@param self Person
---@param pose string?
function person.pose(entity, self, pose)
    if pose ~= self.pose then
        self.pose = pose
        entity:play(pose, true)
    end
end

---@param entity Entity
---@param self Person
---@param sound string
---@param gesture string?
function person.say(entity, self, sound, gesture)
    farvox.play_sound("villager_" .. sound, { pos = entity.position, pitch = self.pitch })
    if gesture then
        self.pose = nil
        entity:play(gesture)
    end
end

return person
