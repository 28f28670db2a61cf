// What each mod keeps for the world and its players, and the count of all that it keeps.
#pragma once

#include "common/base/result.hpp"
#include "server/world/world_listener.hpp"
#include <set>

namespace farvox::server {

// Values are bytes, and an empty one is none. All of them are in memory, also those of mods that are not installed,
// and each change goes into the commit of its tick.
class ModStorage final : public WorldListener {
public:
    explicit ModStorage(std::map<ModKey, std::string> stored);

    // Good until the next change.
    std::string_view get(const ModKey& key) const;

    // Fails if the mod would keep more than its limit. A value may always be replaced by one that is no larger.
    Result<> set(const ModKey& key, std::string value);

    // Of one mod and owner, in order: those that start with `prefix.key`.
    std::vector<std::string> keys(const ModKey& prefix) const;

    // In order: those that start with `prefix` and have any value.
    std::vector<std::string> owners(const std::string& mod, const std::string& prefix) const;

    // Fails unless the mod may keep that many bytes more.
    Result<> check_room(std::string_view mod, int64_t growth) const;
    int64_t bytes_of_mod(std::string_view mod) const;

    bool has_uncommitted() const { return !unsaved_.empty(); }

    void data_edited(const DataEdited& edit) override;
    void add_to(Commit& commit) override;

private:
    void put(const ModKey& key, std::string value);

    std::map<ModKey, std::string> values_;
    std::map<std::string, int64_t, std::less<>> bytes_; // by mod, without its block data
    std::set<ModKey> unsaved_;
};

// On a block or an entity, a mod's value is the field "MOD:KEY" of its data. Gives `data`, which may be null, with one
// such field changed, or fails if the mod would have too much there.
Result<std::optional<BlockData>> with_mod_field(const BlockData* data, std::string_view mod, std::string_view key,
                                                std::string_view value);

std::string mod_field(std::string_view mod, std::string_view key);

// What the mod's fields there count towards its limits.
int64_t bytes_of_mod_fields(const BlockData* data, std::string_view mod);

} // namespace farvox::server
