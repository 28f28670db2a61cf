#include "server/content/blocks.hpp"

#include "common/base/files.hpp"

#include <gmock/gmock.h>
#include <stb_image.h>

namespace farvox::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string block(const std::string& name, const std::string& more = "") {
    return "[[block]]\nname = \"" + name + "\"\ncolour = \"#102030\"\n" + more + "\n";
}

std::string mistake_in(const std::string& text) {
    const auto states = parse_blocks("my.toml", text);
    return states ? "no mistake" : states.error().message;
}

std::vector<std::string> texts_of(const BlockRegistry& registry) {
    std::vector<std::string> texts;
    for (const BlockState& state : registry.states()) {
        texts.push_back(state.text);
    }
    return texts;
}

RegistryPtr registry_of(const std::string& file, const std::vector<std::string>& stored = {}) {
    return *make_registry(*parse_blocks("my.toml", file), stored);
}

class ShippedBlocks : public testing::Test {
protected:
    const BlockState& state(std::string_view text) const { return (*registry)[*registry->parse(text)]; }

    RegistryPtr registry = *load_registry();
};

TEST_F(ShippedBlocks, IncludeThePublicNamesAndManyMore) {
    for (const char* name : {"air", "stone", "dirt", "grass", "sand", "water", "glass", "brick", "torch"}) {
        EXPECT_EQ(state(name).name, name);
    }
    EXPECT_GE(std::ranges::count(registry->states(), true, &BlockState::is_default), 48);
}

TEST_F(ShippedBlocks, StairsRiseTowardsTheirFacingAndFlip) {
    EXPECT_EQ(state("oak_stairs").text, "oak_stairs[facing=north,half=bottom]");
    EXPECT_EQ(state("oak_stairs").boxes[1], (Box{{0, 8, 0}, {16, 16, 8}}));
    EXPECT_EQ(state("oak_stairs[facing=east]").boxes[1], (Box{{8, 8, 0}, {16, 16, 16}}));
    EXPECT_EQ(state("oak_stairs[facing=south]").boxes[1], (Box{{0, 8, 8}, {16, 16, 16}}));
    EXPECT_THAT(state("oak_stairs[half=top,facing=west]").boxes,
                ElementsAre(Box{{0, 8, 0}, {16, 16, 16}}, Box{{0, 0, 0}, {8, 8, 16}}));
}

TEST_F(ShippedBlocks, ALogShowsItsEndsAlongItsAxis) {
    EXPECT_THAT(state("oak_log[axis=x]").textures,
                ElementsAre("oak_end", "oak_end", "oak_bark", "oak_bark", "oak_bark", "oak_bark"));
    EXPECT_THAT(state("oak_log[axis=z]").textures,
                ElementsAre("oak_bark", "oak_bark", "oak_bark", "oak_bark", "oak_end", "oak_end"));
}

TEST_F(ShippedBlocks, AFurnaceTurnsItsFrontAndADoorSwings) {
    for (const Face face : {Face::north, Face::east, Face::south, Face::west}) {
        const auto& textures = state(fmt::format("furnace[facing={},lit=true]", name_of(face))).textures;
        EXPECT_EQ(textures[static_cast<size_t>(face)], "furnace_front");
        EXPECT_EQ(std::ranges::count(textures, "furnace_front"), 1);
    }
    EXPECT_EQ(state("door").boxes[0], (Box{{0, 0, 0}, {16, 16, 3}}));
    EXPECT_EQ(state("door[open=true]").boxes[0], (Box{{0, 0, 0}, {3, 16, 16}}));
    EXPECT_EQ(state("door[half=top]").textures[0], "door_upper");
}

TEST_F(ShippedBlocks, FlowingWaterIsLowerAndCannotBePlaced) {
    EXPECT_EQ(state("water").boxes[0].max[1], 16);
    EXPECT_TRUE(state("water").placeable);
    EXPECT_EQ(state("water[level=3]").boxes[0].max[1], 10);
    EXPECT_FALSE(state("water[level=3]").placeable);
}

TEST_F(ShippedBlocks, EachColourIsTheAverageOfTheTopTexture) {
    constexpr int size = 32;
    const RegistryPtr with_stand_in = *load_registry(std::vector<std::string>{"air", "long_gone"});
    for (const BlockState& block : with_stand_in->states().subspan(1)) {
        if (!block.is_default && block.name != "long_gone") {
            continue;
        }
        const Path path = shared_path("assets/textures") / (block.textures[static_cast<size_t>(Face::up)] + ".png");
        int width = 0;
        int height = 0;
        const std::unique_ptr<uint8_t, decltype(&stbi_image_free)> texels(
            stbi_load(path.string().c_str(), &width, &height, nullptr, 4), stbi_image_free);
        ASSERT_TRUE(texels && width == size && height == size) << path;

        std::array<double, 4> sums{};
        for (int byte = 0; byte < size * size * 4; ++byte) {
            sums[byte % 4] += texels.get()[byte | 3] * (byte % 4 == 3 ? 1 : texels.get()[byte]);
        }
        EXPECT_NEAR(block.colour.r, sums[0] / sums[3], 1) << block.name;
        EXPECT_NEAR(block.colour.g, sums[1] / sums[3], 1) << block.name;
        EXPECT_NEAR(block.colour.b, sums[2] / sums[3], 1) << block.name;
    }
}

