-- One monster's state machine. A kind's file gives its Traits, and mind.lua connects both to the engine.
--
--   roam  -> hunt     it notices a player, or is hurt
--   hunt  -> windup   its prey is in range and in sight
--   windup -> attack -> recover -> hunt
--   hunt  -> sulk     it cannot reach its prey; roam follows
--   any   -> reel     a blow of its own has gone wrong; hunt follows
--   any   -> fade     dawn
--
-- `roam`, `hunt` and `sulk` take a turn a few times a second. The others are one task, which reads from top to bottom.
-- Harm is only ever done in `attack`, so the warning always comes first.

local senses = require("creatures.monsters.senses")
local space = require("creatures.monsters.space")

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

local BRIGHT = 10
local PACE_IN_LIGHT = 0.6
local BOLDER_ON_HARD = 2
local PATIENCE_SECONDS = 14
local SULK_SECONDS = 12
local GRUDGE_SECONDS = 6
local FADE_SECONDS = 2.2
local CALL_BLOCKS = 16

-- Prey that it loses from this near has taken shelter, so it does not wait at their door.
local SHELTER_BLOCKS = 7

---@type table<string, Traits>
Monster.kinds = {}

---@type table<Player, number> when a monster last hunted them
Monster.hunted_at = {}

---@return boolean
local function is_hard()
    return farvox.difficulty() == "hard"
end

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
        knows_night = entity.wild, looks_at_light_at = 0, seen_at = 0, provoked_until = 0,
        patient_until = 0, sulks_until = 0, rests_until = 0,
    }, Monster)
    return memory.monster
end

---@param name string
function Monster:sound(name)
    farvox.play_sound(name, { pos = space.above(self.entity.position, 0.8) })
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
    end
    return self.is_player and senses.is_fair_game(prey --[[@as Player]]) or not self.is_player and prey.exists
end

---@return Prey
function Monster:quarry()
    return assert(self.prey)
end

---@param player Player
---@return boolean
function Monster:is_kept_off_by(player)
    local shuns = self.traits.shuns
    return shuns ~= nil
        and farvox.now() >= self.provoked_until
        and senses.light_on(player) >= shuns + (is_hard() and BOLDER_ON_HARD or 0)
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
    farvox.particles("daze", space.above(self.entity.position, 1.2))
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
    entity:look_at(space.above(self:quarry().position, 1))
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
    entity:look_at(space.above(aim, 1))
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
        and space.distance(self.entity.position, self:quarry().position) <= self.traits.range
        and self.entity:can_see(self:quarry())
        and (not self.traits.may_attack or self.traits.may_attack(self))
end

-- On hard, one that misses tries again before it rests.
function Monster:attack()
    self:start("windup", function()
        if not self:attack_once() then
            return
        end
        if is_hard() and self.state == "attack" then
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
---@param height number? above the prey's feet, for what flies
function Monster:circle(radius, height)
    local entity, centre = self.entity, self:quarry().position
    local side = entity.id % 2 == 0 and 1 or -1
    local goal = space.along(centre, space.turned(space.across(centre, entity.position), side * 40), radius)
    if not entity.walking or entity.order == "follow" or math.random(4) == 1 then
        entity:walk_to(space.above(goal, height or 0.5), { speed = self:pace() * 0.7, within = 1 })
    end
end

function Monster:chase()
    self.entity:follow(self:quarry(), { within = 1, speed = self:pace() })
end

-- Turns

function Monster:feel_light()
    if farvox.now() >= self.looks_at_light_at then
        self.looks_at_light_at = farvox.now() + (self.state == "roam" and not self.in_light and 6 or 1)
        self.in_light = senses.lamplight(self.entity.position) >= BRIGHT
        if self.in_light and self.traits.dazzled then
            self.traits.dazzled(self)
        end
    end
end

---@param player Player
---@return boolean
function Monster:notices(player)
    if self.traits.notices then
        return self.traits.notices(self, player)
    end
    return self.entity:can_see(player)
end

---@return boolean # whether it found any
function Monster:look_for_prey()
    local here, sight = self.entity.position, self.traits.sight
    for _, player in ipairs(farvox.players_near(here, sight)) do
        if senses.is_fair_game(player) and space.distance(here, player.position) <= sight * senses.visibility(player)
            and self:notices(player) then
            self:hunt(player, true)
            self:call(not is_hard() and self.entity.kind or nil)
            return true
        end
    end
    return false
end

-- One that has strayed into lamplight makes for the darkest of four sides.
function Monster:leave_light()
    local here = self.entity.position
    local darkest, least = here, math.huge
    for quarter = 0, 3 do
        local there = space.along(here, space.turned({ x = 1, y = 0, z = 0 }, quarter * 90), 7)
        local level = senses.lamplight(there)
        if level < least then
            darkest, least = there, level
        end
    end
    self.entity:walk_to(darkest, { within = 2 })
end

function Monster:roam()
    local entity = self.entity
    if self:look_for_prey() then
        return
    end
    if self.traits.lurks then
        entity:play("lurk", true)
        entity:think_in(0.5)
        return
    end

    entity:think_in(1.5)
    if self.in_light then
        if entity.order ~= "walk_to" then
            self:leave_light()
        end
    elseif not entity.order or math.random(6) == 1 then
        -- Night creatures drift towards people, so that the dark closes in.
        local near = self.traits.nocturnal and entity:nearest_player(48, { mode = "survival" })
        local here = entity.position
        local around = near and space.along(here, space.across(here, near.position), 8) or here
        entity:wander({ around = around, radius = 5, speed = self.traits.pace * 0.45 })
    end
end

function Monster:pursue()
    local entity, traits, now = self.entity, self.traits, farvox.now()
    if not self:has_prey() then
        return self:forget()
    end
    local prey = self:quarry()
    local distance = space.distance(entity.position, prey.position)
    if not self.is_player or self:notices(prey --[[@as Player]]) then
        self.seen_at = now
    end
    local has_lost_them = distance > traits.sight + 8 or now > self.seen_at + (is_hard() and 10 or 4)
    if has_lost_them and (traits.lurks or distance > SHELTER_BLOCKS) then
        return self:forget()
    elseif has_lost_them or now > self.patient_until then
        return self:sulk(prey.position)
    end

    entity:watch(prey)
    if self.is_player then
        if self:is_kept_off_by(prey --[[@as Player]]) then
            return self:circle(8, entity.position.y - prey.position.y)
        end
        Monster.hunted_at[prey --[[@as Player]]] = now
    end
    if now >= self.rests_until and self:can_attack() then
        self:attack()
    elseif traits.approach then
        traits.approach(self, distance)
    else
        self:chase()
    end
end

-- One that was summoned by day, or has a name, stays.
---@return boolean
function Monster:is_due_to_fade()
    if not self.traits.nocturnal or self.state == "fade" then
        return false
    end
    local is_day = senses.is_day()
    self.knows_night = self.knows_night or not is_day
    return is_day and self.knows_night and self.entity.name_tag == ""
end

function Monster:think()
    if self:is_due_to_fade() then
        return self:fade()
    end
    self:feel_light()
    if not self.entity.exists then
        return
    elseif self.state == "roam" then
        self:roam()
    elseif self.state == "hunt" then
        self:pursue()
    elseif self.state == "sulk" and farvox.now() >= self.sulks_until then
        self:forget()
    end
end

return Monster
