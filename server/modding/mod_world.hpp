// All that mods do to the world and keep in it, in plain C++.
#pragma once

#include "server/modding/block_calls.hpp"
#include "server/modding/mod_edits.hpp"
#include "server/modding/mod_storage.hpp"

namespace farvox::server {

class ModWorld {
public:
    ModWorld(TaskParts parts, const ModRecords& stored)
        : storage(stored.values), calls(parts.world, stored), edits(parts) {
        parts.world.add_listener(storage);
        parts.world.add_listener(calls);
    }

    ModWorld(const ModWorld&) = delete;
    ModWorld& operator=(const ModWorld&) = delete;

    bool has_work_within(int64_t ticks) const { return storage.has_uncommitted() || calls.has_work_within(ticks); }

    ModStorage storage;
    BlockCalls calls;
    ModEdits edits;
};

} // namespace farvox::server
