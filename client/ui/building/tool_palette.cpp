#include "client/ui/building/tool_palette.hpp"

#include "client/play/wording.hpp"
#include "client/ui/building/box_export.hpp"
#include "client/ui/building/parts.hpp"
#include "client/ui/building/tool_pictures.hpp"
#include "client/ui/building/tool_wording.hpp"
#include "client/ui/kit/skin.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr int tools_per_row = 5;
constexpr float tools_share = 0.5F; // of the page's width
constexpr float tool_height_em = 4.5F;

struct ToolGroup {
    std::string_view title;
    std::vector<BuildTool> tools;
};

const std::array<ToolGroup, 3>& tool_groups() {
    using enum BuildTool;
    static const std::array<ToolGroup, 3> groups{
        {{"In a box", {select, fill, walls, room, roof, replace, hollow, erase, move, stack}},
         {"Where you aim", {hands, paste, line, sphere, cylinder}},
         {"On the ground", {raise, lower, smooth, paint, trees}}}};
    return groups;
}

void whole_slider(const char* label, int& value, Range<int> range) {
    auto exact = static_cast<float>(value);
    slider(label, exact, {static_cast<float>(range.min), static_cast<float>(range.max)}, std::to_string(value));
    value = static_cast<int>(std::lround(exact));
}

// A left click adds a share, and a right click takes one away. No item stands for air.
void draw_share_cell(ItemCells& cells, ToolOptions& options, ItemId item, float side) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    ImGui::Dummy({side, side + font(Font::debug)->FontSize});
    const bool is_hovered = ImGui::IsItemHovered();
    const auto share = std::ranges::find(options.mix, item, &MixShare::item);
    const bool is_in = options.uses_mix && share != options.mix.end();

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    paint_sunken(canvas, corner, glm::vec2(side), is_hovered ? colour::control_bright : colour::slot);
    const auto paint_centred = [&](std::string_view text, float y, ImU32 colour) {
        paint_clipped(text, corner + glm::vec2((side - text_size(text, Font::debug).x) / 2, y), 2 * side, colour,
                      Font::debug);
    };
    if (item == no_item) {
        paint_centred("Air", (side - font(Font::debug)->FontSize) / 2, colour::muted);
    } else {
        cells.paint_stack(canvas, corner, side, {item, 1});
    }
    if (is_in) {
        double total = 0;
        for (const MixShare& each : options.mix) {
            total += each.weight;
        }
        paint_outline(canvas, corner, glm::vec2(side), colour::accent);
        paint_centred(fmt::format("{:.0f}%", 100 * share->weight / total), side, colour::accent);
    }
    if (is_hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right))) {
        change_share(options, item, ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? 1 : -1);
    }
}

// It offers the hotbar's blocks, those that are in the mix already, and air.
void draw_mix(ItemCells& cells, ToolOptions& options, std::span<const ItemStack> hotbar) {
    if (tab_button("Block in hand", !options.uses_mix, share_of_line(2))) {
        options.uses_mix = false;
    }
    ImGui::SameLine();
    options.uses_mix = tab_button("A mix", options.uses_mix) || options.uses_mix;
    if (!options.uses_mix) {
        return;
    }
    std::vector<ItemId> offered;
    const auto offer = [&](ItemId item) {
        if (cells.items()[item].block != air && std::ranges::count(offered, item) == 0) {
            offered.push_back(item);
        }
    };
    std::ranges::for_each(hotbar, offer, &ItemStack::item);
    std::ranges::for_each(options.mix, offer, &MixShare::item);
    offered.push_back(no_item);

    constexpr size_t columns = hotbar_slots + 1;
    const float gap = em(cell_gap_em);
    const float side = std::floor(ImGui::GetContentRegionAvail().x / columns - gap);
    for (size_t place = 0; place < offered.size(); ++place) {
        if (place % columns != 0) {
            ImGui::SameLine(0, gap);
        }
        draw_share_cell(cells, options, offered[place], side);
    }
    small_print("Click a block for more of it, and right-click it for less.");
}

void draw_tree_kinds(std::span<const std::string> kinds, std::string& chosen) {
    constexpr size_t columns = 3;
    const float width = share_of_line(columns);
    if (tab_button("Native", chosen.empty(), width)) {
        chosen.clear();
    }
    for (size_t place = 1; const std::string& kind : kinds) {
        if (place++ % columns != 0) {
            ImGui::SameLine();
        }
        chosen = tab_button(display_name(kind), chosen == kind, width) ? kind : chosen;
    }
}

std::string box_text(const Cuboid& box) {
    const auto& [low, high] = box;
    return fmt::format("The box is {}, from {},{},{} to {},{},{}.", size_text(box.size()), low.x, low.y, low.z, high.x,
                       high.y, high.z);
}

