#include "client/ui/screens/recipe_book.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/item_tooltip.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "common/sim/items/item_words.hpp"

#include <fmt/ranges.h>
#include <glm/common.hpp>

#include <algorithm>

namespace farvox::client::ui {
namespace {

using Readiness = RecipeList::Readiness;

constexpr float recipes_height_em = 20;
constexpr float row_height_em = 2.9F;
constexpr float widest_tab_em = 2.1F;
constexpr float narrowest_tab_em = 1.3F;
constexpr float lacking_opacity = 0.6F;
constexpr size_t shown_group_items = 8;

// "a, b and c".
std::string listed(std::span<const std::string> parts) {
    return parts.size() == 1 ? parts[0]
                             : fmt::format("{} and {}", fmt::join(parts.first(parts.size() - 1), ", "), parts.back());
}

std::string materials_of(const CraftPlan& plan, const ItemBook& book) {
    std::vector<std::string> parts;
    for (const ItemStack& used : plan.uses) {
        parts.push_back(count_in_words(book[used.item], used.count));
    }
    return parts.empty() ? "nothing" : listed(parts);
}

std::string parts_of(const CraftPlan& plan, const ItemBook& book) {
    std::vector<std::string> parts;
    for (const CraftStep& step : std::span(plan.steps).first(plan.steps.size() - 1)) {
        parts.push_back(
            count_in_words(book[step.makes], int64_t{step.times} * book.recipes()[step.recipe].output.count));
    }
    return listed(parts);
}

bool makes_parts(const RecipeList::Entry& entry) {
    return entry.plan && entry.plan->steps.size() > 1;
}

// Without what goes into the recipe itself.
CraftPlan sources_of_parts(CraftPlan plan, const Recipe& recipe, const Stock& stock) {
    for (const Ingredient& input : recipe.inputs) {
        int direct = std::min<int>(count_at_hand(input, stock), input.count);
        for (ItemStack& used : plan.uses) {
            const int taken = std::ranges::count(input.any_of, used.item) > 0 ? std::min<int>(direct, used.count) : 0;
            used.count = static_cast<uint16_t>(used.count - taken);
            direct -= taken;
        }
    }
    std::erase_if(plan.uses, [](const ItemStack& used) { return used.count == 0; });
    return plan;
}

// What is missing is in red, and what will be made on the way in gold.
void paint_inputs(const ItemBook& book, const RecipeList::Entry& entry, const Stock& stock, Rect room) {
    const Recipe& recipe = book.recipes()[entry.recipe];
    const Lettering letters{font(Font::debug), font(Font::debug)->FontSize};
    const auto write = [&](const std::string& text, ImU32 ink) {
        if (room.size.x > em()) {
            letters.paint(*ImGui::GetWindowDrawList(), text, room.cut_left(letters.width(text), em(0.6F)), ink);
        }
    };
    for (size_t place = 0; const Ingredient& input : recipe.inputs) {
        const ImU32 lacking = entry.lacks[place++] ? colour::trouble : colour::accent;
        write(count_in_words(input, input.count, book),
              count_at_hand(input, stock) >= input.count ? colour::text : lacking);
    }
    if (recipe.seconds > 0) {
        write(fmt::format("{} s at {}", recipe.seconds, with_article(recipe.at)), colour::muted);
    } else if (!recipe.at.empty()) {
        write("at " + with_article(recipe.at), stock.has_station_for(recipe) ? colour::text : colour::trouble);
    }
    if (entry.plan && makes_parts(entry)) {
        write("← " + materials_of(sources_of_parts(*entry.plan, recipe, stock), book), colour::text);
    }
}

// An ingredient such as "fuel" stands for any of several items.
std::string explain_group(const ItemBook& book, const Ingredient& input) {
    std::vector<std::string> names;
    for (const ItemId item : std::span(input.any_of).first(std::min(input.any_of.size(), shown_group_items))) {
        names.push_back(in_words(book[item].name));
    }
    if (input.any_of.size() > names.size()) {
        names.push_back(fmt::format("{} more", input.any_of.size() - names.size()));
    }
    return fmt::format("{}: any of {}.", display_name(input.name), listed(names));
}

void explain_entry(const ItemBook& book, const RecipeList::Entry& entry, const Stock& stock) {
    const Recipe& recipe = book.recipes()[entry.recipe];
    // Beside the top of the list, where it hides neither a row nor the hotbar.
    const glm::vec2 list_corner = from_imgui(ImGui::GetWindowPos());
    ImGui::SetNextWindowPos(to_imgui(list_corner - glm::vec2(em(0.5F), em(2))), ImGuiCond_Always, {1, 0});
    const Tooltip tooltip;
    describe_item(tooltip, recipe.output, book);
    ImGui::Separator();
    if (recipe.seconds > 0) {
        tooltip.line(fmt::format("Use {} to make this.", with_article(recipe.at)), colour::accent);
    } else if (!stock.has_station_for(recipe)) {
        tooltip.line(fmt::format("Stand by {} to make this.", with_article(recipe.at)), colour::trouble);
    }
    if (entry.plan) {
        tooltip.line(fmt::format("Uses {}.", materials_of(*entry.plan, book)));
        tooltip.line(makes_parts(entry) ? fmt::format("Makes {} first.", parts_of(*entry.plan, book)) : "",
                     colour::accent);
        return;
    }
    std::vector<std::string> lacking;
    for (size_t place = 0; const Ingredient& input : recipe.inputs) {
        if (entry.lacks[place++]) {
            lacking.push_back(count_in_words(input, input.count - count_at_hand(input, stock), book));
        }
    }
    tooltip.line(lacking.empty() ? "You have no room for it." : fmt::format("You lack {}.", listed(lacking)),
                 colour::trouble);
    for (const Ingredient& input : recipe.inputs) {
        tooltip.line(input.any_of.size() > 1 ? explain_group(book, input) : "", colour::muted);
    }
}

bool draw_entry(ItemCells& cells, const RecipeList::Entry& entry, const Stock& stock) {
    const ItemBook& book = cells.items();
    const ItemStack& output = book.recipes()[entry.recipe].output;
    const bool ready = entry.readiness == Readiness::ready;
    const Rect row{from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), em(row_height_em)}};
    ImGui::PushID(entry.recipe);
    const bool pressed = ImGui::InvisibleButton("recipe", to_imgui(row.size));
    ImGui::PopID();

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (ready) {
        paint_raised(canvas, row.corner, row.size, ImGui::IsItemHovered() ? colour::control_bright : colour::control);
    } else {
        paint_plate(canvas, row.corner, row.size, faded(colour::well, 0.7F));
    }
    const glm::vec2 cell = glm::floor(row.corner + glm::vec2(em(0.3F), em(0.25F)));
    paint_sunken(canvas, cell, glm::vec2(em(2.3F)), shaded(colour::slot, -0.3F));
    cells.paint_stack(canvas, cell, em(2.3F), output.with_count(1));
    Rect line{row.corner + glm::vec2(em(3.1F), em(0.35F)), {row.size.x - em(3.6F), em()}};
    paint_inputs(book, entry, stock, line.moved({0, em(1.1F)}));
    if (ready) {
        Lettering().paint(canvas, "Make", line.cut_right(text_size("Make").x, em(0.5F)), colour::accent);
    }
    Lettering().paint(canvas,
                      output.count > 1 ? count_in_words(book[output.item], output.count) : cells.name_of(output.item),
                      line, faded(colour::text, ready ? 1 : lacking_opacity));
    if (ImGui::IsItemHovered()) {
        explain_entry(book, entry, stock);
    }
    return pressed && ready;
}

} // namespace

