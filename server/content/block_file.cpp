#include "common/base/files.hpp"
#include "server/content/blocks.hpp"
#include "server/content/data_file.hpp"
#include "server/content/properties.hpp"

#include <algorithm>
#include <set>

namespace farvox::server {
namespace {

// A block before its properties are expanded into states.
struct Definition {
    BlockState state{.boxes = {Box{}}};
    std::vector<BlockProperty> properties;
    std::string upper_texture;
};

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

Box read_box(const DataValue& value) {
    const std::vector<DataValue> numbers = value.items(6, 6);
    Box box;
    for (size_t axis = 0; axis < 3; ++axis) {
        box.min[axis] = static_cast<uint8_t>(numbers[axis].integer(0, box_units));
        box.max[axis] = static_cast<uint8_t>(numbers[axis + 3].integer(0, box_units));
        if (box.min[axis] >= box.max[axis]) {
            value.reject("a box is [x0, y0, z0, x1, y1, z1], and must end above where it starts on each axis");
        }
    }
    return box;
}

void read_form(const DataValue& table, Definition& block) {
    BlockState& state = block.state;
    if (const DataValue shape = table["shape"]) {
        state.shape = static_cast<Shape>(1 + shape.choice({"cube", "model", "cross", "liquid"}));
    }
    if (const DataValue boxes = table["boxes"]) {
        state.boxes.clear();
        for (const DataValue& box : boxes.items(1, limits::model_boxes)) {
            state.boxes.push_back(read_box(box));
        }
    }

    for (const DataValue& name : table["properties"].items()) {
        const auto property = static_cast<BlockProperty>(name.choice(block_property_names()));
        if (std::ranges::count(block.properties, property) != 0) {
            name.reject(fmt::format("the block has '{}' already", name.text()));
            break;
        }
        block.properties.push_back(property);
    }
}

void read_look(const DataValue& table, BlockState& state) {
    if (const DataValue look = table["look"]) {
        state.look = static_cast<Look>(1 + look.choice({"opaque", "cutout", "translucent"}));
    }
    if (const DataValue tint = table["tint"]) {
        state.tint = static_cast<Tint>(tint.choice({"none", "grass", "foliage", "water"}));
    }
    if (const DataValue light = table["light"]) {
        const std::vector<DataValue> parts = light.items(3, 3);
        const auto part = [&](size_t index) { return static_cast<uint8_t>(parts[index].integer(0, max_light)); };
        state.light = {part(0), part(1), part(2)};
    }
}

void read_flags(const DataValue& table, BlockState& state) {
    constexpr std::array flags{
        std::pair{"solid", &BlockState::solid},
        std::pair{"blocks_sky", &BlockState::blocks_sky},
        std::pair{"replaceable", &BlockState::replaceable},
        std::pair{"placeable", &BlockState::placeable},
        std::pair{"sways", &BlockState::sways},
        std::pair{"holds_text", &BlockState::holds_text},
        std::pair{"climbable", &BlockState::climbable},
    };
    for (const auto& [key, member] : flags) {
        if (const DataValue flag = table[key]) {
            state.*member = flag.flag();
        }
    }
}

void read_play(const DataValue& table, BlockState& state) {
    if (const DataValue material = table["material"]) {
        state.material = static_cast<Material>(
            material.choice({"stone", "soil", "sand", "wood", "plant", "glass", "snow", "liquid"}));
    }
    if (const DataValue use = table["use"]) {
        state.use = static_cast<Use>(use.choice({"none", "door", "chest", "furnace", "bed"}));
    }
    if (const DataValue tool = table["tool"]) {
        state.tool = static_cast<Tool>(tool.choice({"none", "pickaxe", "axe", "shovel"}));
    }
    state.tier = static_cast<uint8_t>(table["tier"].integer_or(state.tier, 0, UINT8_MAX));
    state.harm = static_cast<uint8_t>(table["harm"].integer_or(state.harm, 0, UINT8_MAX));
    state.dig_ms = static_cast<uint16_t>(table["dig_ms"].integer_or(state.dig_ms, 0, UINT16_MAX));
}

// Reads the keys that kinds and blocks share, over the values that `block` has.
void read_definition(const DataValue& table, Definition& block) {
    read_form(table, block);
    read_look(table, block.state);
    read_flags(table, block.state);
    read_play(table, block.state);
}

void check_consistency(const DataValue& table, const Definition& block) {
    const auto has = [&](BlockProperty property) { return std::ranges::count(block.properties, property) != 0; };
    if (block.state.shape == Shape::cube && block.state.boxes != std::vector{Box{}}) {
        table.reject("a cube fills its cell; give a block with boxes the shape \"model\"");
    }
    if (block.state.holds_text && !has(BlockProperty::facing)) {
        table.reject("a block that holds text needs the property \"facing\"");
    }
    if (block.state.use == Use::door && !(has(BlockProperty::half) && has(BlockProperty::open))) {
        table.reject(R"(a door needs the properties "half" and "open")");
    }
    if (block.state.tier > 0 && block.state.tool == Tool::none) {
        table.reject("a block with a tier needs a tool");
    }
}

class BlockFile {
public:
    BlockFile(const std::string& name, std::string_view text, std::optional<Path> texture_folder)
        : file_(name, text), texture_folder_(std::move(texture_folder)) {}

