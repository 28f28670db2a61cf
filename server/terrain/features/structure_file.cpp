#include "server/terrain/features/structure_file.hpp"

#include "server/terrain/features/sculpture.hpp"

namespace farvox::server {
namespace {

constexpr size_t widest_structure = 2 * feature_reach + 1;
constexpr size_t tallest_structure = 40;
constexpr float usual_structure_slope = 0.25F;
constexpr char untouched_cell = ' ';

static_assert(tallest_structure <= Sculpture::top);

std::map<char, StateId> read_palette(const DataValue& table, const ReadBlock& block) {
    std::map<char, StateId> palette{{'.', air}};
    for (const std::string& key : table.keys()) {
        const DataValue name = table[key];
        if (key.size() != 1 || key[0] == untouched_cell) {
            name.reject("a key of the palette is one ASCII character other than the space");
        } else {
            palette[key[0]] = name.text() == "air" ? air : block(name);
        }
    }
    return palette;
}

// `first` is the row's western cell.
void add_row(const DataValue& row, ModelCell first, const std::map<char, StateId>& palette, FeatureData& structure) {
    ModelCell cell = first;
    for (const char key : row.text()) {
        if (const auto entry = palette.find(key); entry != palette.end()) {
            cell.state = entry->second;
            structure.cells.push_back(cell);
        } else if (key != untouched_cell) {
            row.reject(fmt::format("the palette has no '{}'", key));
        }
        ++cell.x;
    }
}

} // namespace

FeatureData read_structure(std::string name, const DataValue& file, const ReadBlock& block) {
    FeatureData structure{.name = std::move(name),
                          .shape = FeatureShape::structure,
                          .max_slope = file["max_slope"].number_or(usual_structure_slope, 0, 10),
                          .foundation = file["foundation"] ? block(file["foundation"]) : air};
    const std::map<char, StateId> palette = read_palette(file["palette"], block);
    const std::vector<DataValue> layers = file["layers"].items(1, tallest_structure);
    const size_t depth = layers[0].items(1, widest_structure).size();
    const size_t width = layers[0].items(1, widest_structure)[0].text().size();

    ModelCell first{.x = static_cast<int8_t>(-static_cast<int>(width / 2)),
                    .y = static_cast<int8_t>(-file["sink"].integer_or(0, 0, -Sculpture::bottom))};
    for (const DataValue& layer : layers) {
        first.z = static_cast<int8_t>(-static_cast<int>(depth / 2));
        for (const DataValue& row : layer.items(depth, depth)) {
            if (width > widest_structure || row.text().size() != width) {
                row.reject(
                    fmt::format("each row must be as long as the first, and at most {} characters", widest_structure));
            } else {
                add_row(row, first, palette, structure);
            }
            ++first.z;
        }
        ++first.y;
    }

    const auto solid = std::ranges::find_if(structure.cells, [](const ModelCell& cell) { return cell.state != air; });
    if (solid == structure.cells.end()) {
        file["layers"].reject("they hold no block");
    } else {
        structure.body = {solid->state};
    }
    return structure;
}

} // namespace farvox::server
