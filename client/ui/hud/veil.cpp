#include "client/ui/hud/veil.hpp"

#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"

#include <algorithm>

namespace farvox::client::ui {

void Veil::draw(std::span<const HudElement> elements) {
    float wanted = 0;
    for (const HudElement& element : elements) {
        if (element.area == HudArea::veil && element.bar.value_or(1) > wanted) {
            wanted = element.bar.value_or(1);
            shown_ = element;
        }
    }
    const float step = ImGui::GetIO().DeltaTime; // the whole way takes a second
    opacity_ += std::clamp(wanted - opacity_, -step, step);
    if (opacity_ <= 0) {
        return;
    }
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, to_imgui(screen_size()),
                                                  faded(colour_or(shown_.colour, IM_COL32_BLACK), opacity_));
    if (wanted > 0) {
        const glm::vec2 middle = screen_size() / 2.0F;
        paint_text(shown_.text, {middle - glm::vec2(0, em(1.6F))}, faded(colour::text, opacity_ / wanted));
        paint_text(shown_.value, {middle + glm::vec2(0, em(1.6F))}, faded(colour::muted, opacity_ / wanted));
    }
}

} // namespace farvox::client::ui
