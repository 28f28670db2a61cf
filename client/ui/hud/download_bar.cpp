#include "client/ui/hud/download_bar.hpp"

#include "client/ui/kit/widgets.hpp"

namespace farvox::client::ui {

void draw_download_bar(const DownloadProgress& progress) {
    const auto megabytes = [](size_t bytes) { return static_cast<double>(bytes) / 1e6; };
    const glm::vec2 corner(screen_size().x - em(0.5F), em(0.3F));
    paint_label(fmt::format("Fetching the server's mods: {:.1f} of {:.1f} MB", megabytes(progress.received_bytes),
                            megabytes(progress.wanted_bytes)),
                {corner, {1, 0}});

    const glm::vec2 size(em(12), em(0.25F));
    const glm::vec2 low = corner + glm::vec2(-size.x, em(1.75F));
    const float share = static_cast<float>(progress.received_bytes) / static_cast<float>(progress.wanted_bytes);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled(to_imgui(low), to_imgui(low + size), colour::veil);
    canvas.AddRectFilled(to_imgui(low), to_imgui(low + size * glm::vec2(share, 1)), colour::accent);
}

} // namespace farvox::client::ui
