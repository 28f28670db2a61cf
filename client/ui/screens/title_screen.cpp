#include "client/ui/screens/title_screen.hpp"

#include "client/ui/kit/carved_font.hpp"
#include "client/ui/kit/skin.hpp"
#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"
#include "common/base/bytes.hpp"
#include "common/base/version.hpp"

#include <glm/common.hpp>

#include <array>
#include <cmath>

namespace farvox::client::ui {
namespace {

constexpr float panel_width_em = 20;

// Heights and sizes are in screen heights.
struct Ridge {
    float base = 0;
    float height = 0;
    float block = 0;
    float blocks_per_hill = 0;
    ImU32 top = 0;
    ImU32 foot = 0;
    bool wooded = false;
};

// From far to near.
constexpr std::array ridges{
    Ridge{0.60F, 0.24F, 1 / 160.0F, 17, IM_COL32(150, 146, 190, 255), IM_COL32(226, 184, 176, 255), false},
    Ridge{0.70F, 0.20F, 1 / 110.0F, 15, IM_COL32(100, 110, 162, 255), IM_COL32(168, 150, 176, 255), false},
    Ridge{0.81F, 0.15F, 1 / 72.0F, 13, IM_COL32(56, 80, 122, 255), IM_COL32(104, 112, 150, 255), true},
    Ridge{0.92F, 0.13F, 1 / 46.0F, 10, IM_COL32(28, 52, 80, 255), IM_COL32(48, 68, 104, 255), true},
    Ridge{1.01F, 0.11F, 1 / 28.0F, 7, IM_COL32(12, 26, 42, 255), IM_COL32(14, 26, 44, 255), true},
};
constexpr double drift_blocks_per_second = 0.25;
constexpr float sinking_depth = 0.7F;
constexpr uint32_t blocks_per_tree_site = 6;

// From 0 to 1, with sharp peaks.
float skyline(double x) {
    const double peaks = 1 - std::abs(std::sin(x * 0.45 + std::sin(x * 0.31)));
    return static_cast<float>(0.6 * peaks + 0.22 + 0.13 * std::sin(x * 1.7 + 1) + 0.05 * std::sin(x * 4.3));
}

bool has_tree(uint32_t column) {
    constexpr uint32_t golden_ratio = 0x9e3779b9;
    return column % blocks_per_tree_site == 0 && column * column * golden_ratio >> 30U < 2;
}

// A spruce: tiers of blocks that narrow towards the top.
void paint_tree(ImDrawList& canvas, ImVec2 foot, float block, ImU32 colour) {
    constexpr std::array half_widths{0.25F, 0.25F, 1.25F, 0.75F, 1.0F, 0.5F, 0.75F, 0.25F, 0.25F};
    for (const float half_width : half_widths) {
        canvas.AddRectFilled({foot.x - half_width * block, foot.y - block / 2}, {foot.x + half_width * block, foot.y},
                             colour);
        foot.y -= block / 2;
    }
}

void paint_ridge(const Ridge& ridge, double offset_blocks) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const glm::vec2 screen = screen_size();
    const float block = std::max(2.0F, std::round(ridge.block * screen.y));
    const float base = ridge.base * screen.y;
    const float mist_top = std::floor(base);
    const float mist_bottom = mist_top + screen.y * 0.08F;

    auto column = static_cast<uint32_t>(offset_blocks);
    for (float x = -std::floor(static_cast<float>(offset_blocks - column + 2) * block); x < screen.x + block * 2;
         x += block, ++column) {
        const float rise = skyline(static_cast<double>(column) / ridge.blocks_per_hill) * ridge.height * screen.y;
        const float top = mist_top - std::ceil(rise / block) * block;
        canvas.AddRectFilled({x, top}, {x + block, mist_top}, ridge.top);
        if (ridge.wooded && has_tree(column)) {
            paint_tree(canvas, {x + block / 2, top}, block, ridge.top);
        }
    }
    canvas.AddRectFilledMultiColor({0, mist_top}, {screen.x, mist_bottom}, ridge.top, ridge.top, ridge.foot,
                                   ridge.foot);
    canvas.AddRectFilled({0, mist_bottom}, {screen.x, mist_bottom + screen.y * 0.05F}, ridge.foot);
}

// In blocks of timber, with a lantern hanging in its O. `foot` is the middle of its lower edge.
void paint_name(glm::vec2 foot) {
    constexpr std::string_view name = "FARVOX";
    constexpr float letter_width = 6; // in blocks
    constexpr float letter_height = 7;
    constexpr ImU32 wood = IM_COL32(226, 158, 78, 255);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const float pixel = std::max(1.0F, std::round(em(0.125F)));
    const float block = 6 * pixel;
    const glm::vec2 origin = glm::floor(foot - block * glm::vec2((letter_width * name.size() - 1) / 2, letter_height));
    const glm::vec2 hook = origin + block * glm::vec2(letter_width * static_cast<float>(name.find('O')) + 2.5F, 1);

    const auto for_each_block = [&](const auto& paint) {
        for (size_t letter = 0; letter < name.size(); ++letter) {
            const std::vector<std::string_view> rows = carved_rows(name[letter]);
            const glm::vec2 first = origin + glm::vec2(block * letter_width * static_cast<float>(letter), 0);
            for (size_t y = 0; y < rows.size(); ++y) {
                for (size_t x = rows[y].find('#'); x != std::string_view::npos; x = rows[y].find('#', x + 1)) {
                    paint(first + block * glm::vec2(x, y), mix_bits(letter << 16U | y << 8U | x));
                }
            }
        }
    };
    const auto paint_box = [&](glm::vec2 corner, glm::vec2 size, ImU32 colour) {
        canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), colour);
    };
    for_each_block([&](glm::vec2 corner, uint64_t /*chance*/) {
        paint_box(corner - pixel, {block + 3 * pixel, block + 4 * pixel}, shaded(wood, -0.85F));
    });
    for_each_block([&](glm::vec2 corner, uint64_t /*chance*/) {
        paint_box(corner, {block + pixel, block + 2 * pixel}, shaded(wood, -0.55F));
    });
    for_each_block([&](glm::vec2 corner, uint64_t chance) {
        const float light = 0.45F - std::abs(corner.x - hook.x) / (48 * block) + 0.05F * static_cast<float>(chance % 3);
        const ImU32 face = shaded(wood, light);
        paint_box(corner, glm::vec2(block), shaded(face, -0.14F));
        paint_box(corner, glm::vec2(block - pixel), face);
        paint_box(corner, {block - pixel, pixel}, shaded(face, 0.45F));
    });
    const float lantern_pixel = std::round(1.4F * pixel);
    paint_lantern(canvas, hook + glm::vec2(pixel - lantern_pixel, 4 * pixel) / 2.0F, lantern_pixel);
}