std::optional<CraftRequest> RecipeBook::draw(ItemCells& cells, const Stock& stock) {
    ImGui::BeginGroup();
    heading("Recipes");
    ImGui::SameLine(0, em(2));
    const std::string hint = filter_.category.empty() ? "Search" : display_name(filter_.category) + ", or search all";
    text_field("##search", hint.c_str(), filter_.search, limits::name_characters);

    const float height = std::min(em(recipes_height_em), screen_size().y - em(8));
    const float tabs_width = std::floor(em(widest_tab_em));
    const bool is_opening = ImGui::IsWindowAppearing();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(cell_gap_em), em(cell_gap_em)});
    ImGui::BeginChild("recipes", {-tabs_width - em(cell_gap_em), height});
    if (std::exchange(shown_, filter_) != filter_ || is_opening) {
        ImGui::SetScrollY(0);
        has_crafted_ = false;
    }
    const bool is_pointed_at = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    list_.update(cells.items(), cells.blocks(), stock, filter_, !is_opening && (is_pointed_at || has_crafted_));
    std::optional<CraftRequest> request = draw_entries(cells, stock);
    has_crafted_ = has_crafted_ || request;
    ImGui::EndChild();

    ImGui::SameLine();
    ImGui::BeginChild("tabs", {tabs_width, height}, false, ImGuiWindowFlags_NoScrollbar);
    draw_tabs(cells);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::Spacing();
    ImGui::TextDisabled("Shift-click makes as many as you can.");
    ImGui::EndGroup();
    return request;
}

