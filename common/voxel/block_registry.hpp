// The block states of one world, by number and by name.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/block_state.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>

namespace farvox {

// Immutable, so any thread may read it.
class BlockRegistry {
public:
    // A state's number is its place in `states`. The first must be air.
    explicit BlockRegistry(std::vector<BlockState> states);

    const BlockState& operator[](StateId id) const { return states_[id]; }
    std::span<const BlockState> states() const { return states_; }
    size_t size() const { return states_.size(); }

    // Reads "stone" or "oak_stairs[facing=north]". Properties that are left out take their defaults.
    Result<StateId> parse(std::string_view text) const;

    // The state that differs from `id` in one property, if the block has it and allows the value.
    std::optional<StateId> with_property(StateId id, std::string_view key, std::string_view value) const;

    // `id`, unless that is an alias.
    StateId canonical(StateId id) const;

    // The state that the name of `id` stands for.
    StateId default_of(StateId id) const;

    // A hash of which state has which number, and of the traits that records and far levels are made from.
    uint64_t fingerprint() const;

private:
    Error explain_property(StateId id, std::string_view key, std::string_view value) const;

    std::vector<BlockState> states_;
    std::map<std::string, std::vector<StateId>, std::less<>> by_name_; // the default first, and no aliases
    std::map<std::string, StateId, std::less<>> by_properties_;        // by the name and every property, in order
};

using RegistryPtr = std::shared_ptr<const BlockRegistry>;

} // namespace farvox
