-- A villager's day. On each turn a danger comes first, then a customer, and then what the hour asks.

local compass = require("common.compass")
local daytime = require("common.daytime")
local person = require("villages.person")
local vector = require("common.vector")
local village = require("villages.village")
local walking = require("villages.walking")

local routine = {}

routine.TALKS_WITHIN = 8

local FEARS_WITHIN = 9
local FLEES_WITHIN = 4
local FEAR_SECONDS = 10
local RUNNING_SPEED = 5
local PLAYING_SPEED = 3.6
local NOTICES_WITHIN = 5
local GREETS_AGAIN_SECONDS = 90

-- Each lasts until the next begins.
local HOURS = {
    { 5.7, "work" }, { 11.7, "gather" }, { 13.2, "work" }, { 17, "gather" }, { 19.7, "sleep" },
}

---@param self Person
---@return string
local function activity_now(self)
    local hour, activity = farvox.time_of_day() * 24 - self.lateness, "sleep"
    for _, entry in ipairs(HOURS) do
        activity = hour >= entry[1] and entry[2] or activity
    end
    return activity == "work" and not self.plan.work[self.calling] and "play" or activity
end

--- Each keeps to one field or workshop, and goes from spot to spot there.
---@param self Person
---@param activity string
---@return Spot
local function spot_for(self, activity)
    local spots = activity == "work" and self.plan.work[self.calling] or self.plan.gather
    if activity == "sleep" or activity == "hide" or #spots == 0 then
        return self.home
    elseif activity == "gather" then
        return spots[self.number % #spots + 1]
    end
    local near, piece = {}, spots[self.number * 2 % #spots + 1].piece
    for _, spot in ipairs(spots) do
        near[#near + 1] = spot.piece == piece and spot or nil
    end
    return near[math.random(#near)]
end

---@param entity Entity
---@param self Person
local function get_up(entity, self)
    if self.in_bed then
        self.in_bed = nil
        walking.appear_at(entity, self, self.home)
    end
    person.dress(entity, self, daytime.is_night() and "evening" or "day")
    person.pose(entity, self, nil)
    entity:hold(nil)
end

--- One whose bed is gone or taken stands by its place.
---@param entity Entity
---@param self Person
local function sleep(entity, self)
    local bed = village.ahead(self.home)
    if farvox.block_property(bed, "part") ~= "foot" or farvox.has_player(bed) then
        get_up(entity, self)
    elseif not self.in_bed then
        self.in_bed = true
        entity:stop()
        entity:teleport(vector.feet_in(bed, 0.5))
        entity:set_yaw(compass.YAWS[farvox.block_property(bed, "facing")])
        person.dress(entity, self, "night")
        person.pose(entity, self, "sleep")
    elseif math.random(8) == 1 then
        person.say(entity, self, "snore")
    end
end

---@type table<string, fun(entity: Entity, self: Person)> what they do on each turn, once they are there
local PASTIMES = {
    sleep = sleep,
    hide = function(entity, self) person.pose(entity, self, "cower") end,
    play = function(entity, self) person.pose(entity, self, self.trade.labour) end,
    work = function(entity, self)
        entity:hold(self.trade.tool)
        person.pose(entity, self, self.trade.labour)
        if self.trade.noise and math.random(4) == 1 then
            farvox.play_sound(self.trade.noise, { pos = entity.position })
        end
    end,
    gather = function(entity, self)
        local neighbour = entity:nearest("villager", NOTICES_WITHIN)
        if neighbour and math.random(7) == 1 then
            entity:look_at(vector.feet_in(neighbour.position, 1.3))
            person.say(entity, self, "chatter", "talk")
        end
    end,
}

---@param entity Entity
---@param self Person
---@return boolean whether a monster is so near that they only run
local function mind_monsters(entity, self)
    local monster = entity:nearest({ hostile = true }, FEARS_WITHIN)
    if not monster or not entity:can_see(monster) then
        return entity.order == "flee"
    end
    if farvox.now() >= self.afraid_until then
        person.say(entity, self, "fright")
    end
    self.afraid_until = farvox.now() + FEAR_SECONDS
    if self.home and vector.distance(entity.position, monster.position) > FLEES_WITHIN then
        return entity.order == "flee"
    end
    get_up(entity, self)
    self.journey, self.at, self.activity = nil, nil, "flee"
    entity:flee(monster, { distance = FEARS_WITHIN })
    return true
end

--- Parts with those who have closed the form or walked off.
---@param entity Entity
---@param self Person
---@return Player? one who is left
local function customer_of(entity, self)
    local served
    for player in pairs(self.customers) do
        if not player.online or player.form ~= routine.form_name(entity) then
            self.customers[player] = nil
        elseif vector.distance(player.position, entity.position) > routine.TALKS_WITHIN then
            player:close_form()
        else
            served = player
        end
    end
    return served
end

---@param entity Entity
---@param self Person
local function notice_visitors(entity, self)
    local visitor = not self.in_bed and entity:nearest_player(NOTICES_WITHIN) or nil
    visitor = visitor and entity:can_see(visitor) and visitor or nil
    entity:watch(visitor)
    local now = farvox.now()
    if visitor and now > self.afraid_until and now > (self.greeted_at or -math.huge) + GREETS_AGAIN_SECONDS then
        self.greeted_at = now
        person.say(entity, self, "greeting", "wave")
        entity:think_in(1.5)
    end
end

---@param entity Entity
---@param self Person
local function follow_the_clock(entity, self)
    local now = farvox.now()
    local activity = now < self.afraid_until and "hide" or activity_now(self)
    local is_restless = now >= self.moves_on_at and not self.journey
        and (not self.at or activity == "work" or activity == "play")
    if activity ~= self.activity or is_restless then
        local has_just_come, goal = not self.activity, spot_for(self, activity)
        self.activity, self.moves_on_at = activity, now + (activity == "play" and 6 or 45) * (1 + math.random())
        get_up(entity, self)
        if goal ~= self.at and not (has_just_come and walking.appear_at(entity, self, goal)) then
            local speed = activity == "hide" and RUNNING_SPEED or self.calling == "child" and PLAYING_SPEED or nil
            walking.set_out(entity, self, goal, speed)
        end
    end
    if self.at then
        PASTIMES[activity](entity, self)
    end
end

---@param entity Entity
---@return string
function routine.form_name(entity)
    return "villager " .. entity.id
end

--- They stop, or get out of bed, and turn to the player for as long as the form is open.
---@param entity Entity
---@param self Person
---@param player Player
function routine.attend(entity, self, player)
    self.customers[player], self.greeted_at = true, farvox.now()
    get_up(entity, self)
    self.journey, self.activity = nil, "talk"
    entity:stop()
    entity:look_at(player.eye)
    entity:watch(player)
end

---@param entity Entity
function routine.think(entity)
    local self = person.of(entity)
    local customer = customer_of(entity, self)
    if mind_monsters(entity, self) or customer and farvox.now() >= self.afraid_until then
        return
    end
    if self.home then
        follow_the_clock(entity, self)
    else
        get_up(entity, self)
        entity:wander()
    end
    notice_visitors(entity, self)
end

return routine
