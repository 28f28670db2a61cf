// The settings screen: picture, controls, sound, and the player's figure.
#pragma once

#include "client/settings/settings.hpp"

namespace farvox::client::ui {

class SettingsScreen {
public:
    // Edits `settings` in place, and gives true when the player is done.
    bool draw(Settings& settings);

    // Whether the next key or button is to be bound.
    bool awaits_control() const { return rebinding_.has_value(); }

    // A control that cannot be bound, such as Esc, leaves things as they were.
    void take_control(Control control, Settings& settings);

private:
    enum class Page : uint8_t { picture, controls, sound, player };

    void draw_controls(Settings& settings);

    Page page_ = Page::picture;
    std::optional<Action> rebinding_;
};

} // namespace farvox::client::ui
