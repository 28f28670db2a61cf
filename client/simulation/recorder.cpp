#include "client/simulation/recorder.hpp"

#include "common/voxel/chunk_codec.hpp"

#include <algorithm>

namespace farvox::simulation {
namespace {

void rename_players(EntityState& entity) {
    for (std::optional<Rider>* rider : {&entity.rider, &entity.passenger}) {
        if (*rider) {
            (*rider)->player += first_recorded_player;
        }
    }
    if (entity.watched.player) {
        *entity.watched.player += first_recorded_player;
    }
}

Result<ChunkPtr> saved_chunk(const server::ColumnSource& source, ChunkKey key) {
    server::SavedColumn saved = FARVOX_TRY(source.column(key.column()));
    source.unbury(saved.column, key.y);
    const ChunkPtr chunk = saved.column.find(key.y);
    return chunk ? chunk : share(Chunk(air));
}

} // namespace

Result<std::unique_ptr<Recorder>> Recorder::create(const Path& file, const server::Game& game) {
    RecordingWriter writer = FARVOX_TRY(RecordingWriter::create(file, RecordingHeader::of(game.folder())));
    return std::unique_ptr<Recorder>(new Recorder(std::move(writer)));
}

void Recorder::cut_to(const client::Client& followed) {
    is_cut_ = true;
    followed_ = followed.welcome().player;
    add_entities({.hidden = {shown_entities_.begin(), shown_entities_.end()}});
    for (EntityState& entity : followed.entities().latest()) {
        entity.action.began = 0;
        add_entities({.shown = {std::move(entity)}});
    }
}

void Recorder::hear(const ServerMessage& message) {
    if (const auto* changes = std::get_if<message::Entities>(&message)) {
        add_entities(*changes);
    } else if (is_seen_or_heard(message)) {
        add(message);
    }
}

void Recorder::end_tick(const server::Game& game) {
    const uint64_t commit = game.folder().store->save_status().saved_sequence;
    if (outcome_ && (std::exchange(shown_commit_, commit) != commit || is_cut_)) {
        outcome_ = add_changed_chunks(game);
    }
    if (std::exchange(is_cut_, false) || tick_ % ticks_per_second == 0) {
        add(message::Time{game.day_clock()});
    }
    add_players(game);
    writer_.end_tick();
    ++tick_;
}

Result<> Recorder::finish() {
    FARVOX_TRY(writer_.finish());
    return outcome_;
}

void Recorder::add(ServerMessage message) {
    move_to_tick(message, tick_);
    writer_.add(message);
}

void Recorder::add_entities(message::Entities changes) {
    for (const EntityId id : changes.hidden) {
        shown_entities_.erase(id);
    }
    for (EntityState& entity : changes.shown) {
        shown_entities_.insert(entity.id);
        rename_players(entity);
    }
    for (PlayerAction& action : changes.player_actions) {
        action.player += first_recorded_player;
    }
    add(std::move(changes));
}

// The snapshot's body is the followed bot's.
void Recorder::add_players(const server::Game& game) {
    std::map<PlayerId, PlayerInfo> present;
    message::Snapshot snapshot;
    bool has_followed = false;
    for (const auto& [peer, player] : game.players()) {
        const PlayerId id = player.info.id + first_recorded_player;
        (present[id] = player.info).id = id;
        if (snapshot.players.size() + 1 < limits::players_per_snapshot) {
            snapshot.players.emplace_back(player.pose()).id = id;
        }
        if (!std::exchange(has_followed, true) || player.info.id == followed_) {
            snapshot.body = player.mover.body();
        }
    }
    for (const auto& [id, info] : shown_players_) {
        if (const auto found = present.find(id); found == present.end() || found->second.name != info.name) {
            add(message::PlayerLeft{id});
        }
    }
    for (const auto& [id, info] : present) {
        const auto shown = shown_players_.find(id);
        if (shown == shown_players_.end() || std::tie(shown->second.name, shown->second.outfit, shown->second.armour) !=
                                                 std::tie(info.name, info.outfit, info.armour)) {
            add(message::PlayersJoined{{info}, true});
        }
    }
    shown_players_ = std::move(present);
    if (has_followed) {
        add(std::move(snapshot));
    }
}

// By their stamps, so that going back to a saved state is a change like any other.
Result<> Recorder::add_changed_chunks(const server::Game& game) {
    const std::vector<server::ChunkStamp> edited = FARVOX_TRY(game.folder().store->list_chunks());
    std::map<ChunkKey, Stamp> stamps;
    for (const auto& [key, stamp] : shown_chunks_) {
        stamps[key] = 0;
    }
    for (const server::ChunkStamp& chunk : edited) {
        stamps[chunk.key] = chunk.stamp;
    }
    for (const auto& [key, stamp] : stamps) {
        if (std::exchange(shown_chunks_[key], stamp) != stamp) {
            const ChunkPtr chunk = FARVOX_TRY(saved_chunk(*game.folder().source, key));
            const Bytes encoded = encode_chunk(*chunk);
            add(message::Piece{.key = {key.column(), key.y}, .data = encoded});
        }
    }
    return {};
}

} // namespace farvox::simulation
