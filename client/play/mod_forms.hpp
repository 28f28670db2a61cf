// The player's side of what mods show: a copy for the frame, and the way back for answers.
#pragma once

#include "client/core/session.hpp"

#include <algorithm>

namespace farvox::client {

class ModForms {
public:
    explicit ModForms(Session& session) : session_(session) {}

    // Once a frame, with the client locked.
    void update(const Client& client) { screens_ = client.screens(); }

    const ModScreens& screens() const { return screens_; }

    void answer(std::string widget, WidgetValues values) {
        session_.lock()->answer_form(*screens_.form(), std::move(widget), std::move(values));
    }

    // The base game's come first, and by name, so that they keep their keys whenever they were set.
    std::vector<const HudElement*> shortcuts() const {
        std::vector<const HudElement*> found;
        for (const HudElement& element : *screens_.hud()) {
            if (element.area == HudArea::shortcut) {
                found.push_back(&element);
            }
        }
        const auto others = std::ranges::stable_partition(
            found, [](const HudElement* shortcut) { return shortcut->name.starts_with("base:"); });
        std::ranges::sort(found.begin(), others.begin(), {}, &HudElement::name);
        return found;
    }

    void press_shortcut(size_t place) {
        if (const std::vector<const HudElement*> all = shortcuts(); place < all.size()) {
            session_.lock()->answer_form({.id = message::AnswerForm::of_shortcut}, all[place]->name);
        }
    }

    void dismiss(TimePoint now) {
        if (screens_.form()) {
            session_.lock()->close_form(screens_.form()->id);
            screens_.close_form(screens_.form()->id);
            dismissed_at_ = now;
        }
    }

    // Not just after the player has closed one, so that they can reach the menu whatever a mod does.
    bool wants_screen(TimePoint now) const {
        constexpr Duration respite = std::chrono::milliseconds(500);
        return screens_.form() && now >= dismissed_at_ + respite;
    }

private:
    Session& session_;
    ModScreens screens_;
    TimePoint dismissed_at_;
};

} // namespace farvox::client
