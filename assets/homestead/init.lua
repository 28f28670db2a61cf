-- Fields, fishing, buckets, the furnace, cooking, and the wear of tools. docs/players/homestead.md is the manual.

require("homestead.buckets")
require("homestead.charms")
require("homestead.farming")
require("homestead.fishing")
require("homestead.hearth_screen")
require("homestead.mending")
