-- One monster's state machine. A kind's file gives its Traits, and mind.lua connects both to the engine.
--
--   roam  -> hunt     it notices a player, or is hurt
--   hunt  -> windup   its prey is in range and in sight
--   windup -> attack -> recover -> hunt
--   hunt  -> sulk     it cannot reach its prey; roam follows
--   any   -> reel     a blow of its own has gone wrong; hunt follows
--   any   -> fade     dawn
--
-- `roam`, `hunt` and `sulk` take a turn a few times a second, in turns.lua. The others are one task, which
-- reads from top to bottom. Harm is only ever done in `attack`, so the warning always comes first.

local senses = require("creatures.monsters.senses")
local vector = require("common.vector")

---@alias Prey Player|Entity

---@class Traits
---@field sight number from how far it notices a player
---@field pace number its speed on a hunt
---@field range number from how far it attacks
---@field windup number seconds of warning, at least AIM_SECONDS
---@field recover number seconds for which it stands still after an attack
---@field attack fun(monster: Monster, aim: Vector) runs in a task; `aim` is where the prey's feet were
---@field warn? fun(monster: Monster, aim: Vector) shows where the attack will land, once its aim is fixed
---@field approach? fun(monster: Monster, distance: number) moves it on a hunt; by default straight at its prey
---@field may_attack? fun(monster: Monster): boolean
---@field notices? fun(monster: Monster, player: Player): boolean by default, whether it sees them
---@field parries? fun(monster: Monster, event: EntityHarmEvent): boolean whether a blow does nothing
---@field dazzled? fun(monster: Monster) each second that it spends in bright light
---@field shuns? integer it starts no fight with a player in this much light
---@field nocturnal? boolean it goes at dawn
---@field altitude? number how far above its prey it flies
---@field lurks? boolean it waits in place, playing `lurk`
---@field flinches? boolean a blow during its wind-up stops the attack

---@class Monster
---@field entity Entity
---@field traits Traits
---@field state "roam"|"hunt"|"windup"|"attack"|"recover"|"reel"|"sulk"|"fade"
---@field prey Prey?
---@field is_player boolean whether its prey is one
---@field task Timer?
---@field arc number? how far from straight ahead its last blow reached, in degrees
---@field landed boolean whether this attack has hurt anyone
---@field in_light boolean
---@field knows_night boolean
---@field defies_dawn boolean? it was called to a fight, and stays by day
---@field looks_at_light_at number
---@field seen_at number when it last knew where its prey was
---@field provoked_until number
---@field patient_until number it gives up if it has not attacked by then
---@field sulks_until number
---@field rests_until number it starts no attack before then
local Monster = {}
Monster.__index = Monster

-- An attack's aim is fixed this long before it starts. At a 100 ms round trip that leaves a third of a second to move.
local AIM_SECONDS = 0.7

local PACE_IN_LIGHT = 0.6
local PATIENCE_SECONDS = 14
local SULK_SECONDS = 12
local GRUDGE_SECONDS = 6
local FADE_SECONDS = 2.2
local CALL_BLOCKS = 16

---@type table<string, Traits>
Monster.kinds = {}

---@type table<Player, number> when a monster last hunted them
Monster.hunted_at = {}

---@param entity Entity
---@return Monster? # nil for any other creature
function Monster.of(entity)
    local traits = Monster.kinds[entity.kind]
    if not traits then
        return nil
    end
    local memory = entity.memory
    memory.monster = memory.monster or setmetatable({
        entity = entity, traits = traits, state = "roam", is_player = false, landed = false, in_light = false,
        knows_night = entity.wild and not farvox.places.of(entity), looks_at_light_at = 0, seen_at = 0,
        provoked_until = 0, patient_until = 0, sulks_until = 0, rests_until = 0,
    }, Monster)
    return memory.monster
end

---@param name string
function Monster:sound(name)
    farvox.play_sound(name, { pos = vector.above(self.entity.position, 0.8) })
end

---@return number
function Monster:pace()
    return self.traits.pace * (self.in_light and PACE_IN_LIGHT or 1)
end

---@return boolean
function Monster:has_prey()
    local prey = self.prey
    if not prey then
        return false
    elseif self.is_player then
        return senses.is_fair_game(prey --[[@as Player]])
    end
    return prey.exists and prey.health > 1 -- a beaten creature is left alone
end

---@return Prey
function Monster:quarry()
    return assert(self.prey)
end

-- Tasks

-- Drops what it is doing, and does this instead.
---@param state string
---@param run fun()
function Monster:start(state, run)
    self:cancel()
    self.state = state
    self.entity:stop()
    self.task = farvox.task(function()
        if self.entity.exists then
            run()
            self.task, self.state = nil, "hunt"
        end
    end)
end

function Monster:cancel()
    if self.task then
        self.task:cancel()
        self.task = nil
    end
end

-- Waits, in its task. If the creature has gone meanwhile, this never returns.
---@param seconds number?
function Monster:wait(seconds)
    farvox.wait(seconds)
    if not self.entity.exists then
        self:cancel()
        farvox.wait()
    end
end

