// What a bot sees, as plain values. Their layouts never change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace farvox::bot {

struct PictureOptions {
    double fov = 70;             // In degrees, from top to bottom.
    std::optional<double> yaw{}; // As look() takes them. By default the bot's own, which they leave as they are.
    std::optional<double> pitch{};
};

// A creature, a drop or a player that a picture shows.
struct Seen {
    uint64_t id = 0;  // Entity::id. A player has one that no entity has, for as long as they stay.
    std::string kind; // Entity::kind, "drop" or "player"
    std::string name; // The drop's item or the player's name, and otherwise empty.
    int pixels = 0;
};

// Each list has its rows from the top. All but the colours are of the nearest surface, be it water or glass.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<uint8_t> colours;   // Red, green and blue for each pixel, in sRGB.
    std::vector<float> depth;       // In blocks, along the look. Infinity for the sky.
    std::vector<uint16_t> states;   // Places in Bot::palette(). 0, which is air, for the sky and for entities.
    std::vector<uint64_t> entities; // Seen::id, or 0.
    std::vector<Seen> seen;         // Those with the most pixels first.
};

} // namespace farvox::bot
