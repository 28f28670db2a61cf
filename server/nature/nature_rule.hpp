// One thing that blocks do by themselves. Each file in server/nature/rules defines one, under the file's own name.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "server/nature/disturbed_cells.hpp"

#include <functional>

namespace farvox::server {

class NatureFile;
class NatureRule;
class NatureStep;
class Surroundings;
struct BlocksEdited;
struct Update;

inline constexpr std::array side_faces{Face::west, Face::east, Face::north, Face::south};

// By a block's property `origin`. `wild` is its first value, which a placed leaf mostly has too.
enum class Leaves : uint8_t { none, wild, grown, placed };

// What all rules know of a block state. What only one needs is in its own tables.
struct BlockNature {
    StateId state = air;
    bool solid = true;
    bool yields = false; // to a flow, a falling block or a tree: air, plants and torches
    bool shades = true;  // grass and saplings do not grow anywhere below it
    bool is_liquid = false;
    FaceMask supports = 0;

    bool is_trunk = false; // it holds leaves
    Leaves leaves = Leaves::none;
    StateId grown = air; // the state with that origin, or else the same
    StateId placed = air;

    bool is_lively = false;               // it may change by itself, or change a neighbour
    std::vector<const NatureRule*> rules; // that may change it, in the order of their precedence
};

struct TickRange {
    int min = 1;
    int max = 1;
};

struct Change {
    const NatureRule* rule = nullptr;
    StateId state = air; // of the cell afterwards
    TickRange wait;
};

using ScheduleChange = std::function<void(BlockPos, const Change&)>;

// A cell that has just been edited, and its six neighbours.
struct EditedCell {
    BlockPos pos;
    const BlockNature& block;
    std::array<const BlockNature*, face_count> beside; // by Face
};

// Immutable. A rule decides from the world alone, so that no direction and no chunk comes first.
class NatureRule {
public:
    virtual ~NatureRule() = default;

    // Where several rules would change a cell, the lowest goes first.
    virtual int precedence() const = 0;

    // Whether it is asked only when a support of the block has just gone, rather than at each change nearby.
    virtual bool waits_for_lost_support() const { return false; }

    virtual bool may_change(const BlockNature& /*block*/) const { return false; }

    // Nothing if the cell stays as it is.
    virtual std::optional<Change> next_change(Surroundings& /*world*/, BlockPos /*pos*/,
                                              const BlockNature& /*block*/) const {
        return std::nullopt;
    }

    // For a rule that follows from an edit itself, and not from the world alone. It has no next_change, and so decides
    // in carry_out whether the change is still due.
    virtual bool follows_edits() const { return false; }
    virtual void set_off(Surroundings& /*world*/, const BlocksEdited& /*edit*/,
                         const ScheduleChange& /*schedule*/) const {}

    // Once the wait is over. False to wait as long again.
    virtual bool carry_out(Surroundings& world, const Update& update, const Change& change, NatureStep& step) const;

    // Adds the cells whose next_change may differ after an edit. The cell and its neighbours are added already, as far
    // as they are lively.
    virtual void find_disturbed(Surroundings& /*world*/, const EditedCell& /*edited*/,
                                DisturbedCells& /*disturbed*/) const {}
};

// Reads the rule's own keys of nature.toml, and marks the blocks that it makes lively.
using NatureRuleMaker = std::unique_ptr<NatureRule>(NatureFile& file);

// By name. The build makes this list.
std::vector<std::pair<std::string_view, NatureRuleMaker*>> nature_rule_makers();

} // namespace farvox::server
