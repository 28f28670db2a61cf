#include "client/ui/hud/hud.hpp"

#include "client/ui/kit/text_lines.hpp"
#include "client/ui/kit/widgets.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cfloat>

namespace farvox::client::ui {
namespace {

constexpr double tag_height_blocks = 2.1;
constexpr double tag_range_blocks = 128;
constexpr double tag_fade_blocks = 32;
constexpr size_t listed_players = 16;
constexpr double notice_fade_s = 0.5;
constexpr float notice_top_em = 2.3F; // below the compass

double distance_to(const Person& person, const glm::dvec3& from) {
    if (person.is_self) {
        return -1;
    }
    return person.feet ? glm::distance(*person.feet, from) : DBL_MAX;
}

// Fills `room` with as many as fit, the nearest first.
std::span<const Person*> nearest(std::span<const Person> people, const glm::dvec3& from,
                                 std::span<const Person*> room) {
    const auto distance = [&](const Person* person) { return distance_to(*person, from); };
    size_t count = 0;
    for (const Person& person : people) {
        const auto kept = room.first(count);
        const auto place = std::ranges::upper_bound(kept, distance(&person), {}, distance) - kept.begin();
        if (place < std::ssize(room)) {
            count = std::min(count + 1, room.size());
            std::shift_right(room.begin() + place, room.begin() + static_cast<ptrdiff_t>(count), 1);
            room[place] = &person;
        }
    }
    return room.first(count);
}

std::string whereabouts(const Person& person, const glm::dvec3& from) {
    if (person.is_self) {
        return "you";
    }
    const std::string place = person.feet ? fmt::format("{:.0f} blocks away", distance_to(person, from)) : "far away";
    return person.is_bot ? "bot, " + place : place;
}

} // namespace

void draw_crosshair() {
    const glm::vec2 centre = glm::floor(screen_size() / 2.0F);
    const float arm = std::round(em(0.42F));
    const float half_width = std::max(1.0F, std::round(em(0.05F)));
    const auto paint_cross = [&](float grown, ImU32 colour) {
        for (const glm::vec2 half : {glm::vec2(arm, half_width) + grown, glm::vec2(half_width, arm) + grown}) {
            ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(centre - half), to_imgui(centre + half), colour);
        }
    };
    paint_cross(1, faded(colour::veil, 0.6F));
    paint_cross(0, colour::text);
}

void draw_name_tags(std::span<const Person> people, const Camera& camera) {
    std::array<const Person*, limits::name_tags> room{};
    const std::span<const Person*> tagged = nearest(people, camera.position, room);
    std::ranges::reverse(tagged);
    for (const Person* person : tagged) {
        if (person->is_self || !person->feet) {
            continue;
        }
        const auto opacity = (tag_range_blocks - distance_to(*person, camera.position)) / tag_fade_blocks;
        if (const auto at = camera.project(*person->feet + glm::dvec3(0, tag_height_blocks, 0), screen_size())) {
            paint_label(person->name, {*at, {0.5F, 1}}, static_cast<float>(opacity));
        }
    }
}

void draw_player_list(std::span<const Person> people, const glm::dvec3& from) {
    const Panel panel("players", em(22), em(2.5F));
    heading(people.size() == 1 ? "1 player" : fmt::format("{} players", people.size()));

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
    std::array<const Person*, listed_players> room{};
    for (const Person* person : nearest(people, from, room)) {
        const std::string place = whereabouts(*person, from);
        paragraph(person->name);
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - text_size(place).x - 1);
        ImGui::TextDisabled("%s", place.c_str());
    }
    if (people.size() > listed_players) {
        paragraph(fmt::format("and {} more", people.size() - listed_players), colour::muted);
    }
    ImGui::PopStyleVar();
}

void draw_notice(const Notice& notice, TimePoint now) {
    const auto opacity = static_cast<float>(to_seconds(notice.until - now) / notice_fade_s);
    const float room = screen_size().x - em(2);
    const bool is_too_wide = opacity > 0 && text_size(notice.text).x > room;
    const std::string wrapped = is_too_wide ? fmt::to_string(fmt::join(Lettering().wrap(notice.text, room), "\n")) : "";
    paint_label(is_too_wide ? wrapped : notice.text, {{screen_size().x / 2, em(notice_top_em)}, {0.5F, 0}}, opacity);
}

} // namespace farvox::client::ui