void paint_logo(float bottom) {
    // White clouds drift behind the letters.
    const ImU32 shade = faded(colour::veil, 0.62F);
    const ImU32 clear = faded(colour::veil, 0);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({0, 0}, {screen_size().x, bottom}, shade);
    canvas.AddRectFilledMultiColor({0, bottom}, to_imgui(screen_size()), shade, shade, clear, clear);

    const glm::vec2 at{screen_size().x / 2, bottom - em(1.2F)};
    paint_name(at - glm::vec2(0, em(1.5F)));

    constexpr std::string_view motto = "Build as far as you can see";
    paint_text(motto, {at + art_pixel(), {0.5F, 0.3F}}, colour::veil, Font::carved);
    paint_text(motto, {at, {0.5F, 0.3F}}, colour::text, Font::carved);
}

} // namespace

void paint_backdrop(float sunk) {
    double offset_blocks = ImGui::GetTime() * drift_blocks_per_second;
    for (Ridge ridge : ridges) {
        ridge.base += sunk * sunk * sinking_depth;
        constexpr double blocks_between_ridges = 1000;
        offset_blocks += blocks_between_ridges;
        paint_ridge(ridge, offset_blocks);
    }
}

TitleChoice title_screen(Settings& settings, std::string_view problem) {
    // The Play button lies in the very middle of the screen.
    const ImGuiStyle& style = ImGui::GetStyle();
    const float top = screen_size().y / 2 - style.WindowPadding.y - em(1.1F);
    paint_logo(top - em(1.2F));
    paint_text(fmt::format("Version {}", version()), {screen_size() - em(0.5F), {1, 1}}, colour::text, Font::debug);

    Offer<TitleChoice> offer;
    const Panel panel("title", em(panel_width_em), top);
    ImGui::PushFont(font(Font::carved));
    offer(TitleChoice::play, main_button("Play") || enter_pressed());
    ImGui::PopFont();

    offer(TitleChoice::worlds, button("Your worlds", share_of_line(2)));
    ImGui::SameLine();
    offer(TitleChoice::servers, button("Join a server"));
    offer(TitleChoice::settings, button("Settings", share_of_line(2)));
    ImGui::SameLine();
    offer(TitleChoice::quit, button("Quit"));

    ImGui::AlignTextToFramePadding();
    paragraph("Your name", colour::muted);
    ImGui::SameLine(style.WindowPadding.x + em(5));
    text_field("##name", "", settings.name, limits::name_characters);
    if (!problem.empty()) {
        paragraph(problem, colour::trouble);
    }
    return offer.taken;
}

bool progress_screen(std::string_view stage, float fraction) {
    const Panel panel("progress", em(panel_width_em));
    paragraph(stage);
    const Rect bar{from_imgui(ImGui::GetCursorScreenPos()), {share_of_line(1), em(0.5F)}};
    paint_bar(*ImGui::GetWindowDrawList(), bar, fraction, colour::accent);
    ImGui::Dummy(to_imgui(bar.size));
    ImGui::Spacing();
    return button("Cancel");
}

bool rejoining_screen(std::string_view reason) {
    dim_background();
    const Panel panel("rejoining", em(panel_width_em * 1.4F));
    heading("Reconnecting…");
    paragraph(reason);
    paragraph("You need do nothing: the game joins again as soon as it can.", colour::muted);
    ImGui::Spacing();
    return button("Back to the title");
}

FailureChoice failure_screen(std::string_view title, std::string_view reason, std::string* password) {
    const Panel panel("failure", em(panel_width_em * 1.4F));
    heading(title);
    paragraph(reason);
    bool retry = enter_pressed();
    if (password != nullptr) {
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        retry = password_field("##password", *password, limits::password_characters);
    }
    ImGui::Spacing();
    retry = main_button("Try again", share_of_line(2)) || retry;
    ImGui::SameLine();
    if (button("Back to the title")) {
        return FailureChoice::back;
    }
    return retry ? FailureChoice::retry : FailureChoice::none;
}

} // namespace farvox::client::ui
