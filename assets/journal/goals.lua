-- The base game's goals. Their ids are saved with players, so never change one.

local book = require("journal.book")

local DIG = { text = "Dig: hold", value = "{key_dig}" }
local RECIPES = { text = "Recipes", value = "{key_inventory}" }
local USE = { text = "Place or use", value = "{key_place}" }
local EAT = { text = "Hold it, and", value = "{key_place}" }

book.add_chapter { id = "first_light", title = "First light", icon = "torch", goals = {
    { id = "log", title = "Gather logs", icon = "oak_log", deed = "have", subjects = { "*_log" }, count = 3,
      keys = { DIG }, hint = "Walk up to a tree and dig at its trunk. Bare hands will do." },
    { id = "planks", title = "Make planks", icon = "oak_planks", deed = "have", subjects = { "*_planks" },
      keys = { RECIPES }, hint = "Open your inventory. The recipe book lists first what you can make." },
    { id = "wooden_pickaxe", title = "Make a pickaxe", icon = "wooden_pickaxe", deed = "have", keys = { RECIPES },
      subjects = { "wooden_pickaxe" }, implies = { "log", "planks" },
      hint = "Three planks and two sticks. Without one, stone gives nothing." },
    { id = "stone_pickaxe", title = "Make a stone pickaxe", icon = "stone_pickaxe", deed = "have",
      subjects = { "stone_pickaxe" }, implies = { "wooden_pickaxe" }, keys = { DIG, RECIPES },
      hint = "Dig three blocks of stone, at a cliff or under the soil." },
    { id = "torch", title = "Place a torch", icon = "torch", deed = "place", subjects = { "torch", "*lantern" },
      keys = { RECIPES, USE },
      hint = "A stick, and coal: from the black specks in rock, or from logs in a furnace. Light makes a place safe." },
    { id = "eat", title = "Eat something", icon = "berries", deed = "eat", keys = { EAT },
      hint = "Berries grow on bushes, and apples fall from oak leaves. You eat when you are hungry or hurt." },
    { id = "bed", title = "Sleep in a bed", icon = "bed", deed = "sleep", keys = { RECIPES, USE },
      implies = { "dawn" },
      hint = "Three planks, and three fibre from tall grass. Use it after dusk. If you die, you wake beside it." },
    { id = "dawn", title = "See the dawn", icon = "campfire", deed = "dawn",
      hint = "Live through a night. Walls, a door and a light help." },
} }

book.add_chapter { id = "horizon", title = "The horizon", icon = "beacon", goals = {
    { id = "beacon", title = "Light a beacon", icon = "beacon", deed = "light_beacon", needs = "beacon",
      hint = "A dark tower is in sight, and marked on your compass. Get to its heart, and use it." },
    { id = "village", title = "Find a village", icon = "oak_door", deed = "find", subjects = { "village" },
      needs = "village", points = true, hint = "Look for roofs and fields by day, and for lamps by night." },
    { id = "trade", title = "Trade", icon = "coin", deed = "trade", needs = "village", points = true,
      implies = { "village" }, hint = "Villagers buy and sell, and know what lies around." },
    { id = "glide", title = "Glide 300 blocks", icon = "glider", deed = "glide",
      hint = "A glider takes six sticks and four string. Leap from somewhere high, and jump again in the air." },
    { id = "sail", title = "Sail 200 blocks", icon = "boat", deed = "sail",
      hint = "A boat takes six planks and two sticks, and has a seat for a friend." },
    { id = "beacon_travel", title = "Travel by beacon", icon = "beacon", deed = "beacon_travel", needs = "beacon",
      hint = "Light a second tower. From a lit one you can go to any beam in its sight." },
} }

