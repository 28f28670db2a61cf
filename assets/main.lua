-- The base game. It uses nothing that another mod cannot.

require("living.init")
require("homestead.init")
require("wayfinding.init")
require("fighting.init")
require("creatures.animals.init")
require("creatures.monsters.init")
require("villages.init")
require("travel.init")
require("exploring.init")
require("beacons.init")
require("guardians.init")
require("journal.init")
