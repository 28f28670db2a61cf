#include "server/sessions/players.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "protocol/net/turns.hpp"
#include "protocol/wire/steady_messages.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

// Each departure is a message to everyone. When hundreds leave at once, the news of some waits for later ticks.
constexpr size_t farewells_per_tick = 4000;

constexpr int full_breath_ticks = full_breath * ticks_per_second;
constexpr double fastest_fall = 256; // blocks a second, with room to spare

// Nothing if an outside tool has put the player where nobody can be.
std::optional<Body> body_of(const StoredPlayer& record) {
    const auto [x, y, z] = record.position;
    const double radius = limits::world_radius_blocks;
    if (std::abs(x) < radius && std::abs(z) < radius && y >= limits::world_bottom && y < limits::world_top + 1) {
        const double fall_speed = std::abs(record.fall_speed) < fastest_fall ? record.fall_speed : 0;
        return Body{
            .position = {x, y, z}, .velocity = {0, record.flying ? 0 : -fall_speed, 0}, .flying = record.flying};
    }
    return std::nullopt;
}

Refusal refusal_for(const Error& error) {
    log::error("{}", error.message);
    return {CloseReason::kicked, "the server cannot read its list of players; try again later"};
}

} // namespace

Players::Players(ServerLink& link, WorldStore& store, Entities& entities, const ItemBook& items, size_t max_players,
                 std::optional<PublicKey> owner, std::function<UnixTime()> wall_clock)
    : link_(link), store_(store), entities_(entities), items_(items), max_players_(max_players),
      names_(store.names(), owner), wall_clock_(std::move(wall_clock)) {}

std::variant<StoredName, Refusal> Players::apply_for(const message::Join& join, const PublicKey& key) const {
    const auto verdict = names_.apply_for(join.name, key, join.is_bot, wall_clock_());
    return verdict ? *verdict : refusal_for(verdict.error());
}

std::variant<Player*, Refusal> Players::admit(const message::Join& join, const Admission& admission, TimePoint now) {
    const StoredName& name = admission.name;
    FARVOX_ASSERT(find_playing(name.character) == nullptr && find(name.name) == nullptr);
    if (players_.size() >= max_players_) {
        return Refusal{CloseReason::server_full, fmt::format("the server is full ({} players)", max_players_)};
    }
    const Result<std::optional<StoredPlayer>> recalled = recall(name.character);
    if (const Result<> kept = recalled ? names_.keep(name) : recalled.error(); !kept) {
        return refusal_for(kept.error());
    }

    const StoredPlayer record = recalled->value_or(StoredPlayer{.health = full_health});
    const std::optional<Body> stored_body = *recalled ? body_of(record) : std::nullopt;
    const Body body = stored_body.value_or(Body());
    const Gaze gaze{static_cast<uint16_t>(record.yaw), static_cast<int16_t>(record.pitch)};

    by_name_[fold_case(name.name)] = admission.peer;
    by_character_[name.character] = admission.peer;
    Entity& entity =
        entities_.spawn({.kind = entities_.player_kind(),
                         .body = body,
                         .gaze = gaze,
                         .health = static_cast<uint16_t>(std::clamp<int32_t>(record.health, 1, full_health))});
    Player player{.info = {++last_id_, name.name, join.is_bot, join.outfit},
                  .character = std::make_shared<const std::string>(name.character),
                  .peer = admission.peer,
                  .key = name.key,
                  .ip = link_.address_of(admission.peer).ip,
                  .session = join.session,
                  .role = admission.role,
                  .shows_forms = join.shows_forms,
                  .entity = entity,
                  .mover = Mover(entities_, entity, now),
                  .has_place = stored_body.has_value(),
                  .overrides = Overrides::read(record.overrides),
                  .bed = record.bed,
                  .breath_ticks = full_breath_ticks - std::clamp(record.breath_spent, 0, full_breath_ticks)};
    player.set_belongings(StoredStacks::read(record.inventory, player_slots, items_));
    player.info.armour = items_of(player.armour);
    Player& admitted = players_.emplace(admission.peer, std::move(player)).first->second;
    index_[admission.peer] = &admitted;
    if (admitted.overrides.find(Overrides::by_staff, Overrides::Setting::spectating)) {
        mark_spectating(admitted, true);
    }
    return &admitted;
}

StoredPlayer Players::record_of(const Player& player) const {
    const Body& body = player.mover.body();
    return {.name = fold_case(player.info.name) == *player.character ? player.info.name : *player.character,
            .key = player.key,
            .position = {body.position.x, body.position.y, body.position.z},
            .yaw = player.mover.gaze().yaw,
            .pitch = player.mover.gaze().pitch,
            .flying = body.flying,
            .health = player.entity.health,
            .inventory = player.belongings().write(items_),
            .bed = player.bed,
            .fall_speed = player.mover.fall_speed(),
            .breath_spent = full_breath_ticks - player.breath_ticks,
            .overrides = player.overrides.write()};
}

