-- What a player sees of the journal: the next goal on the HUD, the news of one that is reached, and its screen.

local book = require("journal.book")
local directions = require("journal.directions")
local progress = require("journal.progress")
local pulse = require("living.pulse")

local JOURNAL_KEY = { text = "Journal", value = "{key_shortcut_1}", colour = "grey" }
local DONE_COLOUR = "#8fd18a"

--- Who has the journal on their HUD, and the chapter that each last had open.
---@type table<Player, string>
local readers = {}

--- Whose HUD says which way to go, and so has to follow their steps.
---@type table<Player, boolean?>
local is_guided = {}

---@param journal Journal
---@param goal Goal
---@return string?
local function tally_text(journal, goal)
    return (goal.count or 1) > 1 and ("%d/%d"):format(progress.tally(journal, goal), goal.count) or nil
end

---@param player Player
local function show_next_goal(player)
    local journal = progress.of(player)
    local goal = journal.chosen ~= "" and progress.next_goal(journal) or nil
    local way = directions.text(player, goal)
    is_guided[player] = goal and goal.points
    directions.mark(player, goal)
    if not goal then
        player:set_hud("goal", nil)
        return
    end
    local rows = { table.unpack(goal.keys or {}) }
    rows[#rows + 1] = way and { text = way, colour = "gold" }
    rows[#rows + 1] = JOURNAL_KEY
    local tally = tally_text(journal, goal)
    player:set_hud("goal", { text = goal.title, value = tally, item = goal.icon, rows = rows, area = "left" })
end

---@param chapter Chapter
---@return Goal[]
local function offered_in(chapter)
    local goals = {}
    for _, goal in ipairs(chapter.goals) do
        goals[#goals + 1] = book.is_offered(goal) and goal or nil
    end
    return goals
end

---@type fun(player: Player): Form
local journal_form

---@param player Player
---@param goal Goal
---@return string
local function hint_for(player, goal)
    local way = directions.text(player, goal)
    return way and ("%s The nearest is %s."):format(goal.hint, way) or goal.hint
end

---@param reader Player
---@param goal Goal
---@param followed Goal?
---@return Widget
local function goal_card(reader, goal, followed)
    local journal = progress.of(reader)
    local is_reached, tally = journal.reached[goal.id], tally_text(journal, goal)
    local title = { text = goal.title, colour = is_reached and DONE_COLOUR or goal == followed and "gold" or nil }
    local lines = { title }
    local action = { text = "Done", colour = DONE_COLOUR, align = "right" }
    if not is_reached then
        title.text = tally and ("%s  %s"):format(goal.title, tally) or goal.title
        lines[2] = { text = hint_for(reader, goal), colour = "grey" }
        action = { type = "button", id = goal.id, text = goal == followed and "Hide" or "Follow" }
        action.on_press = function(player) progress.choose(player, goal == followed and "" or goal.id) end
    end
    return { type = "card", widgets = { { type = "row", widgets = {
        { type = "item", item = goal.icon, text = "" },
        { type = "column", grow = true, widgets = lines },
        action,
    } } } }
end

--- A bot gets all of it at once: a list for each chapter, in which what is reached is disabled.
---@param journal Journal
---@return Widget[]
local function plain_lists(journal)
    local lists = {}
    for _, chapter in ipairs(book.chapters) do
        local options = {}
        for place, goal in ipairs(offered_in(chapter)) do
            local is_reached = journal.reached[goal.id]
            options[place] = { id = goal.id, text = goal.title, detail = goal.hint, disabled = is_reached }
        end
        lists[#lists + 1] = options[1] and { type = "list", id = chapter.id, text = chapter.title, options = options }
    end
    return lists
end

---@param player Player
---@param values table<string, any>
local function turn_to_chapter(player, values)
    readers[player] = readers[player] and values.chapter
    player:update_form(journal_form(player))
end

function journal_form(player)
    local journal = progress.of(player)
    if player.is_bot then
        return { name = "journal", title = "Journal", widgets = plain_lists(journal) }
    end
    local next_goal = progress.next_goal(journal)
    local options, pages, open, all_reached, all = {}, {}, nil, 0, 0
    for _, chapter in ipairs(book.chapters) do
        local goals, reached = offered_in(chapter), 0
        for _, goal in ipairs(goals) do
            reached = reached + (journal.reached[goal.id] and 1 or 0)
            open = goal == next_goal and chapter.id or open
        end
        if #goals > 0 then
            pages[chapter.id], all_reached, all = goals, all_reached + reached, all + #goals
            options[#options + 1] = { id = chapter.id, text = chapter.title, item = chapter.icon,
                detail = ("%d/%d"):format(reached, #goals), colour = reached == #goals and DONE_COLOUR or nil }
        end
    end
    open = pages[readers[player]] and readers[player] or open or options[1].id

    -- What is still to do comes first.
    local cards, done, followed = {}, {}, journal.chosen ~= "" and next_goal or nil
    for _, goal in ipairs(pages[open]) do
        table.insert(journal.reached[goal.id] and done or cards, goal_card(player, goal, followed))
    end
    table.move(done, 1, #done, #cards + 1, cards)
    return { name = "journal", title = "Journal", widgets = {
        { type = "row", widgets = {
            { type = "column", widgets = {
                { type = "list", id = "chapter", value = open, lines = #options, options = options,
                  on_change = turn_to_chapter },
                { type = "progress", value = all_reached, max = all, detail = ("%d of %d"):format(all_reached, all) },
            } },
            { type = "scroll", id = "goals of " .. open, grow = true, lines = 19, widgets = cards },
        } },
    } }
end

progress.follow(function(player, reached)
    if not readers[player] then
        return
    end
    show_next_goal(player)
    if player.form == "journal" then
        player:update_form(journal_form(player))
    end
    if reached[1] then
        local more = #reached > 1 and ("and %d more"):format(#reached - 1) or "Done"
        local news = { text = reached[1].title, value = more, item = reached[1].icon, colour = DONE_COLOUR }
        news.area, news.seconds = "top", 4
        player:set_hud("reached", news)
        farvox.play_sound("goal_reached", { player = player })
    end
end)

---@param player Player
---@param is_surviving boolean
local function offer(player, is_surviving)
    if is_surviving and not readers[player] then
        readers[player] = ""
        player:set_shortcut("journal", "Journal")
        show_next_goal(player)
    elseif readers[player] and not is_surviving then
        readers[player] = nil
        player:set_shortcut("journal", nil)
        player:set_hud("goal", nil)
        directions.mark(player, nil)
    elseif readers[player] and is_guided[player] then
        show_next_goal(player)
    end
end

pulse.follow(offer)
farvox.follow("join", function(event) offer(event.player, event.player.mode == "survival") end)
farvox.follow("leave", function(event) readers[event.player], is_guided[event.player] = nil, nil end)

farvox.follow("difficulty", function()
    for player in pairs(readers) do
        readers[player] = nil -- the next pulse shows it anew
        player:set_shortcut("journal", nil)
        player:set_hud("goal", nil)
    end
end)

farvox.follow("shortcut", function(event)
    if event.id == "journal" and readers[event.player] then
        readers[event.player] = ""
        event.player:show_form(journal_form(event.player))
    end
end)
