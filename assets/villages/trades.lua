-- What each trade wears, does and deals in.
--
-- No price may let a player come out ahead by buying, crafting and selling, even with wood, earth and cobblestone for
-- free. So nobody wants coal or wool. tests/village_trade_test.lua holds these lists against the recipes.

---@alias Lot { [1]: string, [2]: integer } items such as `"4 bread"`, and their price in coins

---@class Trade
---@field wears string[] options of the model
---@field tool string? in hand at work
---@field labour string the animation of its work
---@field noise string?
---@field knows integer how many places it can tell of
---@field sayings string[]
---@field sells Lot[]
---@field wants Lot[]

---@type table<string, Trade>
return {
    farmer = {
        wears = { "straw_hat" }, tool = "stone_hoe", labour = "hoe", knows = 2,
        sayings = {
            "Take what is ripe, and welcome. Only leave us the field.",
            "Water within four steps, and a crop grows three times as fast.",
            "Every land has its own seed. I have never been far enough to see them all.",
        },
        sells = { { "8 compost", 1 }, { "iron_hoe", 8 } },
        wants = { { "12 barley", 2 }, { "14 carrot", 2 }, { "12 bean", 2 }, { "8 pepper", 2 }, { "20 melon", 2 } },
    },
    cook = {
        wears = { "toque", "apron" }, labour = "stir", knows = 2,
        sayings = {
            "You have the look of one who lives on berries.",
            "Nobody ever climbed a tower on an empty stomach.",
            "Travellers talk while they eat, and I listen while I stir.",
        },
        sells = { { "3 bread", 2 }, { "2 bean_stew", 3 }, { "2 berry_pie", 4 }, { "hotpot", 3 } },
        wants = { { "6 raw_meat", 2 }, { "5 raw_fish", 2 }, { "8 egg", 2 }, { "8 apple", 2 }, { "10 mushroom", 2 } },
    },
    smith = {
        wears = { "goggles", "leather_apron" }, tool = "iron_axe", labour = "hammer", noise = "village_anvil",
        knows = 2,
        sayings = {
            "Speak up! Twenty years of anvil.",
            "A worn tool is not a dead tool. Any anvil mends it, and mine is free.",
            "Bring me what glitters down there, and I shall not ask how you came by it.",
        },
        sells = { { "bucket", 5 }, { "iron_sword", 9 }, { "iron_pickaxe", 12 }, { "iron_coat", 24 },
            { "crystal_pickaxe", 60 } },
        wants = { { "4 copper_ingot", 3 }, { "2 iron_ingot", 3 }, { "gold_ingot", 4 }, { "crystal", 8 } },
    },
    weaver = {
        wears = { "turban" }, labour = "stir", knows = 2,
        sayings = {
            "Over, under, over, under. It leaves the mind free for gossip.",
            "That coat has seen some weather.",
            "A moth's wing takes dye like nothing else. I do not ask how big the moth was.",
        },
        sells = { { "12 rope", 2 }, { "2 red_banner", 2 }, { "hush_cloak", 30 } },
        wants = { { "10 flax", 2 }, { "8 feather", 2 }, { "2 dusk_pelt", 3 }, { "2 moth_wing", 3 } },
    },
    mason = {
        wears = { "flat_cap", "apron" }, tool = "stone_pickaxe", labour = "hammer", knows = 2,
        sayings = {
            "Good boots and a good hat: that is all that a house asks.",
            "The old towers have no mortar in them. I went and looked.",
            "Keep a lamp every ten steps, and nothing comes out of the dark.",
        },
        sells = { { "16 glass", 2 }, { "2 lantern", 4 }, { "bell", 5 } },
        wants = { { "24 marble", 2 }, { "24 basalt", 2 }, { "4 obsidian", 3 } },
    },
    herder = {
        wears = { "fleece" }, tool = "barley", labour = "peer", knows = 2,
        sayings = {
            "I count them every hour, and get a new number each time.",
            "Three carrots, and a loper will carry you to the world's end.",
            "Mind the gate.",
        },
        sells = { { "4 egg", 2 }, { "name_tag", 3 }, { "shears", 4 }, { "saddle", 10 } },
        wants = { { "4 hide", 2 }, { "6 bone", 2 }, { "6 raw_fowl", 2 } },
    },
    scout = {
        wears = { "plumed_hat", "pack" }, labour = "peer", knows = 6,
        sayings = {
            "If you can see it, you can walk to it. That is all my learning.",
            "Ask me the way. I have been lost in every direction.",
            "My grandmother saw the towers lit, from here to the sea. So she said.",
        },
        sells = { { "16 torch", 2 }, { "12 arrow", 2 }, { "dowsing_bell", 18 }, { "homing_stone", 36 } },
        wants = { { "6 tallow", 2 }, { "gloam_antler", 4 }, { "lodestone", 4 }, { "lure_pearl", 6 } },
    },
    child = {
        wears = {}, labour = "cheer", knows = 1,
        sayings = {
            "Why are your ears so small?",
            "I am not allowed past the last lamp.",
            "When I am big I shall light a tower. The biggest one.",
        },
        sells = {},
        wants = {},
    },
}
