#include "client/app/profile.hpp"
#include "client/settings/settings_file.hpp"
#include "common/base/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::HasSubstr;

std::string mistake_in(std::string_view text) {
    const Result<Settings> settings = parse_settings(text, "settings.toml", {});
    return settings ? "accepted" : settings.error().message;
}

TEST(SettingsFile, KeepsEverySetting) {
    Settings settings{.name = "Žofie", .servers = {R"(a"b'c\d # e)", "second"}, .view_blocks = 777, .fov_degrees = 95};
    settings.choose(Preset::high);
    settings.graphics.bloom = false;
    settings.graphics.render_scale = 0.65F;
    settings.full_screen = settings.controls.invert_look = true;
    settings.vsync = false;
    settings.max_fps = 30;
    settings.hold_fps = 0;
    settings.graphics.brightness = 0.75F;
    settings.ghost = false;
    settings.saved_hotbars = {{R"(a "}] # башня)", {"stone", "", "ruby:ore"}}, {"empty", {}}};
    settings.outfit.hair = {1, 2, 255};
    settings.controls.keys.bind(Action::forward, settings.controls.keys.control_of(Action::dig));
    settings.controls.keys.bind(Action::chat, *control_named("\\"));
    settings.ui_scale = 1.25F;
    settings.controls.mouse_sensitivity = sensitivity_range.min;

    const Result<Settings> read = parse_settings(format_settings(settings), "settings.toml", {});
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_TRUE(*read == settings);
}

TEST(SettingsFile, AKeyThatTheFileBindsIsNotLostToAnActionThatItLacks) {
    const Bindings keys =
        parse_settings("key_forward = 'Up'\nkey_chat = 'Y'\nkey_inventory = 'R'", "", {})->controls.keys;
    EXPECT_EQ(keys.action_of(*control_named("Up")), Action::forward);
    EXPECT_EQ(keys.action_of(*control_named("Y")), Action::chat);
    EXPECT_EQ(keys.action_of(*control_named("R")), Action::inventory);
    EXPECT_EQ(keys.action_of(*control_named("E")), Action::turn);
}

TEST(SettingsFile, AnEditedLineTakesItsKeyFromOneThatWasLeftAlone) {
    const Bindings keys = parse_settings("key_chat = 'E'\nkey_inventory = 'E'", "", {})->controls.keys;
    EXPECT_EQ(keys.action_of(*control_named("E")), Action::chat);
    EXPECT_EQ(keys.action_of(*control_named("T")), Action::inventory);
}

TEST(SettingsFile, ASwitchOverrulesThePresetWhereverItStands) {
    const Settings settings = *parse_settings("\xEF\xBB\xBF"
                                              "bloom = true\r\npreset = 'low'\r\n",
                                              "settings.toml", {});
    EXPECT_TRUE(settings.graphics.bloom);
    EXPECT_FALSE(settings.graphics.shadows);
}

TEST(SettingsFile, ChangingThePresetByHandChangesTheEffectsThatFollowedIt) {
    Settings settings{.name = "ada"};
    settings.graphics.clouds = false;
    std::string text = format_settings(settings);
    text.replace(text.find("\"medium\""), std::string_view("\"medium\"").size(), "\"low\"");

    GraphicsSettings expected = settings_of(Preset::low);
    expected.clouds = false;
    EXPECT_TRUE(parse_settings(text, "settings.toml", {})->graphics == expected);
}

TEST(SettingsFile, AMistakeIsNamedWithItsLine) {
    EXPECT_THAT(mistake_in("\nview = 5"), HasSubstr("settings.toml:2: view must be a whole number from 16 to 32768"));
    EXPECT_THAT(mistake_in("view = 99999999999"), HasSubstr("view must be"));
    EXPECT_THAT(mistake_in("fov = nan"), HasSubstr("fov must be a number from 30 to 110"));
    EXPECT_THAT(mistake_in("bloom = 1"), HasSubstr("bloom must be true or false"));
    EXPECT_THAT(mistake_in("preset = 'epic'"), HasSubstr(R"("low", "medium", "high" or "ultra")"));
    EXPECT_THAT(mistake_in("hair = '#12345g'"), HasSubstr("hair must be a colour"));
    EXPECT_THAT(mistake_in("key_jump = 'Escape'"), HasSubstr("key_jump must be a key other than Esc"));
    EXPECT_THAT(mistake_in("servers = ['a', 2]"), HasSubstr("servers must be a list"));
    EXPECT_THAT(mistake_in("saved_hotbars = [{ name = 'a' }]"),
                HasSubstr("saved_hotbars must be a list of at most 32"));
    EXPECT_THAT(mistake_in("share_address = '0.0.0.0:abc'"), HasSubstr("share_address must be an address"));
    EXPECT_THAT(mistake_in("shadwos = true"), HasSubstr("the nearest is 'shadows'"));
    EXPECT_THAT(mistake_in("\n\nname = 'open"), HasSubstr("settings.toml:3:"));
}

TEST(SettingsFile, ABadNameIsNamedWithItsLine) {
    for (const char* name : {"''", "'two words'", "'a_name_that_is_far_too_long_for_any_server'", "'ada!'", "7"}) {
        EXPECT_THAT(mistake_in(fmt::format("fov = 70\nname = {}", name)), HasSubstr("settings.toml:2: name must be"));
    }
}

TEST(SettingsFile, TakesWordsInAnyCaseWithStraySpacesAndWithAccentsApart) {
    EXPECT_TRUE(
        *parse_settings("name = 'Z\u030Cofie '\npreset = 'High'\nkey_jump = 'right CLICK'", "settings.toml", {}) ==
        *parse_settings("name = 'Žofie'\npreset = 'high'\nkey_jump = 'Right click'", "settings.toml", {}));
}

TEST(Profile, SavesWhatThePlayerChangedButNotWhatAFlagChose) {
    const TemporaryFolder folder;
    Profile flagged = *Profile::open(
        {.profile = folder.path(), .name = "guest", .preset = Preset::low, .view_blocks = 64}, Preset::high);
    EXPECT_EQ(flagged.settings().view_blocks, 64);
    flagged.settings().fov_degrees = 90;
    flagged.settings().graphics.render_scale = 0.5F;
    flagged.settings().graphics.clouds = false;
    ASSERT_TRUE(flagged.save_settings());

    Profile plain = *Profile::open({.profile = folder.path()}, Preset::high);
    EXPECT_EQ(plain.settings().fov_degrees, 90);
    EXPECT_EQ(plain.settings().view_blocks, Settings().view_blocks);
    EXPECT_EQ(plain.settings().preset, Preset::high);
    EXPECT_FALSE(plain.settings().has_preset) << "the flag's preset was saved";
    EXPECT_NE(plain.settings().name, "guest");
    GraphicsSettings expected = settings_of(Preset::high);
    expected.render_scale = 0.5F;
    expected.clouds = false;
    EXPECT_TRUE(plain.settings().graphics == expected);
}

TEST(Profile, KeepsTheLastNameThatCanBePlayed) {
    const TemporaryFolder folder;
    Profile profile = *Profile::open({.profile = folder.path()}, Preset::low);
    for (const char* name : {"ada", "", "two words", "a\xE2\x80\x8B"}) {
        profile.settings().name = name;
        ASSERT_TRUE(profile.save_settings());
        EXPECT_EQ(Profile::open({.profile = folder.path()}, Preset::low)->settings().name, "ada");
    }
}

TEST(Profile, AScreenshotIsNotTakenInFullScreen) {
    const TemporaryFolder folder;
    ASSERT_TRUE(write_file(folder.file("settings.toml"), "full_screen = true"));
    EXPECT_TRUE(Profile::open({.profile = folder.path()}, Preset::low)->settings().full_screen);
    EXPECT_FALSE(Profile::open({.profile = folder.path(), .screenshot = "a.png"}, Preset::low)->settings().full_screen);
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

TEST(Bindings, TakingAnotherActionsKeyExchangesThem) {
    Bindings keys;
    keys.bind(Action::jump, *control_named("W"));
    EXPECT_EQ(keys.action_of(*control_named("W")), Action::jump);
    EXPECT_EQ(keys.action_of(*control_named("Space")), Action::forward);
}

TEST(Bindings, EveryKeyAndButtonButEscHasANameOfItsOwn) {
    constexpr Control escape = 41; // keys are numbered as by USB
    for (Control control = 1; control <= mouse_control(20); ++control) {
        const bool is_bindable = control != escape && control != mouse_control(0);
        EXPECT_EQ(control_named(name_of_control(control)), is_bindable ? std::optional(control) : std::nullopt);
    }
    EXPECT_EQ(name_of_control(100), "Key 100");
    EXPECT_EQ(name_of_control(mouse_control(6)), "Mouse 6");
    EXPECT_EQ(control_named(""), std::nullopt);
}

} // namespace
} // namespace farvox::client
