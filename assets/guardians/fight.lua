-- One fight with a guardian: who is in it, its health bar, its phases and its end.
--
-- A guardian's file gives its rounds of attacks as code that reads from top to bottom, which runs in the fight's lead
-- task. Hazards run in tasks beside that. A watch, four times a second, ends them all once the arena is empty.

local vector = require("common.vector")

---@class Guardian
---@field kind string its creature, which needs the actions `sleep` and `roar`, and the sounds KIND_voice and KIND_roar
---@field title string
---@field epithet string
---@field colour string of its name and its bar
---@field coat string of the signs that show its attacks
---@field radius number of its arena
---@field reward string an item
---@field advice string for a player whose blow did nothing
---@field round fun(fight: Fight) one round of attacks
---@field begin? fun(fight: Fight)
---@field sleeps_for? fun(player: Player): string? why this player cannot wake it
---@field fall? fun(fight: Fight, victors: Player[]) in place of the usual news of a victory

---@class Fight
---@field guardian Guardian
---@field entity Entity
---@field centre Vector on the floor of the arena
---@field phase integer from 1 to 3
---@field is_exposed boolean whether it can be hurt
---@field fighters table<Player, true> who have had a part in it, present or not
---@field present Player[]
---@field tasks table<Timer, true>
---@field lead Timer?
---@field props table<Entity, true>
---@field turn integer
---@field owed number the part of a point that it has yet to get back
---@field empty_since number?
local Fight = {}
Fight.__index = Fight

local PHASES = 3
local WATCH_SECONDS = 0.25
local EMPTY_SECONDS = 6
local MARGIN, DEPTH, HEIGHT = 6, 4, 16

-- Each further fighter makes it this much tougher.
local TOUGHER = 0.6

-- Long enough for a fall from an arena.
local SHELTER_SECONDS = 12

---@type table<Player, number> until when a death costs them nothing
local sheltered = {}

---@param entity Entity
---@return Fight?
function Fight.of(entity)
    return entity.memory.fight
end

---@param guardian Guardian
---@param centre Vector
---@param pos Vector
---@return boolean
function Fight.is_in_arena(guardian, centre, pos)
    local rise = pos.y - centre.y
    return rise > -DEPTH and rise < HEIGHT and vector.over_ground(centre, pos) < guardian.radius + MARGIN
end

---@param guardian Guardian
---@param entity Entity
---@param challenger Player
function Fight.start(guardian, entity, challenger)
    local self = setmetatable({
        guardian = guardian, entity = entity, centre = entity.home, phase = 1, is_exposed = false,
        fighters = { [challenger] = true }, present = {}, tasks = {}, props = {}, turn = 0, owed = 0,
    }, Fight)
    entity.memory.fight = self
    entity:set_health(entity.max_health)
    self.tasks[farvox.every(WATCH_SECONDS, function() self:watch() end)] = true
    self:watch()
    self:announce(guardian.title, guardian.epithet)
    if guardian.begin then
        guardian.begin(self)
    end
    self:lead_with(function() self:roar() end)
end

-- Tasks

-- Drops what it is doing, does this, and then goes on with its rounds.
---@param opening fun()
function Fight:lead_with(opening)
    if self.lead then
        self.lead:cancel()
    end
    self.entity:stop()
    self.lead = farvox.task(function()
        self:wait()
        opening()
        while true do
            local lost = 1 - self.entity.health / self.entity.max_health
            if self.phase < math.min(math.floor(lost * PHASES) + 1, PHASES) then
                self.phase = self.phase + 1
                self:roar()
            end
            self.guardian.round(self)
            self:wait()
        end
    end)
end

-- Runs beside the lead, until it returns or the fight is over.
---@param run fun()
function Fight:meanwhile(run)
    local task
    task = farvox.task(function()
        run()
        self.tasks[task] = nil
    end)
    self.tasks[task] = true
end

-- Waits, in one of its tasks. If the guardian has gone meanwhile, this never returns.
---@param seconds number?
function Fight:wait(seconds)
    farvox.wait(seconds)
    if not self.entity.exists then
        self:finish()
        farvox.wait()
    end
end

-- Takes away all that it showed.
function Fight:finish()
    for task in pairs(self.tasks) do
        task:cancel()
    end
    if self.lead then
        self.lead:cancel()
    end
    for prop in pairs(self.props) do
        prop:remove()
    end
    self:show_bar({})
    if self.entity.exists then
        self.entity.memory.fight = nil
    end
