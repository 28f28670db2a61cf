// A mod's data files, and those of the terrain, which take longer.

#include "tests/fuzz/rig/mod_files.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/family.hpp"
#include "tests/support/farm_mod.hpp"

namespace farvox::fuzz {
namespace {

Parser file_parser(const std::string& reader, const std::vector<std::string>& seeds) {
    return text_parser(seeds, [reader](std::string_view text) { return explained(read_mod_file(reader, text)); });
}

std::vector<std::string> base_files(std::string_view folder, std::initializer_list<std::string_view> names) {
    std::vector<std::string> texts;
    for (const std::string_view name : names) {
        texts.push_back(base_file(fmt::format("{}/{}.toml", folder, name)));
    }
    return texts;
}

constexpr const char* family_seed = R"(block = [{ name = "clay" }]
    family = [{ name = "red", templates = ["dyed"], except = ["red_clay"] }]
    template = [{ name = "dyed", family = [{ name = "pale_{name}", templates = ["baked"] }], block = [{ name = "{name}_clay" }] },
                { name = "baked", defaults = { top = "{family}" }, block = [{ name = "{name}", top = "{top}" }] }])";

constexpr const char* loot_seed = R"(loot_table = [
    { name = "more", pools = [{ entries = [{ item = "coal" }, { weight = 2 }] }] },
    { name = "wishes", pools = [{ rolls = [2, 4], entries = [{ item = "stick", count = [1, 3], weight = 4 }, { table = "more" }] }] }])";

constexpr const char* mapping_seed = R"x(
    words = [{ name = "wood", exact = ["oak birch"], alike = ["jungle -> oak"] }]
    states = [{ name = "slab", exact = ["type=(bottom|top) -> half=(bottom|top)", "type=double -> half=both"] }]
    blocks = [{ alike = ["default:stone legacy:35 -> stone"], left_out = ["minecraft:cobweb"] },
              { states = ["slab"], exact = ["minecraft:{wood}_slab -> {wood}_slab"] }])x";

constexpr const char* mod_seed = R"(
    block = [{ name = "campfire", texture = "stone" },
             { name = "lamp", texture = "glass", properties = [{ name = "lit", values = ["false", "true"] }], toggles = "lit", variants = [{ when = "lit=true", light = [15, 3, 3] }] },
             { name = "rail", kinds = ["rock", "fence"], texture = "brick" },
             { name = "stool", shape = "model", texture = "oak_planks", properties = ["facing"], boxes = [[2, 0, 4, 14, 7, 12]], parts = [{ box = [3, 0, 5, 5, 4, 11], faces = { down = { texture = "glass" } } }] }]
    item = [{ name = "jam", icon = "berries", food = 5, heals = 4, leaves = "bucket" }, { name = "wand", icon = "stick", durability = 50 }]
    change = [{ block = "obsidian", dig_ms = 4000 }, { item = "apple", heals = 6 }]
    loot = [{ block = "gravel", drops = "jam", one_in = 200 }]
    group = [{ name = "fuel", items = ["stool"] }]
    recipe = [{ makes = "lamp", from = ["jam", "glass"], at = "furnace", seconds = 6 }])";

constexpr const char* structure_seed = R"(biomes = ["plains", "forest"]
    chance = 0.01
    sink = 1
    foundation = "cobblestone"
    palette = { "#" = "cobblestone", o = "oak_log[axis=x]" }
    layers = [["###", "#o#", "###"], ["#.#", " . ", "#.#"]])";

} // namespace

std::unique_ptr<Target> make_data_files_target() {
    const ModTexts farm = farm_files();
    return make_family({
        file_parser("blocks", {std::string(sample_blocks_text), base_file("blocks.toml"), family_seed}),
        file_parser("items", {std::string(sample_items_text)}),
        file_parser("recipes", {R"(recipe = [{makes = "2 jam", from = ["2 stone", "torch"]}])"}),
        file_parser("loot", {loot_seed}),
        file_parser("nature", {base_file("nature.toml")}),
        file_parser("entity", base_files("entities", {"sheep", "boat", "arrow", "glider", "hushhound"})),
        file_parser("particles", {farm.at("particles.toml")}),
        file_parser("sounds", base_files("sounds", {"ambience", "fighting"})),
        file_parser("mapping", {mapping_seed}),
        file_parser("manifest", {"name = 'a'\nversion = '1.0'\napi = 1\ndepends = ['b']\ndescription = 'c'"}),
        file_parser("farm/creatures.toml", {farm.at("creatures.toml")}),
        file_parser("farm/blocks.toml", {farm.at("blocks.toml"), mod_seed}),
    });
}

std::unique_ptr<Target> make_terrain_target() {
    return make_family({
        file_parser("terrain/places/probe.toml",
                    base_files("places", {"wonders/fallen_star", "wonders/giant_tree", "ruins/camp", "ruins/keep",
                                          "dungeons/mine", "sea/ships"})),
        file_parser("terrain/structures/probe.toml", {structure_seed}),
        file_parser("terrain/land.toml", base_files("terrain", {"land"})),
        file_parser("terrain/biomes.toml", base_files("terrain", {"biomes"})),
        file_parser("terrain/features.toml", base_files("terrain", {"features"})),
        file_parser("terrain/underground.toml", base_files("terrain", {"underground"})),
    });
}

} // namespace farvox::fuzz
