// Works out what the player hears in a world: their own deeds at once, and other people's as the server tells them.
#pragma once

#include "client/audio/sound_frame.hpp"
#include "client/play/column_map.hpp"
#include "client/play/frame_snapshot.hpp"

#include <deque>

namespace farvox::client {

class WorldSounds {
public:
    explicit WorldSounds(RegistryPtr blocks) : blocks_(std::move(blocks)) {}

    void hear_own(SoundEvent sound);
    void hear(const ClientEvent& event, const FrameSnapshot& snapshot);

    // Gives what was heard since the last call. It is valid until the next one, and refers to `columns`.
    SoundFrame take_frame(const FrameSnapshot& snapshot, const ColumnMap& columns, int sky_light);

private:
    void hear_change(const event::BlockChanged& change, const FrameSnapshot& snapshot);

    RegistryPtr blocks_;
    std::deque<BlockPos> own_edits_; // that have sounded, and that the server has yet to confirm
    std::vector<SoundEvent> heard_;
    std::vector<SoundEvent> events_;
    std::vector<Walker> walkers_;
};

} // namespace farvox::client
