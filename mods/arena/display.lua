-- All that players see of a match. It is shown to those who take part, and to nobody else.
local roster = require("roster")
local stadium = require("stadium")

local display = {}

---@return HudRow[]
local function score_rows()
    local rows = {}
    for _, team in ipairs(roster.teams) do
        rows[#rows + 1] = { text = team.name .. " team", value = tostring(team.score), colour = team.colour }
        for name, contestant in pairs(roster.contestants) do
            if contestant.team == team then
                rows[#rows + 1] = contestant.standing and { text = name }
                    or { text = name, value = "out", colour = "grey" }
            end
        end
    end
    return rows
end

---@param round integer
---@param left number seconds
---@param length number
function display.round(round, left, length)
    local seconds, rows = math.ceil(left), score_rows()
    local clock = ("%d:%02d"):format(seconds // 60, seconds % 60)
    for _, contestant in pairs(roster.contestants) do
        local player, colour = contestant.player, contestant.team.colour
        player:set_hud("clock", { text = "Round " .. round, value = clock, bar = seconds / length, colour = colour })
        player:set_hud("score", { text = "Spleef", rows = rows })
    end
end

---Marks the other team's end.
---@param contestant Contestant
function display.rivals(contestant)
    local rivals = roster.teams[contestant.team == roster.teams[1] and 2 or 1]
    local pos = stadium.gallery(rivals.side)
    pos.y = pos.y + 4
    contestant.player:set_marker("rivals", { pos = pos, label = rivals.name, colour = rivals.colour, horizon = true })
end

---@param text string
function display.queue(text)
    for _, player in ipairs(roster.queue) do
        player:set_hud("clock", { text = "Spleef", value = text, area = "top" })
    end
end

---@param text string
---@param options Title
function display.announce(text, options)
    for _, contestant in pairs(roster.contestants) do
        contestant.player:show_title(text, options)
        farvox.play_sound("click", { player = contestant.player })
    end
end

---@param player Player
function display.clear(player)
    player:set_hud("clock", nil)
    player:set_hud("score", nil)
    player:set_marker("rivals", nil)
end

return display
