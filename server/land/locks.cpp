#include "server/land/locks.hpp"

#include "server/land/builders.hpp"
#include "server/rules/items/belongings.hpp"

namespace farvox::server {
namespace {

// A container with a behaviour has rules of its own, as a grave or a shop does.
bool is_lockable(const BlockState& block) {
    return block.slots > 0 && block.behaviour.empty();
}

const Landowner* owner_named(const Claims& claims, std::string_view key_text) {
    const Result<PublicKey> key = parse_key(key_text);
    return key ? claims.find_heir(*key) : nullptr;
}

} // namespace

Locks::Locks(const PlayParts& play, EventBus& events, Claims& claims, const HistoryReader& history)
    : play_(play), claims_(claims), history_(history) {
    events.follow<PlaceEvent>([this](const PlaceEvent& event) {
        if (is_lockable(event.block)) {
            std::erase_if(unsaved_,
                          [&](const auto& entry) { return entry.second.commit <= play_.world.saved_commit(); });
            unsaved_[event.pos] = {event.player.key, play_.world.next_commit()};
        }
    });

    // A lock that has lapsed would hold again if its owner came back, on what others have put there since.
    events.follow<ContainerEvent>([this](const ContainerEvent& event) {
        if (!field_of(play_.world.data(event.pos), lock_field).empty() && owner_at(event.pos) == nullptr) {
            static_cast<void>(write(event.player, event.pos, "")); // the move has just been written there
        }
    });
}

// The field is the owner's key, and after a space that of the land's owner if there was one.
const Landowner* Locks::owner_at(BlockPos pos) const {
    const std::string_view lock = field_of(play_.world.data(pos), lock_field);
    return lock.empty() ? nullptr : owner_named(claims_, lock.substr(0, lock.find(' ')));
}

Result<> Locks::lock(const Player& player, BlockPos pos) {
    if (!is_lockable(play_.world.state_at(pos))) {
        return fail("only a chest, a barrel or the like can be locked");
    }
    if (const Verdict access = play_.events.ask(AccessEvent{player, pos}); !access) {
        return fail(ErrorCode::not_allowed, "{}", access.text.empty() ? describe(access.outcome) : access.text);
    }
    if (const Landowner* owner = owner_at(pos)) {
        return fail("{} locked it already", owner->key == player.key ? "you have" : owner->name + " has");
    }
    if (const Landowner* heir = claims_.find_heir(player.key); heir != nullptr && heir->key != player.key) {
        return fail(ErrorCode::not_allowed, "your key was replaced by {}'s new one, and locks nothing", heir->name);
    }
    const Landowner* host = claims_.owner_of(plot_of(pos));
    if (host == nullptr || host->key != player.key) {
        FARVOX_TRY(check_placed_by(player, pos));
    }
    const std::string lock = format_key(player.key) + (host != nullptr ? " " + format_key(host->key) : "");
    FARVOX_TRY(claims_.enrol(player.key, player.info.name));
    for (auto& [peer, other] : play_.players.all()) {
        if (other.container == pos && other.key != player.key) {
            close_container(play_, other);
        }
    }
    return write(player, pos, lock);
}

Result<> Locks::unlock(const Player& player, BlockPos pos) {
    const Landowner* owner = owner_at(pos);
    if (owner == nullptr) {
        return fail("that is not locked");
    }
    const std::string_view lock = field_of(play_.world.data(pos), lock_field);
    const Landowner* host = owner_named(claims_, lock.substr(lock.find(' ') + 1));
    const bool is_host = host != nullptr && host->key == player.key && host == claims_.owner_of(plot_of(pos));
    if (owner->key != player.key && !is_host && player.role < Role::moderator) {
        return fail(ErrorCode::not_allowed, "only {} can unlock it", owner->name);
    }
    return write(player, pos, "");
}

Result<> Locks::check_placed_by(const Player& player, BlockPos pos) const {
    std::optional<PublicKey> placer;
    if (const auto fresh = unsaved_.find(pos);
        fresh != unsaved_.end() && fresh->second.commit > play_.world.saved_commit()) {
        placer = fresh->second.player;
    } else {
        const std::string actor = FARVOX_TRY(find_placer(history_, play_.world.registry(), pos));
        const Result<PublicKey> key = play_.players.key_of(actor);
        placer = key ? std::optional(*key) : std::nullopt;
    }
    return placer == player.key ? Result<>()
                                : fail(ErrorCode::not_allowed,
                                       "you can lock only a chest that you have placed, or one on your own land");
}

Result<> Locks::write(const Player& player, BlockPos pos, std::string_view lock) {
    const Outcome written =
        play_.world.set_data(pos, with_field(play_.world.data(pos), lock_field, lock), {player.info.name});
    return written == Outcome::accepted ? Result<>() : fail("{}", describe(written));
}

} // namespace farvox::server
