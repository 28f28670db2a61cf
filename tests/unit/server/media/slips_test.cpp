// What a newcomer gets wrong in a mod's files, and what they are told.

#include "tests/unit/server/media/farm_content.hpp"

namespace farvox::server {
namespace {

using Slips = FarmContent;

TEST_F(Slips, AreNamedWithTheirCure) {
    const std::vector<std::array<const char*, 3>> slips{
        {"items.toml", "[item]\nname = 'egg'", "write [[item]] with two pairs of brackets"},
        {"items.toml", "recipe = [{ makes = 'stick', from = 'coal' }]", "in square brackets"},
        {"items.toml", "recipe = [{ makes = 'stick', from = ['2 plank'] }]", "did you mean the group 'planks'?"},
        {"items.toml", "item = [{ name = 'egg', icon = 'red_wol' }]", "did you mean 'red_wool'?"},
        {"items.toml", "item = [{ name = 'egg', icon = 'red_wool.png' }]", "leave out the file's folder and extension"},
        {"items.toml", "item = [{ name = 'big_egg' }]", "rename textures/Big Egg.png to textures/big_egg.png"},
        {"entities/goose.toml", "health = 4", "belongs in creatures.toml"},
        {"init.lua", "print(1)", "starts in main.lua"}};
    for (const auto& [path, text, words] : slips) {
        files = {{"textures/Big Egg.png", texture_file("stone")}, {path, text}};
        EXPECT_THAT(mistake(), HasSubstr(words));
    }
}

} // namespace
} // namespace farvox::server
