-- The base game. Doors, chests and furnaces need no code: blocks.toml makes them toggle, open and serve recipes.

require("beds")
