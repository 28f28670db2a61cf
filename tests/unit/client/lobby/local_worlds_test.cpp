#include "client/lobby/local_worlds.hpp"
#include "common/base/limits.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/platform/disk.hpp"
#include "common/toml/toml_file.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

TEST(LocalWorlds, AreMadeRenamedAndDeleted) {
    const TemporaryFolder folder;
    const LocalWorlds worlds(folder.path());
    EXPECT_TRUE(worlds.list().empty());
    ASSERT_TRUE(
        worlds.create("Ödland", {" it's \"far\"", {GameMode::survival, Difficulty::hard}, TerrainChoice::empty}));
    ASSERT_TRUE(worlds.rename("Ödland", "Home"));

    ASSERT_EQ(worlds.list().size(), 1U);
    EXPECT_EQ(worlds.list()[0].name, "Home");
    EXPECT_TRUE(worlds.list()[0].survival);
    const toml::table written = *read_toml(worlds.folder_of("Home") / "server.toml", limits::settings_file_bytes);
    EXPECT_EQ(written["seed"].value_or(std::string()), "it's \"far\"");

    EXPECT_EQ(written["difficulty"].value_or(std::string()), "hard");
    EXPECT_EQ(written["terrain"].value_or(std::string()), "void");

    ASSERT_TRUE(worlds.erase("Home"));
    EXPECT_TRUE(worlds.list().empty());
}

TEST(LocalWorlds, NeverHarmAnotherWorldOrOneInUse) {
    const TemporaryFolder folder;
    const LocalWorlds worlds(folder.path());
    ASSERT_TRUE(worlds.create("one", {}));
    ASSERT_TRUE(worlds.create("two", {}));

    EXPECT_FALSE(worlds.create("one", {.rules = {GameMode::survival}}));
    EXPECT_FALSE(worlds.rename("one", "two"));
    for (const char* name : {"", ".", "..", "../worlds", "a/b"}) {
        EXPECT_FALSE(worlds.erase(name)) << name;
        EXPECT_FALSE(worlds.rename("one", name)) << name;
    }

    const FileHandle servers_lock = try_lock_folder(worlds.folder_of("one"));
    ASSERT_TRUE(servers_lock);
    EXPECT_FALSE(worlds.erase("one"));
    EXPECT_FALSE(worlds.rename("one", "three"));
    EXPECT_EQ(worlds.list().size(), 2U);
}

} // namespace
} // namespace farvox::client
