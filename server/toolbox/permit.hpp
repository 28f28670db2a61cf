// The rights of whoever uses a tool, for that one use, and what they have kept it from.
#pragma once

#include "common/building/tool_order.hpp"
#include "server/editing/task.hpp"
#include "server/sessions/players.hpp"
#include "server/toolbox/bystanders.hpp"
#include "server/toolbox/quota.hpp"
#include "server/world/event_bus.hpp"

namespace farvox::server {

// All of these outlive the tools.
struct PermitParts {
    const World& world;
    const ItemBook& items;
    Players& players;
    const EventBus& events;

    // Those in which that player may change nothing. It may leave out any that are not within the box.
    std::function<std::vector<Cuboid>(const Player&, const Cuboid&)> closed_areas;
    int32_t max_view = 0;
};

// Moderators and admins are staff: they have no quota, reach anywhere and pass all but guarded places. Only admins, who
// can give any item, may bring in what no player could place. The console is an admin whom no guard is asked about.
class Permit {
public:
    // Null stands for the console.
    Permit(const PermitParts& parts, Quota& quota, const Player* player, std::string tool);

    bool is_staff() const { return role_ >= Role::moderator; }
    bool is_admin() const { return role_ == Role::admin; }

    // By the player's role and mode as they are now. One who is not staff must still be there.
    Result<> check_rights();
    Result<> check_placeable(const Mix& mix);

    // Each checks the reach, asks the guards, and learns which areas are closed.
    Result<> admit_reading(const Cuboid& box);
    Result<> admit_changes(const Cuboid& box, std::span<const StateId> placed);

    // The two halves of that.
    Result<> check_reach(const Cuboid& box);
    Result<> admit(const Cuboid& box, bool changes, std::span<const StateId> placed);

    // All below is for what has been admitted.
    bool is_closed(BlockPos pos) const;
    Result<> check_all_open(const Cuboid& box);

    // Whether the block has a lock that the player cannot open.
    bool is_locked(BlockPos pos, const BlockData& data) const;

    // Takes the closed cells out, and gives how many. The chunk must be open.
    int64_t keep_out_of_closed(Patch& patch) const;

    // Fails if the change would bury another player, or shut one in.
    Result<> check_bystanders(const Cuboid& box, const PlannedBlock& planned);

    // Fails, and spends nothing, if less than that is left.
    Result<> spend(int64_t blocks, TimePoint now);

    // What a copy may take of a block's data, and what a paste may put down of it.
    std::optional<BlockData> copied(BlockPos pos, const BlockData& data);
    std::optional<BlockData> pasted(BlockPos pos, const BlockState& block, const BlockData& data, bool is_from_client);

    // For an undo or a redo, a chunk at a time.
    Result<> vet_revert(Patch& patch, bool is_charged, TimePoint now);

    // Notes the outcome for the answer.
    Error refuse(Outcome outcome, std::string text = {});
    Outcome refusal() const { return refusal_; }

    std::optional<int64_t> quota_left(TimePoint now) const;

    // Lines on what was left out, each after a line break.
    std::string remarks() const;

    ToolReport report;

private:
    const Player* player() const; // null once they have left
    int64_t keep_off_locks(Patch& patch) const;
    std::string placeable_items(std::string_view stored, size_t slots);

    const PermitParts& parts_;
    Quota& quota_;
    std::string tool_;
    std::optional<std::pair<PeerId, PlayerId>> session_;
    Quota::Payer payer_;
    Role role_ = Role::admin;
    std::vector<Cuboid> closed_; // near the admitted boxes
    Outcome refusal_ = Outcome::failed;
    int64_t withheld_containers_ = 0;
    int64_t thinned_containers_ = 0;
    int64_t blanked_signs_ = 0;
};

// What a patch takes of a quota. A sign's text or a container's items count as several blocks.
int64_t quota_cost(const Patch& patch);

} // namespace farvox::server
