-- What keeps a player alive: food, sleep, and a grave to come back to.

require("living.hunger")
require("living.beds")
require("living.graves")
