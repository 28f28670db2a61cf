#include "client/ui/hotbar.hpp"

#include "client/ui/block_icon.hpp"
#include "client/ui/widgets.hpp"
#include "common/base/text.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::ui {
namespace {

constexpr std::array<std::string_view, Hotbar::slot_count> starting_blocks{
    "stone", "brick", "oak_planks", "oak_log", "glass", "oak_stairs", "oak_slab", "torch", "sign"};

constexpr float slot_em = 2.6F;
constexpr float gap_em = 0.18F;
constexpr float icon_inset_em = 0.26F;
constexpr float rounding_em = 0.35F;
constexpr double name_shown_s = 2;
constexpr int picker_columns = 17;
constexpr float picker_rows_shown = 7;

void paint_cell(ImDrawList& canvas, glm::vec2 corner, ImU32 fill, void* icon, bool selected) {
    const glm::vec2 end = corner + em(slot_em);
    canvas.AddRectFilled(to_imgui(corner), to_imgui(end), fill, em(rounding_em));
    if (icon != nullptr) {
        canvas.AddImage(icon, to_imgui(corner + em(icon_inset_em)), to_imgui(end - em(icon_inset_em)));
    }
    if (selected) {
        canvas.AddRect(to_imgui(corner), to_imgui(end), colour::accent, em(rounding_em), 0, em(0.12F));
    }
}

} // namespace

Hotbar::Hotbar(RegistryPtr blocks) : blocks_(std::move(blocks)) {
    for (size_t id = 1; id < blocks_->size() && catalogue_.size() < limits::picker_blocks; ++id) {
        const BlockState& state = blocks_->states()[id];
        if (state.is_default && state.placeable) {
            catalogue_.push_back(static_cast<StateId>(id));
        }
    }
    std::ranges::transform(starting_blocks, slots_.begin(), [&](std::string_view name) {
        const Result<StateId> state = blocks_->parse(name);
        return state ? *state : air;
    });
}

void Hotbar::select(int slot) {
    selected_ = slot;
    selected_at_s_ = ImGui::GetTime();
}

void Hotbar::select_next(int steps) {
    select(((selected_ + steps) % slot_count + slot_count) % slot_count);
}

void Hotbar::pick(StateId state) {
    const StateId block = blocks_->default_of(state);
    if (const auto* slot = std::ranges::find(slots_, block); slot != slots_.end()) {
        select(static_cast<int>(slot - slots_.begin()));
    } else if (std::ranges::binary_search(catalogue_, block)) {
        put(block);
    }
}

void Hotbar::put(StateId state) {
    slots_[selected_] = state;
    select(selected_);
}

void* Hotbar::icon(StateId state) {
    if (state == air) {
        return nullptr;
    }
    if (!icons_.contains(state)) {
        icons_.emplace(state, UiTexture(paint_block_icon((*blocks_)[state]), UiTexture::Filter::linear));
    }
    return icons_.at(state).id();
}

void Hotbar::draw() {
    const float pitch = em(slot_em + gap_em);
    const glm::vec2 screen = screen_size();
    const glm::vec2 first{(screen.x - pitch * slot_count + em(gap_em)) / 2, screen.y - em(slot_em + 0.6F)};
    for (int slot = 0; slot < slot_count; ++slot) {
        paint_slot(slot, glm::floor(first + glm::vec2(pitch * static_cast<float>(slot), 0)));
    }
    if (held() != air && selected_at_s_ >= 0) {
        const auto opacity = static_cast<float>(2 * (selected_at_s_ + name_shown_s - ImGui::GetTime()));
        paint_label(display_name((*blocks_)[held()].name), {{screen.x / 2, first.y - em(0.4F)}, {0.5F, 1}}, opacity);
    }
}

void Hotbar::paint_slot(int slot, glm::vec2 corner) {
    paint_cell(*ImGui::GetBackgroundDrawList(), corner, colour::veil, icon(slots_[slot]), slot == selected_);
    paint_text(std::to_string(slot + 1), {corner + glm::vec2(em(0.2F), em(0.1F)), {0, 0}}, faded(colour::text, 0.75F),
               Font::debug);
}

bool Hotbar::cell_button(StateId state, bool selected) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const bool pressed = ImGui::InvisibleButton("cell", {em(slot_em), em(slot_em)});
    const bool hovered = ImGui::IsItemHovered();
    if (ImGui::IsItemVisible()) {
        const ImU32 fill = hovered ? colour::control_bright : colour::control;
        paint_cell(*ImGui::GetWindowDrawList(), corner, fill, icon(state), selected);
    }
    if (hovered && state != air) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.25F)});
        ImGui::SetTooltip("%s", display_name((*blocks_)[state].name).c_str());
        ImGui::PopStyleVar();
    }
    return pressed;
}

void Hotbar::draw_catalogue() {
    const std::string wanted = fold_case(trim(search_));
    const float pitch = em(slot_em) + ImGui::GetStyle().ItemSpacing.x;
    const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / pitch));

    int shown = 0;
    for (const StateId state : catalogue_) {
        if (fold_case(display_name((*blocks_)[state].name)).find(wanted) == std::string::npos) {
            continue;
        }
        if (shown++ % columns != 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(state);
        if (cell_button(state, false)) {
            put(state);
        }
        ImGui::PopID();
    }
    if (shown == 0) {
        paragraph("No block has that in its name.", colour::muted);
    }
}

bool Hotbar::draw_picker() {
    dim_background();
    const float pitch = em(slot_em + gap_em);
    const ImGuiStyle& style = ImGui::GetStyle();
    const Panel panel("picker", pitch * picker_columns + 2 * style.WindowPadding.x + style.ScrollbarSize + 2);

    heading("Blocks");
    ImGui::SameLine(ImGui::GetWindowWidth() / 2);
    text_field("##search", "Search", search_, limits::name_characters);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(gap_em), em(gap_em)});
    ImGui::BeginChild("catalogue", {0, std::min(pitch * picker_rows_shown, screen_size().y - em(11))});
    draw_catalogue();
    ImGui::EndChild();
    ImGui::PopStyleVar();

    paragraph("Click a block to put it in the marked slot.", colour::muted);
    for (int slot = 0; slot < slot_count; ++slot) {
        ImGui::PushID(slot);
        if (cell_button(slots_[slot], slot == selected_)) {
            select(slot);
        }
        ImGui::PopID();
        ImGui::SameLine(0, em(slot + 1 < slot_count ? gap_em : 2));
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + (em(slot_em) - ImGui::GetFrameHeight()) / 2);
    return main_button("Done");
}

} // namespace farvox::ui
