// What each state does to light.
#pragma once

#include "client/mesh/light/light_cover.hpp"
#include "client/mesh/models/model_table.hpp"
#include "client/mesh/quad.hpp"

namespace farvox::client {

// The levels that each colour of block light loses on entering tinted glass, besides the one for the step.
Rgb light_lost_in(const BlockState& state);

class LightTable {
public:
    enum Flag : uint8_t { open, water, covered, tinted, lamp };

    LightTable(const BlockRegistry& registry, const ModelTable& models);

    // By state: a bit for each Flag.
    const uint8_t* flags() const { return flags_.data(); }

    LightCover cover(StateId state) const { return entries_[state].cover; }
    PackedLight given_off(StateId state) const { return entries_[state].given_off; }
    PackedLight lost_in(StateId state) const { return entries_[state].lost; }

private:
    struct Entry {
        LightCover cover;
        PackedLight given_off = 0;
        PackedLight lost = 0;
    };

    std::vector<uint8_t> flags_;
    std::vector<Entry> entries_;
};

} // namespace farvox::client
