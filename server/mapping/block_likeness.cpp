#include "server/mapping/block_likeness.hpp"

#include "common/base/text.hpp"
#include "server/content/mods/mod_names.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::server {
namespace {

// A space in which equal distances look about equally large.
glm::vec3 oklab_of(Rgb colour) {
    const auto linear = [](uint8_t part) {
        const float value = static_cast<float>(part) / 255;
        return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    };
    const glm::vec3 rgb{linear(colour.r), linear(colour.g), linear(colour.b)};
    const glm::vec3 cones{std::cbrt(glm::dot(rgb, {0.4122215F, 0.5363325F, 0.0514460F})),
                          std::cbrt(glm::dot(rgb, {0.2119035F, 0.6806995F, 0.1073970F})),
                          std::cbrt(glm::dot(rgb, {0.0883025F, 0.2817188F, 0.6299787F}))};
    return {glm::dot(cones, {0.2104543F, 0.7936178F, -0.0040720F}),
            glm::dot(cones, {1.9779985F, -2.4285922F, 0.4505937F}),
            glm::dot(cones, {0.0259040F, 0.7827718F, -0.8086758F})};
}

float cost_if(bool differs, float cost) {
    return differs ? cost : 0;
}

} // namespace

Occupancy occupancy_of(const BlockState& state) {
    constexpr int step = box_units / occupancy_grid;
    Occupancy filled;
    for (const Box& box : state.boxes) {
        for (int y = box.min[1] / step; y < occupancy_grid && y * step < box.max[1]; ++y) {
            for (int z = box.min[2] / step; z < occupancy_grid && z * step < box.max[2]; ++z) {
                for (int x = box.min[0] / step; x < occupancy_grid && x * step < box.max[0]; ++x) {
                    filled.set(static_cast<size_t>((y * occupancy_grid + z) * occupancy_grid + x));
                }
            }
        }
    }
    return filled;
}

void BlockLikeness::measure() const {
    // Tools that draw nothing load their blocks without the textures, from which the colours come.
    const auto is_black = [](const BlockState& state) { return state.colour == Rgb{}; };
    std::shared_ptr<const BlockRegistry> coloured = blocks_;
    if (static_cast<size_t>(std::ranges::count_if(blocks_->states(), is_black)) * 2 > blocks_->size()) {
        if (const Result<Content> decoded = load_content(mods_, {.is_for_terrain = true})) {
            coloured = decoded->blocks;
        }
    }
    for (size_t id = 0; id < blocks_->size(); ++id) {
        const BlockState& state = blocks_->states()[id];
        if (blocks_->default_of(static_cast<StateId>(id)) != id) {
            continue;
        }
        Features& features = features_[static_cast<StateId>(id)];
        features.filled = occupancy_of(state);
        const Result<StateId> twin = coloured->parse(state.name);
        features.colour = oklab_of(twin ? (*coloured)[*twin].colour : state.colour);
        const std::vector<std::string_view> words = split(without_mod(state.name), '_');
        features.words.assign(words.begin(), words.end());
    }
}

const BlockLikeness::Features& BlockLikeness::features_of(StateId id) const {
    std::call_once(is_measured_, [this] { measure(); });
    return features_.at(blocks_->default_of(id));
}

// What a block does counts as part of its shape: a chest stays a container, and a lamp a light.
float BlockLikeness::shape_distance(StateId one, StateId other) const {
    const auto& filled = features_of(one).filled;
    const auto& other_filled = features_of(other).filled;
    const auto either = static_cast<float>((filled | other_filled).count());
    const BlockState& a = blocks_->definition(one);
    const BlockState& b = blocks_->definition(other);
    return 3 * static_cast<float>((filled ^ other_filled).count()) / std::max(either, 1.0F) +
           cost_if(a.shape != b.shape, 2) + cost_if(a.solid != b.solid, 1) +
           cost_if(a.other_part.has_value() != b.other_part.has_value(), 3) + cost_if(a.joins != b.joins, 0.5F) +
           cost_if(a.look != b.look, a.shape == Shape::cube ? 1 : 0.1F) + cost_if(a.holds_text != b.holds_text, 1) +
           cost_if((a.light == Rgb{}) != (b.light == Rgb{}), 1) + cost_if((a.slots == 0) != (b.slots == 0), 1);
}

// Names help where colours cannot, since the colour of a door or of leaves says little of its wood.
float BlockLikeness::material_distance(StateId choice, StateId shape, StateId material) const {
    float distance = 2 * glm::distance(features_of(choice).colour, features_of(material).colour) +
                     cost_if(blocks_->definition(choice).material != blocks_->definition(material).material, 0.15F);
    distance += cost_if(blocks_->definition(choice).family != blocks_->definition(material).family, 0.05F);
    for (const std::string& word : features_of(choice).words) {
        if (std::ranges::count(features_of(material).words, word) != 0) {
            distance -= shape == material ? 0.08F : 0.6F;
        } else if (word != features_of(shape).words.back()) {
            distance += shape == material ? 0.03F : 0.3F;
        }
    }
    return distance;
}

StateId BlockLikeness::nearest(std::span<const StateId> choices, StateId shape, StateId material) const {
    std::pair<float, StateId> best{INFINITY, air};
    for (const StateId choice : choices) {
        best = std::min(best, {shape_distance(choice, shape) + material_distance(choice, shape, material), choice});
    }
    return best.second;
}

BlockLikeness::NearestColour BlockLikeness::nearest(std::span<const StateId> choices, Rgb colour) const {
    const glm::vec3 wanted = oklab_of(colour);
    std::pair<float, StateId> best{INFINITY, air};
    for (const StateId choice : choices) {
        // Light and shade change a block's lightness anyway, so its hue counts for more.
        best = std::min(best, {glm::length((features_of(choice).colour - wanted) * glm::vec3(0.5F, 1, 1)), choice});
    }
    return {best.second, glm::distance(features_of(best.second).colour, wanted)};
}

} // namespace farvox::server