std::optional<CraftRequest> RecipeBook::draw_entries(ItemCells& cells, const Stock& stock) {
    std::optional<CraftPlan> chosen;
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(list_.entries().size()));
    while (rows.Step()) {
        for (const auto& entry : list_.entries().subspan(rows.DisplayStart, rows.DisplayEnd - rows.DisplayStart)) {
            if (draw_entry(cells, entry, stock)) {
                chosen = ImGui::GetIO().KeyShift
                             ? CraftPlanner(cells.items(), stock.inventory, stock.stations).plan_most(entry.recipe)
                             : entry.plan;
            }
        }
    }
    if (list_.entries().empty()) {
        ImGui::TextDisabled("No recipe makes or takes that.");
    }
    return chosen ? std::optional(CraftRequest{std::move(chosen->steps)}) : std::nullopt;
}

// They shrink to fit the list's height, and past that they scroll.
void RecipeBook::draw_tabs(ItemCells& cells) {
    const float fitting = ImGui::GetWindowHeight() / static_cast<float>(list_.categories().size() + 1);
    const glm::vec2 size{share_of_line(1), std::floor(std::clamp(fitting, em(narrowest_tab_em), em(widest_tab_em)))};
    const auto draw_tab = [&](const RecipeCategory& category) {
        const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        if (ImGui::InvisibleButton(category.name.empty() ? "##all" : category.name.c_str(), to_imgui(size))) {
            filter_ = {.category = category.name};
        }
        const bool is_chosen = category.name == (filter_.search.empty() ? filter_.category : "");
        const ImU32 plain = ImGui::IsItemHovered() ? colour::control_bright : colour::slot;
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        paint_raised(canvas, corner, size, is_chosen ? colour::accent : plain);
        cells.paint_stack(canvas, corner + glm::vec2((size.x - size.y) / 2, -art_pixel() / 2), size.y,
                          category.name.empty() ? ItemStack() : ItemStack{category.icon, 1});
        Lettering().paint(canvas, category.name.empty() ? "All" : "", {corner, size},
                          is_chosen ? colour::on_accent : colour::text, 0.5F);
        if (ImGui::IsItemHovered() && !category.name.empty()) {
            Tooltip().line(display_name(category.name));
        }
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    draw_tab({});
    std::ranges::for_each(list_.categories(), draw_tab);
    ImGui::PopStyleVar();
}

} // namespace farvox::client::ui
