// Writes down what there is to see of a simulation: every player and every changed block, and the creatures, sounds
// and chat around one bot. It only reads, so a run is the same with it and without.
#pragma once

#include "client/core/client.hpp"
#include "client/simulation/recording_file.hpp"
#include "server/game/game.hpp"

#include <set>

namespace farvox::simulation {

class Recorder {
public:
    static Result<std::unique_ptr<Recorder>> create(const Path& file, const server::Game& game);

    // At the start, and whenever the followed bot has joined anew: what it has been told replaces all that is shown.
    void cut_to(const client::Client& followed);

    // Each message that the followed bot gets.
    void hear(const ServerMessage& message);

    // Once all of the tick is in world.db.
    void end_tick(const server::Game& game);

    Result<> finish();

private:
    explicit Recorder(RecordingWriter writer) : writer_(std::move(writer)) {}

    void add(ServerMessage message);
    void add_entities(message::Entities changes);
    void add_players(const server::Game& game);
    Result<> add_changed_chunks(const server::Game& game);

    RecordingWriter writer_;
    Result<> outcome_;
    uint32_t tick_ = 0;
    PlayerId followed_ = 0;
    bool is_cut_ = false; // in this tick
    std::set<EntityId> shown_entities_;
    std::map<PlayerId, PlayerInfo> shown_players_;
    std::map<ChunkKey, Stamp> shown_chunks_;
    uint64_t shown_commit_ = 0;
};

} // namespace farvox::simulation
