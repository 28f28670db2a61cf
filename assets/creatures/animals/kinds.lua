-- What sets each kind apart. Its body, model and home are in entities/, and its voice in sounds/animals.toml.

local breeding = require("creatures.animals.breeding")
local companion = require("creatures.animals.companion")
local flight = require("creatures.animals.flight")
local hunting = require("creatures.animals.hunting")
local produce = require("creatures.animals.produce")
local urges = require("creatures.animals.urges")

---@class AnimalKind
---@field about string what a player is told who uses one empty-handed
---@field urges Urge[] the most pressing first
---@field run number its speed in flight or in a chase, in blocks a second
---@field stroll number? its speed at ease, where that is not its body's
---@field shy number? how near a player may come to a wild one; a third of that for one who sneaks
---@field warns boolean? it plays `alert` while a player is a little farther off than that
---@field startle (fun(animal: Entity))? what it does as it bolts
---@field eats string[]? what lures, heals and breeds it
---@field product Product?
---@field trust integer? the feeds that tame it
---@field tamed "companion"|"mount"|nil what it is then
---@field light string? the item whose light it gives once it is tame
---@field prey string[]? the kinds that it hunts
---@field blow integer? the harm that it does; a kind with none never fights
---@field shove number? the speed at which its blow throws
---@field coats string[]? from which a wild one picks; one that is listed twice is twice as common
---@field coat_in table<string, string>? its coat in a biome
---@field young_coat string? until it is grown
---@field aloft number? the share of the day that a bird spends in the air

local FARMED = { breeding.court, urges.follow_food, urges.sleep, urges.graze }
local HERD = { urges.shy_away, urges.sleep, urges.graze }
local BIRD = { flight.take_fright, flight.perch, flight.circle }
local FISH = { flight.scatter, flight.school }

---@param animal Entity
local function spring(animal)
    animal:jump()
end

