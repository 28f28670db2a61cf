// What lies over the world while playing: the crosshair, name tags, the player list and brief notices.
#pragma once

#include "client/render/camera.hpp"

#include <span>
#include <string>
#include <string_view>

namespace farvox::client::ui {

// A player as the UI shows them.
struct Person {
    std::string_view name;
    std::optional<glm::dvec3> feet; // unknown until the server has told
    float yaw_degrees = 0;
    bool is_self = false;
    bool is_bot = false;
};

void draw_crosshair();

void draw_name_tags(std::span<const Person> people, const Camera& camera);

// Nearest to `from` first.
void draw_player_list(std::span<const Person> people, const glm::dvec3& from);

// One line at the top of the screen, which fades.
class Notice {
public:
    void show(std::string text, double seconds = 2.5);
    void draw() const;

private:
    std::string text_;
    double until_s_ = 0;
};

} // namespace farvox::client::ui
