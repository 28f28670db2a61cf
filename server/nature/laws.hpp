// What assets/nature.toml says about each block state.
#pragma once

#include "common/voxel/block_registry.hpp"

namespace farvox::server {

constexpr int liquid_levels = 8;

struct Liquid {
    std::array<StateId, liquid_levels> states{}; // by level; 0 is a source
    int ticks = 0;                               // for one step of a flow
    int step = 1;                                // levels lost with each block sideways
    bool pools = false;                          // two sources make a third between them

    // What it becomes where another liquid touches it, or air.
    StateId source_hardens_to = air;
    StateId flow_hardens_to = air;
};

enum class Support : uint8_t {
    none,
    ground, // something solid below
    hold,   // something solid below or beside
};

struct Traits {
    StateId state = air;
    bool solid = true;
    bool yields = false; // to a flow, a falling block or a tree: air, plants and torches
    bool shades = true;  // grass and saplings do not grow anywhere below it
    bool is_soil = false;
    bool falls = false;
    Support support = Support::none;

    const Liquid* liquid = nullptr;
    int level = 0;

    StateId overgrown_by = air;
    bool spreads = false;
    std::vector<std::string> trees; // that a sapling may become

    bool is_source() const { return liquid != nullptr && level == 0; }

    // Whether it may ever change by itself or change a neighbour.
    bool is_lively() const {
        return liquid != nullptr || falls || support != Support::none || overgrown_by != air || spreads;
    }
};

struct TickRange {
    int min = 1;
    int max = 1;
};

// Never copied, because the traits point at the liquids.
struct Laws {
    std::vector<Traits> traits;  // by state
    std::vector<Liquid> liquids; // where two reach a cell at once, the first takes it
    int fall_ticks = 1;
    TickRange spread_ticks;
    TickRange growth_ticks;
};

using LawsPtr = std::shared_ptr<const Laws>;

// `file_name` is for messages.
Result<LawsPtr> parse_laws(const std::string& file_name, std::string_view text, const BlockRegistry& blocks);

Result<LawsPtr> load_laws(const BlockRegistry& blocks);

} // namespace farvox::server