TEST(BlockFile, ABlockStartsFromItsKind) {
    const auto registry = registry_of("[[kind]]\nname = \"soft\"\nsolid = false\nsways = true\n" +
                                      block("moss", "kinds = ['soft']\nsways = false"));
    EXPECT_FALSE((*registry)[1].solid);
    EXPECT_FALSE((*registry)[1].sways);
    EXPECT_EQ((*registry)[1].colour, (Rgb{16, 32, 48}));
}

TEST(BlockFile, ABlockDeclaresItsOwnPropertiesVariantsAndMechanisms) {
    const auto registry = registry_of("property = [{ name = 'part', values = ['foot', 'head'] }]\n" + block("bench", R"(
        shape = 'model'
        boxes = [[0, 0, 0, 16, 8, 16]]
        properties = ['part', 'facing', { name = 'lamp', values = ['off', 'dim', 'bright'] }]
        second_cell = { property = 'part', side = 'north' }
        supports = ['south']
        toggles = 'lamp'
        slots = 9
        variants = [{ when = 'lamp=bright, part=head', light = [9, 9, 9], more_boxes = [[0, 8, 0, 16, 16, 2]] }])"));
    const auto state = [&](const char* text) { return (*registry)[*registry->parse(text)]; };
    EXPECT_EQ(state("bench").text, "bench[facing=north,lamp=off,part=foot]");
    EXPECT_EQ(state("bench").slots, 9);
    EXPECT_EQ(state("bench[facing=east]").supports, face_bit(Face::west));
    EXPECT_EQ(state("bench[facing=east]").other_part,
              (OtherPart{Face::east, *registry->parse("bench[facing=east,part=head]")}));
    EXPECT_EQ(state("bench[lamp=dim]").toggled, *registry->parse("bench[lamp=bright]"));
    EXPECT_EQ(state("bench[lamp=bright]").toggled, *registry->parse("bench"));
    EXPECT_EQ(state("bench[lamp=bright]").light, Rgb());
    EXPECT_EQ(state("bench[lamp=bright,part=head]").light, (Rgb{9, 9, 9}));
    EXPECT_EQ(state("bench[lamp=bright,part=head,facing=east]").boxes.at(1), (Box{{14, 8, 0}, {16, 16, 16}}));
}

TEST(BlockFile, ReadsAsWindowsEditorsSaveIt) {
    EXPECT_EQ(mistake_in("\xef\xbb\xbf[[block]]\r\nname = 'a'\r\ncolour = '#ABCDEF'"), "no mistake");
}

TEST(BlockFile, NamesTheFileLineAndCauseOfAMistake) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {block("a", "solid = "), "my.toml:4: "},
        {block("a", "soild = false"), "my.toml:4: unknown key 'soild'; did you mean 'solid'?"},
        {"[[block]]\nname = 'a'\ncolor = '#000000'", "my.toml:3: unknown key 'color'; did you mean 'colour'?"},
        {"\n[[block]]\ntexture = 'a'", "my.toml:2: name is missing"},
        {"[[block]]\nname = 'a'\ncolour = '#12345g'", "my.toml:3: colour: must be a colour"},
        {block("a", "solid = 1"), "my.toml:4: solid: must be true or false"},
        {block("a", "look = 'shiny'"), "my.toml:4: look: 'shiny' is not one of: opaque, cutout, translucent"},
        {block("a", "light = [1, 2]"), "my.toml:4: light: must be a list of 3 items"},
        {block("a", "light = [1, 2,\n16]"), "my.toml:5: light: must be a whole number from 0 to 15"},
        {block("a", "light = [1, 2, nan]"), "my.toml:4: light: must be a whole number"},
        {block("a", "texture = '../secret'"), "my.toml:4: texture: '../secret' is no name"},
        {block("a", "kinds = ['slab']"), "my.toml:4: kinds: no [[kind]] is named 'slab'"},
        {block("a", "boxes = [[0, 0, 0, 16, 8, 16]]"), "my.toml:1: block: a cube fills its cell"},
        {block("a", "boxes = [[0, 9, 0, 16, 8, 16]]"), "my.toml:4: boxes: a box is"},
        {block("a", "properties = ['half', 'half']"), "my.toml:4: properties: the block has 'half' already"},
        {block("a", "holds_text = true"), "my.toml:1: block: a block that holds text needs"},
        {block("a", "use = 'door'"), "my.toml:1: block: a block that toggles needs the property \"open\""},
        {block("a", "use = 'anvil'"), "my.toml:4: use: 'anvil' is not one of: bed, chest, door, furnace"},
        {block("a", "properties = ['lit']"), "my.toml:4: properties: 'lit' is not one of: axis, corner"},
        {block("a", "variants = [{ when = 'lit=true' }]"), "my.toml:4: when: write property=value"},
        {block("a", "slots = 55"), "my.toml:4: slots: must be a whole number from 0 to 54"},
        {block("a") + block("a"), "my.toml:6: name: there is a block named 'a' already"},
        {block("air"), "my.toml:2: name: there is a block named 'air' already"},
        {"block = [1]", "my.toml:1: block: must be a table"},
        {"", "my.toml:1: block is missing"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_THAT(mistake_in(text), HasSubstr(message)) << text;
    }
}

