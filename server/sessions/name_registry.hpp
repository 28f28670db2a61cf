// Decides who may use a name, and which character they play under it.
#pragma once

#include "server/moderation/moderation.hpp"
#include "server/store/world/world_store.hpp"

#include <variant>

namespace farvox::server {

struct FirstSeen {
    PublicKey key{};
    UnixTime time = 0;
    std::string name; // under which it came
};

// A name belongs for good to the first key that uses it, and nobody gets a new one that looks like another key's. A
// person keeps their character under a new name, and a bot gets one for each name.
class NameRegistry {
public:
    // `owner` has been given the whole world. On their first visit they may take any name, with its character.
    NameRegistry(const NameReader& stored, std::optional<PublicKey> owner) : stored_(stored), owner_(owner) {}

    // The record to keep() if they are let in. It changes nothing.
    Result<std::variant<StoredName, Refusal>> apply_for(std::string_view typed, const PublicKey& key, bool is_bot,
                                                        UnixTime date) const;

    // Also gives the character's other names to `name.key`, if it had another owner.
    Result<> keep(const StoredName& name);

    // Fails for a name that has never joined.
    Result<StoredName> find(std::string_view name) const;
    Result<std::vector<StoredName>> of_key(const PublicKey& key) const;

    Result<> note_leaving(std::string_view name, UnixTime date);

    // Under all of its names. The first is unknown if that of any name is.
    Result<Visits> visits_of(const PublicKey& key) const;

    // The oldest first.
    Result<std::vector<FirstSeen>> keys_first_seen_since(UnixTime time) const;

    void add_to(Commit& commit, uint64_t sequence);
    void report_saved(uint64_t saved_commit);

private:
    struct Unsaved {
        StoredName record;
        std::string look;
        uint64_t commit = 0; // 0 until it is in one
    };

    Result<std::vector<StoredName>> like(std::string_view name) const;
    template <typename Matches>
    std::vector<StoredName> with_unsaved(std::vector<StoredName> saved, Matches matches) const;

    const NameReader& stored_;
    std::optional<PublicKey> owner_;
    std::map<std::string, Unsaved> unsaved_; // by folded name
};

} // namespace farvox::server
