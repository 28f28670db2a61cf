#include "client/lobby/foreign_saves.hpp"
#include "common/base/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

TEST(ForeignSaves, AreFoundInTheUsualFoldersWithTheLastPlayedFirst) {
    const TemporaryFolder home;
    auto played_at = std::filesystem::file_time_type::clock::now();
    for (const char* file : {".minetest/worlds/farm/map.sqlite", ".minecraft/saves/Home v1.2/level.dat",
                             ".local/share/PrismLauncher/instances/1.20/.minecraft/saves/Sky/level.dat",
                             ".minecraft/saves/no world/notes.txt", "Documents/elsewhere/level.dat"}) {
        ASSERT_TRUE(write_file(home.file(file), "", Durability::cached));
        std::filesystem::last_write_time(home.file(file), played_at -= std::chrono::hours(1));
    }

    const std::vector<ForeignSave> saves = find_foreign_saves(home.path());
    ASSERT_EQ(saves.size(), 3U);
    EXPECT_THAT(saves[0].detail, testing::StartsWith("Luanti, played"));
    EXPECT_EQ(saves[0].folder, Path(home.file(".minetest/worlds/farm")));
    EXPECT_EQ(saves[1].name, "Home v1.2");
    EXPECT_EQ(saves[2].name, "Sky");
}

TEST(ForeignSaves, AFileThatEveryWorldHasGoesByItsFolder) {
    EXPECT_EQ(name_of_source("/saves/Home/region/r.0.-1.mca"), "Home");
    EXPECT_EQ(name_of_source("/worlds/farm/map.sqlite"), "farm");
    EXPECT_EQ(name_of_source("/worlds/farm/"), "farm");
    EXPECT_EQ(name_of_source("castle.zip"), "castle");
    EXPECT_EQ(name_of_source("/"), "");
}

} // namespace
} // namespace farvox::client
