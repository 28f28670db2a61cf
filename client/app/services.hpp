// The long-lived parts of the program that a world's parts work with.
#pragma once

#include "client/app/options.hpp"
#include "client/app/profile.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/hud.hpp"
#include "client/ui/settings_screen.hpp"
#include "common/jobs/executor.hpp"

namespace farvox::client {

struct Services {
    const Options& options;
    Profile& profile;
    Renderer& renderer;
    Executor& workers;
    ui::Notice& notice;
    ui::SettingsScreen& settings_screen;
};

} // namespace farvox::client
