#include "server/sessions/players.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/sim/edit_rules.hpp"
#include "protocol/wire/steady_messages.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// Each departure is a message to everyone. When hundreds leave at once, the news of some waits for later ticks.
constexpr size_t farewells_per_tick = 4000;

// Nothing if an outside tool has put the player where nobody can be.
std::optional<Body> body_of(const StoredPlayer& record) {
    const auto [x, y, z] = record.position;
    const double radius = limits::world_radius_blocks;
    if (std::abs(x) < radius && std::abs(z) < radius && y >= limits::world_bottom && y < limits::world_top + 1) {
        return Body{.position = {x, y, z}, .flying = record.flying};
    }
    return std::nullopt;
}

} // namespace

Players::Players(ServerLink& link, WorldStore& store, const ItemBook& items, size_t max_players)
    : link_(link), store_(store), items_(items), max_players_(max_players) {}

std::variant<Player*, Refusal> Players::admit(const message::Join& join, const Admission& admission, TimePoint now) {
    if (const Result<> valid = check_player_name(join.name); !valid) {
        return Refusal{CloseReason::bad_name, valid.error().message};
    }
    const Result<std::optional<StoredPlayer>> recalled = recall(join.name);
    if (!recalled) {
        log::error("{}", recalled.error().message);
        return Refusal{CloseReason::kicked, "the server cannot read its list of players; try again later"};
    }
    const std::optional<StoredPlayer>& record = *recalled;
    if (find(join.name) != nullptr || (record && record->key != admission.key)) {
        return Refusal{CloseReason::name_taken,
                       fmt::format("the name '{}' belongs to someone else on this server; choose another. If it is "
                                   "yours, ask an admin to rebind it to your key, {}",
                                   join.name, format_key(admission.key))};
    }
    if (players_.size() >= max_players_) {
        return Refusal{CloseReason::server_full, fmt::format("the server is full ({} players)", max_players_)};
    }

    const std::optional<Body> stored_body = record ? body_of(*record) : std::nullopt;
    Body body = stored_body ? *stored_body : Body{.position = admission.spawn()};
    body.flying = body.flying && admission.abilities.may_fly;
    const Gaze gaze = record ? Gaze{static_cast<uint16_t>(record->yaw), static_cast<int16_t>(record->pitch)} : Gaze();

    by_name_[fold_case(join.name)] = admission.peer;
    Player player{.info = {++last_id_, join.name, join.is_bot, join.outfit},
                  .folded_name = std::make_shared<const std::string>(fold_case(join.name)),
                  .peer = admission.peer,
                  .key = admission.key,
                  .ip = link_.address_of(admission.peer).ip,
                  .role = admission.role,
                  .mover = Mover(body, gaze, admission.abilities, now),
                  .inventory = StoredStacks::read(record ? record->inventory : "", inventory_slots, items_)};
    if (record) {
        player.health = static_cast<uint8_t>(std::clamp<int32_t>(record->health, 1, full_health));
        player.bed = record->bed;
    }
    Player& admitted = players_.emplace(admission.peer, std::move(player)).first->second;
    index_[admission.peer] = &admitted;
    bodies_.push_back(&admitted.mover.body());
    return &admitted;
}

StoredPlayer Players::record_of(const Player& player) const {
    const Body& body = player.mover.body();
    return {.name = player.info.name,
            .key = player.key,
            .position = {body.position.x, body.position.y, body.position.z},
            .yaw = player.mover.gaze().yaw,
            .pitch = player.mover.gaze().pitch,
            .flying = body.flying,
            .health = player.health,
            .inventory = player.inventory.write(items_),
            .bed = player.bed};
}

Result<std::optional<StoredPlayer>> Players::recall(const std::string& name) const {
    if (const auto found = departed_.find(fold_case(name)); found != departed_.end()) {
        return std::optional(found->second.record);
    }
    return store_.find_player(name);
}

Result<StoredPlayer> Players::recall_known(std::string_view name) const {
    const Result<std::optional<StoredPlayer>> recalled = recall(std::string(name));
    FARVOX_TRY(recalled);
    if (!*recalled) {
        return fail("nobody named '{}' has ever joined this server", escape_controls(name));
    }
    return **recalled;
}

Result<PublicKey> Players::key_of(std::string_view name) const {
    if (const auto online = by_name_.find(fold_case(name)); online != by_name_.end()) {
        return players_.at(online->second).key;
    }
    const Result<StoredPlayer> record = recall_known(name);
    FARVOX_TRY(record);
    return record->key;
}

Result<> Players::rebind(std::string_view name, const PublicKey& key) {
    Result<StoredPlayer> record = recall_known(name);
    FARVOX_TRY(record);
    record->key = key;
    departed_[fold_case(name)] = {*std::move(record)};
    return {};
}

