#include "client/ui/screens/world_rules.hpp"

#include "client/ui/kit/widgets.hpp"

namespace farvox::client::ui {
namespace {

// By Difficulty.
constexpr std::array difficulty_words{"Gather and craft. No hunger, and nothing hostile.",
                                      "Keep fed, and keep a light burning at night.",
                                      "Harder nights, and hunger that can kill."};

} // namespace

void world_rules_fields(message::WorldRules& rules) {
    choice_row({"Creative", "Survival"}, rules.mode);
    if (rules.mode == GameMode::creative) {
        paragraph("Every block is free, and you can fly.", colour::muted);
        return;
    }
    choice_row({"Peaceful", "Normal", "Hard"}, rules.difficulty);
    paragraph(difficulty_words.at(static_cast<size_t>(rules.difficulty)), colour::muted);
}

// It hangs from the top, so that no button moves from under the pointer when a row comes or goes.
bool world_rules_screen(message::WorldRules& rules) {
    dim_background();
    const Panel panel("world rules", em(24), screen_size().y / 5);
    heading("This world");
    paragraph("A change holds at once, for everyone. What you carry in survival is kept while you are in creative.");
    world_rules_fields(rules);
    ImGui::Spacing();
    return main_button("Done") || enter_pressed();
}

} // namespace farvox::client::ui
