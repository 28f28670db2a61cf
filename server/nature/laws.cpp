#include "server/nature/laws.hpp"

#include "common/base/files.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {
namespace {

constexpr int longest_wait_ticks = 1'000'000;

class LawReader {
public:
    LawReader(const BlockRegistry& blocks, Laws& laws) : blocks_(blocks), laws_(laws) {}

    void read(DataFile& file) {
        for (const BlockState& state : blocks_.states()) {
            laws_.traits.push_back({.state = static_cast<StateId>(laws_.traits.size()),
                                    .solid = state.solid,
                                    .yields = state.replaceable && state.shape != Shape::liquid,
                                    .shades = state.blocks_sky && state.look != Look::cutout});
        }

        for (const DataValue& name : file["falls"].items()) {
            for_each_state(name, [](Traits& traits) { traits.falls = true; });
        }
        laws_.fall_ticks = file["fall_ticks"].integer(1, longest_wait_ticks);
        for (const DataValue& name : file["needs_ground"].items()) {
            require(name, Support::ground);
        }
        for (const DataValue& name : file["needs_hold"].items()) {
            require(name, Support::hold);
        }
        read_growth(file);

        const std::vector<DataValue> liquids = file["liquid"].items();
        laws_.liquids.resize(liquids.size());
        for (size_t index = 0; index < liquids.size(); ++index) {
            read_liquid(liquids[index], laws_.liquids[index]);
        }
    }

private:
    StateId block(const DataValue& name) const {
        const Result<StateId> state = blocks_.parse(name.name());
        if (!state || *state == air) {
            name.reject(state ? "must be a block other than air" : state.error().message);
            return air;
        }
        return *state;
    }

    template <typename Change>
    void for_each_state(const DataValue& name, Change change) {
        const std::string& wanted = blocks_[block(name)].name;
        for (Traits& traits : laws_.traits) {
            if (blocks_[traits.state].name == wanted) {
                change(traits);
            }
        }
    }

    void require(const DataValue& name, Support support) {
        for_each_state(name, [support](Traits& traits) {
            traits.support = support;
            traits.yields = !traits.solid;
        });
    }

    static TickRange tick_range(const DataValue& list) {
        const std::vector<DataValue> ends = list.items(2, 2);
        const int min = ends[0].integer(1, longest_wait_ticks);
        return {min, ends[1].integer(min, longest_wait_ticks)};
    }

    void read_growth(DataFile& file) {
        for (const DataValue& table : file["spread"].items()) {
            const StateId cover = block(table["block"]);
            laws_.traits[cover].spreads = true;
            laws_.traits[block(table["over"])].overgrown_by = cover;
        }
        laws_.spread_ticks = tick_range(file["spread_ticks"]);

        for (const DataValue& name : file["soil"].items()) {
            for_each_state(name, [](Traits& traits) { traits.is_soil = true; });
        }
        laws_.growth_ticks = tick_range(file["growth_ticks"]);
        for (const DataValue& table : file["sapling"].items()) {
            require(table["block"], Support::ground);
            for (const DataValue& feature : table["features"].items(1, limits::terrain_list_items)) {
                laws_.traits[block(table["block"])].trees.push_back(feature.name());
            }
        }
    }

    void read_liquid(const DataValue& table, Liquid& liquid) {
        const auto block_or_air = [this](const DataValue& name) { return name ? block(name) : air; };
        liquid = {.ticks = table["ticks"].integer(1, longest_wait_ticks),
                  .step = table["step"].integer(1, liquid_levels - 1),
                  .pools = table["pools"] && table["pools"].flag(),
                  .source_hardens_to = block_or_air(table["source_hardens_to"]),
                  .flow_hardens_to = block_or_air(table["flow_hardens_to"])};

        const StateId source = block(table["block"]);
        for (int level = 0; level < liquid_levels; ++level) {
            const std::optional<StateId> state = blocks_.with_property(source, "level", std::to_string(level));
            if (!state) {
                table["block"].reject("a liquid needs the property \"level\" in blocks.toml");
                return;
            }
            liquid.states[level] = *state;
            laws_.traits[*state].liquid = &liquid;
            laws_.traits[*state].level = level;
        }
    }

    const BlockRegistry& blocks_;
    Laws& laws_;
};

} // namespace

Result<LawsPtr> parse_laws(const std::string& file_name, std::string_view text, const BlockRegistry& blocks) {
    DataFile file(file_name, text);
    auto laws = std::make_shared<Laws>();
    LawReader(blocks, *laws).read(file);
    FARVOX_TRY(file.check());
    return laws;
}

Result<LawsPtr> load_laws(const BlockRegistry& blocks) {
    const Path path = shared_path("assets/nature.toml");
    const Result<std::string> text = read_file(path, limits::data_file_bytes);
    FARVOX_TRY(text);
    return parse_laws(path.string(), *text, blocks);
}

} // namespace farvox::server
