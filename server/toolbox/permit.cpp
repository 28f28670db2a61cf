#include "server/toolbox/permit.hpp"

#include "server/rules/events.hpp"
#include "server/toolbox/limits.hpp"
#include "server/toolbox/tool_events.hpp"
#include "server/world/place_queries.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr int64_t blocks_per_data = 16;
constexpr int64_t data_bytes_per_block = 8;

// A block of two cells changes its other cell, and that may hold a part of another.
constexpr int32_t two_cell_margin = 2;

std::string counted(int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string wait_in_words(int64_t seconds) {
    constexpr int64_t minute = 60;
    return seconds < 2 * minute ? counted(seconds, "second") : counted((seconds + minute - 1) / minute, "minute");
}

bool any_contains(std::span<const Cuboid> boxes, BlockPos pos, int32_t margin = 0) {
    return std::ranges::any_of(
        boxes, [&](const Cuboid& box) { return (margin == 0 ? box : box.grown(margin)).contains(pos); });
}

} // namespace

Permit::Permit(const PermitParts& parts, Quota& quota, const Player* player, std::string tool)
    : parts_(parts), quota_(quota), tool_(std::move(tool)) {
    if (player != nullptr) {
        session_ = {player->peer, player->info.id};
        payer_ = {player->key, player->ip};
        role_ = player->role;
    }
}

const Player* Permit::player() const {
    const Player* found = session_ ? parts_.players.find(session_->first) : nullptr;
    return found != nullptr && session_ && found->info.id == session_->second ? found : nullptr;
}

Error Permit::refuse(Outcome outcome, std::string text) {
    refusal_ = outcome;
    return {text.empty() ? std::string(describe(outcome)) : std::move(text), ErrorCode::not_allowed};
}

Result<> Permit::check_rights() {
    const Player* user = player();
    if (user == nullptr) {
        return is_staff() ? Result<>() : refuse(Outcome::cancelled, "the player has left");
    }
    role_ = user->role;
    const bool reverts = tool_ == "undo" || tool_ == "redo";
    const Role needed = reverts ? Role::moderator : Role::admin;
    if (role_ < Role::builder) {
        return refuse(Outcome::not_allowed, fmt::format("only the server's builders may use {}", tool_));
    }
    if (role_ < needed && user->is_spectating) {
        return refuse(Outcome::not_allowed, fmt::format("stop spectating to use {}", tool_));
    }
    if (role_ < needed && user->mode != GameMode::creative) {
        return refuse(Outcome::not_allowed,
                      fmt::format("only the server's {}s may use {} outside creative", name_of(needed), tool_));
    }
    if (!is_staff() && !reverts && quota_.size() == 0) {
        return refuse(Outcome::not_allowed, fmt::format("only the server's moderators may use {}", tool_));
    }
    return {};
}

Result<> Permit::check_placeable(const Mix& mix) {
    for (const MixPart& part : mix) {
        if (const BlockState& block = parts_.world.registry()[part.state];
            !is_admin() && part.state != air && !block.placeable) {
            return refuse(Outcome::bad_block, fmt::format("{} cannot be placed", block.text));
        }
    }
    return {};
}

Result<> Permit::admit_reading(const Cuboid& box) {
    FARVOX_TRY(check_reach(box));
    return admit(box, false, {});
}

Result<> Permit::admit_changes(const Cuboid& box, std::span<const StateId> placed) {
    FARVOX_TRY(check_reach(box));
    return admit(box, true, placed);
}

Result<> Permit::check_reach(const Cuboid& box) {
    FARVOX_TRY(check_rights());
    const Player* user = player();
    if (user == nullptr || is_staff()) {
        return {};
    }
    const int32_t reach = std::min(limits::tool_reach_blocks, parts_.max_view);
    const BlockPos feet = block_at(user->mover.body().position);
    const Cuboid within = Cuboid{feet, feet}.grown(reach);
    if (!within.contains(box.low) || !within.contains(box.high)) {
        return refuse(Outcome::out_of_reach,
                      fmt::format("the tools reach {} blocks from where you are; go nearer, or do it in parts", reach));
    }
    return {};
}

Result<> Permit::admit(const Cuboid& box, bool changes, std::span<const StateId> placed) {
    const Player* user = player();
    if (user == nullptr) {
        return check_rights(); // A builder may have left since the reach was checked.
    }
    std::set<std::string> names;
    for (const StateId state : placed) {
        names.insert(parts_.world.registry()[state].name);
    }
    if (const Verdict allowed = parts_.events.ask(ToolEvent{*user, tool_, box, changes, {names.begin(), names.end()}});
        !allowed) {
        return refuse(allowed.outcome, allowed.text);
    }
    std::vector<Cuboid> areas = parts_.closed_areas(*user, box.grown(two_cell_margin));
    if (changes) {
        const Cuboid around = box.grown(two_cell_margin).clipped_to_world();
        std::ranges::copy(guarded_boxes(parts_.world.places(), around), std::back_inserter(areas));
    }
    for (const Cuboid& area : areas) {
        if (area.overlaps(box.grown(two_cell_margin)) && std::ranges::count(closed_, area) == 0) {
            closed_.push_back(area);
        }
    }
    return {};
}

