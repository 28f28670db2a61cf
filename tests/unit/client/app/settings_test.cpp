#include "client/app/profile.hpp"
#include "client/app/settings_file.hpp"
#include "tests/support/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

using testing::HasSubstr;

std::string mistake_in(std::string_view text) {
    const Result<Settings> settings = parse_settings(text, "settings.toml", {});
    return settings ? "accepted" : settings.error().message;
}

TEST(SettingsFile, KeepsEverySetting) {
    Settings settings{.name = "Žofie", .last_server = R"(a"b'c\d # e)", .view_blocks = 777, .fov_degrees = 95};
    settings.choose(Preset::high);
    settings.graphics.bloom = false;
    settings.graphics.render_scale = 0.65F;
    settings.full_screen = settings.invert_mouse = true;
    settings.vsync = false;
    settings.max_fps = 30;
    settings.ui_scale = 1.25F;
    settings.mouse_sensitivity = sensitivity_range.min;

    const Result<Settings> read = parse_settings(format_settings(settings), "settings.toml", {});
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_TRUE(*read == settings);
}

TEST(SettingsFile, ASwitchOverrulesThePresetWhereverItStands) {
    const Settings settings = *parse_settings("\xEF\xBB\xBF"
                                              "bloom = true\r\npreset = 'low'\r\n",
                                              "settings.toml", {});
    EXPECT_TRUE(settings.graphics.bloom);
    EXPECT_FALSE(settings.graphics.shadows);
}

TEST(SettingsFile, AMistakeIsNamedWithItsLine) {
    EXPECT_THAT(mistake_in("\nview = 5"), HasSubstr("settings.toml:2: view must be a whole number from 16 to 32768"));
    EXPECT_THAT(mistake_in("view = 99999999999"), HasSubstr("view must be"));
    EXPECT_THAT(mistake_in("fov = nan"), HasSubstr("fov must be a number from 30 to 110"));
    EXPECT_THAT(mistake_in("bloom = 1"), HasSubstr("bloom must be true or false"));
    EXPECT_THAT(mistake_in("preset = 'ultra'"), HasSubstr(R"("low", "medium" or "high")"));
    EXPECT_THAT(mistake_in("shadwos = true"), HasSubstr("the nearest is 'shadows'"));
    EXPECT_THAT(mistake_in("\n\nname = 'open"), HasSubstr("settings.toml:3:"));
}

TEST(Profile, SavesWhatThePlayerChangedButNotWhatAFlagChose) {
    const TemporaryFolder folder;
    Profile flagged = *Profile::open(
        {.profile = folder.path(), .name = "guest", .preset = Preset::low, .view_blocks = 64}, Preset::high);
    EXPECT_EQ(flagged.settings().view_blocks, 64);
    flagged.settings().fov_degrees = 90;
    ASSERT_TRUE(flagged.save_settings());

    Profile plain = *Profile::open({.profile = folder.path()}, Preset::medium);
    EXPECT_EQ(plain.settings().fov_degrees, 90);
    EXPECT_EQ(plain.settings().view_blocks, Settings().view_blocks);
    EXPECT_EQ(plain.settings().preset, Preset::high);
    EXPECT_NE(plain.settings().name, "guest");
}

TEST(Profile, NeverWritesOverAScreenshot) {
    const TemporaryFolder folder;
    const Profile profile = *Profile::open({.profile = folder.path()}, Preset::low);
    for (int shot = 0; shot < 3; ++shot) {
        const Path file = profile.new_screenshot_file();
        EXPECT_FALSE(std::filesystem::exists(file));
        ASSERT_TRUE(write_file(file, "picture", Durability::cached));
    }
}

} // namespace
} // namespace farvox
