// The middle of the place where newcomers start.
#pragma once

#include "server/terrain/generator.hpp"

namespace farvox::server {

class Spawn {
public:
    Spawn(const Generator& generator, std::optional<BlockPos> chosen)
        : generator_(generator), centre_(chosen), is_chosen_(chosen.has_value()) {}

    BlockPos centre() {
        if (!centre_) {
            centre_ = generator_.spawn();
        }
        return *centre_;
    }

    // With nothing, it is the generator's again.
    void choose(std::optional<BlockPos> chosen) {
        centre_ = chosen;
        is_chosen_ = chosen.has_value();
    }

    // Whether it comes from the `spawn` setting.
    bool is_chosen() const { return is_chosen_; }

    bool is_in_void() const { return generator_.type() == TerrainType::empty; }

private:
    const Generator& generator_;
    std::optional<BlockPos> centre_; // the generator is asked when it is first needed
    bool is_chosen_;
};

} // namespace farvox::server
