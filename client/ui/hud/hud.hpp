// What lies over the world while playing: the crosshair, name tags, the player list and brief notices.
#pragma once

#include "client/play/notice.hpp"
#include "client/play/person.hpp"
#include "client/render/camera.hpp"

#include <span>
#include <string>
#include <string_view>

namespace farvox::client::ui {

void draw_crosshair();

void draw_name_tags(std::span<const Person> people, const Camera& camera);

// Nearest to `from` first.
void draw_player_list(std::span<const Person> people, const glm::dvec3& from);

// At the top of the screen, fading as its time runs out.
void draw_notice(const Notice& notice, TimePoint now);

} // namespace farvox::client::ui
