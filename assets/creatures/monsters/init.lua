-- The hostile creatures, and the gear that is made of them. docs/players/monsters.md is the field guide.

require("creatures.monsters.kinds.wickwight")
require("creatures.monsters.kinds.hushhound")
require("creatures.monsters.kinds.gloamhart")
require("creatures.monsters.kinds.pallmoth")
require("creatures.monsters.kinds.thistlejack")
require("creatures.monsters.kinds.puddock")
require("creatures.monsters.kinds.lodecrab")
require("creatures.monsters.kinds.knell")
require("creatures.monsters.kinds.kilnback")
require("creatures.monsters.kinds.lurefin")
require("creatures.monsters.gear")