TEST(BlockFile, RefusesMoreStatesThanACellCanNumber) {
    std::string text;
    for (int index = 0; index < 350; ++index) {
        text += block("b" + std::to_string(index), "properties = ['axis', 'facing', 'half', 'level']");
    }
    EXPECT_THAT(mistake_in(text), HasSubstr("more than 65535 states"));
}

TEST(Numbering, StoredStatesKeepTheirNumbersAndNewOnesFollow) {
    const auto registry = registry_of(block("c") + block("b") + block("a"), {"air", "a", "b"});
    EXPECT_THAT(texts_of(*registry), ElementsAre("air", "a", "b", "c"));
}

TEST(Numbering, ARemovedBlockKeepsItsTextAndStaysVisible) {
    const auto registry = registry_of(block("b"), {"air", "a[half=top]", "b"});
    EXPECT_THAT(texts_of(*registry), ElementsAre("air", "a[half=top]", "b"));
    EXPECT_TRUE((*registry)[1].is_opaque_cube());
    EXPECT_FALSE((*registry)[1].placeable);
    EXPECT_EQ(*registry->parse("a"), 1);
}

TEST(Numbering, APropertyThatABlockGainsIsNotPrintedAtItsFirstValue) {
    const auto registry = registry_of(block("a", "properties = ['half']"), {"air", "a"});
    EXPECT_THAT(texts_of(*registry), ElementsAre("air", "a", "a[half=top]"));
    EXPECT_EQ(*registry->parse("a[half=bottom]"), 1);
    EXPECT_EQ((*registry)[1].property("half"), "bottom");
    EXPECT_EQ(registry->with_property(2, "half", "bottom"), 1);

    const auto of_a_new_world = registry_of(block("a", "properties = ['open']\nadded_properties = ['half']"));
    EXPECT_THAT(texts_of(*of_a_new_world),
                ElementsAre("air", "a[open=false]", "a[open=true]", "a[half=top,open=false]", "a[half=top,open=true]"));
}

TEST(Numbering, APropertyCanBeTakenAwayAndPutBack) {
    const std::string with = block("a", "properties = ['half']");
    const std::vector<std::string> stored = texts_of(*registry_of(with));
    const auto meanwhile = registry_of(block("a"), stored);
    EXPECT_THAT(texts_of(*meanwhile), ElementsAre("air", "a", "a"));
    EXPECT_EQ((*meanwhile)[2].textures[0], "a");
    EXPECT_EQ(*meanwhile->parse("a"), 1);
    EXPECT_EQ(meanwhile->canonical(2), 1);

    // 1.0 gave the block a further number while the property was away.
    const auto again = registry_of(with, {"air", "a[half=bottom]", "a[half=top]", "a"});
    EXPECT_THAT(texts_of(*again), ElementsAre("air", "a[half=bottom]", "a[half=top]", "a[half=bottom]"));
    EXPECT_EQ((*again)[3].textures[0], "a");
    EXPECT_EQ(again->canonical(3), 1);
}

TEST(Numbering, LinksBetweenStatesFollowTheWorldsNumbers) {
    const auto registry = registry_of(block("gate", "use = 'door'\nproperties = ['half', 'open']"),
                                      {"air", "gate[half=top,open=true]", "gone", "gate[half=bottom,open=true]"});
    EXPECT_EQ((*registry)[1].other_part, (OtherPart{Face::down, 3, true}));
    EXPECT_EQ((*registry)[(*registry)[3].toggled].text, "gate[half=bottom,open=false]");
}

TEST(Numbering, TheFingerprintCoversWhatFarLevelsAreMadeFrom) {
    const uint64_t usual = registry_of(block("a"), {})->fingerprint();
    for (const char* change : {"solid = false", "blocks_sky = false"}) {
        EXPECT_NE(registry_of(block("a", change), {})->fingerprint(), usual) << change;
    }
}

TEST(Numbering, RefusesATableThatDoesNotStartWithAir) {
    EXPECT_FALSE(load_registry(std::vector<std::string>{"stone"}));
}

} // namespace
} // namespace farvox::server
