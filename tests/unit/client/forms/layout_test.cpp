// Whatever mods show, and in whatever window, nothing covers anything else or leaves the screen.

#include "client/ui/forms/form_layout.hpp"
#include "client/ui/hud/mod_hud_layout.hpp"
#include "tests/unit/client/forms/random_forms.hpp"

#include <gtest/gtest.h>

namespace farvox::client::ui {
namespace {

constexpr std::array<glm::vec2, 3> window_sizes{{{480, 270}, {600, 900}, {1280, 720}}};

void expect_apart(std::span<const WidgetBox> boxes, float width) {
    for (const WidgetBox& box : boxes) {
        EXPECT_GE(box.rect.corner.x, 0);
        EXPECT_LE(box.rect.end().x, width + 1) << name_of(box.widget->kind);
        for (const WidgetBox& other : boxes.first(static_cast<size_t>(&box - boxes.data()))) {
            EXPECT_FALSE(box.rect.inset(glm::vec2(0.5F)).overlaps(other.rect) && box.rect.size.y > 0 &&
                         other.rect.size.y > 0)
                << name_of(box.widget->kind) << " over " << name_of(other.widget->kind);
        }
        const bool scrolls = box.widget->kind == WidgetKind::list || box.widget->kind == WidgetKind::scroll;
        for (const WidgetBox& child : box.children) {
            EXPECT_LE(child.rect.end().y, scrolls ? box.content_height : box.rect.size.y);
        }
        expect_apart(box.children, box.rect.size.x);
    }
}

TEST(FormLayouts, KeepWidgetsApartAndOnTheScreen) {
    const std::unique_ptr<Theme> theme = *Theme::create();
    for (const glm::vec2 size : window_sizes) {
        fit_window(*theme, size);
        for (uint32_t seed = 1; seed <= 150 && !HasFailure(); ++seed) {
            SCOPED_TRACE(fmt::format("seed {} in {} by {}", seed, size.x, size.y));
            std::mt19937 random(seed);
            int ids = 0;
            const Form form{.title = random_text(random), .widgets = random_widgets(random, 4, ids)};
            ASSERT_TRUE(check_form(form));
            const FormLayout layout = lay_out_form(form, {size, 0, [](const std::string& /*name*/) { return 2.0F; }});
            EXPECT_LE(layout.size.x, size.x);
            EXPECT_LE(layout.size.y, size.y);
            expect_apart(layout.body_boxes, layout.body.size.x);
            expect_apart(layout.footer_boxes, layout.footer.size.x);
        }
    }
}

TEST(HudLayouts, KeepElementsApartAndClearOfTheGamesOwnAndGiveEachModItsTurn) {
    const std::unique_ptr<Theme> theme = *Theme::create();
    for (const glm::vec2 size : window_sizes) {
        fit_window(*theme, size);
        const Rect notices{{0, 0}, {size.x, em(3.6F)}};
        const Rect chat_and_crosshair{{0, size.y * left_lane_end}, {size.x * 0.6F, size.y}};
        const Rect hotbar_and_gains{{0, size.y * right_lane_end}, size};
        for (uint32_t seed = 1; seed <= 60; ++seed) {
            std::mt19937 random(seed);
            std::vector<HudElement> elements(random() % 40);
            for (HudElement& element : elements) {
                element = {.name = "greedy:x",
                           .area = static_cast<HudArea>(random() % 4),
                           .text = random_text(random),
                           .value = random_text(random)};
                element.bar = random() % 3 == 0 ? std::optional(0.5F) : std::nullopt;
                element.rows.resize(random() % 4 == 0 && element.area == HudArea::right ? random() % 24 : 0,
                                    {"name", "1"});
            }
            elements.push_back({.name = "modest:money", .area = HudArea::left, .text = "Coins"});

            const std::vector<HudBox> boxes = lay_out_hud(elements, size);
            EXPECT_EQ(std::ranges::count(boxes, &elements.back(), &HudBox::element), 1);
            for (const HudBox& box : boxes) {
                EXPECT_TRUE(box.rect.corner.x >= 0 && box.rect.end().x <= size.x);
                EXPECT_FALSE(box.rect.overlaps(notices) || box.rect.overlaps(chat_and_crosshair) ||
                             box.rect.overlaps(hotbar_and_gains));
                EXPECT_EQ(
                    std::ranges::count_if(boxes, [&](const HudBox& other) { return other.rect.overlaps(box.rect); }),
                    1);
            }
        }
    }
}

} // namespace
} // namespace farvox::client::ui
