-- The six crops. Each is the block NAME_crop while it grows, and then ripe_NAME.

---@class Crop
---@field name string also the item that it gives
---@field seed string the item that is sown
---@field minutes number from sowing to ripeness, on a wet field
---@field yield integer[] the least and the most of a harvest
---@field regrows boolean? picking leaves the plant half grown
---@field biomes string[] its home: tilling finds its seed there, and it grows faster

---@type Crop[]
return {
    { name = "barley", seed = "barley_seeds", minutes = 8, yield = { 2, 3 },
        biomes = { "plains", "heath", "steppe", "tundra" } },
    { name = "carrot", seed = "carrot", minutes = 6, yield = { 2, 3 },
        biomes = { "meadow", "birch_wood", "taiga", "snowy_taiga" } },
    { name = "flax", seed = "flax_seeds", minutes = 9, yield = { 1, 3 },
        biomes = { "meadow", "alpine_meadow", "heath", "moor", "cherry_grove" } },
    { name = "bean", seed = "bean", minutes = 12, yield = { 2, 3 }, regrows = true,
        biomes = { "forest", "autumn_wood", "ash_wood", "walnut_wood", "cherry_grove" } },
    { name = "pepper", seed = "pepper_seeds", minutes = 14, yield = { 1, 3 }, regrows = true,
        biomes = { "savanna", "scrubland", "desert", "badlands", "dry_highland", "olive_hills" } },
    { name = "melon", seed = "melon_seeds", minutes = 18, yield = { 5, 7 },
        biomes = { "jungle", "monsoon_wood", "swamp", "palm_beach" } },
}
