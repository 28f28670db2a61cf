-- What is saved with an animal, and how that shows on it. Its times are the world's, so they pass while it is unloaded.

---@class Life
---@field grown_at number? while it is young
---@field coat string? that it will have then, if it has another until then
---@field ready_at number? when it next has its product
---@field breeds_at number?
---@field trust integer? the feeds that it has had towards being tame
---@field tame boolean?
---@field stays boolean? a companion that was told to
---@field saddled boolean?

local life = { GROWING_SECONDS = 900 }

local KEY = "life"
local YOUNG_SCALES = { 0.85, 0.7, 0.55 } -- by the thirds of its youth that are left

---@param animal Entity
---@param kind AnimalKind
---@return string?
local function wild_coat(animal, kind)
    if kind.coat_in then
        return kind.coat_in[farvox.biome(animal.position)]
    end
    return kind.coats and kind.coats[animal.id % #kind.coats + 1]
end

---@param animal Entity
---@param mind AnimalMind
function life.load(animal, mind)
    if animal.wild then
        mind.life = {}
        local product = mind.kind.product
        animal:set_look({ coat = wild_coat(animal, mind.kind), show = { product and product.part } })
    else
        mind.life = farvox.entity_data(animal, KEY) or {}
        life.show(animal, mind)
    end
end

--- Brings its life up to the world's time, and its look up to its life.
---@param animal Entity
---@param mind AnimalMind
function life.show(animal, mind)
    local record, kind = mind.life, mind.kind
    local now = (record.grown_at or record.ready_at) and farvox.world_time() or 0
    local look = { show = {} }
    mind.due = nil

    if record.grown_at and now < record.grown_at then
        local stage_seconds = life.GROWING_SECONDS / #YOUNG_SCALES
        local stages_left = math.min(math.ceil((record.grown_at - now) / stage_seconds), #YOUNG_SCALES)
        look.scale, look.coat = YOUNG_SCALES[stages_left], kind.young_coat
        mind.due = record.grown_at - (stages_left - 1) * stage_seconds
    elseif record.grown_at then
        look.scale, look.coat = 1, record.coat
        record.grown_at, record.coat = nil, nil
        if not animal.wild then
            farvox.set_entity_data(animal, KEY, record)
        end
    end

    if record.ready_at and now < record.ready_at then
        mind.due = math.min(mind.due or math.huge, record.ready_at)
    elseif kind.product and (kind.product.on_young or not record.grown_at) then
        look.show[1] = kind.product.part
    end
    if record.tame then
        look.show = { "scarf", record.saddled and "saddle" or nil }
        if kind.light and not animal.item then
            animal:hold(kind.light)
        end
    end
    animal:set_look(look)
end

--- After any change to its life. It must have been kept.
---@param animal Entity
---@param mind AnimalMind
function life.save(animal, mind)
    farvox.set_entity_data(animal, KEY, mind.life)
    life.show(animal, mind)
end

--- Starts the life of one that has just been born.
---@param animal Entity
---@param kind AnimalKind
---@param coat string?
---@param tame boolean?
function life.begin(animal, kind, coat, tame)
    local record = { grown_at = farvox.world_time() + life.GROWING_SECONDS, tame = tame }
    record.coat = kind.young_coat and coat
    farvox.set_entity_data(animal, KEY, record)
    animal:set_look({ scale = YOUNG_SCALES[#YOUNG_SCALES], coat = kind.young_coat or coat })
end

--- How long until then, for a player to read; nil if it has come.
---@param time number? of the world
---@return string?
function life.wait_for(time)
    local seconds = time and time - farvox.world_time() or 0
    if seconds <= 0 then
        return nil
    end
    return seconds <= 60 and "a minute" or ("%d minutes"):format(math.ceil(seconds / 60))
end

return life
