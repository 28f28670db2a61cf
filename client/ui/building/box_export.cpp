#include "client/ui/building/box_export.hpp"

#include "client/ui/building/parts.hpp"

#include <array>

namespace farvox::client::ui {

void draw_box_export(const Builder& builder, ToolRequest& request) {
    constexpr std::array<std::pair<const char*, std::string_view>, 3> formats{
        {{"Minecraft (.schem)", ".schem"}, {"Luanti (.mts)", ".mts"}, {"Blender (.glb)", ".glb"}}};
    if (!builder.can_export() || !builder.state().selection.box()) {
        return;
    }
    small_print("Export the box for");
    for (const auto& [label, extension] : formats) {
        if (button_if(!builder.is_exporting(), label)) {
            request = request::ExportBox{extension};
        }
    }
}

} // namespace farvox::client::ui
