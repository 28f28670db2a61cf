// The screens before a world: the title, the progress of joining, and why it failed.
#pragma once

#include "client/settings/settings.hpp"

#include <cstdint>
#include <string_view>

namespace farvox::client::ui {

enum class TitleChoice : uint8_t { none, play, worlds, servers, settings, quit };

// Edits the name in `settings`. `problem` says what was wrong with the last choice.
TitleChoice title_screen(Settings& settings, std::string_view problem);

// `fraction` is from 0 to 1. Gives true when the player cancels.
bool progress_screen(std::string_view stage, float fraction);

enum class FailureChoice : uint8_t { none, retry, back };

// With a `password`, it asks for that too.
FailureChoice failure_screen(std::string_view title, std::string_view reason, std::string* password);

// While the game tries to join again by itself. Gives true when the player gives up.
bool rejoining_screen(std::string_view reason);

// Ranges of blocky hills, drifting in front of the sky, for as long as there is no live view.
// As `sunk` goes from 0 to 1 they sink out of sight.
void paint_backdrop(float sunk);

} // namespace farvox::client::ui
