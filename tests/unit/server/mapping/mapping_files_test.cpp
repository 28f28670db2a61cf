#include "common/base/temporary_folder.hpp"
#include "tests/support/mod_writer.hpp"
#include "tests/unit/server/mapping/base_mapping.hpp"

namespace farvox::server {
namespace {

using testing::HasSubstr;

class MappingFiles : public BaseMapping {
protected:
    Result<TranslatorPtr> load_with(std::string_view text, const Content& loaded = content()) const {
        const Path file = mapping_file(world.path());
        FARVOX_TRY(write_file(file, text, Durability::cached));
        return load_translator(loaded, {&file, 1});
    }

    TemporaryFolder world;
};

TEST_F(MappingFiles, AnAdminsFileHasTheLastWord) {
    const TranslatorPtr own = *load_with(R"(
        [[words]]
        name = "wood"
        alike = ["jungle -> mahogany"]

        [[blocks]]
        alike = ["legacy:35:4 minecraft:stone create:* -> marble", "lamps:lamp[facedir_colour=2] -> red_lamp"]
        left_out = ["minecraft:cobweb"]

        [[blocks]]
        states = ["stairs"]
        exact = ["mod:(red|ochre)_steps -> (red|ochre)_sandstone_stairs"]
    )");
    EXPECT_EQ(own->block("minecraft:jungle_slab[type=top]").state, id_of("mahogany_slab[half=top]"));
    EXPECT_EQ(own->block("legacy:35:4").state, id_of("marble"));
    EXPECT_EQ(own->block("legacy:35:5").state, id_of("lime_wool"));
    EXPECT_EQ(own->block("legacy:1:0").state, id_of("marble"));
    EXPECT_EQ(own->block("create:brass_casing").state, id_of("marble"));
    EXPECT_EQ(own->block("lamps:lamp[param2=67]").state, id_of("red_lamp"));
    EXPECT_EQ(own->block("minecraft:cobweb").grade.match, Match::left_out);
    EXPECT_EQ(own->block("mod:ochre_steps[facing=west]").state, id_of("ochre_sandstone_stairs[facing=west]"));
}

TEST_F(MappingFiles, AModNamesItsOwnBlocks) {
    write_mod(
        world.path(), "gems",
        {{"blocks.toml", "block = [{ name = 'emerald', texture = 'serpentine' }]"},
         {"mapping.toml", "exports_to = 'minecraft'\nblocks = [{ exact = ['minecraft:emerald_block -> emerald'] }]"}});
    const Content modded = *load_content(*find_mods(world.path()), {.decodes_assets = false});
    const TranslatorPtr own = *load_translator(modded);
    const StateId emerald = *modded.blocks->parse("gems:emerald");
    EXPECT_EQ(own->block("minecraft:emerald_block").state, emerald);
    EXPECT_EQ(own->export_block(emerald, SourceGame::minecraft), "minecraft:emerald_block");
}

TEST_F(MappingFiles, AMistakeIsNamedWithItsLine) {
    const std::vector<std::pair<std::string_view, std::string_view>> mistakes{
        {"exact = ['a:b -> marbl']", "did you mean 'marble'?"},
        {"exact = ['a:{wod} -> stone']", "did you mean 'wood'?"},
        {"exact = ['a:b -> {wood}_planks']", "a gap that the left side lacks"},
        {"exact = ['a:(b|c -> stone']", "never closed"},
        {"exact = ['a:b = stone']", "THEIRS -> OURS"},
        {"exact = ['a:b -> air']", "`left_out` or `empty`"},
        {"exact = ['a:*b -> stone']", "a * ends a name"},
        {"exact = ['dirt -> stone']", "namespace"},
        {"states = ['stair']", "did you mean 'stairs'?"},
        {"exakt = []", "exact"},
        {"exact = ['a:{nibble}{dye}{colour}{hue}{cut} -> stone']", "at most 100000 rules"},
    };
    for (const auto& [line, cause] : mistakes) {
        const Result<TranslatorPtr> loaded = load_with(fmt::format("[[blocks]]\n{}\n", line));
        ASSERT_FALSE(loaded) << line;
        EXPECT_THAT(loaded.error().message, testing::AllOf(HasSubstr("mapping.toml:2"), HasSubstr(cause)));
    }
    EXPECT_THAT(load_with("words = [{ name = 'woods', exact = ['oak'] }]").error().message,
                HasSubstr("no rule has {woods}"));
}

} // namespace
} // namespace farvox::server