Result<std::optional<StoredPlayer>> Players::recall(const std::string& character) const {
    if (const auto found = departed_.find(character); found != departed_.end()) {
        return std::optional(found->second.record);
    }
    return store_.find_player(character);
}

Result<std::string> Players::character_of(std::string_view name) const {
    const StoredName record = FARVOX_TRY(names_.find(name));
    return record.character;
}

Result<PublicKey> Players::key_of(std::string_view name) const {
    const StoredName record = FARVOX_TRY(names_.find(name));
    return record.key;
}

Result<> Players::rebind(std::string_view name, const PublicKey& key) {
    StoredName record = FARVOX_TRY(names_.find(name));
    FARVOX_ASSERT(find_playing(record.character) == nullptr);
    std::optional<StoredPlayer> character = FARVOX_TRY(recall(record.character));
    record.key = key;
    FARVOX_TRY(names_.keep(record));
    if (character) {
        character->key = key;
        departed_[record.character] = {*std::move(character)};
    }
    return {};
}

Result<std::vector<std::string>> Players::names_of(const PublicKey& key) const {
    const std::vector<StoredName> records = FARVOX_TRY(names_.of_key(key));
    std::vector<std::string> names(records.size());
    std::ranges::transform(records, names.begin(), &StoredName::name);
    return names;
}

Result<std::optional<BlockPos>> Players::edit_inventory(std::string_view name,
                                                        const std::function<void(Stacks)>& edit) {
    const Result<StoredName> found = names_.find(name);
    if (!found) {
        return found.error().code == ErrorCode::not_found ? Result<std::optional<BlockPos>>(std::nullopt)
                                                          : found.error();
    }
    if (Player* player = find_playing(found->character)) {
        StoredStacks belongings = player->belongings();
        edit(belongings.stacks);
        player->set_belongings(std::move(belongings));
        player->must_save = true;
        tell_inventory(*player);
        return block_at(player->mover.body().position);
    }

    std::optional<StoredPlayer> record = FARVOX_TRY(recall(found->character));
    const std::optional<Body> body = record ? body_of(*record) : std::nullopt;
    if (!record || !body) {
        return std::nullopt;
    }
    StoredStacks inventory = StoredStacks::read(record->inventory, player_slots, items_);
    edit(inventory.stacks);
    record->inventory = inventory.write(items_);
    departed_[found->character] = {*std::move(record)};
    return block_at(body->position);
}

Result<StoredPlayer> Players::find_character(std::string_view name) {
    const std::string character = FARVOX_TRY(character_of(name));
    if (const Player* player = find_playing(character)) {
        return record_of(*player);
    }
    std::optional<StoredPlayer> record = FARVOX_TRY(recall(character));
    if (!record) {
        return fail(ErrorCode::not_found, "{} has no character in this world yet", name);
    }
    return *std::move(record);
}

Result<> Players::edit_absent(std::string_view name, const std::function<void(StoredPlayer&)>& edit) {
    const std::string character = FARVOX_TRY(character_of(name));
    FARVOX_ASSERT(find_playing(character) == nullptr);
    StoredPlayer record = FARVOX_TRY(find_character(name));
    edit(record);
    departed_[character] = {std::move(record)};
    return {};
}

void Players::set_spectating(Player& player, bool is_spectating) {
    if (player.is_spectating == is_spectating) {
        return;
    }
    tell_news(); // so that nobody goes before they have come
    tell_others(player, message::PlayerLeft{player.info.id});
    mark_spectating(player, is_spectating);
    tell_others(player, message::PlayersJoined{{player.info}, false});
}

void Players::mark_spectating(Player& player, bool is_spectating) {
    player.is_spectating = is_spectating;
    entities_.set_hidden(player.entity, is_spectating);
    if (is_spectating) {
        spectators_.insert(player.info.id);
    } else {
        spectators_.erase(player.info.id);
    }
}

void Players::introduce(const Player& player) {
    std::vector<PlayerInfo> others;
    for (const auto& [peer, other] : players_) {
        if (peer != player.peer && !other.is_spectating) {
            others.push_back(other.info);
        }
    }
    send_list(player, others, true);
    if (!player.is_spectating) {
        came_.push_back(player.info);
    }
    log::info("{} joined from {} with key {}", player.info.name, to_string(link_.address_of(player.peer)),
              format_key(player.key));
}