end

-- The arena

---@param present Player[] who see it from now on
function Fight:show_bar(present)
    local stays = {}
    for _, player in ipairs(present) do
        stays[player], sheltered[player] = true, farvox.now() + SHELTER_SECONDS
        player:set_hud("guardian", {
            text = self.guardian.title, value = self.is_exposed and "Strike!" or nil, area = "top",
            colour = self.guardian.colour, bar = self.entity.health / self.entity.max_health,
        })
    end
    for _, player in ipairs(self.present) do
        if not stays[player] and player.online then
            player:set_hud("guardian", nil)
        end
    end
    self.present = present
end

function Fight:watch()
    if not self.entity.exists then
        return self:finish()
    end
    local present = {}
    for _, player in ipairs(farvox.players_near(self.centre, 2 * self.guardian.radius)) do
        present[#present + 1] = Fight.is_in_arena(self.guardian, self.centre, player.position) and player or nil
    end
    self:show_bar(present)
    self.empty_since = #self:foes() == 0 and (self.empty_since or farvox.now()) or nil
    if self.empty_since and farvox.now() - self.empty_since >= EMPTY_SECONDS then
        self:finish()
        self.entity:stop()
        self.entity:watch()
        self.entity:teleport(self.centre)
    elseif not Fight.is_in_arena(self.guardian, self.centre, self.entity.position) then
        self.entity:teleport(self.centre)
    end
end

-- Those whom it attacks. It leaves an onlooker alone in creative, and on peaceful.
---@return Player[]
function Fight:foes()
    local foes, is_peaceful = {}, farvox.difficulty() == "peaceful"
    for _, player in ipairs(self.present) do
        if player.online and (self.fighters[player] or player.mode == "survival" and not is_peaceful) then
            foes[#foes + 1] = player
        end
    end
    return foes
end

-- Each foe in turn. In a task it waits until there is one.
---@return Player
function Fight:next_foe()
    local foes = self:foes()
    while #foes == 0 do
        self:wait(WATCH_SECONDS)
        foes = self:foes()
    end
    self.turn = self.turn + 1
    return foes[self.turn % #foes + 1]
end

---@param pos Vector
---@return Vector # the point of the floor under it
function Fight:floor_at(pos)
    return { x = pos.x, y = self.centre.y, z = pos.z }
end

-- What players are shown

---@param text string
---@param subtitle string?
function Fight:announce(text, subtitle)
    for _, player in ipairs(self.present) do
        if player.online then
            player:show_title(text, { subtitle = subtitle, colour = self.guardian.colour, seconds = 2.5 })
        end
    end
end

---@param player Player
---@param text string of up to 44 letters, which is what a small window shows
function Fight.advise(player, text)
    player:set_hud("guardian_advice", { text = text, area = "top", seconds = 4 })
end

-- A warning must be heard from anywhere in the arena, so it has no place.
---@param name string
function Fight:sound(name)
    for _, player in ipairs(self.present) do
        if player.online then
            farvox.play_sound(name, { player = player })
        end
    end
end

function Fight:roar()
    self.entity:stop()
    self.entity:look_at(self:next_foe().eye)
    self.entity:play("roar")
    self:sound(self.guardian.kind .. "_roar")
    self:wait(2.2)
end

-- Harm

-- The more who fight it, the more of each blow it gets back.
---@param amount integer
function Fight:withstand(amount)
    local fighters = 0
    for _, player in ipairs(self.present) do
        fighters = fighters + (self.fighters[player] and 1 or 0)
    end
    self:heal(amount - amount / (1 + TOUGHER * math.max(fighters - 1, 0)))
end

---@param points number
function Fight:heal(points)
    local whole = math.floor(self.owed + points)
    self.owed = self.owed + points - whole
    self.entity:set_health(math.min(self.entity.health + whole, self.entity.max_health))
end

-- The way back to an arena is long, so whoever dies in one keeps what they carry.
farvox.on("spill", function(event)
    if farvox.now() < (sheltered[event.player] or 0) then
        farvox.after(0, function() event.player:tell("A guardian takes nothing: you still have your things.") end)
        return false
    end
end)
farvox.follow("leave", function(event) sheltered[event.player] = nil end)

return Fight
