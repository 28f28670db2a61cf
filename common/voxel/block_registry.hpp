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
    struct Property {
        std::string name;
        std::vector<std::string> values; // in the order of the states' numbers
    };

    // A state's number is its place in `states`. The first must be air.
    explicit BlockRegistry(std::vector<BlockState> states);

    const BlockState& operator[](StateId id) const { return states_[id]; }
    std::span<const BlockState> states() const { return states_; }
    size_t size() const { return states_.size(); }

    std::vector<BlockState> take_states() && { return std::move(states_); }

    // Reads "stone" or "oak_stairs[facing=north]". Properties that are left out take their defaults.
    Result<StateId> parse(std::string_view text) const;

    // The state that differs from `id` in one property, if the block has it and allows the value.
    std::optional<StateId> with_property(StateId id, std::string_view key, std::string_view value) const;

    // Whether there is a block of this name, other than the stand-in for one that is gone.
    bool defines(std::string_view name) const;

    // The properties of the block of `id`, with all their values.
    std::span<const Property> properties_of(StateId id) const { return block_of(id).properties; }

    // As BlockState::property(), but quicker.
    std::string_view value_of(StateId id, std::string_view key) const;

    // `id`, unless that is an alias.
    StateId canonical(StateId id) const;

    // The state that the name of `id` stands for.
    StateId default_of(StateId id) const { return block_of(id).usual; }

    // That state, which alone has what all the states of a block share, such as its category.
    const BlockState& definition(StateId id) const { return states_[default_of(id)]; }

    // Whether its neighbours decide part of its shape: see mend_joins().
    bool mends(StateId id) const { return block_of(id).mends; }

    // The liquid in a cell that holds `id`: `id` itself, the source that it stands in, or air.
    StateId liquid_in(StateId id) const { return entries_[id].liquid; }

    // `id` without the liquid that it stands in.
    StateId drained(StateId id) const;

    // `id` standing in `liquid`, if that is a source and the block can hold it.
    std::optional<StateId> flooded(StateId id, StateId liquid) const;

    // What `id` becomes when one more of its item is placed into it, if there is room for that.
    std::optional<StateId> merged(StateId id) const;

    // A hash of which state has which number, and of the traits that records and far levels are made from.
    uint64_t fingerprint() const;

private:
    // A byte for each property of a block: the place of a state's value, from 1, or 0 if the state lacks it.
    using Digits = uint64_t;

    struct Block {
        StateId usual = air;
        bool mends = false;
        std::vector<Property> properties;
        std::vector<std::pair<Digits, StateId>> states; // in order, and no aliases

        Digits learn(const BlockState& state);
        std::optional<StateId> find(Digits digits) const;
    };

    struct Entry {
        Digits digits = 0;
        uint16_t block = 0;
        StateId liquid = air;
    };

    const Block& block_of(StateId id) const { return blocks_[entries_[id].block]; }
    void index_states();
    void link_liquids();
    Error explain_property(StateId id, std::string_view key, std::string_view value) const;

    std::vector<BlockState> states_;
    std::vector<Entry> entries_; // by state
    std::vector<Block> blocks_;
    std::map<std::string, uint16_t, std::less<>> by_name_; // places in blocks_
};

using RegistryPtr = std::shared_ptr<const BlockRegistry>;

} // namespace farvox
