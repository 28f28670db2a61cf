// The long-lived parts of the program that its screens work with.
#pragma once

#include "client/app/options.hpp"
#include "client/app/profile.hpp"
#include "client/play/services.hpp"
#include "client/ui/screens/settings_screen.hpp"

namespace farvox::client {

struct AppServices : Services {
    const Options& options;
    Profile& profile;
    ui::SettingsScreen& settings_screen;
};

} // namespace farvox::client