book.add_chapter { id = "field", title = "Field and hearth", icon = "bread", goals = {
    { id = "cook", title = "Cook something", icon = "campfire", deed = "cook",
      hint = "Use a campfire or a furnace with raw food. Cooked, it fills far more." },
    { id = "till", title = "Till a field", icon = "wooden_hoe", deed = "till",
      hint = "Use a hoe on grass or dirt. Crops grow best near water." },
    { id = "sow", title = "Sow seeds", icon = "barley_seeds", deed = "sow", count = 4, implies = { "till" },
      hint = "Tall grass hides seeds. Use them on tilled soil." },
    { id = "harvest", title = "Bring in a harvest", icon = "barley", deed = "harvest",
      hint = "Crops grow however far you roam. Use one when it is ripe, and it grows again." },
    { id = "bread", title = "Bake bread", icon = "bread", deed = "cook", subjects = { "bread" }, implies = { "cook" },
      hint = "Barley, in a furnace. A furnace takes eight blocks of rubble." },
    { id = "fish", title = "Catch a fish", icon = "fishing_rod", deed = "fish",
      hint = "Use a rod on open water, and use it again when the float goes under." },
    { id = "diet", title = "Taste five foods", icon = "fruit_salad", deed = "eat", count = 5, different = true,
      hint = "Above peaceful, a varied diet gives golden hearts, which take harm before your own do." },
    { id = "crops", title = "Grow six crops", icon = "melon", deed = "harvest", count = 6, different = true,
      hint = "Barley, carrots, flax, beans, peppers and melons. Tilling wild ground turns up their seeds." },
} }

book.add_chapter { id = "herd", title = "Good company", icon = "egg", goals = {
    { id = "feed", title = "Feed an animal", icon = "carrot", deed = "feed",
      hint = "Animals follow whoever holds their food. Use it on one." },
    { id = "breed", title = "Raise a young one", icon = "egg", deed = "breed", implies = { "feed" },
      hint = "Lead two of a kind behind a fence, and feed them both." },
    { id = "tame", title = "Tame a companion", icon = "berries", deed = "tame",
      hint = "A lampfox can be won with three berries, and then stays by you." },
    { id = "shear", title = "Shear wool", icon = "shears", deed = "shear",
      hint = "Shears take copper. The fleece grows back." },
    { id = "milk", title = "Fetch milk", icon = "milk_bucket", deed = "milk",
      hint = "Use an empty bucket on a mossox." },
    { id = "ride", title = "Ride", icon = "saddle", deed = "ride",
      hint = "Tame a loper with three carrots or apples, and give it a saddle." },
} }

book.add_chapter { id = "dark", title = "The dark", icon = "stone_sword", goals = {
    { id = "weapon", title = "Arm yourself", icon = "stone_sword", deed = "have", subjects = { "*_sword", "*_spear" },
      hint = "A sword is quick. A spear keeps things at a distance." },
    { id = "armour", title = "Wear armour", icon = "hide_coat", deed = "wear",
      hint = "Hide is a start. Every piece takes the edge off a blow." },
    { id = "slay", title = "Fight one off", icon = "tallow", deed = "slay", hostile = true,
      hint = "Everything hostile shows its attack before it lands. Step aside, and then strike." },
    { id = "block", title = "Block a blow", icon = "shield", deed = "block", hostile = true,
      hint = "Raise a shield just before the blow, facing it." },
    { id = "shoot", title = "Shoot an arrow", icon = "bow", deed = "shoot",
      hint = "Hold to draw the bow, and let go. Arrows fall, so aim above what is far." },
    { id = "hunter", title = "Learn five foes", icon = "gloam_antler", deed = "slay", count = 5, different = true,
      hostile = true, hint = "The night, the caves and the deep each have their own. All leave something of use." },
} }

