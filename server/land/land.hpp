// The rules of land: who may claim what, what a claim or a lock keeps out, and when they end. All of it holds whether
// or not a mod runs.
#pragma once

#include "common/jobs/jobs.hpp"
#include "server/forms/web_marks.hpp"
#include "server/land/border_feed.hpp"
#include "server/land/builders.hpp"
#include "server/land/locks.hpp"
#include "server/land/revocations.hpp"
#include "server/land/zone_rules.hpp"

namespace farvox::server {

// Asked once the engine has no objection, and told when the column is theirs.
struct ClaimEvent {
    const Player& player;
    Cuboid box;
};

// All of these outlive the land.
struct LandParts {
    const PlayParts& play;
    EventBus& events;
    EntityColumns& entity_columns;
    const WorldFolder& folder;
    Jobs& jobs;
    WebMarks& web_marks;
    const LandSettings& settings;
    const int32_t& spawn_protection;
    std::function<UnixTime()> wall_clock;
    std::function<void(std::function<void(const Result<>&)>)> when_saved;
    std::function<void()> on_claims_changed;
};

class Land {
public:
    using Done = std::function<void(const Result<>&)>;

    Land(LandParts parts, const ClaimRecords& stored);
    Land(const Land&) = delete;
    Land& operator=(const Land&) = delete;

    const Claims& claims() const { return claims_; }
    const Zones& zones() const { return zones_; }
    Locks& locks() { return locks_; }
    UnixTime date() const { return parts_.wall_clock(); }

    // Calls `done` once and later, since a worker reads the column's history. A failure that it returns is the only
    // answer.
    Result<> claim(const Player& player, Plot plot, Done done);
    void release(Plot plot);

    // For staff, who know whose it is: neither the quota nor the history has a say.
    Result<> grant(const PublicKey& key, std::string_view name, Plot plot);

    // Both as Revocations'.
    void revoke(Revocation taken, OperationId operation);
    std::string revert(const Operation& reverted, OperationId by);

    // Gives a lost key's land, locks, guests and invitations to its new one.
    void hand_over(const PublicKey& from, const PublicKey& to);

    // In all of the owner's land, present and future.
    Result<> share(const Player& owner, const PublicKey& guest, std::string_view guest_name);
    Result<> unshare(const PublicKey& owner, const PublicKey& guest);

    int32_t quota_of(const PublicKey& key) const;

    // With nothing, the setting counts again. What they have stays.
    Result<> set_quota(const PublicKey& key, std::string_view name, std::optional<int32_t> quota);

    // The parts of `box` in which a player changes nothing, but for regions.
    std::vector<Cuboid> closed_to(const Player& player, const Cuboid& box) const;

    // The player's creatures that are where the border or a region does not let them go. It loads them.
    Result<std::vector<Entity*>> find_stranded(const Player& player, TimePoint now) const;

    // Of the nine columns around a claimed one, row by row from -X and -Z, a bit for each that has the same owner.
    std::optional<uint16_t> same_owner_around(Plot plot) const;

    // After a change to the regions, the roles or the settings.
    void follow_moderation();

    void tick(TimePoint now);
    void add_to(ClaimRecords& commit) { claims_.add_to(commit); }

private:
    struct Request {
        PeerId peer = 0;
        Plot plot;
        Done done;
        JobHandle job;
    };

    // land_claiming.cpp
    Result<> check_claim(const Player& player, Plot plot) const;
    Result<> check_quota(const PublicKey& key) const;
    Result<> check_ground(Plot plot) const;
    void read_history(PlayerId id);
    void finish_claim(PlayerId id, const Result<ColumnBuilders>& builders);
    Result<> check_builders(const Player& player, const ColumnBuilders& builders) const;

    Verdict check_access(const Player& player, BlockPos pos) const;
    void note_presence(const Player& player);
    void expire_some();
    void publish_changes();
    void mark_on_web(Plot plot);

    LandParts parts_;
    Claims claims_;
    Revocations revocations_{claims_};
    Locks locks_;
    Zones zones_;
    ZoneRules zone_rules_;
    BorderFeed feed_;
    std::map<PlayerId, Request> requests_;
    PublicKey last_checked_{}; // for expiry: owners take turns
    bool is_on_web_ = false;
};

} // namespace farvox::server
