-- The chapters and their goals, which are the same for everyone.

---@class BookEntry
---@field id string
---@field title string
---@field icon string an item

--- Players' progress is saved under its id.
---@class Goal: BookEntry
---@field hint string a sentence or two on how
---@field deed string that advances it. `have` looks at the inventory.
---@field subjects string[]? the only ones that count; `*` stands for any letters
---@field count integer? of deeds, or of items for `have`; 1 unless given
---@field different boolean? each subject counts once
---@field implies string[]? the goals that whoever reaches this one is past
---@field hostile boolean? it is left out on peaceful
---@field needs string? a kind of place, or a tag: it is left out in a world that has none
---@field points boolean? it says which way the nearest of those lies
---@field keys HudRow[]? shown on the HUD in place of the hint

---@class Chapter: BookEntry
---@field goals Goal[]?

local MOST_CHAPTERS, MOST_GOALS_IN_CHAPTER = 16, 32

local book = {}

---@type Chapter[]
book.chapters = {}

---@type table<string, Goal>
book.goals = {}

--- By deed, and then by subject. Filled as they are asked for.
---@type table<string, table<string, Goal[]>>
local matches = {}

--- By kind of place. A world's kinds never change.
---@type table<string, boolean>
local world_has = {}

---@param record table
---@param what string
---@param ... string its keys
local function check_texts(record, what, ...)
    for _, key in ipairs { ... } do
        assert(type(record[key]) == "string", ("%s needs `%s` as a text"):format(what, key))
    end
end

--- A bare name in a goal or a chapter may be that of the mod whose name its id starts with.
---@param record BookEntry
---@return string
local function own_prefix(record)
    return record.id:match("^[^:]*") .. ":"
end

--- Adding an id again replaces the first in its place, as a mod that is reloaded does.
---@param list BookEntry[]
---@param record BookEntry
---@param most integer
local function put(list, record, most)
    local icon = farvox.item(own_prefix(record) .. record.icon) or farvox.item(record.icon)
    record.icon = assert(icon, ("there is no item `%s` for the icon of %s"):format(record.icon, record.id)).name
    local place = 1
    while list[place] and list[place].id ~= record.id do
        place = place + 1
    end
    assert(place <= most, ("there is no room for %s: the most is %d"):format(record.id, most))
    list[place] = record
end

---@param id string
---@return Chapter?
function book.chapter(id)
    for _, chapter in ipairs(book.chapters) do
        if chapter.id == id then
            return chapter
        end
    end
end

---@param chapter_id string
---@param goal Goal
function book.add_goal(chapter_id, goal)
    check_texts(goal, "a goal", "id", "title", "hint", "icon", "deed")
    local count = goal.count or 1
    assert(math.type(count) == "integer" and count > 0, "a goal's `count` is a whole number above 0")
    for _, key in ipairs { "subjects", "implies" } do
        local list = goal[key] or {}
        assert(type(list) == "table" and pcall(table.concat, list), ("a goal's `%s` is a list of texts"):format(key))
    end
    assert(type(goal.needs or "") == "string", "a goal's `needs` is a kind of place, or a tag")
    local chapter = assert(book.chapter(chapter_id), ("there is no chapter `%s`"):format(chapter_id))
    put(chapter.goals, goal, MOST_GOALS_IN_CHAPTER)
    book.goals[goal.id], matches = goal, {}
end

---@param chapter Chapter
function book.add_chapter(chapter)
    check_texts(chapter, "a chapter", "id", "title", "icon")
    local goals = (book.chapter(chapter.id) or {}).goals or {}
    put(book.chapters, { id = chapter.id, title = chapter.title, icon = chapter.icon, goals = goals }, MOST_CHAPTERS)
    for _, goal in ipairs(chapter.goals or {}) do
        book.add_goal(chapter.id, goal)
    end
end

---@param wanted string
---@param subject string
---@return boolean
local function fits(wanted, subject)
    local before, after = wanted:match("^(.-)%*(.*)$")
    if not before then
        return wanted == subject
    end
    return subject:sub(1, #before) == before and (after == "" or subject:sub(-#after) == after)
end

---@param goal Goal
---@param subject string
---@return boolean
local function accepts(goal, subject)
    local is_of_base = not subject:find(":", 1, true)
    local prefix, in_full = is_of_base and "base:" or own_prefix(goal), is_of_base and "base:" .. subject or subject
    for _, wanted in ipairs(goal.subjects or { "*" }) do
        if fits(wanted:find(":", 1, true) and wanted or prefix .. wanted, in_full) or fits(wanted, subject) then
            return true
        end
    end
    return false
end

--- The goals that a deed advances.
---@param deed string
---@param subject string
---@return Goal[]
function book.advanced_by(deed, subject)
    matches[deed] = matches[deed] or {}
    local found = matches[deed][subject]
    if not found then
        found = {}
        for _, goal in pairs(book.goals) do
            found[#found + 1] = goal.deed == deed and accepts(goal, subject) and goal or nil
        end
        matches[deed][subject] = found
    end
    return found
end

---@param goal Goal
---@return boolean
function book.is_offered(goal)
    if goal.needs and world_has[goal.needs] == nil then
        world_has[goal.needs] = farvox.places.has(goal.needs)
    end
    return (not goal.needs or world_has[goal.needs]) and (not goal.hostile or farvox.difficulty() ~= "peaceful")
end

return book
