#include "common/base/temporary_folder.hpp"
#include "server/content/limits.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/content/mods/mod_names.hpp"
#include "tests/support/mod_writer.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>

namespace farvox::server {
namespace {

class ModFolders : public testing::Test {
protected:
    std::vector<std::string> loaded() const {
        std::vector<std::string> names;
        const ModSet found = *find_mods(world);
        for (const ModPtr& mod : found.loaded) {
            names.push_back(mod->name);
        }
        return names;
    }

    std::string cause_of(std::string_view name) const {
        const ModSet found = *find_mods(world);
        const auto failure = std::ranges::find(found.failed, name, &ModFailure::name);
        return failure == found.failed.end() ? "" : with_slashes(failure->cause);
    }

    TemporaryFolder temporary;
    Path world = temporary.path();
};

TEST_F(ModFolders, ComeAfterTheBaseGameAndWhatTheyDependOn) {
    EXPECT_THAT(loaded(), testing::ElementsAre("base"));
    write_mod(world, "armour", {}, "'zinc', 'base'");
    write_mod(world, "zinc");
    write_mod(world, "apples");
    EXPECT_THAT(loaded(), testing::ElementsAre("base", "apples", "zinc", "armour"));
}

TEST_F(ModFolders, AnUnmetDependencyCostsOnlyThoseThatNeedIt) {
    write_mod(world, "fine");
    write_mod(world, "needy", {}, "'absent'");
    write_mod(world, "needier", {}, "'needy'");
    write_mod(world, "hen", {}, "'egg'");
    write_mod(world, "egg", {}, "'hen'");
    write_mod(world, "resting");
    write_mod(world, "waiting", {}, "'resting'");
    ASSERT_TRUE(write_disabled_mods(world, {"resting"}));

    EXPECT_THAT(loaded(), testing::ElementsAre("base", "fine"));
    EXPECT_THAT(cause_of("needy"), testing::EndsWith("needy/mod.toml: depends on absent, which is not installed"));
    EXPECT_THAT(cause_of("needier"), testing::EndsWith("depends on needy, which did not load"));
    EXPECT_THAT(cause_of("hen"), testing::EndsWith("depends on egg, which depends on it in turn"));
    EXPECT_THAT(cause_of("waiting"), testing::EndsWith("depends on resting, which is switched off"));
    EXPECT_EQ(find_mods(world)->disabled.at(0)->name, "resting");
}

TEST_F(ModFolders, AMistakeInTheManifestNamesItsLine) {
    for (const auto& [manifest, cause] : std::map<std::string, std::string>{
             {"name = 'ruby'\nversion = '1'\napi = 2", "mod.toml:3: api: the mod needs api 2"},
             {"name = 'Ruby'\nversion = '1'\napi = 1", "mod.toml:1: name: must be 1 to 64 lower-case"},
             {"name = 'base'\nversion = '1'\napi = 1", "mod.toml:1: name: \"base\" is the name of the base game"},
             {"name = 'ruby'\nversion = 1.0\napi = 1", "mod.toml:2: version: must be text in quotes"},
             {"name = 'ruby'\nversion = '1'", "api is missing"},
             {"name = 'ruby'\nversion = '1'\napi = 1\ndepend = []",
              "mod.toml:4: unknown key 'depend'; did you mean"}}) {
        write_mod(world, "ruby", {{"mod.toml", manifest}});
        EXPECT_THAT(cause_of("ruby"), testing::HasSubstr(cause));
    }
}

TEST_F(ModFolders, AreFoundAsPeopleDropThem) {
    const std::string manifest = "\xEF\xBB\xBFname = 'ruby'\r\nversion = '1'\r\napi = 1\r\n";
    ASSERT_TRUE(write_file(world / "mods/ruby-1.0/ruby/mod.toml", manifest));
    ASSERT_TRUE(write_file(world / "mods/ruby-1.0/ruby/textures/ore.PNG", "pixels"));
    ASSERT_TRUE(write_file(world / "mods/__MACOSX/._ruby", ""));
    ASSERT_TRUE(write_file(world / "mods/README.txt", ""));
    ASSERT_TRUE(write_file(world / "mods/shop.zip", "PK"));
    ASSERT_TRUE(write_file(world / "mods/notepad/mod.toml.txt", manifest));
    ASSERT_TRUE(write_file(world / "mods/ruby-copy/mod.toml", manifest));

    const ModSet found = *find_mods(world);
    EXPECT_THAT(found.find("ruby")->files_in("textures", ".png"), testing::ElementsAre("textures/ore.png"));
    EXPECT_EQ(found.failed.size(), 3U);
    EXPECT_THAT(cause_of("shop.zip"), testing::HasSubstr("is an archive; unpack it"));
    EXPECT_THAT(cause_of("notepad"), testing::HasSubstr("named exactly mod.toml"));
    EXPECT_THAT(cause_of("ruby"), testing::HasSubstr("is named ruby too"));
}

TEST_F(ModFolders, AreBounded) {
    write_mod(world, "huge", {{"blocks.toml", std::string(limits::data_file_bytes + 1, ' ')}});
    EXPECT_THAT(cause_of("huge"), testing::HasSubstr("blocks.toml is larger than the limit"));
    for (size_t number = 0; number <= limits::mods; ++number) {
        write_mod(world, fmt::format("m{:03}", number));
    }
    EXPECT_THAT(cause_of("m256"), testing::HasSubstr("at most 256 mods"));
}

TEST(ModNames, ABareNameIsTheModsOwnAndThenTheBaseGames) {
    const NameExists exists = [](std::string_view name) { return name == "ruby:ore" || name == "ore"; };
    EXPECT_EQ(resolve_name("ruby", "ore", exists), "ruby:ore");
    EXPECT_EQ(resolve_name("ruby", "stone", exists), "stone");
    EXPECT_EQ(resolve_name("ruby", "base:ore", exists), "ore");
    EXPECT_EQ(resolve_name("ruby", "zinc:ore", exists), "zinc:ore");
    EXPECT_EQ(resolve_name("base", "ore", exists), "ore");
}

} // namespace
} // namespace farvox::server
