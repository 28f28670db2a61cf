#include "client/ui/screens/recipe_book.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/widgets.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float recipes_height_em = 20;
constexpr float row_height_em = 2.9F;
constexpr float lacking_opacity = 0.6F;

// What is missing is in red.
void paint_inputs(const Recipe& recipe, const Stock& stock, glm::vec2 at) {
    ImFont* small = font(Font::debug);
    const auto write = [&](const std::string& text, bool at_hand) {
        ImGui::GetWindowDrawList()->AddText(small, small->FontSize, to_imgui(at),
                                            at_hand ? colour::text : colour::trouble, text.c_str());
        at.x += text_size(text, Font::debug).x + em(0.7F);
    };
    for (const Ingredient& input : recipe.inputs) {
        write(fmt::format("{} {}", input.count, display_name(input.name)), count_at_hand(input, stock) >= input.count);
    }
    if (!recipe.at.empty()) {
        write("at " + with_article(recipe.at), stock.has_station_for(recipe));
    }
}

// An ingredient such as "fuel" stands for any of several items.
void explain_groups(const ItemCells& cells, const Recipe& recipe) {
    std::string text;
    for (const Ingredient& input : recipe.inputs) {
        for (size_t index = 0; input.any_of.size() > 1 && index < input.any_of.size(); ++index) {
            text +=
                index > 0 ? ", " : fmt::format("{}{} is any of: ", text.empty() ? "" : "\n", display_name(input.name));
            text += cells.name_of(input.any_of[index]);
        }
    }
    if (!text.empty()) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.25F)});
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(em(18));
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
        ImGui::PopStyleVar();
    }
}

bool draw_entry(ItemCells& cells, const RecipeList::Entry& entry, const Stock& stock) {
    const Recipe& recipe = cells.items().recipes()[entry.recipe];
    const bool ready = entry.readiness == RecipeList::Readiness::ready;
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const glm::vec2 size{share_of_line(1), em(row_height_em)};
    ImGui::PushID(entry.recipe);
    const bool pressed = ImGui::InvisibleButton("recipe", to_imgui(size));
    ImGui::PopID();

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 ready_fill = ImGui::IsItemHovered() ? colour::control_bright : colour::control;
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), ready ? ready_fill : colour::well, em(0.35F));
    cells.paint_stack(canvas, corner + em(0.15F), em(cell_em), recipe.output);
    canvas.AddText(to_imgui(corner + glm::vec2(em(3.1F), em(0.4F))), faded(colour::text, ready ? 1 : lacking_opacity),
                   cells.name_of(recipe.output.item).c_str());
    paint_inputs(recipe, stock, corner + glm::vec2(em(3.1F), em(1.7F)));
    if (ready) {
        canvas.AddText({corner.x + size.x - text_size("Make").x - em(0.7F), corner.y + em(0.4F)}, colour::accent,
                       "Make");
    }
    if (ImGui::IsItemHovered()) {
        explain_groups(cells, recipe);
    }
    return pressed && ready;
}

} // namespace

std::optional<CraftRequest> RecipeBook::draw(ItemCells& cells, const Stock& stock) {
    ImGui::BeginGroup();
    heading("Recipes");
    ImGui::SameLine(0, em(2));
    const std::string searched = search_;
    text_field("##search", "Search", search_, limits::name_characters);

    std::optional<CraftRequest> request;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(cell_gap_em)});
    ImGui::BeginChild("recipes", {0, std::min(em(recipes_height_em), screen_size().y - em(8))});
    if (search_ != searched) {
        ImGui::SetScrollY(0);
    }
    const bool is_pointed_at = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    list_.update(cells.items(), stock, search_, is_pointed_at && has_crafted_);
    has_crafted_ = has_crafted_ && is_pointed_at;

    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(list_.entries().size()));
    while (rows.Step()) {
        for (const auto& entry : list_.entries().subspan(rows.DisplayStart, rows.DisplayEnd - rows.DisplayStart)) {
            if (draw_entry(cells, entry, stock)) {
                request = {entry.recipe, static_cast<uint16_t>(ImGui::GetIO().KeyShift ? entry.times : 1)};
                has_crafted_ = true;
            }
        }
    }
    if (list_.entries().empty()) {
        ImGui::TextDisabled("No recipe makes or takes that.");
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::Spacing();
    ImGui::TextDisabled("Shift-click makes as many as you can.");
    ImGui::EndGroup();
    return request;
}

} // namespace farvox::client::ui
