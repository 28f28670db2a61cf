-- Coins are earned by time at play. Blocks and items cost nothing in creative, so a bounty on them would be a mint.
local bank = require("bank")

local WAGE, SHIFT_SECONDS = 2, 60
local MOST_A_DAY, DAY_SECONDS = 120, 24 * 60 * 60

---@type table<Player, true> who has dug, built or crafted in this shift
local worked = {}

---@param player Player
local function pay_wage(player)
    local today = farvox.unix_time() // DAY_SECONDS
    local last = farvox.player_data(player, "wages")
    local earned = last and last.day == today and last.earned or 0
    if earned < MOST_A_DAY and bank.reward(player, WAGE) then
        farvox.set_player_data(player, "wages", { day = today, earned = earned + WAGE })
    end
end

---@param event BlockEvent|CraftEvent
local function note_work(event)
    worked[event.player] = true
end

farvox.follow("dig", note_work)
farvox.follow("place", note_work)
farvox.follow("craft", note_work)

farvox.every(SHIFT_SECONDS, function()
    for player in pairs(worked) do
        pay_wage(player)
    end
    worked = {}
end)
