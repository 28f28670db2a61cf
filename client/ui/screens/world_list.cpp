#include "client/ui/screens/world_list.hpp"

#include "client/lobby/world_picture.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "client/ui/screens/world_rules.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float worlds_height_em = 20;
constexpr float world_card_em = 6.2F;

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

// At the right of `line`, from which it takes its room. A click copies it.
void draw_seed(const std::string& seed, Rect& line) {
    if (seed.empty()) {
        return;
    }
    const std::string text = "Seed: " + seed;
    const Rect room = line.cut_right(std::min(Lettering().width(text), line.size.x * 0.55F), em(0.5F));
    ImGui::SetCursorScreenPos(to_imgui(room.corner));
    if (ImGui::InvisibleButton("seed", to_imgui(glm::max(room.size, 1.0F)))) {
        ImGui::SetClipboardText(seed.c_str());
    }
    const bool is_hovered = ImGui::IsItemHovered();
    Lettering().paint(*ImGui::GetWindowDrawList(), text, room, is_hovered ? colour::accent : colour::muted, 1);
    if (is_hovered) {
        const Tooltip tooltip;
        tooltip.line(seed);
        tooltip.line("Click to copy it", colour::muted);
    }
}

} // namespace

WorldRequest WorldList::draw(std::span<const WorldSummary> worlds) {
    if (std::exchange(pictures_are_old_, false)) {
        pictures_.clear();
    }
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

const UiTexture& WorldList::picture_of(const WorldSummary& world) {
    auto found = pictures_.find(world.name);
    if (found == pictures_.end()) {
        const Result<Image> taken = load_world_picture(world.picture);
        UiTexture picture =
            taken ? UiTexture(*taken, UiTexture::Filter::linear) : UiTexture(stand_in_picture(world.name));
        found = pictures_.emplace(world.name, std::move(picture)).first;
    }
    return found->second;
}

// A card: the picture, and beside it the name and the seed, a line of detail, and the buttons.
void WorldList::draw_world(const WorldSummary& world, WorldRequest& request) {
    const Rect whole{from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), std::floor(em(world_card_em))}};
    if (ImGui::IsRectVisible(to_imgui(whole.size))) {
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        paint_sunken(canvas, whole.corner, whole.size, colour::well);
        Rect room = whole.inset(glm::vec2(std::floor(em(0.5F))));
        const Rect frame =
            room.cut_left(std::floor(room.size.y * world_picture_width / world_picture_height), em(0.7F));
        canvas.AddImage(picture_of(world).id(), to_imgui(frame.corner), to_imgui(frame.end()));
        paint_outline(canvas, frame.corner - art_pixel(), frame.size + 2 * art_pixel(), colour::control_bright);

        Rect line{room.corner, {room.size.x, em(1.3F)}};
        const std::string detail = fmt::format("{}, {}", world.survival ? "Survival" : "Creative",
                                               world.is_half_imported ? "only partly imported" : world.last_played);
        Lettering().paint(canvas, detail, line.moved({0, line.size.y}),
                          world.is_half_imported ? colour::accent : colour::muted);
        draw_seed(world.seed, line);
        Lettering().paint(canvas, world.name, line, colour::text);

        ImGui::SetCursorScreenPos({room.corner.x, room.end().y - ImGui::GetFrameHeight()});
        const float width = std::max((room.size.x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4, 1.0F);
        using Kind = WorldRequest::Kind;
        if (main_button(world.is_half_imported ? "Resume" : "Play", width)) {
            request = {.kind = world.is_half_imported ? Kind::resume_import : Kind::play, .world = world.name};
        }
        ImGui::SameLine();
        if (button(world.is_half_imported ? "Play" : "Mods", width)) {
            request = {.kind = world.is_half_imported ? Kind::play : Kind::mods, .world = world.name};
        }
        for (const auto& [label, kind] : {std::pair("Rename", Kind::rename), std::pair("Delete", Kind::erase)}) {
            ImGui::SameLine();
            if (button(label, width)) {
                open_form(kind, world.name);
            }
        }
        ImGui::SetCursorScreenPos(to_imgui(whole.corner));
    }
    ImGui::Dummy(to_imgui(whole.size));
}

WorldRequest WorldList::draw_list(std::span<const WorldSummary> worlds) {
    const Panel panel("worlds", em(40));
    heading("Your worlds");

    WorldRequest request;
    ImGui::BeginChild("list", {0, std::min(em(worlds_height_em), screen_size().y - em(9.5F))});
    for (const WorldSummary& world : worlds) {
        ImGui::PushID(world.name.c_str());
        draw_world(world, request);
        ImGui::PopID();
    }
    if (worlds.empty()) {
        paragraph("You have no worlds yet.", colour::muted);
    }
    ImGui::EndChild();

    if (main_button("New world", share_of_line(3)) || enter_pressed()) {
        open_form(WorldRequest::Kind::create, unused_name(worlds));
    }
    ImGui::SameLine();
    if (button("Import", share_of_line(2))) {
        request = {WorldRequest::Kind::import};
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
