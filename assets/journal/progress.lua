-- How far each player has come. Any goal can be reached at any time; the order only says which one is shown next.

local book = require("journal.book")

---@class Journal what is saved for a player
---@field reached table<string, true>
---@field tallies table<string, integer|string[]> of the goals that are under way: a count, or the subjects so far
---@field chosen string? the goal that they follow; "" for none

local progress = {}

--- Of those who are here.
---@type table<Player, Journal>
local journals = {}

---@alias ProgressFollower fun(player: Player, reached: Goal[])

---@type ProgressFollower[]
local followers = {}

--- It is called after each change, with the goals that the change reached.
---@param follower ProgressFollower
function progress.follow(follower)
    followers[#followers + 1] = follower
end

---@param player Player
---@return Journal
function progress.of(player)
    local journal = journals[player] or farvox.player_data(player, "journal") or { reached = {}, tallies = {} }
    journals[player] = player.online and journal or nil
    return journal
end

---@param player Player
---@param id string
---@return boolean
function progress.has_reached(player, id)
    return progress.of(player).reached[id] == true
end

---@param journal Journal
---@param goal Goal
---@return integer
function progress.tally(journal, goal)
    local tally = journal.tallies[goal.id] or 0
    return type(tally) == "table" and #tally or tally --[[@as integer]]
end

--- The one that they chose, or else the first that is open.
---@param journal Journal
---@return Goal?
function progress.next_goal(journal)
    local chosen = book.goals[journal.chosen]
    if chosen and book.is_offered(chosen) then
        return chosen
    end
    for _, chapter in ipairs(book.chapters) do
        for _, goal in ipairs(chapter.goals) do
            if not journal.reached[goal.id] and book.is_offered(goal) then
                return goal
            end
        end
    end
end

---@param player Player
---@param reached Goal[]
local function save(player, reached)
    farvox.set_player_data(player, "journal", progress.of(player))
    for _, follower in ipairs(followers) do
        follower(player, reached)
    end
end

---@param player Player
---@param id string? as Journal.chosen
function progress.choose(player, id)
    progress.of(player).chosen = id
    save(player, {})
end

---@param journal Journal
---@param goal Goal?
---@param reached Goal[]
local function reach(journal, goal, reached)
    if goal and not journal.reached[goal.id] then
        journal.reached[goal.id], journal.tallies[goal.id], reached[#reached + 1] = true, nil, goal
        journal.chosen = journal.chosen ~= goal.id and journal.chosen or nil
        for _, id in ipairs(goal.implies or {}) do
            reach(journal, book.goals[id], reached)
        end
    end
end

--- Takes new tallies for some goals, as one change.
---@param player Player
---@param tallies table<Goal, integer|string[]>
local function advance(player, tallies)
    local journal, reached = progress.of(player), {}
    for goal, tally in pairs(tallies) do
        if not journal.reached[goal.id] then
            journal.tallies[goal.id] = tally
            if progress.tally(journal, goal) >= (goal.count or 1) then
                reach(journal, goal, reached)
            end
        end
    end
    if next(tallies) then
        save(player, reached)
    end
end

---@param subjects string[]
---@param subject string
---@return string[]? more nil if it is among them
local function with_subject(subjects, subject)
    for _, known in ipairs(subjects) do
        if known == subject then
            return nil
        end
    end
    subjects[#subjects + 1] = subject
    return subjects
end

---@param player Player
---@param deed string
---@param subject string?
function progress.note_deed(player, deed, subject)
    if not player.online or player.mode ~= "survival" then
        return
    end
    local journal, tallies = progress.of(player), {}
    for _, goal in ipairs(book.advanced_by(deed, subject or "")) do
        if not journal.reached[goal.id] then
            local tally = journal.tallies[goal.id]
            if goal.different then
                tallies[goal] = with_subject(type(tally) == "table" and tally or {}, subject or "")
            else
                tallies[goal] = progress.tally(journal, goal) + 1
            end
        end
    end
    advance(player, tallies)
end

--- The most that they have had at once counts, so spending takes nothing back.
---@param player Player
function progress.note_inventory(player)
    local journal, counts = progress.of(player), {}
    for _, stack in pairs(player:slots()) do
        for _, goal in ipairs(book.advanced_by("have", stack.item)) do
            counts[goal] = (counts[goal] or 0) + stack.count
        end
    end
    for goal, count in pairs(counts) do
        counts[goal] = not journal.reached[goal.id] and count > progress.tally(journal, goal) and count or nil
    end
    advance(player, counts)
end

farvox.follow("leave", function(event) journals[event.player] = nil end)

return progress
