#include "common/base/files.hpp"
#include "server/blocks/blocks.hpp"
#include "server/blocks/data_file.hpp"
#include "server/blocks/properties.hpp"

#include <algorithm>
#include <set>

namespace farvox {
namespace {

// A block before its properties are expanded into states, or a kind for blocks to start from.
struct Definition {
    BlockState state{.boxes = {Box{}}};
    std::vector<BlockProperty> properties;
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
    if (state.shape == Shape::cube && state.boxes != std::vector{Box{}}) {
        table.reject("a cube fills its cell; give a block with boxes the shape \"model\"");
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
    };
    for (const auto& [key, member] : flags) {
        if (const DataValue flag = table[key]) {
            state.*member = flag.flag();
        }
    }
}

// Reads the keys that kinds and blocks share, over the values in `start`.
Definition read_definition(const DataValue& table, Definition start) {
    start.state.name = table["name"].name();
    read_form(table, start);
    read_look(table, start.state);
    read_flags(table, start.state);
    return start;
}

class BlockFile {
public:
    BlockFile(const std::string& name, std::string_view text, std::optional<Path> texture_folder)
        : file_(name, text), texture_folder_(std::move(texture_folder)) {}

    Result<std::vector<BlockState>> read() {
        for (const DataValue& table : file_["kind"].items()) {
            if (find_kind(table["name"].name()) != nullptr) {
                table["name"].reject("there is a kind of this name already");
            }
            kinds_.push_back(read_definition(table, {}));
        }

        std::vector<BlockState> states{air_state()};
        std::set<std::string> names{"air"};
        for (const DataValue& table : file_["block"].items(1, limits::data_list_items)) {
            const Definition block = read_block(table);
            if (!names.insert(block.state.name).second) {
                table["name"].reject(fmt::format("there is a block named '{}' already", block.state.name));
            }
            std::ranges::move(expand_states(block.state, block.properties), std::back_inserter(states));
            if (states.size() > limits::block_states) {
                table.reject(fmt::format("this makes more than {} states in all", limits::block_states));
                return file_.check().error();
            }
        }
        FARVOX_TRY(file_.check());
        return states;
    }

private:
    const Definition* find_kind(std::string_view name) const {
        const auto found = std::ranges::find(kinds_, name, [](const Definition& kind) { return kind.state.name; });
        return found == kinds_.end() ? nullptr : &*found;
    }

    Definition read_block(const DataValue& table) const {
        const DataValue kind_name = table["kind"];
        const Definition* kind = kind_name ? find_kind(kind_name.name()) : nullptr;
        if (kind_name && kind == nullptr) {
            kind_name.reject(fmt::format("no [[kind]] is named '{}'", kind_name.text()));
        }

        Definition block = read_definition(table, kind != nullptr ? *kind : Definition());
        block.state.colour = table["colour"].colour();
        block.state.textures.fill(read_texture(table["texture"] ? table["texture"] : table["name"]));
        for (const auto& [key, face] : {std::pair{"top", Face::up}, std::pair{"bottom", Face::down}}) {
            if (const DataValue texture = table[key]) {
                block.state.textures[static_cast<size_t>(face)] = read_texture(texture);
            }
        }

        if (block.state.holds_text && std::ranges::count(block.properties, BlockProperty::facing) == 0) {
            table.reject("a block that holds text needs the property \"facing\"");
        }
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
    std::vector<Definition> kinds_;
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

} // namespace farvox
