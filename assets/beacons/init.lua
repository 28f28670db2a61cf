-- Beacons: see one, go there, light it. docs/players/exploring.md has the rules, and places/beacons.toml the towers.
--
-- A beacon is lit when its block says so. The network only lists those blocks, and follows them through any change.

require("beacons.hearts")
require("beacons.own")
require("beacons.guide")