bool Permit::is_closed(BlockPos pos) const {
    return any_contains(closed_, pos);
}

Result<> Permit::check_all_open(const Cuboid& box) {
    if (std::ranges::any_of(closed_, [&](const Cuboid& area) { return area.overlaps(box.grown(two_cell_margin)); })) {
        return refuse(Outcome::protected_area, "a part of that is in a protected area, or within two blocks of one");
    }
    return {};
}

bool Permit::is_locked(BlockPos pos, const BlockData& data) const {
    if (is_staff() || data.field(lock_field).empty()) {
        return false;
    }
    const Player* user = player();
    return user == nullptr || !parts_.events.ask(AccessEvent{*user, pos});
}

int64_t Permit::keep_off_locks(Patch& patch) const {
    const ChunkData* data = parts_.world.data_in(patch.key);
    if (is_staff() || data == nullptr || data->blocks().empty()) {
        return 0;
    }
    const auto is_on_lock = [&](const auto& change) {
        const auto held = data->blocks().find(patch.key.block(LocalPos::from_index(change.cell)));
        return held != data->blocks().end() && is_locked(held->first, held->second);
    };
    std::erase_if(patch.data, is_on_lock);
    return static_cast<int64_t>(std::erase_if(patch.blocks, is_on_lock));
}

int64_t Permit::keep_out_of_closed(Patch& patch) const {
    const int64_t locked = keep_off_locks(patch);
    constexpr int last = chunk_size - 1;
    const Cuboid chunk = Cuboid{patch.key.block(), patch.key.block({last, last, last})}.grown(two_cell_margin);
    std::vector<Cuboid> near;
    std::ranges::copy_if(closed_, std::back_inserter(near), [&](const Cuboid& area) { return area.overlaps(chunk); });
    if (near.empty()) {
        return locked;
    }
    const BlockRegistry& blocks = parts_.world.registry();
    const auto pos_of = [&](uint16_t cell) { return patch.key.block(LocalPos::from_index(cell)); };
    std::erase_if(patch.data, [&](const Patch::Data& data) { return any_contains(near, pos_of(data.cell)); });
    return locked + static_cast<int64_t>(std::erase_if(patch.blocks, [&](const CellEdit& edit) {
               const BlockPos pos = pos_of(edit.cell);
               const bool has_two_cells =
                   blocks[edit.state].other_part || blocks[parts_.world.block(pos).value_or(air)].other_part;
               return any_contains(near, pos, has_two_cells ? two_cell_margin : 0);
           }));
}

Result<> Permit::check_bystanders(const Cuboid& box, const PlannedBlock& planned) {
    if (is_staff()) {
        return {};
    }
    const PlannedBlock where_open = [&](BlockPos pos, StateId present) {
        return box.contains(pos) && !is_closed(pos) ? planned(pos, present) : present;
    };
    const Player* user = player();
    for (const auto& [peer, other] : parts_.players.all()) {
        const Peril peril = &other == user || other.is_spectating
                                ? Peril::none
                                : peril_for(parts_.world, other.mover.body(), box, where_open);
        if (peril != Peril::none) {
            return refuse(
                Outcome::body_in_the_way,
                fmt::format("that would {} {}", peril == Peril::buried ? "bury" : "shut in", other.info.name));
        }
    }
    return {};
}

Result<> Permit::spend(int64_t blocks, TimePoint now) {
    if (is_staff()) {
        return {};
    }
    if (blocks > quota_.size()) {
        return refuse(Outcome::over_quota,
                      fmt::format("that takes {} of your quota, which is {} an hour; do it in parts",
                                  count_blocks(blocks), quota_.size()));
    }
    if (const int64_t left = quota_.left(payer_, now); blocks > left) {
        const auto wait = std::chrono::ceil<std::chrono::seconds>(quota_.wait_for(payer_, blocks, now));
        report.retry_seconds = static_cast<uint32_t>(std::max<int64_t>(wait.count(), 1));
        return refuse(
            Outcome::over_quota,
            fmt::format("that takes {} of your quota, and {} are left; there will be enough in {}. It refills by "
                        "{} an hour, and all players at your address share it",
                        count_blocks(blocks), left, wait_in_words(report.retry_seconds), quota_.size()));
    }
    quota_.spend(payer_, blocks, now);
    return {};
}

std::optional<int64_t> Permit::quota_left(TimePoint now) const {
    return is_staff() ? std::nullopt : std::optional(quota_.left(payer_, now));
}

