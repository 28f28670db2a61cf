-- The one loop over the players, which visits each once a second. They take turns, so that no tick has them all, and it
-- stops while nobody is there.

local TURNS = 4

local pulse = {}

---@type fun(player: Player, is_surviving: boolean)[]
local listeners = {}

---@type Timer?
local timer
local players, turn = {}, 0

local function take_turn()
    turn = turn % TURNS + 1
    if turn == 1 then
        players = farvox.players()
    end
    if #players == 0 and timer then
        timer:cancel()
        timer, turn = nil, 0
    end
    for place = turn, #players, TURNS do
        local player = players[place]
        if player and player.online then
            local is_surviving = player.mode == "survival"
            for _, listener in ipairs(listeners) do
                listener(player, is_surviving)
            end
        end
    end
end

local function start()
    timer = timer or farvox.every(1 / TURNS, take_turn)
end

---@param listener fun(player: Player, is_surviving: boolean)
function pulse.follow(listener)
    listeners[#listeners + 1] = listener
end

farvox.follow("join", start)
farvox.follow("spectate", start)
if #farvox.players() > 0 then
    start()
end

return pulse
