-- What sets the people of each kind of village apart. The kind `NAME_village` has the style NAME.

---@class VillageStyle
---@field name? string its people wear the coats `NAME_1` to `NAME_4`
---@field motto string under the village's name, on arriving
---@field starts string[] of a village's name
---@field ends string[]
---@field people string[] given names
---@field wares table<string, Lot[]> what each trade sells only here

---@param text string
---@return string[]
local function words(text)
    local list = {}
    for word in text:gmatch("%S+") do
        list[#list + 1] = word:gsub("_", " ")
    end
    return list
end

---@type table<string, VillageStyle>
local styles = {
    timber = {
        motto = "A village of barley and bells",
        starts = words "Alder Barley Bram Clover Dun Elder Fallow Hazel Lark Marl Nettle Otter Pipit Rye Sorrel Wren",
        ends = words "wick combe stead mead thorpe bury ford hithe dene worth leigh _Green",
        people = words [[Odda Wilkin Tansy Bram Hob Marl Edda Perrin Sib Jory Nessa Col Linnet Watt Issy Dunn Maud
            Tolly Avis Robin]],
        wares = {
            farmer = { { "6 barley_seeds", 1 }, { "4 carrot", 2 }, { "2 walnut_sapling", 3 } },
            cook = { { "2 apple_cake", 4 } },
            weaver = { { "8 green_wool", 3 }, { "red_bed", 4 } },
            mason = { { "16 timber_frame", 3 }, { "24 clay_roof", 3 } },
        },
    },
    adobe = {
        motto = "A village of shade and sweet water",
        starts = words "Azu Bahi Dara Esha Hami Ira Kasu Lazu Mira Nahe Osi Qari Sefa Tami Ula Zafi",
        ends = words "ran det mun zar bek lim shan dur _Wells rit kand _Springs",
        people = words [[Zefi Hadu Imri Safa Tamun Oshe Rafi Nuri Dalu Keza Bashi Yeli Omru Sabi Jalu Miraz Ketu
            Anzi Faro Lumi]],
        wares = {
            farmer = { { "4 pepper_seeds", 2 }, { "2 olive_sapling", 3 } },
            cook = { { "2 stuffed_pepper", 5 } },
            weaver = { { "12 orange_carpet", 2 }, { "cyan_bed", 4 } },
            mason = { { "16 cyan_tiles", 4 }, { "12 blue_mosaic", 4 } },
        },
    },
    stave = {
        motto = "A village of long nights and warm fires",
        starts = words "Bjor Dag Eld Frey Grim Hald Isen Jarn Kald Norr Rime Skar Sol Tind Ulv Vinter",
        ends = words "vik heim stad fell garth holm nes dal by skog lund voll",
        people = words [[Runa Torv Embla Sten Ylva Brok Signe Halv Tove Orm Inga Leif Gudda Varg Eira Knut Solvi
            Arn Hedda Ketil]],
        wares = {
            farmer = { { "4 carrot", 2 }, { "2 ash_sapling", 3 } },
            cook = { { "2 chowder", 5 } },
            weaver = { { "hide_coat", 6 }, { "blue_bed", 4 } },
            mason = { { "24 slate_roof", 3 }, { "16 stripped_spruce_log", 3 } },
        },
    },
    stilt = {
        motto = "A village that keeps its feet dry",
        starts = words "Bulu Eel Heron Kapa Lulu Mango Moa Nipa Oru Pala Reed Sago Tika Umba Wai Yaru",
        ends = words "wade mere _Landing loa nui _Reach tangi pool _Stilts wara bank _Eyot",
        people = words [[Tiko Moa Paru Wela Ombi Nalu Kiri Bobo Yara Sulu Ika Lomi Rua Pim Tavi Oona Keke Malo
            Weku Hina]],
        wares = {
            farmer = { { "3 melon_seeds", 2 }, { "2 mahogany_sapling", 3 } },
            cook = { { "3 smoked_eel", 3 }, { "gilded_rod", 14 } },
            weaver = { { "8 yellow_wool", 3 }, { "lime_bed", 4 } },
            mason = { { "24 thatch_roof", 2 }, { "16 mahogany_planks", 2 } },
        },
    },
    blossom = {
        motto = "A village under falling petals",
        starts = words "Aki Chiyo Fuyu Hana Hoshi Kiri Koto Mizu Momo Nagi Sora Suzu Taki Tsuki Ume Yuri",
        ends = words "no mori sato kawa zaka hara dani mine se oka _Bridge _Gate",
        people = words [[Suzu Kenta Aoi Haru Momo Ren Chie Sora Tomo Nagi Yui Goro Emi Isa Kiku Jun Fumi Riku
            Ume Taro]],
        wares = {
            farmer = { { "4 flax_seeds", 1 }, { "4 bean", 2 }, { "2 cherry_sapling", 3 } },
            cook = { { "2 fruit_salad", 4 } },
            weaver = { { "8 pink_wool", 3 }, { "4 paper_lantern", 3 } },
            mason = { { "24 verdigris_roof", 6 }, { "16 red_plaster", 3 } },
        },
    },
}

for name, style in pairs(styles) do
    style.name = name
end

return styles
