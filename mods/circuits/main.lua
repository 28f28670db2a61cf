-- Each part looks only at the cells beside it, and keeps all that it knows in its block and its block's timer.
-- The engine saves those, and the calls that still wait, so a circuit goes on after a restart with no code for it.
require("parts.switches")
require("parts.wire")
require("parts.inverter")
require("parts.lamp")
require("parts.door")
require("parts.piston")