book.add_chapter { id = "metal", title = "Fire and metal", icon = "copper_ingot", goals = {
    { id = "furnace", title = "Build a furnace", icon = "furnace", deed = "place", subjects = { "*furnace" },
      hint = "Eight blocks of rubble. It burns fuel only while it works." },
    { id = "copper", title = "Smelt copper", icon = "copper_ingot", deed = "smelt", subjects = { "copper_ingot" },
      implies = { "furnace" }, hint = "Its ore lies from 32 down to -64. Copper makes buckets, shears and saddles." },
    { id = "bucket", title = "Fill a bucket", icon = "water_bucket", deed = "fill_bucket",
      hint = "Now a field can be anywhere." },
    { id = "iron", title = "Make an iron pickaxe", icon = "iron_pickaxe", deed = "have", subjects = { "iron_pickaxe" },
      implies = { "stone_pickaxe", "furnace" }, hint = "Iron ore lies below the level of the sea." },
    { id = "mend", title = "Mend a tool", icon = "anvil", deed = "mend",
      hint = "A worn tool is never lost. A workbench mends it, or an anvil if it is of iron or better." },
    { id = "gold", title = "Smelt gold", icon = "gold_ingot", deed = "smelt", subjects = { "gold_ingot" },
      implies = { "furnace" }, hint = "It lies below -96, and makes a bell that finds ore." },
    { id = "crystal", title = "Make a crystal pickaxe", icon = "crystal_pickaxe", deed = "have",
      subjects = { "crystal_pickaxe" }, implies = { "iron" },
      hint = "Crystal grows below -160, and only iron frees it. Mind the lava." },
} }

book.add_chapter { id = "guardians", title = "The last light", icon = "lodestar", goals = {
    { id = "dungeon", title = "Enter a dungeon", icon = "mossy_cobblestone", deed = "find", subjects = { "dungeon" },
      needs = "dungeon", points = true, hint = "Take a sword, torches and food. The best chests lie deepest." },
    { id = "slagmaw", title = "Defeat Slagmaw", icon = "quake_maul", deed = "vanquish", subjects = { "slagmaw" },
      needs = "crucible", points = true,
      hint = "It sleeps in a forge far under the ground. Wear iron, and stand where its charge ends in a wall." },
    { id = "galecrest", title = "Defeat Galecrest", icon = "storm_wing", deed = "vanquish", subjects = { "galecrest" },
      needs = "eyrie", points = true,
      hint = "It nests above the clouds. Take a bow and a glider, and strike when it lands." },
    { id = "duskwarden", title = "Light the last light", icon = "lodestar", deed = "vanquish",
      subjects = { "duskwarden" }, needs = "last_light", points = true,
      hint = "The Duskwarden put out the beacons. It wakes only for one who has beaten the other two." },
} }

book.add_chapter { id = "far", title = "Far and wide", icon = "crystal", goals = {
    { id = "house", title = "Hang a door", icon = "oak_door", deed = "place", subjects = { "*door" },
      hint = "With one, a shelter is a home. Nothing hostile opens it, or breaks what you build." },
    { id = "lands", title = "Walk in three lands", icon = "grass", deed = "visit", count = 3, different = true,
      hint = "Each has its own trees, stone and animals. The map shows what lies around." },
    { id = "deep", title = "Reach the deep", icon = "slate", deed = "descend",
      hint = "Go down to -96. Take torches, food, and a way back." },
    { id = "peak", title = "Stand on a peak", icon = "snow", deed = "climb",
      hint = "Climb to 150, and look how far you have come." },
    { id = "wanderer", title = "Walk in ten lands", icon = "sand", deed = "visit", count = 10, different = true,
      hint = "A mount shortens the way, and a bed keeps you from starting over." },
    { id = "homing", title = "Carry the way home", icon = "homing_stone", deed = "have", subjects = { "homing_*" },
      hint = "A stone of crystal remembers your bed." },
    { id = "spyglass", title = "Look through a spyglass", icon = "spyglass", deed = "spyglass",
      hint = "Two copper ingots and glass. It shows what stands on the horizon." },
    { id = "discover", title = "Find eight kinds of place", icon = "chest", deed = "discover", count = 8,
      different = true, needs = "village", hint = "Ruins, wrecks, mines, giant trees and islands in the sky." },
    { id = "build_beacon", title = "Build a beacon", icon = "beacon", deed = "build_beacon",
      hint = "Crystal, gold, obsidian and amber. From one you travel to any other in its sight." },
} }
