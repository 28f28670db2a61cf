#include "client/app/profile.hpp"

#include "client/core/session.hpp"
#include "client/settings/outfits.hpp"
#include "client/settings/settings_file.hpp"
#include "common/base/text.hpp"
#include "common/platform/user.hpp"

#include <fmt/chrono.h>

namespace farvox::client {
namespace {

constexpr std::string_view settings_file = "settings.toml";

std::string default_player_name() {
    const std::string user = login_name();
    return check_player_name(user) ? user : "player";
}

// So that players who never choose still look different.
Outfit outfit_for(const PublicKey& key) {
    Outfit outfit;
    for (size_t index = 0; const OutfitPart& part : outfit_parts) {
        outfit.*part.colour = rgb_of(part.choices[key[index++] % colour_choices]);
    }
    return outfit;
}

GraphicsSettings with_changes(GraphicsSettings stored, const GraphicsSettings& before, const GraphicsSettings& after) {
    stored.render_scale = after.render_scale;
    stored.brightness = after.brightness;
    for (const Effect& effect : all_effects) {
        if (after.*effect.enabled != before.*effect.enabled) {
            stored.*effect.enabled = after.*effect.enabled;
        }
    }
    return stored;
}

} // namespace

Result<Profile> Profile::open(const Options& options, Preset first_preset) {
    const Path folder = options.profile.value_or(default_profile());
    const Identity identity = FARVOX_TRY(load_profile_identity(folder.string()));
    Settings defaults{.name = default_player_name(), .outfit = outfit_for(identity.public_key())};
    defaults.choose(first_preset);
    defaults.has_preset = false;
    if (first_preset == Preset::low) {
        defaults.hold_fps /= 2; // without a GPU, the usual rate would cost all detail all the time
    }

    const Settings stored = FARVOX_TRY(load_settings(folder / settings_file, defaults));
    return Profile(folder, stored, options);
}

Profile::Profile(Path folder, const Settings& stored, const Options& options)
    : folder_(std::move(folder)), stored_(stored), settings_(stored) {
    settings_.name = options.name.value_or(stored.name);
    settings_.view_blocks = options.view_blocks.value_or(stored.view_blocks);
    settings_.full_screen = stored.full_screen && !options.is_unattended(); // it would overrule --size
    if (options.preset) {
        settings_.choose(*options.preset);
    }
    last_saved_ = settings_;
}

Path Profile::new_screenshot_file() const {
    const std::string stem = fmt::format("{:%Y-%m-%d_%H.%M.%S}", fmt::localtime(std::time(nullptr)));
    Path file = folder_ / "screenshots" / (stem + ".png");
    std::error_code unreadable;
    for (int copy = 2; std::filesystem::exists(file, unreadable); ++copy) {
        file.replace_filename(fmt::format("{}_{}.png", stem, copy));
    }
    return file;
}

Result<> Profile::save_settings() {
    if (settings_ == last_saved_) {
        return {};
    }

    Settings kept = settings_;
    if (settings_.name == last_saved_.name || !check_player_name(settings_.name)) {
        kept.name = stored_.name;
    }
    if (settings_.view_blocks == last_saved_.view_blocks) {
        kept.view_blocks = stored_.view_blocks;
    }
    if (settings_.full_screen == last_saved_.full_screen) {
        kept.full_screen = stored_.full_screen;
    }
    if (settings_.preset == last_saved_.preset && settings_.has_preset == last_saved_.has_preset) {
        kept.has_preset = stored_.has_preset;
        kept.preset = stored_.preset;
        kept.graphics = with_changes(stored_.graphics, last_saved_.graphics, settings_.graphics);
    }

    // Even if the write fails, so that it is reported once and not on every frame.
    stored_ = kept;
    last_saved_ = settings_;
    return write_file(folder_ / settings_file, format_settings(kept));
}

} // namespace farvox::client
