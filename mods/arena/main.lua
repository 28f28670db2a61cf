local stadium = require("stadium")
local travel = require("travel")
require("commands")
require("rules")

-- A match does not outlast a reload or a restart, so clear up after one that was cut short.
for _, player in ipairs(farvox.players()) do
    travel.send_home(player)
end
if stadium.exists() then
    stadium.reset()
end