-- In its task: leaves it helpless for a while.
---@param seconds number
function Monster:reel(seconds)
    self.state = "reel"
    self.entity:stop()
    self.entity:play("reel", true)
    farvox.particles("daze", vector.above(self.entity.position, 1.2))
    self:wait(seconds)
    self.entity:play()
end

---@param seconds number
function Monster:stagger(seconds)
    if self.state ~= "fade" then
        self:start("reel", function() self:reel(seconds) end)
    end
end

function Monster:fade()
    self:start("fade", function()
        self.entity:watch()
        self:wait(math.random() * 3)
        self.entity:play("fade")
        self:sound("monster_fade")
        for _ = 1, 4 do
            farvox.particles("dawn_motes", self.entity.position)
            self:wait(FADE_SECONDS / 4)
        end
        self.entity:remove()
    end)
end

-- Attacking

-- The warning, and then the attack. False if the prey has gone before it could aim.
---@return boolean
function Monster:attack_once()
    local entity, traits = self.entity, self.traits
    if not self:has_prey() then
        return false
    end
    self.state, self.landed = "windup", false
    entity:stop()
    entity:look_at(vector.above(self:quarry().position, 1))
    entity:play("windup")
    self:sound(entity.kind .. "_windup")
    if traits.windup > AIM_SECONDS then
        self:wait(traits.windup - AIM_SECONDS)
    end
    if not self:has_prey() then
        entity:play()
        return false
    end

    local aim = self:quarry().position
    entity:watch()
    entity:look_at(vector.above(aim, 1))
    if traits.warn then
        traits.warn(self, aim)
    end
    self:wait(AIM_SECONDS)

    self.state = "attack"
    entity:play("attack")
    self:sound(entity.kind .. "_attack")
    traits.attack(self, aim)
    return true
end

---@return boolean
function Monster:can_attack()
    return self:has_prey()
        and vector.distance(self.entity.position, self:quarry().position) <= self.traits.range
        and self.entity:can_see(self:quarry())
        and (not self.traits.may_attack or self.traits.may_attack(self))
end

-- On hard, one that misses tries again before it rests.
function Monster:attack()
    self:start("windup", function()
        if not self:attack_once() then
            return
        end
        if senses.is_hard() and self.state == "attack" then
            self:wait(0.35)
            if not self.landed and self:can_attack() then
                self:attack_once()
            end
        end
        if self.state ~= "reel" then
            self.state = "recover"
            self:wait(self.traits.recover)
        end
        self.patient_until = farvox.now() + PATIENCE_SECONDS
    end)
end

-- Hunting

---@param prey Prey
---@param is_player boolean
function Monster:hunt(prey, is_player)
    self.prey, self.is_player = prey, is_player
    self.seen_at, self.patient_until = farvox.now(), farvox.now() + PATIENCE_SECONDS
    if self.state == "roam" or self.state == "sulk" then
        self.state = "hunt"
        self.entity:play()
        self.entity:think_in(0.25)
        self:sound(self.entity.kind .. "_voice")
    end
end

-- It turns on whoever hurt it, whatever the light.
---@param attacker Prey
---@param is_player boolean
function Monster:provoke(attacker, is_player)
    self.provoked_until = farvox.now() + GRUDGE_SECONDS
    if self.state == "windup" and self.traits.flinches then
        self:stagger(0.7)
    end
    -- Whom it has warned stays its prey until the attack is over.
    if self.state ~= "windup" and self.state ~= "attack" then
        self:hunt(attacker, is_player)
    end
end

-- Brings the monsters around it into its hunt: those of `kind`, or else all that roam about.
---@param kind string?
function Monster:call(kind)
    for _, entity in ipairs(farvox.entities_near(self.entity.position, CALL_BLOCKS, kind)) do
        local other = Monster.of(entity)
        if other and other.state == "roam" and not other.traits.lurks and not other.traits.notices then
            other:hunt(self:quarry(), self.is_player)
        end
    end
end

function Monster:forget()
    self.state, self.prey = "roam", nil
    self.entity:stop()
    self.entity:watch()
end

-- It goes away, and hunts nobody for a while unless it is hurt.
---@param from Vector
function Monster:sulk(from)
    self:cancel()
    self:forget()
    self.state, self.sulks_until = "sulk", farvox.now() + SULK_SECONDS
    self.entity:play()
    self.entity:flee(from, { distance = 20, speed = self.traits.pace })
end

-- Goes round its prey, a part of the circle at a time.
---@param radius number
function Monster:circle(radius)
    local entity, centre = self.entity, self:quarry().position
    local side = entity.id % 2 == 0 and 1 or -1
    local goal = vector.along(centre, vector.turned(vector.across(centre, entity.position), side * 40), radius)
    if not entity.walking or entity.order == "follow" or math.random(4) == 1 then
        local height = self.traits.altitude
        entity:walk_to(vector.above(goal, height or 0), { speed = self:pace() * 0.7, within = 1, ground = not height })
    end
end

function Monster:chase()
    self.entity:follow(self:quarry(), { within = 1, speed = self:pace() })
end

return Monster
