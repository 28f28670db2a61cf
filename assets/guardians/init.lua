-- The three great guardians, what they leave, and the ending. docs/players/guardians.md is the player's guide.

require("guardians.slagmaw")
require("guardians.galecrest")
require("guardians.duskwarden")
require("guardians.treasures")
