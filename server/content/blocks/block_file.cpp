// Reads the kinds, the blocks that are made from them, and what other mods change of those.

#include "server/content/blocks.hpp"
#include "server/content/blocks/block_definition.hpp"
#include "server/content/blocks/families.hpp"

#include <deque>

namespace farvox::server {
namespace {

BlockState air_state() {
    return {.name = "air",
            .text = "air",
            .shape = Shape::none,
            .look = Look::invisible,
            .solid = false,
            .blocks_sky = false,
            .replaceable = true,
            .placeable = false};
}

class BlockReader {
public:
    BlockReader(DataFiles& files, BlockBasics& basics) : files_(files), basics_(basics) {}

    DefinedBlocks read() {
        // Even a use or a kind that no block has is checked.
        for (const auto& [name, use] : basics_.uses()) {
            BlockDefinition().apply(keys_of_uses_[name] = read_block_keys(use, basics_));
            note_behaviours(use);
        }
        for (const DataValue& table : files_.list("kind")) {
            const auto [kind, is_new] = kinds_.emplace(table["name"].own_name(), read_table(table));
            if (!is_new) {
                table["name"].reject("there is a kind of this name already");
            }
            define({&kind->second});
            note_behaviours(table);
        }

        const std::vector<DataValue> blocks = files_.list("block");
        gather_changes(blocks);
        constexpr size_t usual_states_per_block = 16; // states are large, and costly to move
        defined_.states.reserve(std::min(blocks.size() * usual_states_per_block, limits::block_states));
        for (const DataValue& table : blocks) {
            const std::vector<DataValue>& own = tables_of_block_[table["name"].own_name()];
            if (own.empty() || !expand_states(own.back(), read_block(own), basics_, models_, defined_.states)) {
                break;
            }
        }
        return std::move(defined_);
    }

private:
    struct Table {
        std::optional<const Changes<BlockDefinition>*> use; // null for "none"
        Changes<BlockDefinition> keys;
    };

    void gather_changes(const std::vector<DataValue>& blocks) {
        for (const DataValue& table : blocks) {
            const std::string name = table["name"].own_name();
            if (name == "air" || !tables_of_block_.emplace(name, std::vector{table}).second) {
                table["name"].reject(fmt::format("there is a block named '{}' already", name));
            }
        }
        for (const DataValue& change : files_.changes_of("block")) {
            if (const auto block = find_named(change["block"], tables_of_block_, "block");
                block != tables_of_block_.end()) {
                block->second.push_back(change);
            }
        }
    }

    Table read_table(const DataValue& table) {
        Table read{.keys = read_block_keys(table, basics_)};
        if (const DataValue name = table["use"]) {
            const std::optional<DataValue> use = basics_.use(name);
            read.use = use ? &keys_of_uses_[(*use)["name"].own_name()] : nullptr;
        }
        return read;
    }

    // The last `use` that any of them names comes first, and then each in turn.
    static BlockDefinition define(const std::vector<const Table*>& tables) {
        const Changes<BlockDefinition>* use = nullptr;
        for (const Table* table : tables) {
            use = table->use.value_or(use);
        }
        BlockDefinition block;
        if (use != nullptr) {
            block.apply(*use);
        }
        for (const Table* table : tables) {
            block.apply(table->keys);
        }
        return block;
    }

    // From its own table, and then the changes to it. Each comes after its kinds.
    BlockDefinition read_block(const std::vector<DataValue>& own) {
        std::vector<const Table*> tables;
        std::deque<Table> own_tables;
        for (const DataValue& table : own) {
            for (const DataValue& name : table["kinds"].items()) {
                if (const auto kind = find_named(name, kinds_, "[[kind]]"); kind != kinds_.end()) {
                    tables.push_back(&kind->second);
                }
            }
            tables.push_back(&own_tables.emplace_back(read_table(table)));
            note_behaviours(table);
        }

        BlockDefinition block = define(tables);
        block.state.name = own.front()["name"].own_name();
        if (!own.front()["texture"] && block.state.textures.front().empty()) { // a glTF model brings its own
            block.state.textures.fill(basics_.texture(own.front()["name"]));
        }
        for (const DataValue& table : own) {
            read_surface(table, &table == &own.front(), block);
        }
        return block;
    }

    void read_surface(const DataValue& table, bool is_first, BlockDefinition& block) {
        read_surface_keys(table, basics_, block.state);
        if (!table["colour"] && (is_first || table["texture"] || table["top"])) {
            block.state.colour = basics_.colour_of(block.state.textures[static_cast<size_t>(Face::up)]);
        }
        if (const DataValue upper = table["upper"]) {
            block.upper_texture = basics_.texture(upper);
        }
    }

    void note_behaviours(const DataValue& table) {
        std::vector<DataValue> tables = table["variants"].items();
        tables.push_back(table);
        for (const DataValue& each : tables) {
            if (const DataValue name = each["behaviour"]) {
                defined_.behaviours.push_back(
                    {std::string(name.mod_name()), BlockBasics::behaviour(name), name.place()});
            }
        }
    }

    DataFiles& files_;
    BlockBasics& basics_;
    ModelAssembler models_;
    std::map<std::string, Changes<BlockDefinition>, std::less<>> keys_of_uses_;
    std::map<std::string, Table, std::less<>> kinds_;
    std::map<std::string, std::vector<DataValue>, std::less<>> tables_of_block_; // its own first
    DefinedBlocks defined_{{air_state()}};
};

} // namespace

DefinedBlocks read_blocks(DataFiles& files, BlockBasics& basics) {
    return BlockReader(files, basics).read();
}

StateId read_block_name(const DataValue& name, const BlockRegistry& blocks) {
    const auto is_defined = [&](std::string_view full) { return blocks.defines(full); };
    const std::string full = name.reference(is_defined);
    const Result<StateId> state = blocks.parse(full);
    if (!is_defined(full)) {
        name.reject(state ? fmt::format("there is no block named '{}' any more", full) : state.error().message);
        return air;
    }
    return *state;
}

Result<std::vector<BlockState>> parse_blocks(const std::string& file_name, std::string_view text) {
    const Path basics_path = shared_path("assets/block_basics.toml");
    const std::string basics_text = FARVOX_TRY(read_file(basics_path, limits::data_file_bytes));
    DataFiles files;
    files.add(basics_path.string(), basics_text);
    files.add(file_name, text)["block"].items(1, limits::data_list_items);
    expand_families(files);
    BlockBasics basics(files, {}, {});
    DefinedBlocks defined = read_blocks(files, basics);
    FARVOX_TRY(files.check());
    return std::move(defined.states);
}

} // namespace farvox::server
