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

    // What has given way to hold the frame rate, in a text that lasts. Empty if nothing has.
    void show_given_way(std::string_view description) { given_way_ = description; }

private:
    enum class Page : uint8_t { picture, controls, sound, player };

    void draw_picture(Settings& settings);
    void draw_effects(Settings& settings);
    void draw_controls(Settings& settings);

    Page page_ = Page::picture;
    bool shows_effects_ = false; // in place of the picture's page
    std::string_view given_way_;
    std::optional<Action> rebinding_;
};

} // namespace farvox::client::ui
