-- Who waits for a match, and who is in one.
local travel = require("travel")

---@class Team
---@field name string
---@field colour string
---@field side integer -1 for west, 1 for east
---@field score integer

---@class Contestant
---@field player Player
---@field team Team
---@field standing boolean still on the floor in this round

local roster = {
    ---@type Team[]
    teams = {
        { name = "Red", colour = "red", side = -1, score = 0 },
        { name = "Blue", colour = "blue", side = 1, score = 0 },
    },
    ---@type Player[]
    queue = {},
    ---@type table<string, Contestant> by name
    contestants = {},
    ---Whether the floor may be dug.
    playing = false,
}

local MOST_PLAYERS = 16

---@param player Player
---@return integer?
function roster.place_in_queue(player)
    for place, waiting in ipairs(roster.queue) do
        if waiting == player then
            return place
        end
    end
end

---Deals the head of the queue out to the teams.
function roster.draft()
    for pick = 1, math.min(#roster.queue, MOST_PLAYERS) do
        local player = table.remove(roster.queue, 1)
        roster.contestants[player.name] = { player = player, team = roster.teams[2 - pick % 2], standing = false }
        travel.fetch(player)
    end
    for _, team in ipairs(roster.teams) do
        team.score = 0
    end
end

---@param team Team
---@return integer members
---@return integer standing
function roster.count(team)
    local members, standing = 0, 0
    for _, contestant in pairs(roster.contestants) do
        if contestant.team == team then
            members, standing = members + 1, standing + (contestant.standing and 1 or 0)
        end
    end
    return members, standing
end

---@param player Player
---@return boolean was_listed
function roster.remove(player)
    local place, contestant = roster.place_in_queue(player), roster.contestants[player.name]
    if place then
        table.remove(roster.queue, place)
    end
    roster.contestants[player.name] = nil
    travel.send_home(player)
    return place ~= nil or contestant ~= nil
end

return roster