void draw_options(Builder& builder, ItemCells& cells, std::span<const ItemStack> hotbar) {
    using enum BuildTool;
    const BuildTool tool = builder.state().tool;
    ToolOptions& options = builder.options();
    heading(words_of(tool).name);
    paragraph(words_of(tool).description, colour::muted);
    if (tool == sphere || tool == cylinder) {
        whole_slider("Radius", options.radius, figure_radius_range);
        if (tool == cylinder) {
            whole_slider(options.axis == 1 ? "Height" : "Length", options.height, figure_height_range);
        }
        toggle("Hollow", options.hollow);
    } else if (is_brush(tool)) {
        whole_slider("Radius", options.brush_radius, brush_radius_range);
        const auto [label, range] = strength_of(brush_of(tool));
        whole_slider(label, options.strengths.at(static_cast<size_t>(brush_of(tool))), range);
    } else if (tool == roof) {
        choice_row({roof_choice_names[0], roof_choice_names[1], roof_choice_names[2]}, options.roof);
    } else if (tool == stack) {
        whole_slider("Copies", options.copies, copies_range);
    }
    if (tool == move || tool == stack || tool == paste) {
        toggle("Its air clears what is there", options.with_air);
    }
    if (tool == trees) {
        draw_tree_kinds(builder.tree_kinds(), options.tree);
    }
    if (uses_blocks(tool)) {
        draw_mix(cells, options, hotbar);
    }
    if (uses_box(tool)) {
        const std::optional<Cuboid> box = builder.state().selection.box();
        small_print(box ? box_text(*box) : "You will mark its two corners in the world.");
    }
}

} // namespace

bool ToolPalette::draw_tool(BuildTool tool, bool is_chosen, float width) {
    const glm::vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const float line = font(Font::debug)->FontSize;
    const float fitting_height = (ImGui::GetWindowHeight() - 3 * line) / 4 - 2 * ImGui::GetStyle().ItemSpacing.y;
    const glm::vec2 size{width, std::floor(std::min(em(tool_height_em), fitting_height))};
    const std::string_view name = words_of(tool).name;
    ImGui::PushID(static_cast<int>(tool));
    const bool pressed = ImGui::InvisibleButton("tool", to_imgui(glm::max(size, 1.0F)));
    ImGui::PopID();

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    paint_raised(canvas, corner, size, ImGui::IsItemHovered() ? colour::control_bright : colour::control);
    if (is_chosen) {
        paint_outline(canvas, corner, size, colour::accent);
    }
    const float side = size.y - line - em(0.6F);
    const bool has_picture = side >= em();
    if (has_picture) {
        std::optional<UiTexture>& picture = pictures_[static_cast<size_t>(tool)];
        if (!picture) {
            picture.emplace(paint_tool_picture(tool), UiTexture::Filter::linear);
        }
        const glm::vec2 top = corner + glm::vec2((size.x - side) / 2, em(0.3F));
        canvas.AddImage(picture->id(), to_imgui(top), to_imgui(top + side));
    }
    const float name_y = has_picture ? size.y - line - em(0.2F) : (size.y - line) / 2;
    paint_clipped(name, corner + glm::vec2((size.x - text_size(name, Font::debug).x) / 2, name_y), size.x,
                  is_chosen ? colour::accent : colour::text, Font::debug);
    return pressed;
}

bool ToolPalette::draw(Builder& builder, ItemCells& cells, std::span<const ItemStack> hotbar, ToolRequest& request) {
    bool is_done = false;
    {
        const Region region("tools", {ImGui::GetContentRegionAvail().x * tools_share, 0});
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.25F), em(0.25F)});
        const float width = std::floor(share_of_line(tools_per_row));
        for (const ToolGroup& group : tool_groups()) {
            small_print(group.title);
            for (int place = 0; const BuildTool tool : group.tools) {
                if (place++ % tools_per_row != 0) {
                    ImGui::SameLine();
                }
                const bool is_in_hand = tool == builder.state().tool;
                if (draw_tool(tool, is_in_hand, width)) {
                    is_done = tool == BuildTool::hands;
                    request = is_in_hand ? ToolRequest() : tool;
                }
            }
        }
        ImGui::PopStyleVar();
    }
    ImGui::SameLine(0, em(1));
    const Region region("options", {0, 0});
    draw_options(builder, cells, hotbar);
    if (builder.state().tool == BuildTool::select) {
        draw_box_export(builder, request);
    }
    return is_done;
}

void ToolPalette::draw_commands(const Builder& builder, const Bindings& keys, float width, ToolRequest& request) {
    const bool has_box = builder.state().selection.box().has_value();
    const float each = width / 4 - ImGui::GetStyle().ItemSpacing.x;
    for (const Action action : {Action::undo, Action::redo, Action::copy}) {
        const std::string label = fmt::format("{} ({})", words_of(action).label, keys.label_of(action));
        if (button_if(action != Action::copy || has_box, label.c_str(), each)) {
            request = action;
        }
        ImGui::SameLine();
    }
    if (button_if(has_box, "Forget the box", each)) {
        request = request::ForgetBox();
    }
    ImGui::SameLine();
}

} // namespace farvox::client::ui
