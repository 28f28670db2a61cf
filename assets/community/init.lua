-- What the players of a server do among themselves. docs/players/community.md has the commands.

require("community.messages")
require("community.ignoring")
require("community.friend_commands")
require("community.homes")
require("community.warps")
require("community.requests")
