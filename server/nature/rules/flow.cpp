// The cellular automaton of liquids. A cell works out its own next state from its neighbours, so no direction is first.

#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

#include <algorithm>

namespace farvox::server::rules {
namespace {

constexpr int liquid_levels = 8;
constexpr int dry = liquid_levels;

struct Liquid {
    std::array<StateId, liquid_levels> states{}; // by level; 0 is a source
    int ticks = 0;                               // for one step of a flow
    int step = 1;                                // levels lost with each block sideways
    bool pools = false;                          // two sources make a third between them

    // What it becomes where another liquid touches it, or air.
    StateId source_hardens_to = air;
    StateId flow_hardens_to = air;
};

// What a state holds.
struct Fill {
    const Liquid* liquid = nullptr;
    int level = dry;

    bool is_source() const { return level == 0; }
};

// Liquids count as open, so that where a flow can go depends on the ground alone and not on its own progress.
bool is_open(const BlockNature& block) {
    return block.yields || block.is_liquid;
}

bool is_brink(Surroundings& world, BlockPos pos) {
    return is_open(world[pos]) && is_open(world[pos.beside(Face::down)]);
}

// A source runs out on every side. A flow falls if it can, or else goes over any brink beside it, and spreads only
// where there is none: so it comes down a hill as a stream rather than a sheet.
bool runs_sideways(Surroundings& world, Fill fill, BlockPos from, BlockPos to) {
    if (fill.is_source()) {
        return true;
    }
    const auto brink_at = [&](Face face) { return is_brink(world, from.beside(face)); };
    return !is_brink(world, from) && (is_brink(world, to) || std::ranges::none_of(side_faces, brink_at));
}

// A liquid decides for the cells below and beside it.
void disturb_around_liquid(BlockPos pos, DisturbedCells& disturbed) {
    disturbed.add(pos.beside(Face::down));
    for (const Face face : side_faces) {
        disturbed.add(pos.beside(face));
    }
}

class FlowRule final : public NatureRule {
public:
    explicit FlowRule(NatureFile& file) : blocks_(file.blocks), fills_(file.blocks.size()) {
        const std::vector<DataValue> tables = file.list("liquid");
        liquids_.resize(tables.size());
        for (size_t index = 0; index < tables.size(); ++index) {
            read_liquid(file, tables[index], liquids_[index]);
        }
    }

    int precedence() const override { return 20; }
    bool may_change(const BlockNature& block) const override { return is_open(block); }

    std::optional<Change> next_change(Surroundings& world, BlockPos pos, const BlockNature& block) const override {
        const Fill fill = fills_[block.state];
        if (fill.liquid == nullptr) {
            for (const Liquid& liquid : liquids_) {
                if (const int level = fed_level(world, pos, liquid); level < dry) {
                    return at_pace_of(liquid, liquid.states[level]);
                }
            }
            return std::nullopt;
        }
        if (const std::optional<Change> hardened = hardening(world, pos, fill)) {
            return hardened;
        }
        const int level = fill.is_source() ? 0 : fed_level(world, pos, *fill.liquid);
        if (level == fill.level) {
            return std::nullopt;
        }
        return at_pace_of(*fill.liquid, level < dry ? fill.liquid->states[level] : air);
    }

    void find_disturbed(Surroundings& world, const EditedCell& edited, DisturbedCells& disturbed) const override {
        if (is_wet(edited.block)) {
            disturb_around_liquid(edited.pos, disturbed);
        }
        for (const Face face : all_faces) {
            if (is_wet(*edited.beside[static_cast<size_t>(face)])) {
                disturb_around_liquid(edited.pos.beside(face), disturbed);
            }
        }

        // The cell above may have become a brink for a flow beside it, or ceased to be one.
        const BlockPos above = edited.pos.beside(Face::up);
        for (const Face face : side_faces) {
            if (world[above.beside(face)].is_liquid) {
                disturb_around_liquid(above.beside(face), disturbed);
            }
        }
    }

private:
    void read_liquid(NatureFile& file, const DataValue& table, Liquid& liquid) {
        const auto block_or_air = [&](const DataValue& name) { return name ? file.block(name) : air; };
        liquid = {.ticks = table["ticks"].integer(1, NatureFile::longest_wait_ticks),
                  .step = table["step"].integer(1, liquid_levels - 1),
                  .pools = table["pools"].flag_or(false),
                  .source_hardens_to = block_or_air(table["source_hardens_to"]),
                  .flow_hardens_to = block_or_air(table["flow_hardens_to"])};

        const StateId source = file.block(table["block"]);
        for (int level = 0; level < liquid_levels; ++level) {
            const std::optional<StateId> state = file.blocks.with_property(source, "level", std::to_string(level));
            if (!state) {
                table["block"].reject("a liquid needs the property \"level\" in blocks.toml");
                return;
            }
            liquid.states[level] = *state;
            fills_[*state] = {&liquid, level};
            file.natures[*state].is_liquid = true;
            file.natures[*state].is_lively = true;
        }
        for (BlockNature& nature : file.natures) {
            if (file.blocks.liquid_in(nature.state) == source) {
                fills_[nature.state] = {&liquid, 0};
                nature.is_lively = true;
            }
        }
    }

    bool is_wet(const BlockNature& block) const { return fills_[block.state].liquid != nullptr; }

    // What reaches `pos` from that `side`. A block that stands in a liquid is a source, except through its closed
    // sides.
    Fill fill_beside(Surroundings& world, BlockPos pos, Face side) const {
        const BlockNature& block = world[pos.beside(side)];
        const bool is_shut_in = is_wet(block) && block.solid && fills_side(blocks_[block.state].boxes, opposite(side));
        return is_shut_in ? Fill{} : fills_[block.state];
    }

    Change at_pace_of(const Liquid& liquid, StateId state) const { return {this, state, {liquid.ticks, liquid.ticks}}; }

    // The level that its neighbours keep a cell at.
    int fed_level(Surroundings& world, BlockPos pos, const Liquid& liquid) const {
        int level = fill_beside(world, pos, Face::up).liquid == &liquid ? liquid.step : dry;
        int sources = 0;
        for (const Face face : side_faces) {
            const Fill side = fill_beside(world, pos, face);
            if (side.liquid == &liquid) {
                sources += side.is_source() ? 1 : 0;
                if (side.level + liquid.step < level && runs_sideways(world, side, pos.beside(face), pos)) {
                    level = side.level + liquid.step;
                }
            }
        }
        if ((level < dry || sources >= 2) && world.is_dry(pos)) {
            return dry;
        }
        if (liquid.pools && sources >= 2) {
            const BlockNature& below = world[pos.beside(Face::down)];
            return below.solid || blocks_.liquid_in(below.state) == liquid.states[0] ? 0 : level;
        }
        return level;
    }

    std::optional<Change> hardening(Surroundings& world, BlockPos pos, Fill fill) const {
        const StateId hardened = fill.is_source() ? fill.liquid->source_hardens_to : fill.liquid->flow_hardens_to;
        if (hardened != air) {
            for (const Face face : all_faces) {
                const Liquid* other = fill_beside(world, pos, face).liquid;
                if (other != nullptr && other != fill.liquid) {
                    return at_pace_of(*other, hardened);
                }
            }
        }
        return std::nullopt;
    }

    const BlockRegistry& blocks_;
    std::vector<Liquid> liquids_; // where two reach a cell at once, the first takes it
    std::vector<Fill> fills_;     // by state; they point into liquids_
};

} // namespace

std::unique_ptr<NatureRule> flow(NatureFile& file) {
    return std::make_unique<FlowRule>(file);
}

} // namespace farvox::server::rules
