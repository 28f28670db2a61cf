#include "client/ui/screens/server_list.hpp"

#include "client/ui/kit/widgets.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr float servers_height_em = 14;
constexpr float button_width_em = 4.6F;

} // namespace

ServerRequest server_list(std::span<const ServerSummary> servers, std::string& typed, std::string_view problem) {
    ServerRequest request;
    const auto offer = [&](ServerRequest::Kind kind, const std::string& address, bool pressed) {
        request = pressed ? ServerRequest{kind, address} : request;
    };
    const float width = em(button_width_em);
    const float gap = ImGui::GetStyle().ItemSpacing.x;

    const Panel panel("servers", em(42));
    heading("Join a server");
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered = text_field("##address", "Paste an invitation, or type HOST or HOST:PORT", typed,
                                    limits::address_characters, ImGui::GetContentRegionAvail().x - 2 * (width + gap));
    ImGui::SameLine();
    offer(ServerRequest::Kind::join, typed, main_button("Join", width) || entered);
    ImGui::SameLine();
    offer(ServerRequest::Kind::save, typed, button("Save"));
    if (!problem.empty()) {
        paragraph(problem, colour::trouble);
    }

    ImGui::BeginChild("list", {0, std::min(em(servers_height_em), screen_size().y - em(11))});
    for (const ServerSummary& server : servers) {
        ImGui::PushID(server.address.c_str());
        card({server.title, server.detail, server.has_trouble ? colour::trouble : colour::muted}, 2 * width + gap, [&] {
            offer(ServerRequest::Kind::join, server.address, main_button("Join", width));
            ImGui::SameLine();
            offer(server.is_saved ? ServerRequest::Kind::forget : ServerRequest::Kind::save, server.address,
                  button(server.is_saved ? "Forget" : "Save", width));
        });
        ImGui::PopID();
    }
    if (servers.empty()) {
        paragraph("Servers on your network show up here by themselves, and so do those that you join or save.",
                  colour::muted);
    }
    ImGui::EndChild();

    offer(ServerRequest::Kind::back, "", button("Back"));
    return request;
}

} // namespace farvox::client::ui
