// Which of our blocks looks most like another, or like a colour.
#pragma once

#include "server/content/content.hpp"

#include <glm/vec3.hpp>

#include <bitset>
#include <mutex>

namespace farvox::server {

// Which of the 8 by 8 by 8 parts of its cell a state's boxes reach into.
constexpr int occupancy_grid = 8;
using Occupancy = std::bitset<size_t{occupancy_grid} * occupancy_grid * occupancy_grid>;

Occupancy occupancy_of(const BlockState& state);

// Any thread may use it. It measures the blocks when it is first asked.
class BlockLikeness {
public:
    explicit BlockLikeness(const Content& content) : mods_(content.mods), blocks_(content.blocks) {}

    // The one of `choices`, which must not be empty, that comes nearest to having the shape of one block and the
    // material and colour of another. The shape counts for most.
    StateId nearest(std::span<const StateId> choices, StateId shape, StateId material) const;

    struct NearestColour {
        StateId block = air;
        float distance = 0; // in OKLab, where black to white is 1 and the eye notices 0.02
    };

    NearestColour nearest(std::span<const StateId> choices, Rgb colour) const;

private:
    struct Features {
        Occupancy filled;
        glm::vec3 colour{};             // in OKLab
        std::vector<std::string> words; // of its name
    };

    void measure() const;
    const Features& features_of(StateId id) const;
    float shape_distance(StateId one, StateId other) const;
    float material_distance(StateId choice, StateId shape, StateId material) const;

    ModSet mods_;
    std::shared_ptr<const BlockRegistry> blocks_;
    mutable std::once_flag is_measured_;
    mutable std::map<StateId, Features> features_; // by default state
};

} // namespace farvox::server