    Result<std::vector<BlockState>> read() {
        for (const DataValue& table : file_["kind"].items()) {
            if (!kinds_.emplace(table["name"].name(), table).second) {
                table["name"].reject("there is a kind of this name already");
            }
            // Even a kind that no block has is checked.
            Definition unused;
            read_definition(table, unused);
        }

        std::vector<BlockState> states{air_state()};
        std::set<std::string> names{"air"};
        for (const DataValue& table : file_["block"].items(1, limits::data_list_items)) {
            const Definition block = read_block(table);
            if (!names.insert(block.state.name).second) {
                table["name"].reject(fmt::format("there is a block named '{}' already", block.state.name));
            }
            std::ranges::move(expand_states(block.state, block.properties, block.upper_texture),
                              std::back_inserter(states));
            if (states.size() > limits::block_states) {
                table.reject(fmt::format("this makes more than {} states in all", limits::block_states));
                return file_.check().error();
            }
        }
        FARVOX_TRY(file_.check());
        return states;
    }

private:
    Definition read_block(const DataValue& table) const {
        Definition block;
        for (const DataValue& name : table["kinds"].items()) {
            if (const auto kind = kinds_.find(name.name()); kind != kinds_.end()) {
                read_definition(kind->second, block);
            } else {
                name.reject(fmt::format("no [[kind]] is named '{}'", name.text()));
            }
        }
        read_definition(table, block);
        block.state.name = table["name"].name();
        block.state.colour = table["colour"].colour();

        block.state.textures.fill(read_texture(table["texture"] ? table["texture"] : table["name"]));
        for (const auto& [key, face] :
             {std::pair{"top", Face::up}, std::pair{"bottom", Face::down}, std::pair{"front", Face::north}}) {
            if (const DataValue texture = table[key]) {
                block.state.textures[static_cast<size_t>(face)] = read_texture(texture);
            }
        }
        if (const DataValue upper = table["upper"]) {
            block.upper_texture = read_texture(upper);
        }
        check_consistency(table, block);
        return block;
    }

    std::string read_texture(const DataValue& value) const {
        std::string name = value.name();
        std::error_code unreadable;
        if (texture_folder_ && !std::filesystem::is_regular_file(*texture_folder_ / (name + ".png"), unreadable)) {
            value.reject(fmt::format("there is no texture {}.png in {}", name, texture_folder_->string()));
        }
        return name;
    }

    DataFile file_;
    std::optional<Path> texture_folder_;
    std::map<std::string, DataValue> kinds_;
};

} // namespace

Result<std::vector<BlockState>> parse_blocks(const std::string& file_name, std::string_view text) {
    return BlockFile(file_name, text, std::nullopt).read();
}

Result<std::vector<BlockState>> load_blocks() {
    const Path path = shared_path("assets/blocks.toml");
    const Result<std::string> text = read_file(path, limits::data_file_bytes);
    FARVOX_TRY(text);
    return BlockFile(path.string(), *text, shared_path("assets/textures")).read();
}

} // namespace farvox::server
