// A recording on disk: what world it is of, and for each tick the server's messages that show what happened in it.
//
// After eight bytes of signature come blocks, each a 32-bit length and a zstd frame. The first is the header. The
// others hold messages, each after its 32-bit length, and a length of 0 ends a tick. So a file that was cut short plays
// up to its last whole block.
#pragma once

#include "common/base/files.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/terrain/terrain_type.hpp"
#include "server/world/world_folder.hpp"

#include <fstream>

namespace farvox::limits {

constexpr size_t recording_block_bytes = 64 * mib;

} // namespace farvox::limits

namespace farvox::simulation {

struct RecordingHeader {
    uint64_t seed = 0;
    server::TerrainType terrain = server::TerrainType::noise;
    uint64_t content = 0; // differs if the terrain or the numbers of blocks, items or creatures would
    std::string mods;     // their names, for people

    static RecordingHeader of(const server::WorldFolder& world);
};

// Above the id of anyone who watches.
constexpr PlayerId first_recorded_player = 1U << 24U;

// The messages that are recorded as a bot gets them.
bool is_seen_or_heard(const ServerMessage& message);

// Makes a message be of another tick, and what it says has begun with it.
void move_to_tick(ServerMessage& message, uint32_t tick);

class RecordingWriter {
public:
    static Result<RecordingWriter> create(const Path& file, const RecordingHeader& header);

    void add(const ServerMessage& message);
    void end_tick();

    // Fails if any write has.
    Result<> finish();

private:
    explicit RecordingWriter(const Path& file) : file_(file), out_(file, std::ios::binary) {}

    void write_block();

    Path file_;
    std::ofstream out_;
    Bytes block_;
    int ticks_in_block_ = 0;
};

// Safe on any file.
class RecordingReader {
public:
    static Result<RecordingReader> open(const Path& file);

    const RecordingHeader& header() const { return header_; }

    // The encoded messages of the next tick, or nothing at the end.
    Result<std::optional<std::vector<Bytes>>> next_tick();

private:
    explicit RecordingReader(const Path& file) : file_(file), in_(file, std::ios::binary) {}

    // False at the end.
    Result<bool> read_block();

    Path file_;
    std::ifstream in_;
    RecordingHeader header_;
    Bytes block_;
    size_t read_ = 0; // of the block
};

} // namespace farvox::simulation