void Players::remove(PeerId peer) {
    if (const auto removed = players_.extract(peer)) {
        const Player& player = removed.mapped();
        by_name_.erase(fold_case(player.info.name));
        by_character_.erase(*player.character);
        departed_[*player.character] = {record_of(player)};
        if (const Result<> noted = names_.note_leaving(player.info.name, wall_clock_()); !noted) {
            log::error("{}", noted.error().message);
        }
        index_.erase(peer);
        entities_.remove(player.entity);
        if (spectators_.erase(player.info.id) == 0) {
            went_.push_back(player.info.id);
        }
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
    bool traps = false;
    const auto look_into = [&](const SpatialIndex::Bucket& bucket) {
        traps =
            traps || std::ranges::any_of(bucket.members.all(), [&](const Entity* entity) {
                return std::abs(entity->body.position.x - pos.x) < 2 && would_trap(state, pos, entity->body.position);
            });
    };
    if (state.solid) {
        entities_.index(Layer::players)
            .for_each_bucket({pos.x - 1, pos.y - 2, pos.z - 1}, {pos.x + 1, pos.y, pos.z + 1}, look_into);
    }
    return traps;
}

Player* Players::find(PeerId peer) {
    const auto found = index_.find(peer);
    return found == index_.end() ? nullptr : found->second;
}

Player* Players::find(std::string_view name) {
    const auto found = by_name_.find(fold_case(name));
    return found == by_name_.end() ? nullptr : find(found->second);
}

Player* Players::find_playing(const std::string& character) {
    const auto found = by_character_.find(character);
    return found == by_character_.end() ? nullptr : find(found->second);
}

size_t Players::send(const Player& player, Channel channel, const ServerMessage& message) {
    const ByteView bytes = encode_transient(message);
    link_.send(player.peer, channel, bytes);
    return bytes.size();
}

void Players::tell_inventory(Player& player) {
    if (player.told_inventory != player.inventory.stacks || player.told_armour != player.armour) {
        player.told_inventory = player.inventory.stacks;
        player.told_armour = player.armour;
        send(player, Channel::world, message::Slots{.stacks = player.told_inventory, .armour = player.armour});
    }
}

void Players::tell_others(const Player& player, const ServerMessage& message) {
    if (player.is_spectating) {
        return;
    }
    const Bytes encoded = encode_message(message);
    for (const auto& [peer, other] : players_) {
        if (peer != player.peer) {
            link_.send(peer, Channel::world, encoded);
        }
    }
}

void Players::say(const std::string& from, const std::string& text) {
    tell_news(); // so that nobody speaks before they have come
    log::info("{} {}", from.empty() ? "[server]" : "<" + from + ">", text);
    const Bytes encoded = encode_message(message::Chat{from, text});
    const Player* speaker = find(from);
    for (const auto& [peer, player] : players_) {
        if (speaker == nullptr || !player.ignores(*speaker)) {
            link_.send(peer, player.has_welcome ? Channel::chat : Channel::world, encoded);
        }
    }
}

void Players::add_to(Commit& commit, uint64_t sequence, bool moved_too) {
    names_.add_to(commit, sequence);
    for (auto& [name, departed] : departed_) {
        if (departed.commit == 0) {
            departed.commit = sequence;
            commit.players.push_back(departed.record);
        }
    }
    for (auto& [peer, player] : players_) {
        const Body& body = player.mover.body();
        if (std::exchange(player.must_save, false)) {
            tell_inventory(player); // the tick looks only at those who must be saved, and may not have come yet
            player.saved_position = body.position;
            commit.players.push_back(record_of(player));
        } else if (moved_too && std::exchange(player.saved_position, body.position) != body.position) {
            commit.moves.push_back({.folded_name = player.character,
                                    .position = {body.position.x, body.position.y, body.position.z},
                                    .yaw = player.mover.gaze().yaw,
                                    .pitch = player.mover.gaze().pitch,
                                    .flying = body.flying,
                                    .fall_speed = player.mover.fall_speed()});
        }
    }
}

void Players::report_saved(uint64_t saved_commit) {
    names_.report_saved(saved_commit);
    std::erase_if(departed_,
                  [&](const auto& entry) { return entry.second.commit != 0 && entry.second.commit <= saved_commit; });
    for (auto& [peer, player] : players_) {
        std::optional<RequestId> through;
        for (auto& unsaved = player.unsaved_edits; !unsaved.empty() && unsaved.front().commit <= saved_commit;) {
            through = unsaved.front().through;
            unsaved.pop_front();
        }
        if (through && players_.size() > most_players_without_crowd) {
            link_.send_with_next(peer, encode_transient(message::Saved{*through}));
        } else if (through) {
            send(player, Channel::world, message::Saved{*through});
        }
    }
}

} // namespace farvox::server
