-- Offers the screen to those who may use it, says whose land a player has come onto, and once tells a builder that they
-- can claim.

local pulse = require("living.pulse")
local screen = require("land.screen")

local BLOCKS_BEFORE_ADVICE = 24
local NOTICE_SECONDS = 3

---@class LandVisitor
---@field key string? of the owner of the land that they were last seen on
---@field is_offered boolean?
---@field placed integer blocks, until they have had the advice

---@type table<Player, LandVisitor?>
local visitors = {}

local has_had_company = false

--- Someone who is alone in their own world has nobody to keep out.
---@param player Player
---@return boolean
local function has_use_for_claims(player)
    has_had_company = has_had_company or not farvox.is_local() or #farvox.players() > 1
    return has_had_company and not player.is_bot and player:has_role("builder")
end

---@param player Player
local function look_around(player)
    local visitor = visitors[player] or { placed = 0 }
    visitors[player] = visitor
    if has_use_for_claims(player) ~= (visitor.is_offered or false) then
        visitor.is_offered = not visitor.is_offered
        player:set_shortcut("land", visitor.is_offered and "Land" or nil)
    end

    local claim = farvox.claims.at(player.position)
    if (claim and claim.key) ~= visitor.key then
        visitor.key = claim and claim.key
        local colour, caption = screen.look_of(player, claim)
        player:set_hud("whose land", { text = caption, colour = colour, area = "top", seconds = NOTICE_SECONDS })
    end
end

pulse.follow(look_around)
farvox.follow("leave", function(event) visitors[event.player] = nil end)

farvox.follow("place", function(event)
    local player, visitor = event.player, visitors[event.player]
    if not visitor or not visitor.is_offered then
        return
    end
    visitor.placed = visitor.placed + 1
    if visitor.placed == BLOCKS_BEFORE_ADVICE and not farvox.claims.at(event.pos)
        and #farvox.claims.of(player) == 0 and farvox.claims.quota(player) > 0
        and not farvox.player_data(player, "advised of claims") then
        farvox.set_player_data(player, "advised of claims", true)
        player:tell("Anyone can change what you build here. To protect it, open the menu and choose Land.")
    end
end)
