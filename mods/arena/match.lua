-- The course of a match, as one task. Players may leave during any wait, so it asks the roster anew after each.
local display = require("display")
local roster = require("roster")
local stadium = require("stadium")
local travel = require("travel")

local match = {}

local LOBBY_SECONDS, COUNTDOWN_SECONDS, ROUND_SECONDS, PAUSE_SECONDS = 10, 3, 90, 3
local WINNING_SCORE, MOST_ROUNDS = 2, 5
local CHECK_SECONDS = 0.1

local RED, BLUE = roster.teams[1], roster.teams[2]

---@type Timer?
local task

---@param red integer
---@param blue integer
---@return Team?
local function leader(red, blue)
    return red > blue and RED or blue > red and BLUE or nil
end

---@param team Team
---@return integer
local function standing(team)
    return (select(2, roster.count(team)))
end

---@return boolean
local function both_teams_present()
    return roster.count(RED) > 0 and roster.count(BLUE) > 0
end

---@return boolean enough_stayed
local function gather()
    for left = LOBBY_SECONDS, 1, -1 do
        display.queue("starts in " .. left)
        farvox.wait(1)
        if #roster.queue < 2 then
            return false
        end
    end
    return true
end

---@param round integer
local function line_up(round)
    stadium.reset()
    local places = { [RED] = 0, [BLUE] = 0 }
    for _, contestant in pairs(roster.contestants) do
        local player, team = contestant.player, contestant.team
        places[team] = places[team] + 1
        contestant.standing = true
        travel.freeze(player, true)
        player:teleport(stadium.start(team.side, places[team]), { yaw = -90 * team.side, pitch = -8 })
        display.rivals(contestant)
    end
    display.round(round, ROUND_SECONDS, ROUND_SECONDS)
    for left = COUNTDOWN_SECONDS, 1, -1 do
        display.announce(tostring(left), { subtitle = "Dig the floor from under them", seconds = 1 })
        farvox.wait(1)
    end
    display.announce("Go!", { colour = "green", seconds = 1 })
    for _, contestant in pairs(roster.contestants) do
        travel.freeze(contestant.player, false)
    end
end

local function knock_out_the_fallen()
    for _, contestant in pairs(roster.contestants) do
        local player, side = contestant.player, contestant.team.side
        if contestant.standing and not stadium.is_on_floor(player.position) then
            contestant.standing = false
            player:teleport(stadium.gallery(side), { yaw = -90 * side })
            player:show_title("You are out", { colour = "grey", seconds = 2 })
        end
    end
end

---@param round integer
local function play_round(round)
    line_up(round)
    roster.playing = true
    local ends = farvox.now() + ROUND_SECONDS
    while farvox.now() < ends and standing(RED) > 0 and standing(BLUE) > 0 do
        display.round(round, ends - farvox.now(), ROUND_SECONDS)
        farvox.wait(CHECK_SECONDS)
        knock_out_the_fallen()
    end
    roster.playing = false

    local winner = leader(standing(RED), standing(BLUE))
    if winner then
        winner.score = winner.score + 1
    end
    display.round(round, math.max(ends - farvox.now(), 0), ROUND_SECONDS)
    display.announce(winner and winner.name .. " takes the round" or "A draw", { colour = winner and winner.colour })
    farvox.wait(PAUSE_SECONDS)
end

local function dismiss()
    roster.playing = false
    for _, contestant in pairs(roster.contestants) do
        match.leave(contestant.player)
    end
    stadium.reset()
end

local function play()
    roster.draft()
    for round = 1, MOST_ROUNDS do
        play_round(round)
        if math.max(RED.score, BLUE.score) == WINNING_SCORE or not both_teams_present() then
            break
        end
    end
    local winner = leader(RED.score, BLUE.score)
    if not both_teams_present() then
        winner = leader((roster.count(RED)), (roster.count(BLUE)))
    end
    local result = winner and winner.name .. " wins" or "Nobody wins"
    local score = ("Red %d, Blue %d"):format(RED.score, BLUE.score)
    display.announce(result, { subtitle = score, colour = winner and winner.colour })
    farvox.broadcast(("%s at spleef: %s."):format(result, score))
    dismiss()
end

local function play_while_wanted()
    while #roster.queue >= 2 do
        if gather() then
            play()
        end
    end
    display.queue("waiting for players")
    task = nil
end

---@param player Player
function match.join(player)
    table.insert(roster.queue, player)
    display.queue("waiting for players")
    task = task or farvox.task(play_while_wanted)
end

---@param player Player
---@return boolean was_listed
function match.leave(player)
    display.clear(player)
    return roster.remove(player)
end

---Ends the match at once, and empties the queue.
function match.stop()
    if task then
        task:cancel()
        task = nil
    end
    while roster.queue[1] do
        match.leave(roster.queue[1])
    end
    dismiss()
end

farvox.follow("leave", function(event)
    match.leave(event.player)
end)

return match
