#include "client/ui/building/build_menu.hpp"

#include "client/ui/building/parts.hpp"
#include "client/ui/building/tool_hud.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "common/base/text.hpp"

namespace farvox::client::ui {
namespace {

constexpr float menu_width_em = 53;
constexpr float build_page_height_em = 21.6F;
constexpr float frame_height_em = 9.2F; // all of the menu but the page
constexpr float done_width_em = 7;

// As many of the sentences as the region holds whole. The first are the first to go.
void draw_picker_help() {
    const Lettering letters{font(Font::debug), font(Font::debug)->FontSize};
    const ImVec2 room = ImGui::GetContentRegionAvail();
    std::string_view help = "Click a block for the marked slot.\nShift-click goes on to the next slot.\n"
                            "Right-click shows its family.";
    while (help.find('\n') != std::string_view::npos &&
           static_cast<float>(letters.wrap(help, room.x).size()) * letters.size > room.y) {
        help.remove_prefix(help.find('\n') + 1);
    }
    small_print(help);
}

} // namespace

BuildMenu::BuildMenu(const ItemBook& items, MeshTablesPtr tables, Executor& workers, BlueprintLoader& loader)
    : picker_(ItemIndex(items, tables->registry())), library_(workers, loader, tables) {}

void BuildMenu::open(BuildPage page, const Builder& builder) {
    page_ = page;
    if (page == BuildPage::blueprints) {
        library_.open(builder);
    }
}

BuildMenu::Choice BuildMenu::draw(ItemCells& cells, const Facts& facts) {
    dim_background();
    const Panel panel("build", em(menu_width_em));
    Choice choice;
    draw_top(facts, choice);
    draw_page(cells, facts, choice);
    ImGui::Separator();
    draw_bottom(cells, facts, choice);
    choice.done = choice.done || std::holds_alternative<request::PasteBlueprint>(choice.tool) ||
                  std::holds_alternative<request::ExportBox>(choice.tool);
    return choice;
}

void BuildMenu::draw_top(const Facts& facts, Choice& choice) {
    const float width = std::min(em(8.6F), share_of_line(4));
    const auto tab = [&](BuildPage page, std::string_view title, Action key) {
        const std::string label = fmt::format("{} ({})", title, facts.settings.controls.keys.label_of(key));
        choice.page = tab_button(label, page == page_, width) ? page : choice.page;
        ImGui::SameLine();
    };
    if (facts.has_all_blocks) {
        tab(BuildPage::blocks, "Blocks", Action::inventory);
    }
    if (facts.builder.has_tools()) {
        tab(BuildPage::tools, "Tools", Action::box_tools);
        tab(BuildPage::blueprints, "Blueprints", Action::blueprints);
    }
    const float search_width = std::min(em(13.3F), ImGui::GetContentRegionAvail().x);
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - search_width);
    if (page_ == BuildPage::blocks) {
        picker_.draw_search(choice.hotbar, search_width);
    } else if (page_ == BuildPage::blueprints) {
        library_.draw_search(search_width);
    } else {
        ImGui::NewLine();
    }
}

void BuildMenu::draw_page(ItemCells& cells, const Facts& facts, Choice& choice) {
    const Region region("page",
                        {0, std::clamp(screen_size().y - em(frame_height_em), em(4), em(build_page_height_em))});
    switch (page_) {
    case BuildPage::blocks:
        picker_.draw(cells, facts.inventory, facts.settings, choice.hotbar);
        break;
    case BuildPage::tools:
        choice.done = palette_.draw(facts.builder, cells, facts.inventory.hotbar(), choice.tool);
        break;
    case BuildPage::blueprints:
        library_.draw(facts.builder, facts.settings.controls.keys, facts.textures, choice.tool);
        break;
    }
}

// It is as high on every page, so that the menu keeps its place.
void BuildMenu::draw_bottom(ItemCells& cells, const Facts& facts, Choice& choice) {
    const float top = ImGui::GetCursorPosY();
    const float done_x = ImGui::GetWindowContentRegionMax().x - em(done_width_em);
    const float button_y = top + (em(cell_em) - ImGui::GetFrameHeight()) / 2;
    if (page_ == BuildPage::blocks) {
        picker_.draw_hotbar(cells, facts.inventory, choice.hotbar);
    } else if (page_ == BuildPage::tools) {
        ImGui::SetCursorPosY(button_y);
        ToolPalette::draw_commands(facts.builder, facts.settings.controls.keys,
                                   std::min(em(32), done_x - ImGui::GetCursorPosX()), choice.tool);
    }

    const ToolNews& news = facts.builder.orders().news();
    if (const float room = done_x - ImGui::GetCursorPosX() - em(0.8F); room > em(9)) {
        ImGui::SetCursorPos({ImGui::GetCursorPosX() + em(0.4F), top + em(0.2F)});
        const Region region("remark", {room, em(cell_em - 0.2F)});
        if (page_ == BuildPage::blocks && picker_.first_found() != no_item && is_mid_edit()) {
            small_print("Enter takes the first: " + cells.name_of(picker_.first_found()), colour::accent);
        } else if (page_ == BuildPage::blocks) {
            draw_picker_help();
        } else if (opacity_of(news) > 0) {
            small_print(news.text, faded(news.is_trouble ? colour::trouble : colour::text, opacity_of(news)));
        } else if (page_ == BuildPage::blueprints) {
            small_print("Drop a build of Minecraft, Luanti or MagicaVoxel on the window, or put it into " +
                        escape_controls(facts.builder.library().folder().string()));
        }
    }
    ImGui::SetCursorPos({done_x, button_y});
    const bool takes_tool = page_ == BuildPage::tools && facts.builder.holds_tool();
    choice.done = main_button(takes_tool ? "Use it" : "Done", em(done_width_em)) || choice.done ||
                  (page_ == BuildPage::tools && enter_pressed());
    ImGui::SetCursorPosY(top);
    ImGui::Dummy({0, em(cell_em)});
}

} // namespace farvox::client::ui
