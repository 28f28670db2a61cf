// What the players were promised, kept apart from the server, and checked against what world.db holds.
#pragma once

#include "tests/sim/simulation.hpp"

#include <set>

namespace farvox {

// For cells that one player alone changes. A cell's content is its block's name, or a sign's text.
class EditLedger {
public:
    void open(BlockPos cell, const std::string& content) { possible_[cell] = {content}; }
    void note_request(RequestId id, BlockPos cell, const std::string& content);
    void note_answer(const event::Answer& answer);

    // The server says that all it accepted is on disk. Gives the number of cells that this settles.
    size_t note_all_saved();

    // Requests without an answer may have been carried out or not.
    void note_disconnection();

    // Empty if each cell holds what was last reported saved, or something asked for since.
    std::string loss(Simulation& sim) const;

private:
    struct Edit {
        BlockPos cell;
        std::string content;
    };

    std::map<BlockPos, std::set<std::string>> possible_;
    std::map<RequestId, Edit> unanswered_;
    std::map<BlockPos, std::string> accepted_;
};

// Counts each item wherever world.db has it: in these players' inventories, lying anywhere, or in the yard, as a block
// or in a chest.
std::map<std::string, int> count_saved_items(Simulation& sim, std::span<const std::string> players, const Cuboid& yard);

// Adds what a mod keeps in its storage and on creatures, where each value is such a text.
void count_held_by_mod(Simulation& sim, const std::string& mod, std::map<std::string, int>& counts);

// Adds the stacks of an inventory, a container or an entity, as they are stored.
void count_lines(std::string_view text, std::map<std::string, int>& counts);

} // namespace farvox