void Players::introduce(const Player& player) {
    std::vector<PlayerInfo> others;
    for (const auto& [peer, other] : players_) {
        if (peer != player.peer) {
            others.push_back(other.info);
        }
    }
    send_list(player, others, true);
    came_.push_back(player.info);
    log::info("{} joined from {} with key {}", player.info.name, to_string(link_.address_of(player.peer)),
              format_key(player.key));
}

void Players::remove(PeerId peer) {
    if (const auto removed = players_.extract(peer)) {
        const Player& player = removed.mapped();
        by_name_.erase(*player.folded_name);
        departed_[*player.folded_name] = {record_of(player)};
        index_.erase(peer);
        std::erase(bodies_, &player.mover.body());
        went_.push_back(player.info.id);
    }
}

void Players::tell_news() {
    if (came_.empty() && went_.empty()) {
        return;
    }
    const size_t count = std::min(went_.size(), farewells_per_tick / std::max<size_t>(players_.size(), 1) + 1);
    const std::span<const PlayerId> told(went_.data(), count);
    const auto tell_departures = [&](const Player& player, bool of_newcomers) {
        for (const PlayerId id : told) {
            if (of_newcomers == (!came_.empty() && id >= came_.front().id)) {
                send(player, Channel::world, message::PlayerLeft{id});
            }
        }
    };
    for (const auto& [peer, player] : players_) {
        // Whoever takes the place of their own lost connection leaves before they come.
        tell_departures(player, false);
        // A newcomer has been told of those who came earlier.
        send_list(player, {std::ranges::upper_bound(came_, player.info.id, {}, &PlayerInfo::id), came_.end()}, false);
        tell_departures(player, true);
    }
    came_.clear();
    went_.erase(went_.begin(), went_.begin() + std::ssize(told));
}

void Players::send_list(const Player& player, std::span<const PlayerInfo> listed, bool were_here) {
    while (!listed.empty()) {
        const std::span<const PlayerInfo> part = listed.first(std::min(listed.size(), limits::items_per_message));
        send(player, Channel::world, message::PlayersJoined{{part.begin(), part.end()}, were_here});
        listed = listed.subspan(part.size());
    }
}

bool Players::would_trap_anyone(const BlockState& state, BlockPos pos) const {
    return state.solid && std::ranges::any_of(bodies_, [&](const Body* body) {
               return std::abs(body->position.x - pos.x) < 2 && would_trap(state, pos, body->position);
           });
}

Player* Players::find(PeerId peer) {
    const auto found = index_.find(peer);
    return found == index_.end() ? nullptr : found->second;
}

Player* Players::find(std::string_view name) {
    const auto found = by_name_.find(fold_case(name));
    return found == by_name_.end() ? nullptr : find(found->second);
}

void Players::send(const Player& player, Channel channel, const ServerMessage& message) {
    link_.send(player.peer, channel, encode_transient(message));
}

void Players::tell_others(const Player& player, const ServerMessage& message) {
    const Bytes encoded = encode_message(message);
    for (const auto& [peer, other] : players_) {
        if (peer != player.peer) {
            link_.send(peer, Channel::world, encoded);
        }
    }
}

void Players::say(const std::string& from, const std::string& text) {
    tell_news(); // so that nobody speaks before they have come
    log::info("<{}> {}", from.empty() ? "server" : from, text);
    const Bytes encoded = encode_message(message::Chat{from, text});
    for (const auto& [peer, player] : players_) {
        link_.send(peer, player.has_welcome ? Channel::chat : Channel::world, encoded);
    }
}

void Players::add_to(Commit& commit, uint64_t sequence, bool moved_too) {
    for (auto& [name, departed] : departed_) {
        if (departed.commit == 0) {
            departed.commit = sequence;
            commit.players.push_back(departed.record);
        }
    }
    for (auto& [peer, player] : players_) {
        const Body& body = player.mover.body();
        if (std::exchange(player.must_save, false)) {
            player.saved_position = body.position;
            commit.players.push_back(record_of(player));
        } else if (moved_too && std::exchange(player.saved_position, body.position) != body.position) {
            commit.moves.push_back({.folded_name = player.folded_name,
                                    .position = {body.position.x, body.position.y, body.position.z},
                                    .yaw = player.mover.gaze().yaw,
                                    .pitch = player.mover.gaze().pitch,
                                    .flying = body.flying});
        }
    }
}

void Players::report_saved(uint64_t saved_commit) {
    std::erase_if(departed_,
                  [&](const auto& entry) { return entry.second.commit != 0 && entry.second.commit <= saved_commit; });
    for (auto& [peer, player] : players_) {
        std::optional<RequestId> through;
        for (auto& unsaved = player.unsaved_edits; !unsaved.empty() && unsaved.front().commit <= saved_commit;) {
            through = unsaved.front().through;
            unsaved.pop_front();
        }
        if (through) {
            send(player, Channel::world, message::Saved{*through});
        }
    }
}

} // namespace farvox::server
