-- The journal.

local book = require("journal.book")
local deeds = require("deeds")
local progress = require("journal.progress")

local test, equal = farvox.test, farvox.test.equal

local function shows(tester, text)
    farvox.wait(2.5)
    assert(tester.hud:find(text, 1, true), tester.hud)
end

test.case("goals advance by what a player does, in any order, and are kept", function()
    local ada = test.join("ada")
    ada.player:give("2 oak_log")
    farvox.wait(2.5)
    assert(ada.hud == "" and not ada:shortcut("base:journal"))
    assert(test.command("mode survival"))
    shows(ada, "Gather logs 2/3")
    farvox.wait(10)
    shows(ada, "Gather logs 2/3")

    ada.player:give("birch_log")
    shows(ada, "Make planks")
    assert(ada:craft("oak_planks"))
    shows(ada, "Make a pickaxe")

    ada.player:give { "iron_pickaxe", "torch" }
    shows(ada, "Place a torch")
    assert(ada.hud:find("Make an iron pickaxe and 3 more"))
    for _, crop in ipairs { "barley", "barley", "carrot" } do
        deeds.done(ada.player, "harvest", crop)
    end
    assert(ada:place({ x = 2, y = 0, z = 0 }, "torch"))
end, function()
    local ada = test.join("ada")
    shows(ada, "Eat something")
    assert(progress.has_reached(ada.player, "harvest"))
    assert(ada:shortcut("base:journal"))
    assert(ada:press("chapter", { chapter = "field" }))
    assert(ada:press("crops"))
    shows(ada, "Grow six crops 2/6")
    assert(ada:press("crops"))
    assert(not ada.hud:find("Grow six") and not ada.hud:find("Eat something"))

    assert(ada:press("chapter", { chapter = "dark" }))
    equal(ada.form.widgets.slay, nil)
    assert(test.command("difficulty normal"))
    farvox.wait(1.5)
    assert(ada:shortcut("base:journal"))
    assert(ada:press("chapter", { chapter = "dark" }))
    assert(ada.form.widgets.slay)
end)

test.case("every goal names things that exist, and a mod can add its own", function()
    for _, goal in pairs(book.goals) do
        for _, id in ipairs(goal.implies or {}) do
            assert(book.goals[id], id)
        end
    end
    local reachable = {}
    for place, item in ipairs(farvox.items()) do
        if place % 100 == 0 then
            farvox.wait()
        end
        for _, deed in ipairs { "have", "place", "cook", "smelt" } do
            for _, goal in ipairs(book.advanced_by(deed, item)) do
                reachable[goal] = true
            end
        end
    end
    for id, goal in pairs(book.goals) do
        assert(reachable[goal] or not goal.subjects or goal.needs, id)
    end

    assert(test.command("mode survival"))
    local ada = test.join("ada")
    local goal = { id = "bells:ring", title = "Ring twice", hint = "Pull.", icon = "stick", deed = "ring", count = 2 }
    book.add_chapter { id = "bells", title = "Bells", icon = "stick", goals = { goal } }
    assert(not pcall(book.add_goal, "bells", { id = "bells:untitled" }))
    deeds.done(ada.player, "ring")
    equal(progress.has_reached(ada.player, "bells:ring"), false)
    deeds.done(ada.player, "ring")
    equal(progress.has_reached(ada.player, "bells:ring"), true)

    book.add_goal("bells", { id = "bells:cast", title = "Cast", hint = "Pour.", icon = "base:stick", deed = "cast",
        subjects = { "gong", "hand_*", "base:stone" } })
    local counts = { ["bells:gong"] = 1, ["bells:hand_bell"] = 1, stone = 1, ["zinc:gong"] = 0, ["bells:stone"] = 0 }
    for subject, goals in pairs(counts) do
        equal({ subject, #book.advanced_by("cast", subject) }, { subject, goals })
    end
end)
