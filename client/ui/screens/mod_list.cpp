#include "client/ui/screens/mod_list.hpp"

#include "client/ui/kit/widgets.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float mods_height_em = 14;

// Gives true when its switch is pressed.
bool draw_mod(const ModSummary& mod) {
    bool on = mod.state != ModSummary::State::off;
    const bool pressed = toggle(fmt::format("{} {}", mod.name, mod.version), on);
    if (mod.state == ModSummary::State::broken) {
        paragraph("Does not load: " + mod.detail, colour::trouble);
    } else if (!mod.detail.empty()) {
        paragraph(mod.detail, colour::muted);
    }
    ImGui::Separator();
    return pressed;
}

} // namespace

ModRequest mod_list(std::string_view world, const ModListing& listing, std::string_view problem) {
    using Kind = ModRequest::Kind;
    const Panel panel("mods", em(36));
    heading(fmt::format("Mods of “{}”", world));

    // A path that wraps takes its room from the list, so that the buttons stay on a small screen.
    const float path_height = ImGui::CalcTextSize(listing.folder.c_str(), nullptr, false, share_of_line(1)).y;
    const float height = std::clamp(screen_size().y - em(14), em(4), em(mods_height_em)) + em() - path_height;

    ModRequest request;
    ImGui::BeginChild("list", {0, std::max(height, em(3))}, false, ImGuiWindowFlags_NavFlattened);
    for (const ModSummary& mod : listing.mods) {
        ImGui::PushID(&mod);
        if (draw_mod(mod)) {
            request = {mod.state == ModSummary::State::off ? Kind::turn_on : Kind::turn_off, mod.name};
        }
        ImGui::PopID();
    }
    if (listing.mods.empty() && problem.empty()) {
        paragraph("This world has no mods.", colour::muted);
    }
    if (!problem.empty()) {
        paragraph(problem, colour::trouble);
    }
    ImGui::EndChild();

    paragraph("A mod that is off loses nothing that it made. To add one, put its folder into:", colour::muted);
    paragraph(listing.folder);

    const float width = share_of_line(4);
    Offer<Kind> offer;
    offer(Kind::play, main_button("Play", width));
    ImGui::SameLine();
    if (button("Copy path", width)) {
        ImGui::SetClipboardText(listing.folder.c_str());
    }
    ImGui::SameLine();
    offer(Kind::refresh, button("Refresh", width));
    ImGui::SameLine();
    offer(Kind::back, button("Back"));
    return offer.taken != Kind::none ? ModRequest{offer.taken} : request;
}

} // namespace farvox::client::ui
