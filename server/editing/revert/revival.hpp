// Brings the creatures that someone killed back for a rollback, and takes them away again for its undo.
#pragma once

#include "common/base/clock.hpp"
#include "server/store/history/history_records.hpp"

namespace farvox::server {

class TaskContext;

// What it changes is saved in the same commit as the edits of the moment. Both tell whether they could.
class CreatureReviver {
public:
    virtual ~CreatureReviver() = default;

    // As it last lived, in full health. One that is alive already stays as it is.
    virtual Result<bool> revive(uint64_t entity, TimePoint now) = 0;

    // It leaves no loot.
    virtual Result<bool> take_away(uint64_t entity, TimePoint now) = 0;
};

class Revival {
public:
    Revival() = default;
    Revival(std::vector<Kill> kills, bool undoes) : kills_(std::move(kills)), undoes_(undoes) {}

    // Call until it gives true.
    Result<bool> step(TaskContext& context);

    // Counts all as if it had worked, and changes nothing.
    void preview();

    // Lines on who came back and who could not, each with a line break before it.
    std::string report() const;

private:
    std::vector<Kill> kills_; // that are left
    bool undoes_ = false;
    bool is_preview_ = false;
    std::vector<std::string> done_;
    std::vector<std::string> failed_;
};

} // namespace farvox::server
