// The player's folder: key, settings, local worlds, cache and screenshots.
#pragma once

#include "client/app/options.hpp"
#include "client/lobby/connection.hpp"
#include "client/lobby/local_worlds.hpp"
#include "client/settings/settings.hpp"
#include "common/base/files.hpp"

namespace farvox::client {

class Profile {
public:
    // `first_preset` is for a profile with no settings file.
    static Result<Profile> open(const Options& options, Preset first_preset);

    const Path& folder() const { return folder_; }
    LocalWorlds worlds() const { return LocalWorlds(folder_); }

    Destination local_world(const std::string& name) const { return {.name = name, .files = worlds().files_of(name)}; }

    // Named for the present time, and not yet taken.
    Path new_screenshot_file() const;

    // The file's settings under the command line's flags.
    Settings& settings() { return settings_; }

    // Writes the file if the player has changed anything. What a flag chose is not kept.
    Result<> save_settings();

private:
    Profile(Path folder, const Settings& stored, const Options& options);

    Path folder_;
    Settings stored_;     // as in the file
    Settings last_saved_; // settings_ as they were when last read or written
    Settings settings_;
};

} // namespace farvox::client
