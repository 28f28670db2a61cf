-- What guardians attack with. Each hazard is drawn on the floor by a `guardian_sign` before it harms, and none touches
-- a block. A player is judged a moment after it lands, so that a dodge which was in time on their screen counts.

local compass = require("common.compass")
local moves = require("creatures.monsters.moves")
local vector = require("common.vector")

local hazards = {}

---@class GuardianBlow
---@field damage integer on `normal`, before armour
---@field knockback number
---@field death string
---@field blockable boolean? a shield stops it

local LAG_SECONDS = 0.25
local ARMOUR_PER_POINT = 0.04
local LIFT = 4

-- On peaceful a blow that lands does no harm, and gives the guardian this much health back.
local SPARRING_POINTS = 8

-- As the sign's model and animations have them.
local RING_BLOCKS = 2
local WAVE_SPEED, WAVE_SECONDS = 7, 2.3
local BEAM_SECONDS = 6
local LANE_HALF_WIDTH = 2

-- What sweeps the floor misses whoever is this far above it, from just before it passes until just after.
local JUMP_HEIGHT, JUMP_EARLY_SECONDS, JUMP_LATE_SECONDS = 0.3, 0.1, 0.3

-- A wild entity that goes with the fight.
---@param fight Fight
---@param kind string
---@param pos Vector
---@param yaw number?
---@return Entity? # nil if there is no room for more
function hazards.prop(fight, kind, pos, yaw)
    local prop = farvox.spawn(kind, pos, { wild = true, yaw = yaw })
    if prop then
        fight.props[prop], prop.memory.is_tended = true, true
    end
    return prop
end

---@class Sign
---@field shape "ring"|"wave"|"lane"|"beam"
---@field action string
---@field seconds number
---@field yaw number?
---@field radius number? of a ring
---@field coat string? by default the guardian's

---@param fight Fight
---@param pos Vector
---@param sign Sign
---@return Entity?
function hazards.show(fight, pos, sign)
    local prop = hazards.prop(fight, "guardian_sign", fight:floor_at(pos), sign.yaw)
    if prop then
        local scale = (sign.radius or RING_BLOCKS) / RING_BLOCKS
        prop:set_look { show = { sign.shape }, coat = sign.coat or fight.guardian.coat, scale = scale }
        prop:play(sign.action)
        farvox.after(sign.seconds, function()
            fight.props[prop] = nil
            prop:remove()
        end)
    end
    return prop
end

---@param fight Fight
---@param player Player
---@param blow GuardianBlow
---@param from Vector
function hazards.land(fight, player, blow, from)
    fight.fighters[player] = true
    local damage = moves.damage(blow.damage)
    local push = vector.along({ x = 0, y = LIFT, z = 0 }, vector.across(from, player.position), blow.knockback)
    if farvox.difficulty() == "peaceful" then
        player:push(push)
        fight:heal(SPARRING_POINTS)
    elseif blow.blockable then
        player:hurt(damage, { attacker = fight.entity, cause = "blow", knockback = blow.knockback, death = blow.death })
    else
        player:push(push)
        player:hurt(math.ceil(damage * (1 - player.armour * ARMOUR_PER_POINT)),
            { cause = fight.guardian.kind, death = blow.death })
    end
end

-- Lands on a player unless they are out of its way a moment from now.
---@param fight Fight
---@param player Player
---@param blow GuardianBlow
---@param from Vector
---@param covers fun(pos: Vector): boolean
local function threaten(fight, player, blow, from, covers)
    fight:meanwhile(function()
        fight:wait(LAG_SECONDS)
        if player.online and covers(player.position) then
            hazards.land(fight, player, blow, from)
        end
    end)
end

---@param fight Fight
---@param blow GuardianBlow
---@param from Vector
---@param covers fun(pos: Vector): boolean
function hazards.strike(fight, blow, from, covers)
    for _, player in ipairs(fight:foes()) do
        if covers(player.position) then
            threaten(fight, player, blow, from, covers)
        end
    end
end

hazards.BURST_SECONDS = 1.3

-- A ring that fills, and then erupts. Step out of it.
---@param fight Fight
---@param pos Vector
---@param radius number
---@param blow GuardianBlow
function hazards.burst(fight, pos, radius, blow)
    local middle, coat = fight:floor_at(pos), fight.guardian.coat
    hazards.show(fight, middle, { shape = "ring", action = "erupt", radius = radius, seconds = 1.7 })
    farvox.play_sound("guardian_fuse", { pos = middle })
    fight:meanwhile(function()
        fight:wait(hazards.BURST_SECONDS)
        farvox.particles(coat .. "_burst", middle)
        farvox.play_sound(coat .. "_burst", { pos = middle })
        hazards.strike(fight, blow, middle, function(feet) return vector.over_ground(middle, feet) < radius end)
    end)
