// A mod's veil over the world, which fades in and out.
#pragma once

#include "protocol/wire/form_messages.hpp"

namespace farvox::client::ui {

class Veil {
public:
    // Of several, the most opaque counts.
    void draw(std::span<const HudElement> elements);

private:
    HudElement shown_; // it outlasts the server's, to fade out
    float opacity_ = 0;
};

} // namespace farvox::client::ui
