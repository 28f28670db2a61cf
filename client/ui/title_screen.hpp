// The screens before a world: the title, the progress of joining, and why it failed.
#pragma once

#include "client/ui/settings.hpp"

#include <cstdint>
#include <string_view>

namespace farvox::ui {

enum class TitleChoice : uint8_t { none, play, join, settings, quit };

// Edits the name and the last server in `settings`. `problem` says what was wrong with the last choice.
TitleChoice title_screen(Settings& settings, std::string_view problem);

// `fraction` is from 0 to 1. Gives true when the player cancels.
bool progress_screen(std::string_view stage, float fraction);

enum class FailureChoice : uint8_t { none, retry, back };

FailureChoice failure_screen(std::string_view title, std::string_view reason);

// Ranges of blocky hills, drifting in front of the sky, behind all of these screens.
void paint_backdrop(double time_s);

} // namespace farvox::ui