end

-- One under each foe, so many times.
---@param fight Fight
---@param volleys integer
---@param radius number
---@param blow GuardianBlow
function hazards.barrage(fight, volleys, radius, blow)
    for _ = 1, volleys do
        for _, player in ipairs(fight:foes()) do
            hazards.burst(fight, player.position, radius, blow)
        end
        fight:wait(0.9)
    end
end

-- Something low that passes over the floor, and over each player once.
---@param fight Fight
---@param from Vector
---@param seconds number
---@param blow GuardianBlow
---@param arrives_after fun(pos: Vector): number in seconds from now
local function sweep(fight, from, seconds, blow, arrives_after)
    local began, passed_at, jumped_at = farvox.now(), {}, {}
    fight:meanwhile(function()
        while farvox.now() < began + seconds + JUMP_LATE_SECONDS do
            local now = farvox.now()
            for _, player in ipairs(fight:foes()) do
                local feet = player.position
                local overdue = now - began - arrives_after(feet)
                jumped_at[player] = feet.y > from.y + JUMP_HEIGHT and now or jumped_at[player]
                if not passed_at[player] and overdue >= 0 and overdue < LAG_SECONDS and now < began + seconds then
                    passed_at[player] = now
                elseif now >= (passed_at[player] or math.huge) + JUMP_LATE_SECONDS then
                    local has_jumped = (jumped_at[player] or -math.huge) >= passed_at[player] - JUMP_EARLY_SECONDS
                    passed_at[player] = math.huge
                    if not has_jumped and vector.is_clear(vector.above(from, 0.6), vector.above(feet, 0.6)) then
                        hazards.land(fight, player, blow, from)
                    end
                end
            end
            fight:wait()
        end
    end)
end

-- A ring that spreads over the floor. Jump it, or be behind a pillar.
---@param fight Fight
---@param pos Vector
---@param blow GuardianBlow
function hazards.wave(fight, pos, blow)
    local middle = fight:floor_at(pos)
    hazards.show(fight, middle, { shape = "wave", action = "spread", seconds = WAVE_SECONDS - 0.05 })
    sweep(fight, middle, WAVE_SECONDS, blow,
        function(feet) return math.max(vector.over_ground(middle, feet) - 1, 0) / WAVE_SPEED end)
end

hazards.BEAM_SECONDS = BEAM_SECONDS

-- A low beam that goes round once, clockwise from `yaw`. Jump it.
---@param fight Fight
---@param pos Vector
---@param yaw number
---@param blow GuardianBlow
function hazards.beam(fight, pos, yaw, blow)
    local middle = fight:floor_at(pos)
    hazards.show(fight, middle, { shape = "beam", action = "circle", yaw = yaw, seconds = BEAM_SECONDS - 0.05 })
    sweep(fight, middle, BEAM_SECONDS, blow,
        function(feet) return (compass.yaw(middle, feet) - yaw) % 360 / 360 * BEAM_SECONDS end)
end

-- Shows the way that the guardian is about to rush. Call what it gives in each tick of the rush.
---@param fight Fight
---@param from Vector
---@param way Vector level, and of length 1
---@param seconds number
---@param blow GuardianBlow
---@return fun()
function hazards.lane(fight, from, way, seconds, blow)
    local yaw = compass.yaw(vector.ZERO, way)
    hazards.show(fight, from, { shape = "lane", action = "point", yaw = yaw, seconds = seconds })
    local met = {}

    ---@param feet Vector
    ---@return boolean
    local function covers(feet)
        return math.abs((feet.x - from.x) * way.z - (feet.z - from.z) * way.x) < LANE_HALF_WIDTH
    end

    return function()
        local front = vector.along(fight.entity.position, way, 1)
        for _, player in ipairs(fight:foes()) do
            if not met[player] and vector.distance(front, player.position) < 3 and covers(player.position) then
                met[player] = true
                threaten(fight, player, blow, front, covers)
            end
        end
    end
end

-- A reload forgets every fight, and would leave its props standing.
for _, kind in ipairs { "guardian_sign", "warden_brazier" } do
    farvox.creature(kind, {
        every = 2,
        think = function(prop)
            local memory = prop.memory
            if memory.has_thought and not memory.is_tended then
                prop:remove()
            end
            memory.has_thought = true
        end,
    })
end

return hazards
