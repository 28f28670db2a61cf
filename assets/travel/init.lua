-- Boats, climbing ropes, and what the journal hears of travel. A glider needs no code.
-- docs/players/travel.md is the manual.

require("travel.boats")
require("travel.distances")
require("travel.ropes")
