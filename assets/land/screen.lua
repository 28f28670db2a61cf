-- The screen "Land": a plan of the columns around the player, on which a click claims one or gives it up; the chest
-- that they look at; and those with whom they share.

local friends = require("community.friends")
local holdings = require("land.holdings")

local COLUMN_BLOCKS = 32
local PLAN_REACH = 2 -- columns on each side of the player's
local MOST_STRANGERS = 12
local STRANGER_BLOCKS = 128

-- As the game draws their borders.
local OWN, SHARED, FOREIGN = "#ffd640", "#40e0ff", "#ff54a8"

local screen = {}

--- What an open screen keeps from one update to the next.
---@class LandView
---@field player Player
---@field centre Vector
---@field chest Vector?
---@field note string? the outcome of the last click
---@field is_refusal boolean?
---@field doubted string? the id of the own column that a second click gives up

---@type fun(view: LandView): Form
local form_of

---@param view LandView
---@param is_done boolean
---@param note string
local function report(view, is_done, note)
    view.note, view.is_refusal = note, not is_done
    if view.player.online then
        view.player:update_form(form_of(view))
    end
end

---@param view LandView
---@param id string
---@param pos Vector
local function press_column(view, id, pos)
    local player, claim, doubted = view.player, farvox.claims.at(pos), view.doubted
    view.doubted = nil
    if claim and claim.key == player.key and doubted ~= id then
        view.doubted = id
        report(view, false, "Click it again to give it up.")
        return
    elseif claim then
        report(view, holdings.release(player, pos))
        return
    end
    local function finish(is_claimed, why)
        if is_claimed and player.online then
            farvox.play_sound("goal_reached", { player = player })
        end
        report(view, is_claimed, is_claimed and "It is yours, from the depths to the sky." or holdings.sentence(why))
    end
    local is_asked, why = farvox.claims.claim(player, pos, finish)
    if not is_asked then
        finish(false, why)
    end
end

---@param player Player
---@param claim Claim?
---@return string? colour
---@return string caption
local function look_of(player, claim)
    if not claim then
        return nil, "Nobody's land"
    elseif claim.key == player.key then
        return OWN, "Your land"
    elseif farvox.claims.admits(claim.from, player) then
        return SHARED, ("%s's land, shared with you"):format(claim.owner.name)
    end
    return FOREIGN, ("%s's land"):format(claim.owner.name)
end
screen.look_of = look_of

---@param view LandView
---@return Widget
local function plan(view)
    local cells = {}
    for row = -PLAN_REACH, PLAN_REACH do
        for column = -PLAN_REACH, PLAN_REACH do
            local pos = { x = view.centre.x + column * COLUMN_BLOCKS, y = 0, z = view.centre.z + row * COLUMN_BLOCKS }
            local id, is_here = ("column %d %d"):format(column, row), row == 0 and column == 0
            local claim = farvox.claims.at(pos)
            local colour, caption = look_of(view.player, claim)
            local initial = claim and colour ~= OWN and claim.owner.name:match(utf8.charpattern) or " "
            cells[#cells + 1] = {
                type = "button", id = id, colour = colour,
                text = view.doubted == id and "?" or is_here and "•" or initial,
                tooltip = caption .. (is_here and ". You are here." or ""),
                on_press = function() press_column(view, id, pos) end,
            }
        end
    end
    return { type = "grid", columns = 2 * PLAN_REACH + 1, widgets = cells }
end

--- Guests first, then friends, then whoever is near.
---@param player Player
---@return { name: string, key: string, is_guest: boolean }[]
local function people(player)
    local list, is_listed = {}, { [player.key] = true }
    local function add(candidates, most, is_guest)
        for place = 1, math.min(#candidates, most or #candidates) do
            local name, key = candidates[place].name, candidates[place].key
            list[#list + 1] = not is_listed[key] and { name = name, key = key, is_guest = is_guest } or nil
            is_listed[key] = true
        end
    end
    add(farvox.claims.guests(player), nil, true)
    add(friends.of(player), nil, false)
    add(farvox.players_near(player.position, STRANGER_BLOCKS), MOST_STRANGERS, false)
    table.sort(list, function(a, b) return a.name < b.name end)
    return list
end

---@param view LandView
---@param name string
local function share_by_name(view, name)
    local guest = name ~= "" and farvox.known_player(name)
    if guest then
        report(view, holdings.share(view.player, guest))
    else
        report(view, false, name == "" and "Type a player's name first." or "Nobody of that name has played here.")
    end
end

---@param view LandView
---@return Widget[]
local function sharing(view)
    local rows = {}
    for _, person in ipairs(people(view.player)) do
        local id = person.key
        rows[#rows + 1] = {
            type = "checkbox", id = id, text = person.name, value = person.is_guest,
            on_change = function(player, values)
                if values[id] then
                    share_by_name(view, person.name)
                else
                    report(view, holdings.unshare(player, person))
                end
            end,
        }
    end
    rows[1] = rows[1] or { text = "Your friends, and players near you, are listed here.", colour = "grey" }
    return {
        { type = "heading", text = "Who else may build" },
        { type = "scroll", lines = 5, widgets = rows },
        { type = "row", widgets = {
            { type = "field", id = "name", hint = "Another player", max = 32 },
            { type = "button", id = "share", text = "Add",
              on_press = function(_, values) share_by_name(view, values.name:match("^%s*(.-)%s*$")) end },
        } },
    }
end

---@param view LandView
---@return Widget
local function chest_row(view)
    local chest = view.chest
    if not chest then
        return { text = "To lock a chest, look at it and open this screen.", colour = "grey" }
    end
    local owner = farvox.locks.owner(chest)
    local state = "Not locked"
    if owner then
        state = "Locked by " .. (owner.key == view.player.key and "you" or owner.name)
    end
    return { type = "row", widgets = {
        { type = "item", item = "chest", text = state },
        { type = "button", id = "lock", text = owner and "Unlock" or "Lock",
          on_press = function(player) report(view, holdings.set_lock(player, chest, not owner)) end },
    } }
end

---@param view LandView
---@return Form
function form_of(view)
    local player = view.player
    local used, quota = #farvox.claims.of(player), farvox.claims.quota(player)
    return { name = "land", title = "Land", widgets = {
        { type = "row", widgets = {
            { type = "card", widgets = {
                { type = "heading", text = "North ↑" },
                plan(view),
                { type = "progress", value = math.min(used, quota), max = math.max(quota, 1), colour = OWN,
                  text = "Claimed", detail = ("%d of %d"):format(used, quota) },
            } },
            { type = "column", grow = true, widgets = {
                { type = "card", widgets = sharing(view) },
                { type = "card", widgets = { chest_row(view) } },
            } },
        } },
        { text = view.note or "Click a square to claim it. Each is 32 blocks wide; the dot is you.",
          colour = view.is_refusal and "orange" or view.note and "green" or "grey", live = true },
    } }
end

---@param player Player
---@return boolean
function screen.show(player)
    local view = { player = player, centre = player.position, chest = holdings.aimed_chest(player) }
    return (player:show_form(form_of(view)))
end

farvox.follow("shortcut", function(event)
    if event.id == "land" then
        screen.show(event.player)
    end
end)

return screen
