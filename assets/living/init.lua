-- What keeps a player alive: food, sleep, and a grave to come back to.

require("living.beds")
