// Reads a block file: its kinds, and its blocks from them.

#include "server/content/block_definition.hpp"
#include "server/content/blocks.hpp"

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

class BlockFile {
public:
    BlockFile(const std::string& name, std::string_view text, BlockBasics basics)
        : file_(name, text), basics_(std::move(basics)) {}

    Result<std::vector<BlockState>> read() {
        // Even a use or a kind that no block has is checked.
        basics_.add(file_);
        for (const auto& [name, use] : basics_.uses()) {
            BlockDefinition unused;
            read_block_keys(use, basics_, unused);
        }
        FARVOX_TRY(basics_.check());
        for (const DataValue& table : file_["kind"].items()) {
            if (!kinds_.emplace(table["name"].name(), table).second) {
                table["name"].reject("there is a kind of this name already");
            }
            read_tables({table});
        }

        std::vector<BlockState> states{air_state()};
        std::set<std::string> names{"air"};
        for (const DataValue& table : file_["block"].items(1, limits::data_list_items)) {
            const BlockDefinition block = read_block(table);
            if (!names.insert(block.state.name).second) {
                table["name"].reject(fmt::format("there is a block named '{}' already", block.state.name));
            }
            if (!expand_states(table, block, basics_, states)) {
                break;
            }
        }
        FARVOX_TRY(file_.check());
        FARVOX_TRY(basics_.check());
        return states;
    }

private:
    // The last `use` that any of them names comes first, and then each in turn.
    BlockDefinition read_tables(const std::vector<DataValue>& tables) {
        std::optional<DataValue> use;
        for (const DataValue& table : tables) {
            if (const DataValue name = table["use"]) {
                use = basics_.use(name);
            }
        }
        BlockDefinition block;
        if (use) {
            read_block_keys(*use, basics_, block);
        }
        for (const DataValue& table : tables) {
            read_block_keys(table, basics_, block);
        }
        return block;
    }

    BlockDefinition read_block(const DataValue& table) {
        std::vector<DataValue> tables;
        for (const DataValue& name : table["kinds"].items()) {
            if (const auto kind = kinds_.find(name.name()); kind != kinds_.end()) {
                tables.push_back(kind->second);
            } else {
                name.reject(fmt::format("no [[kind]] is named '{}'", name.text()));
            }
        }
        tables.push_back(table);

        BlockDefinition block = read_tables(tables);
        block.state.name = table["name"].name();
        block.state.colour = table["colour"].colour();
        if (!table["texture"]) {
            block.state.textures.fill(basics_.texture(table["name"]));
        }
        read_surface_keys(table, basics_, block.state);
        if (const DataValue upper = table["upper"]) {
            block.upper_texture = basics_.texture(upper);
        }
        return block;
    }

    DataFile file_;
    BlockBasics basics_;
    std::map<std::string, DataValue> kinds_;
};

} // namespace

Result<std::vector<BlockState>> parse_blocks(const std::string& file_name, std::string_view text) {
    BlockBasics basics = FARVOX_TRY(BlockBasics::load());
    return BlockFile(file_name, text, std::move(basics)).read();
}

Result<std::vector<BlockState>> load_blocks() {
    const Path path = shared_path("assets/blocks.toml");
    const std::string text = FARVOX_TRY(read_file(path, limits::data_file_bytes));
    BlockBasics basics = FARVOX_TRY(BlockBasics::load(shared_path("assets/textures")));
    return BlockFile(path.string(), text, std::move(basics)).read();
}

} // namespace farvox::server
