-- Two grown animals that have been fed find each other, and have a young one.

local deeds = require("deeds")
local life = require("creatures.animals.life")
local moves = require("creatures.animals.moves")

local breeding = {}

local FOND_SECONDS = 45
local REST_SECONDS = 300
local MEETS_WITHIN = 2.5
local COURTING_SPEED = 2.5

---@param animal Entity
---@param mind AnimalMind
---@param player Player
function breeding.make_fond(animal, mind, player)
    mind.fond_until, mind.suitor = farvox.now() + FOND_SECONDS, player
    moves.emit(animal, "fondness")
end

---@param animal Entity
---@return Entity?
local function find_mate(animal)
    for _, other in ipairs(moves.herd(animal)) do
        if other ~= animal and other.memory.fond_until then
            return other
        end
    end
    return nil
end

--- The young one is the owner's of its parent, whoever fed that.
---@param animal Entity
---@param mind AnimalMind
---@param mate Entity
local function give_birth(animal, mind, mate)
    local breeder = mind.suitor --[[@as Player]]
    local young, why = farvox.spawn(animal.kind, animal.position, { owner = animal.owner or breeder })
    for _, parent in ipairs({ animal, mate }) do
        local parents_mind = parent.memory
        parents_mind.fond_until, parents_mind.suitor = nil, nil
        if young then
            parents_mind.life.breeds_at = farvox.world_time() + REST_SECONDS
            life.save(parent, parents_mind)
        end
    end
    if not young then
        breeder:tell(("No %s was born: %s"):format(animal.kind, why))
        return
    end

    life.begin(young, mind.kind, (math.random(2) == 1 and animal or mate).look.coat, mind.life.tame)
    moves.emit(young, "fondness")
    moves.sound(young, young.kind .. "_voice", 1.6)
    if breeder.online then
        deeds.done(breeder, "breed", young.kind)
    end
end

---@param animal Entity
---@param mind AnimalMind
---@return true?
function breeding.court(animal, mind)
    if not mind.fond_until then
        return nil
    elseif farvox.now() > mind.fond_until then
        mind.fond_until, mind.suitor = nil, nil
        return nil
    end

    if math.random(3) == 1 then
        moves.emit(animal, "fondness")
    end
    local mate = find_mate(animal)
    if not mate then
        return nil
    elseif moves.distance(animal, mate) < MEETS_WITHIN then
        give_birth(animal, mind, mate)
        animal:stop()
    else
        animal:follow(mate, { within = 1.5, speed = COURTING_SPEED })
    end
    return true
end

return breeding
