// The plain values that a bot takes and hands out. Each is a copy. Their layouts never change, but a later release may
// add kinds of event.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace farvox::bot {

using Seconds = std::chrono::duration<double>;

// Y is up, north is -Z and east is +X.
struct Cell {
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;

    bool operator==(const Cell&) const = default;
};

// The coordinate of the cell that holds `along`. One that is too large becomes one that is merely outside the world.
inline int32_t cell_coordinate(double along) {
    if (!std::isfinite(along)) {
        throw std::invalid_argument("a coordinate is a finite number, not " + std::to_string(along));
    }
    using Range = std::numeric_limits<int32_t>;
    return static_cast<int32_t>(std::clamp<double>(std::floor(along), Range::min(), Range::max()));
}

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;

    // Wherever a cell is taken, a point stands for the one that it lies in.
    operator Cell() const { return {cell_coordinate(x), cell_coordinate(y), cell_coordinate(z)}; }
};

// A place on the map, at whatever height the ground is there.
struct Spot {
    int32_t x = 0;
    int32_t z = 0;

    static Spot below(Cell cell) { return {cell.x, cell.z}; }
};

using Colour = std::array<uint8_t, 3>; // Red, green and blue.

// How many there are of each item, by name.
using Items = std::map<std::string, int>;

// The keys that are held down, until they are set again.
struct Controls {
    double forward = 0; // Both from -1 to 1.
    double right = 0;
    bool jump = false;  // Also rises in flight, in water and on a ladder.
    bool sneak = false; // Also sinks.
    bool sprint = false;
    bool fly = false;
};

struct Player {
    std::string name;
    bool is_bot = false;
    std::optional<Point> position; // Nothing for someone who has never been in sight.
};

struct Event {
    enum class Kind : uint8_t { chat, join, leave, block, damage, death, item, disconnect, form };

    Kind kind = Kind::chat;
    std::string player{};       // Who spoke, came or went. Empty when the server itself speaks.
    std::string text{};         // The line, the block's new state, the cause or reason, the item, or the form.
    std::optional<Cell> cell{}; // Of a block.
    int amount = 0;             // The health that is left, or the number of items gained.
    bool is_private = false;    // Whether a line was said to this bot alone, with `msg`.
};

// One of a world's block states.
struct BlockKind {
    std::string name;  // "oak_stairs"
    std::string state; // "oak_stairs[facing=north,half=bottom]"
    Colour colour{};   // Seen from afar.
    bool solid = false;
    bool placeable = false;
    bool plain = false; // An opaque cube of one colour in every biome, with no light and no use.
};

// A box of the world, as one array.
struct Blocks {
    static constexpr uint16_t not_loaded = 65535;

    Cell origin;                   // The corner with the lowest coordinates.
    std::array<size_t, 3> shape{}; // Along X, Y and Z.
    std::vector<uint16_t> states;  // Places in Bot::palette(). Z varies fastest, and X slowest.

    // By the offset from `origin`.
    uint16_t at(size_t x, size_t y, size_t z) const { return states.at((x * shape[1] + y) * shape[2] + z); }
};

struct Hit {
    Cell cell;
    std::string block;
    Cell before; // The cell that the ray came from, where a block would be placed against this one.
    Point point;
    double distance = 0;
};

struct Edit {
    Cell cell;
    std::string block; // "air" digs.
};

// Items that lie in the world.
struct Dropped {
    Cell cell;
    std::string item;
    int amount = 0;
};

// A creature, or anything else in the world that is not a block, a player or a drop.
struct Entity {
    uint64_t id = 0; // Never used twice in one world.
    std::string kind;
    Point position; // The middle of the feet.
    int health = 0; // 0 for what cannot be hurt.
    double yaw = 0; // In degrees, as look() takes it.
    std::string name_tag;
    std::string owner{}; // Empty if it has none.
    bool young = false;  // It is drawn smaller than its kind.
    std::string coat{};
    std::vector<std::string> shows{}; // The optional parts that it has now, such as "fleece".
};

struct Recipe {
    std::string item;
    int amount = 0;
    Items needs;         // Some names stand for a group, such as "planks".
    std::string station; // A block that must be within reach, or empty.
};

struct Stats {
    uint32_t round_trip_ms = 0;
    uint64_t bytes_sent = 0;
    uint64_t bytes_received = 0;
    size_t columns = 0;       // Loaded, at all levels.
    uint64_t corrections = 0; // How often the server has overruled the predicted movement.
};

// Of the journal.
struct JournalGoal {
    std::string id;
    std::string chapter;
    std::string title;
    std::string hint;
    bool reached = false;
};

} // namespace farvox::bot
