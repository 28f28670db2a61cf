#include "common/base/temporary_folder.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "tests/support/mod_writer.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace farvox::server {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string paints = R"([[template]]
name = "paint"
defaults = { top = "{name}_{side}", side = "top" }
block = [{ name = "{name}_cube", top = "{top}" }, { name = "{name}_tile", texture = "{family}" }]
)";

std::vector<std::string> names_of(const std::string& text) {
    const Result<std::vector<BlockState>> states = parse_blocks("paints.toml", "block = [{ name = 'plain' }]\n" + text);
    std::vector<std::string> names;
    for (const BlockState& state : states ? std::span(*states).subspan(2) : std::span<const BlockState>()) {
        names.push_back(fmt::format("{} {}", state.name, state.textures[static_cast<size_t>(Face::up)]));
    }
    return states ? names : std::vector{states.error().message};
}

TEST(Families, CopyTheirTemplatesWithTheirKeysFilledIn) {
    EXPECT_THAT(names_of("family = [{ name = 'red', templates = ['paint'] },\n"
                         "          { name = 'blue', templates = ['paint'], top = 'sky', family = 'cold' }]\n" +
                         paints),
                ElementsAre("red_cube red_top", "red_tile red", "blue_cube sky", "blue_tile cold"));
}

TEST(Families, NestAndLeaveOutTheirExceptionsAtAnyDepth) {
    EXPECT_THAT(names_of("family = [{ name = 'red', templates = ['shades'], except = ['pale_red_cube'] }]\n" + paints +
                         "[[template]]\nname = 'shades'\n"
                         "family = [{ name = 'pale_{name}', templates = ['paint'] },\n"
                         "          { name = 'deep_{name}', templates = ['paint'], top = '{name}' }]"),
                ElementsAre("pale_red_tile red", "deep_red_cube red", "deep_red_tile red"));
}

TEST(Families, AMistakeNamesTheFamilysLineAndTheTemplates) {
    const auto mistake = [](const std::string& keys, const std::string& more = "") {
        return names_of(fmt::format("family = [{{ {} }}]\n{}{}", keys, paints, more)).at(0);
    };
    EXPECT_EQ(mistake("name = 'red', templates = ['pant']"),
              "paints.toml:2: templates: no [[template]] is named 'pant'; did you mean 'paint'?");
    EXPECT_EQ(mistake("name = 'red', templates = ['paint'], tops = 'x'"),
              "paints.toml:2: unknown key 'tops'; did you mean 'top'?");
    EXPECT_EQ(mistake("name = 'red', templates = ['paint'], except = ['red_cub']"),
              "paints.toml:2: except: this family makes no 'red_cub'");
    EXPECT_THAT(mistake("name = 'red'"), HasSubstr("paints.toml:2: templates is missing"));
    EXPECT_THAT(mistake("templates = ['paint']"), AllOf(HasSubstr("paints.toml:2: "), HasSubstr("'name'")));
    EXPECT_THAT(mistake("name = 'red', templates = ['paint'], top = 3"), HasSubstr(":2: top: must be text"));
    EXPECT_EQ(mistake("name = 'red', templates = ['paint', 'paint']"),
              "paints.toml:2: name: there is a block named 'red_cube' already (in the template at paints.toml:6)");

    const std::string odd = "name = 'red', templates = ['odd']";
    const std::string start = "[[template]]\nname = 'odd'\n";
    EXPECT_EQ(mistake(odd, start + "block = [{ name = '{name}', soild = true }]"),
              "paints.toml:2: unknown key 'soild'; did you mean 'solid'? (in the template at paints.toml:9)");
    EXPECT_EQ(mistake(odd, start + "block = [{ name = '{shade}' }]"),
              "paints.toml:2: family: the template 'odd' at paints.toml:7 needs the key 'shade'");
    EXPECT_EQ(mistake(odd, start + "blocks = []"), "paints.toml:9: unknown key 'blocks'; did you mean 'block'?");
    EXPECT_THAT(mistake(odd, start + "defaults = { a = '{b}{b}', b = '{a}{a}' }\nblock = [{ name = '{a}' }]"),
                HasSubstr("needs the key 'a'"));
    EXPECT_THAT(mistake(odd, start + start), HasSubstr(":10: name: there is a template of this name already"));
}

TEST(Families, ThatWouldNeverEndAreRefused) {
    const std::string start = "family = [{ name = 'a', templates = ['t0'] }]\n";
    EXPECT_THAT(names_of(start + "[[template]]\nname = 't0'\nfamily = [{ name = 'a', templates = ['t0', 't0'] }]"),
                ElementsAre(HasSubstr("nested more than 8 deep")));

    std::string wide = start;
    for (int level = 0; level < 6; ++level) {
        const std::vector<std::string> next(30, fmt::format("'t{}'", level + 1));
        wide += fmt::format("[[template]]\nname = 't{}'\nfamily = [{{ name = 'a', templates = [{}] }}]\n", level,
                            fmt::join(next, ","));
    }
    EXPECT_THAT(names_of(wide + "[[template]]\nname = 't6'"), ElementsAre(HasSubstr("at most 100000 values")));
}

class ModFamilies : public testing::Test {
protected:
    ModFamilies() {
        for (const std::string part : {"bark", "end", "timber", "timber_end", "planks", "parquet", "shingles",
                                       "trapdoor", "door_lower", "door_upper", "leaves", "sapling"}) {
            files["textures/teak_" + part + ".png"] = texture_file("walnut_" + part);
        }
    }

    Content load() {
        write_mod(world.path(), "tropics", files);
        return *load_working_content(*find_mods(world.path()));
    }

    TemporaryFolder world;
    ModTexts files{{"blocks.toml", "\n[[family]]\nname = 'teak'\ntemplates = ['wood', 'tree']\n"}};
};

TEST_F(ModFamilies, ANewWoodHasItsBlocksRecipesLootAndGroups) {
    const Content content = load();
    ASSERT_THAT(content.mods.failed, testing::IsEmpty()) << content.mods.failed[0].cause;
    const ItemBook& book = *content.items;
    for (const ItemType& item : book.items()) {
        if (const size_t place = item.name.find("walnut"); place != std::string::npos) {
            EXPECT_NE(book.find("tropics:" + std::string(item.name).replace(place, 6, "teak")), no_item) << item.name;
        }
    }

    const auto recipe_for = [&](std::string_view name) {
        return *std::ranges::find(book.recipes(), book.find(name), [](const Recipe& each) { return each.output.item; });
    };
    const ItemId planks = book.find("tropics:teak_planks");
    EXPECT_THAT(recipe_for("tropics:teak_stairs").inputs[0].any_of, ElementsAre(planks));
    EXPECT_THAT(recipe_for("stick").inputs[0].any_of, testing::Contains(planks));

    const BlockState& leaves = (*content.blocks)[*content.blocks->parse("tropics:teak_leaves")];
    EXPECT_EQ(book.loot_of(leaves).at(0).items.item, book.find("tropics:teak_sapling"));
    EXPECT_EQ(leaves.textures[0], "tropics:teak_leaves");
}

TEST_F(ModFamilies, AMissingTextureIsTheModsMistake) {
    files.erase("textures/teak_trapdoor.png");
    const Content content = load();
    ASSERT_EQ(content.mods.failed.size(), 1);
    EXPECT_THAT(
        with_slashes(content.mods.failed[0].cause),
        AllOf(HasSubstr("tropics/blocks.toml:2: "), HasSubstr("teak_trapdoor.png"), HasSubstr("blocks/wood.toml:")));
}

} // namespace
} // namespace farvox::server