---@type table<string, AnimalKind>
return {
    sheep = {
        about = "A sheep. It follows barley, gives wool to shears, and takes a dye.",
        urges = FARMED, run = 4, eats = { "barley" }, product = produce.wool,
        coats = { "white", "white", "white", "white", "white", "light_grey", "brown", "black" },
    },
    mossox = {
        about = "A mossox. It follows barley, and fills a bucket with milk.",
        urges = FARMED, run = 3.5, eats = { "barley" }, product = produce.milk,
        coats = { "ginger", "ginger", "peat", "oat" },
    },
    bobhen = {
        about = "A bobhen. It follows seeds, and carries its egg on its back.",
        urges = FARMED, run = 4, eats = { "barley_seeds", "flax_seeds", "pepper_seeds", "melon_seeds" },
        product = produce.eggs, startle = spring, coats = { "slate", "russet" }, young_coat = "chick",
    },
    truffler = {
        about = "A truffler. It follows carrots and apples, and roots up mushrooms when it is stroked.",
        urges = FARMED, run = 4.5, eats = { "carrot", "apple" }, product = produce.mushrooms,
        coats = { "chestnut", "chestnut", "plum" },
    },

    lampfox = {
        about = "A lampfox. Berries or raw meat win its trust, and then it keeps you company.",
        urges = { companion.stay, companion.defend, breeding.court, companion.heel, urges.follow_food, urges.shy_away,
            hunting.hunt, urges.doze, urges.roam },
        run = 7.5, shy = 6, eats = { "berries", "raw_fowl", "raw_meat" }, trust = 3, tamed = "companion",
        light = "torch", prey = { "tufthare" }, blow = 3, shove = 3, coats = { "ember", "ember", "ember", "dusk" },
    },
    loper = {
        about = "A loper. Carrots or apples win its trust, and then it takes a saddle.",
        urges = { urges.carry_rider, breeding.court, urges.follow_food, urges.shy_away, urges.sleep, urges.graze },
        run = 9, stroll = 1.6, shy = 6, eats = { "carrot", "apple" }, trust = 3, tamed = "mount",
        coats = { "sorrel", "storm", "dune" },
    },

    bramblebuck = {
        about = "A bramblebuck. Its antlers are in leaf with the wood around it.",
        urges = HERD, run = 6.5, shy = 8, warns = true,
        coat_in = { autumn_wood = "autumn", cherry_grove = "blossom" },
    },
    lyrehorn = {
        about = "A lyrehorn. The wind plays on its horns.",
        urges = HERD, run = 7, shy = 10, startle = spring,
    },
    tufthare = {
        about = "A tufthare. It trusts its coat until the last moment.",
        urges = HERD, run = 7, shy = 4, warns = true,
        coat_in = { desert = "sand", scrubland = "sand", savanna = "sand", tundra = "snow", snowy_taiga = "snow" },
    },
    cragbeard = {
        about = "A cragbeard. Do not hit one near an edge.",
        urges = { hunting.avenge, urges.shy_away, urges.sleep, urges.caper, urges.graze },
        run = 5.5, shy = 3, blow = 2, shove = 9,
    },
    snowtusk = {
        about = "A snowtusk. Hit one, and the whole herd answers.",
        urges = { hunting.avenge, urges.sleep, urges.graze }, run = 4.2, blow = 5, shove = 10,
    },
    potback = {
        about = "A potback. It comes out again for those who sneak.",
        urges = { urges.withdraw, urges.sleep, urges.graze }, run = 1, shy = 5,
    },
    waddler = {
        about = "A waddler. It wants to see what you are doing.",
        urges = { urges.sleep, urges.pry, urges.graze }, run = 4.5,
    },
    dunedart = {
        about = "A dunedart. It spreads its ruff before it runs.",
        urges = HERD, run = 7.5, shy = 4, warns = true, coat_in = { badlands = "rust" },
    },
    wicksnail = {
        about = "A wicksnail. Its shell glows with what it grazes on.",
        urges = { urges.withdraw, urges.graze }, run = 0.6, shy = 3,
        coat_in = {
            forest = "moss", birch_wood = "moss", ash_wood = "moss", walnut_wood = "moss", jungle = "moss",
            swamp = "moss", desert = "ember", badlands = "ember", scrubland = "ember", savanna = "ember",
        },
    },

    wolf = {
        about = "A wolf. It hunts only wild things, unless you hit one of its pack.",
        urges = { hunting.avenge, hunting.hunt, urges.shy_away, hunting.howl, urges.doze, urges.roam },
        run = 7, shy = 3, prey = { "bramblebuck", "tufthare", "cragbeard", "sheep" }, blow = 3, shove = 4,
        coat_in = { tundra = "frost", snowy_taiga = "frost" },
    },
    tasselcat = {
        about = "A tasselcat. It creeps up on its prey for one pounce.",
        urges = { hunting.avenge, hunting.stalk, urges.shy_away, urges.doze, urges.roam },
        run = 8, shy = 5, prey = { "lyrehorn", "tufthare", "bobhen" }, blow = 4, shove = 3,
        coat_in = { jungle = "shade" },
    },

    emberfinch = { about = "An emberfinch.", urges = BIRD, run = 6, stroll = 4, shy = 6, aloft = 0.4 },
    ribbontail = {
        about = "A ribbontail.", urges = BIRD, run = 6, stroll = 3.5, shy = 5, aloft = 0.6,
        coats = { "jade", "jade", "orchid" },
    },
    skimmer = { about = "A skimmer.", urges = BIRD, run = 7, stroll = 5, shy = 5, aloft = 0.7 },
    stiltbill = { about = "A stiltbill.", urges = BIRD, run = 4, stroll = 3, shy = 7, aloft = 0.15 },
    firefly = { about = "A firefly. It is drawn to a light in the hand.", urges = { flight.swarm }, run = 2 },
    petalwing = {
        about = "A petalwing. It lives only among cherry trees.", urges = { flight.swarm }, run = 2,
        coats = { "blossom", "blossom", "pale" },
    },

    sunfin = { about = "A sunfin.", urges = FISH, run = 4.5, shy = 3, coats = { "noon", "noon", "lagoon", "coral" } },
    silverling = { about = "A silverling.", urges = FISH, run = 6, shy = 5 },
    glimmerfin = { about = "A glimmerfin. It has never seen the sun.", urges = FISH, run = 4, shy = 3 },
    moonbell = { about = "A moonbell.", urges = { flight.school }, run = 1, coats = { "moon", "moon", "dawn" } },
}
