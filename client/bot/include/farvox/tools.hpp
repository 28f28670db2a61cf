// The plain values that the building tools take and hand out. Their layouts never change.
#pragma once

#include <farvox/records.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace farvox::bot {

// One block, or several with their weights: "stone", or {{"stone", 3}, {"cobblestone", 1}}.
struct Mix {
    struct Part {
        std::string block;
        double weight = 1;
    };

    Mix(const char* block) : parts{{block}} {}
    Mix(std::string block) : parts{{std::move(block)}} {}
    Mix(std::initializer_list<Part> weighted) : parts(weighted) {}
    explicit Mix(std::vector<Part> weighted) : parts(std::move(weighted)) {}

    std::vector<Part> parts;
};

// How a box is put down. It is mirrored first.
struct Placing {
    int turn = 0;        // In degrees, clockwise as seen from above: a multiple of 90.
    bool mirror = false; // East and west change places.
    bool air = true;     // Whether its air replaces what is there.
};

// A copied box, in the bytes of the game's blueprint files. It can be pasted in any world.
using Blueprint = std::vector<uint8_t>;

// Another game's build, in one server's blocks.
struct Build {
    Cell size;
    std::vector<std::string> palette; // States. An empty one is for the cells that the build leaves as they are.
    std::vector<uint16_t> cells;      // Places in the palette. X varies fastest, then Z, then Y.
    Blueprint blueprint;              // With its signs and chests.
    std::string report;               // What was exact, what stood in for what, and what was left out.
};

// What a tool did. Counts are of blocks.
struct Changes {
    int64_t changed = 0;
    int64_t protected_blocks = 0; // Left alone, in protected areas.
    int64_t spared = 0;           // Left alone by an undo or a redo, since others changed them afterwards.
    int64_t unknown = 0;          // Left out of a paste: the server lacks them, or the bot may not place them.
    std::vector<std::string> unknown_names;
    std::optional<int64_t> quota_left; // Nothing for a bot that has no quota.
    std::string text;                  // As the command prints it.
};

} // namespace farvox::bot
