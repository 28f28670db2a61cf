#include "client/ui/screens/world_list.hpp"

#include "client/ui/kit/widgets.hpp"
#include "client/ui/screens/world_rules.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float worlds_height_em = 14;

// By TerrainChoice.
constexpr std::array terrain_words{"Mountains, seas, forests and caves.", "Level ground, as far as you can see.",
                                   "Nothing but a platform to start from."};

std::string unused_name(std::span<const WorldSummary> worlds) {
    std::string name = "New world";
    for (int number = 2; std::ranges::count(worlds, name, &WorldSummary::name) > 0; ++number) {
        name = fmt::format("New world {}", number);
    }
    return name;
}

bool name_field(std::string& name) {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    return text_field("##name", "Name", name, limits::world_name_characters);
}

} // namespace

WorldRequest WorldList::draw(std::span<const WorldSummary> worlds) {
    return form_.kind == WorldRequest::Kind::none ? draw_list(worlds) : draw_form();
}

void WorldList::answer(std::string problem) {
    problem_ = std::move(problem);
    if (problem_.empty()) {
        form_ = {};
    }
}

void WorldList::open_form(WorldRequest::Kind kind, const std::string& world) {
    form_ = {.kind = kind, .world = world, .new_name = world};
    problem_.clear();
}

WorldRequest WorldList::draw_list(std::span<const WorldSummary> worlds) {
    const Panel panel("worlds", em(40));
    heading("Your worlds");

    WorldRequest request;
    ImGui::BeginChild("list", {0, std::min(em(worlds_height_em), screen_size().y - em(8))});
    for (const WorldSummary& world : worlds) {
        const std::string detail = fmt::format("{}, {}", world.survival ? "Survival" : "Creative", world.last_played);
        const float width = em(4.8F);
        ImGui::PushID(world.name.c_str());
        card({world.name, detail}, 4 * width + 3 * ImGui::GetStyle().ItemSpacing.x, [&] {
            if (main_button("Play", width)) {
                request = {.kind = WorldRequest::Kind::play, .world = world.name};
            }
            ImGui::SameLine();
            if (button("Mods", width)) {
                request = {.kind = WorldRequest::Kind::mods, .world = world.name};
            }
            for (const auto& [label, kind] :
                 {std::pair("Rename", WorldRequest::Kind::rename), std::pair("Delete", WorldRequest::Kind::erase)}) {
                ImGui::SameLine();
                if (button(label, width)) {
                    open_form(kind, world.name);
                }
            }
        });
        ImGui::PopID();
    }
    if (worlds.empty()) {
        paragraph("You have no worlds yet.", colour::muted);
    }
    ImGui::EndChild();

    if (main_button("New world", share_of_line(2)) || enter_pressed()) {
        open_form(WorldRequest::Kind::create, unused_name(worlds));
    }
    ImGui::SameLine();
    return button("Back") ? WorldRequest{WorldRequest::Kind::back} : request;
}

bool WorldList::draw_new_world_fields() {
    NewWorld& world = form_.made_as;
    bool entered = name_field(form_.world);
    entered |= text_field("##seed", "Seed: any text, or nothing for a surprise", world.seed, limits::seed_characters);
    world_rules_fields(world.rules);
    choice_row({"Default", "Flat", "Void"}, world.terrain);
    paragraph(terrain_words.at(static_cast<size_t>(world.terrain)), colour::muted);
    return entered;
}

WorldRequest WorldList::draw_form() {
    const Panel panel("world form", em(24));
    bool entered = false;
    const char* verb = "Delete it";
    if (form_.kind == WorldRequest::Kind::create) {
        heading("New world");
        entered = draw_new_world_fields() || enter_pressed();
        verb = "Create";
    } else if (form_.kind == WorldRequest::Kind::rename) {
        heading("Rename the world");
        entered = name_field(form_.new_name);
        verb = "Rename";
    } else {
        heading("Delete the world?");
        paragraph(fmt::format("“{}” and all that is built in it will be gone for good.", form_.world));
    }
    if (!problem_.empty()) {
        paragraph(problem_, colour::trouble);
    }

    ImGui::Spacing();
    const float width = share_of_line(form_.kind == WorldRequest::Kind::create ? 3 : 2);
    const bool confirmed = form_.kind == WorldRequest::Kind::erase ? button(verb, width) : main_button(verb, width);
    ImGui::SameLine();

    // A mod's biomes and ores get into a world only when it is first played.
    if (form_.kind == WorldRequest::Kind::create) {
        if (button("Add mods", width)) {
            return {.kind = WorldRequest::Kind::create_for_mods, .world = form_.world, .made_as = form_.made_as};
        }
        ImGui::SameLine();
    }
    if (button("Cancel")) {
        form_ = {};
    }
    return confirmed || entered ? form_ : WorldRequest();
}

} // namespace farvox::client::ui
