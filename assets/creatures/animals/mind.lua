-- An animal's turn to think. Its kind lists urges by priority, and the first that applies has its way.

local life = require("creatures.animals.life")
local moves = require("creatures.animals.moves")

---@class AnimalMind what it has in mind, which is lost when it is unloaded. Times are of `farvox.now`.
---@field kind AnimalKind
---@field life Life
---@field due number? the world's time at which it next grows or has something to give
---@field visitor Player? the nearest player, as of this turn
---@field watched Player?
---@field pose string? the animation that it holds
---@field busy_until number
---@field pasture Vector what it wanders around
---@field refuge { pos: Vector? }? after it was led or chased: its next pasture, which the first to settle picks for all
---@field led_from Vector? where it began to follow food
---@field fond_until number? while it looks for a mate
---@field suitor Player? who fed it to that end
---@field foe (Player|Entity)?
---@field angry_until number?
---@field quarry Entity?
---@field hunts_at number? when it is next hungry
---@field gives_up_at number?
---@field lands boolean? a bird that is on its way down
---@field perched boolean?
---@field startled_at number?

--- Gives true if it took the turn, or the name of a pose to hold meanwhile.
---@alias Urge fun(animal: Entity, mind: AnimalMind): (boolean|string)?

local mind = { IDLE_SECONDS = 2 }

local NOTICES_WITHIN = 16
local WATCHES_WITHIN = 6
local ALERT_SECONDS = 0.75
local GRUDGE_SECONDS = 15

---@param animal Entity
---@param kind AnimalKind
---@return AnimalMind
function mind.of(animal, kind)
    local state = animal.memory
    if not state.kind then
        state.kind, state.busy_until, state.pasture = kind, 0, animal.home
        life.load(animal, state)
    end
    return state
end

---@param animal Entity
---@param state AnimalMind
local function look_around(animal, state)
    local visitor = animal:nearest_player(NOTICES_WITHIN)
    state.visitor = visitor
    if visitor then
        animal:think_in(ALERT_SECONDS)
    end

    -- A mount that looked up at its rider would hold its head in their view.
    local watched = visitor and not animal.rider and moves.distance(animal, visitor) < WATCHES_WITHIN and visitor or nil
    if watched ~= state.watched then
        state.watched = watched
        animal:watch(watched)
    end
end

---@param animal Entity
---@param kind AnimalKind
function mind.think(animal, kind)
    local state = mind.of(animal, kind)
    if state.due and farvox.world_time() >= state.due then
        life.show(animal, state)
    end
    look_around(animal, state)
    if farvox.now() < state.busy_until then
        return
    end

    for _, urge in ipairs(kind.urges) do
        local outcome = urge(animal, state)
        if outcome then
            moves.hold_pose(animal, state, outcome ~= true and outcome or nil)
            return
        end
    end
end

---@param animal Entity
---@param kind AnimalKind
---@param player Player
---@return boolean
local function fights_back(animal, kind, player)
    return kind.blow ~= nil and not kind.tamed and animal.wild and player.mode == "survival"
        and farvox.difficulty() ~= "peaceful"
end

---@param animal Entity
---@param kind AnimalKind
---@param harm EntityHarmEvent
function mind.hurt(animal, kind, harm)
    local state = mind.of(animal, kind)
    local attacker = harm.player or harm.attacker
    if not attacker or animal.rider or (kind.tamed == "companion" and state.life.tame) then
        return
    end
    if not (harm.player and fights_back(animal, kind, harm.player)) then
        moves.stampede(animal, state, attacker)
        return
    end

    for _, member in ipairs(moves.herd(animal)) do
        local roused = member.memory
        roused.foe, roused.angry_until = harm.player, farvox.now() + GRUDGE_SECONDS
        member:think_in(0)
    end
end

return mind
