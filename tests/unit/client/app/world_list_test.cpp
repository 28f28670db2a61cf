// What the list of worlds shows of each, with the real server's program.

#include "client/lobby/local_worlds.hpp"
#include "client/lobby/server_program.hpp"
#include "client/lobby/world_picture.hpp"
#include "common/base/temporary_folder.hpp"

#include <gtest/gtest.h>

#include <map>

namespace farvox::client {
namespace {

TEST(LocalWorlds, HaveTheirSeedsAndPictures) {
    const TemporaryFolder folder;
    const LocalWorlds worlds(folder.path());
    ASSERT_TRUE(worlds.create("words", {"far away"}) && worlds.create("surprise", {}) &&
                worlds.create("broken", {"7"}));
    ASSERT_TRUE(write_file(worlds.folder_of("broken") / "world.db", "no database"));
    for (const auto& [name, seed] : {std::pair("words", "far away"), std::pair("-number", "-12")}) {
        ASSERT_TRUE(
            run_server_tool({"create", "--data=" + worlds.folder_of(name).string(), std::string("--seed=") + seed},
                            folder.file("log")));
    }
    ASSERT_TRUE(save_world_picture(world_picture_in(worlds.folder_of("words")), Image::filled(97, 500, {1, 2, 3})));

    std::map<std::string, std::string> seeds;
    for (const WorldSummary& world : worlds.list_with_seeds()) {
        seeds[world.name] = world.seed;
        const Result<Image> picture = load_world_picture(world.picture);
        EXPECT_EQ(picture && *picture == Image::filled(320, 180, {1, 2, 3}), world.name == "words");
    }
    EXPECT_EQ(seeds, (decltype(seeds){{"words", "far away"}, {"-number", "-12"}, {"surprise", ""}, {"broken", ""}}));
}

} // namespace
} // namespace farvox::client
