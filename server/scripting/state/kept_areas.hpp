// The columns that a script keeps in memory with nobody near.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "server/scripting/binding/callback.hpp"

namespace farvox::server {

class KeptAreas {
public:
    using Id = uint64_t;

    explicit KeptAreas(Script& script) : script_(script) {}

    // Throws ScriptError past the limit. `on_loaded` may be empty.
    Id add(const Cuboid& box, Callback<void()> on_loaded);
    void remove(Id id);

    // A column stays only for as long as it is asked for again.
    void tick();

private:
    struct Area {
        std::vector<ColumnKey> columns;
        Callback<void()> on_loaded; // until it has been called
        std::string causer;
    };

    Script& script_;
    std::map<Id, Area> areas_;
    size_t columns_ = 0;
    Id last_id_ = 0;
};

} // namespace farvox::server
