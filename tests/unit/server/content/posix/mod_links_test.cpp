#include "common/base/temporary_folder.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "tests/support/mod_writer.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

namespace farvox::server {
namespace {

TEST(ModLinks, LeadToNothingOutside) {
    const TemporaryFolder temporary;
    const Path world = temporary.path();
    const Path ruby = write_mod(world, "ruby", {{"lib/shared.lua", "return 1"}});
    create_symlink("lib/shared.lua", ruby / "main.lua");
    EXPECT_EQ(*find_mods(world)->find("ruby")->file("main.lua"), "return 1");

    ASSERT_TRUE(write_file(world / "server.toml", "password = 'secret'"));
    create_symlink("../../server.toml", ruby / "items.toml");
    EXPECT_THAT(find_mods(world)->failed.at(0).cause, testing::HasSubstr("items.toml is a link that leads out"));
    remove(ruby / "items.toml");

    create_directory_symlink(".", ruby / "loop");
    EXPECT_THAT(find_mods(world)->failed.at(0).cause, testing::HasSubstr("at most 8 deep"));
    remove(ruby / "loop");

    ASSERT_EQ(mkfifo((ruby / "blocks.toml").c_str(), 0600), 0);
    EXPECT_THAT(find_mods(world)->failed.at(0).cause, testing::HasSubstr("blocks.toml is not a plain file"));
}

} // namespace
} // namespace farvox::server
