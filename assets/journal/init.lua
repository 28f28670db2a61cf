-- The journal: goals that lead from the first log onward, and advance by what each player does.

local book = require("journal.book")
local deeds = require("deeds")

require("journal.goals")
require("journal.watching")
require("journal.pages")

farvox.export("add_chapter", book.add_chapter)
farvox.export("add_goal", book.add_goal)
farvox.export("deed", deeds.done)
farvox.export("follow_deeds", deeds.follow)
farvox.export("has_reached", require("journal.progress").has_reached)