// What a mod keeps on a block may be a secret, a balance or a lock, so it stays behind, and so do the items that it
// guards.
std::optional<BlockData> Permit::copied(BlockPos pos, const BlockData& data) {
    if (is_admin()) {
        return data;
    }
    BlockData::Fields fields = data.fields();
    const bool has_mods_fields = std::erase_if(fields, [](const auto& field) {
                                     return field.first != text_field && field.first != items_field;
                                 }) > 0;
    if (fields.contains(items_field)) {
        const Player* user = player();
        if (has_mods_fields || user == nullptr || !parts_.events.ask(AccessEvent{*user, pos})) {
            fields.erase(items_field);
            ++withheld_containers_;
        }
    }
    return BlockData::of(std::move(fields));
}

std::optional<BlockData> Permit::pasted(BlockPos pos, const BlockState& block, const BlockData& data,
                                        bool is_from_client) {
    BlockData::Fields fields = data.fields();
    std::erase_if(fields, [&](const auto& field) {
        return field.first == text_field    ? !block.holds_text
               : field.first == items_field ? block.slots == 0
                                            : !is_admin();
    });
    if (const Player* user = player();
        !is_admin() && fields.contains(text_field) &&
        (user == nullptr || !parts_.events.ask(WriteEvent{*user, pos, fields[text_field]}))) {
        fields.erase(text_field);
        ++blanked_signs_;
    }
    std::string items;
    if (is_from_client && fields.contains(items_field)) {
        items = placeable_items(fields[items_field], block.slots);
        fields[items_field] = items;
    }
    return BlockData::of(std::move(fields));
}

// Anyone can write a blueprint. So unless an admin brings it, its containers keep only plain blocks, which creative has
// without end.
std::string Permit::placeable_items(std::string_view stored, size_t slots) {
    StoredStacks contents = StoredStacks::read(stored, slots, parts_.items);
    bool is_thinned = !std::exchange(contents.unknown, {}).empty();
    for (ItemStack& stack : contents.stacks) {
        const ItemType& type = parts_.items[stack.item];
        const bool is_allowed = stack.empty() || is_admin() || (type.block != air && stack.data.empty());
        const ItemStack kept = is_allowed ? stack.with_count(std::min<int>(stack.count, type.max_stack)) : ItemStack();
        is_thinned = is_thinned || kept != stack;
        stack = kept;
    }
    thinned_containers_ += is_thinned ? 1 : 0;
    return contents.write(parts_.items);
}

Result<> Permit::vet_revert(Patch& patch, bool is_charged, TimePoint now) {
    std::optional<Cuboid> box;
    const auto include = [&](uint16_t cell) {
        const BlockPos pos = patch.key.block(LocalPos::from_index(cell));
        box = box ? box->joined({pos, pos}) : Cuboid{pos, pos};
    };
    std::set<StateId> placed;
    for (const CellEdit& edit : patch.blocks) {
        include(edit.cell);
        placed.insert(edit.state);
    }
    for (const Patch::Data& data : patch.data) {
        include(data.cell);
    }
    if (!box) {
        return {};
    }
    FARVOX_TRY(check_rights());
    FARVOX_TRY(admit(*box, true, std::vector(placed.begin(), placed.end())));
    report.protected_blocks += keep_out_of_closed(patch);
    FARVOX_TRY(check_bystanders(*box, [&](BlockPos pos, StateId present) {
        const auto edit = std::ranges::lower_bound(patch.blocks, local_of(pos).index(), {}, &CellEdit::cell);
        return edit != patch.blocks.end() && edit->cell == local_of(pos).index() ? edit->state : present;
    }));
    return is_charged && quota_.size() > 0 ? spend(quota_cost(patch), now) : Result<>();
}

std::string Permit::remarks() const {
    std::string lines;
    const auto add = [&](int64_t count, std::string_view what, std::string_view noun) {
        lines += count > 0 ? fmt::format("\n{}: {}", what, counted(count, noun)) : "";
    };
    add(report.protected_blocks, "left alone, in protected areas", "block");
    add(withheld_containers_, "copied empty, since you may not open them", "container");
    add(thinned_containers_, "pasted without the items that you could not bring in", "container");
    add(blanked_signs_, "left blank, since you may not write that", "sign");
    add(report.unknown, "left out, since this server lacks them or you may not place them", "block");
    return report.unknown > 0 ? fmt::format("{} ({})", lines, fmt::join(report.unknown_names, ", ")) : lines;
}

int64_t quota_cost(const Patch& patch) {
    int64_t cost = std::ssize(patch.blocks);
    for (const Patch::Data& each : patch.data) {
        cost += each.data ? blocks_per_data + std::ssize(each.data->bytes) / data_bytes_per_block : 1;
    }
    return cost;
}

} // namespace farvox::server
