// A player that a program steers. See docs/bots.md.
#pragma once

#include "client/bot/errors.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace farvox::bot {

using Seconds = std::chrono::duration<double>;

// The bot's own time-out where none is given.
using Timeout = std::optional<Seconds>;

struct Cell {
    int32_t x = 0;
    int32_t y = 0;
    int32_t z = 0;

    bool operator==(const Cell&) const = default;
};

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

struct Options {
    std::string name = "bot";
    std::string profile{}; // The folder of the key. Empty for the game's own.
    int32_t view = 64;     // In blocks.
    Seconds timeout{30};   // For connecting, and for each later wait.
    bool paced = true;     // Whether edits and chat wait so as to stay within the server's rates.

    // Called on the waiting thread about 20 times a second. Throwing from it ends the wait.
    std::function<void()> while_waiting{};
};

// The keys that are held down, until they are set again.
struct Controls {
    double forward = 0; // Both from -1 to 1.
    double right = 0;
    bool jump = false;  // Also rises in flight.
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
    enum class Kind : uint8_t { chat, join, leave, block };

    Kind kind = Kind::chat;
    std::string player{}; // Empty for a block, and when the server itself speaks.
    std::string text{};   // The line of chat, or the block's new state.
    std::optional<Cell> position{};
};

struct Stats {
    uint32_t round_trip_ms = 0;
    uint64_t bytes_sent = 0;
    uint64_t bytes_received = 0;
    size_t columns = 0;       // Loaded, at all levels.
    uint64_t corrections = 0; // How often the server has overruled the predicted movement.
};

// A profile's public key, as a server's `admins` setting takes it. The key is made on first use.
std::string public_key_of(const std::string& profile);

// One thread, shared by all bots of a process, keeps the connection alive between calls. Any thread may call any verb.
// Once the connection has ended, every verb but close() throws Disconnected.
class Bot {
public:
    // Returns once the ground around the bot is loaded.
    Bot(const std::string& address, Options options);
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;
    ~Bot();

    void close();

    const std::string& name() const;
    const std::string& public_key() const;

    // Seeing. What is not loaded is nothing, never air.

    Point position() const; // The middle of the feet.
    Cell block_position() const;
    bool on_ground() const;
    std::optional<std::string> block(Cell cell) const; // "oak_stairs"
    std::optional<std::string> state(Cell cell) const; // "oak_stairs[facing=north,half=bottom]"
    std::optional<std::string> sign(Cell cell) const;  // Nothing also where there is no sign.
    std::vector<Player> players() const;               // The others.
    double time_of_day() const;                        // 0 is midnight and 0.5 is noon.
    Stats stats() const;

    // What has happened since the last call, oldest first. Waits up to `timeout` for something, and may give nothing.
    std::vector<Event> events(Seconds timeout);

    // Waiting.

    void wait_for(Cell cell, Timeout timeout = {}); // Until it is loaded.
    void wait_for_view(Timeout timeout = {});       // Until all of the view is.
    void wait_saved(Timeout timeout = {});          // Until all of this bot's edits are on the server's disk.

    // Acting. Each returns when the server has accepted it, or throws Refused.

    void place(Cell cell, const std::string& state);
    void dig(Cell cell);
    void write_sign(Cell cell, const std::string& text);
    void say(const std::string& text);
    std::string command(const std::string& text); // Gives what the command printed.

    // Moving.

    void look(double yaw_degrees, double pitch_degrees);
    void control(const Controls& controls);

    // Goes in a straight line until it is over or under `cell`, jumping at what is in the way. It seeks no path.
    void walk(Cell cell, Timeout timeout = {});

private:
    class Driver;

    std::unique_ptr<Driver> driver_;
};

} // namespace farvox::bot
