#include "client/simulation/recording_file.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/base/system_failure.hpp"
#include "common/base/text.hpp"

namespace farvox::simulation {
namespace {

constexpr std::string_view signature = "FVXREC01";

constexpr int ticks_per_block = 5 * ticks_per_second;
constexpr size_t full_block_bytes = limits::mib;

void write_bytes(std::ofstream& out, ByteView bytes) {
    out.write(text_of(bytes).data(), std::ssize(bytes));
}

// Empty if the file ends first.
std::string read_exactly(std::ifstream& in, size_t count) {
    std::string bytes(count, '\0');
    return in.read(bytes.data(), std::ssize(bytes)) ? bytes : std::string();
}

} // namespace

RecordingHeader RecordingHeader::of(const server::WorldFolder& world) {
    const Bytes catalogue =
        encode_catalogue({world.blocks, world.generator->biomes(), world.items, world.entity_kinds});
    RecordingHeader header{world.store->origin().seed, world.generator->type(),
                           hash_bytes(catalogue, world.generator->fingerprint())};
    for (const server::ModPtr& mod : std::span(world.mods.loaded).subspan(1)) {
        header.mods += (header.mods.empty() ? "" : ", ") + mod->name;
    }
    return header;
}

bool is_seen_or_heard(const ServerMessage& message) {
    return std::holds_alternative<message::Entities>(message) ||
           std::holds_alternative<message::EntityMoves>(message) ||
           std::holds_alternative<message::PlaySound>(message) ||
           std::holds_alternative<message::EmitParticles>(message) || std::holds_alternative<message::Chat>(message);
}

void move_to_tick(ServerMessage& message, uint32_t tick) {
    if (auto* snapshot = std::get_if<message::Snapshot>(&message)) {
        snapshot->tick = tick;
    } else if (auto* moves = std::get_if<message::EntityMoves>(&message)) {
        moves->tick = tick;
    } else if (auto* changes = std::get_if<message::Entities>(&message)) {
        for (EntityState& shown : changes->shown) {
            shown.action.began = tick - std::min(changes->tick - shown.action.began, tick);
        }
        changes->tick = tick;
    }
}

Result<RecordingWriter> RecordingWriter::create(const Path& file, const RecordingHeader& header) {
    RecordingWriter writer(file);
    if (!writer.out_) {
        return system_failure("write", file);
    }
    write_bytes(writer.out_, bytes_of(signature));
    append(writer.block_, header.seed);
    append(writer.block_, static_cast<uint8_t>(header.terrain));
    append(writer.block_, header.content);
    writer.block_.insert(writer.block_.end(), header.mods.begin(), header.mods.end());
    writer.write_block();
    return writer;
}

void RecordingWriter::add(const ServerMessage& message) {
    const Bytes encoded = encode_message(message);
    append(block_, static_cast<uint32_t>(encoded.size()));
    block_.insert(block_.end(), encoded.begin(), encoded.end());
    if (block_.size() >= full_block_bytes) {
        write_block();
    }
}

void RecordingWriter::end_tick() {
    append(block_, uint32_t{0});
    if (++ticks_in_block_ == ticks_per_block) {
        write_block();
    }
}

Result<> RecordingWriter::finish() {
    write_block();
    out_.close();
    return out_ ? Result<>() : fail(ErrorCode::io, "{} could not be written to its end", file_.string());
}

void RecordingWriter::write_block() {
    if (!block_.empty()) {
        const Bytes frame = compress({block_});
        Bytes length;
        append(length, static_cast<uint32_t>(frame.size()));
        write_bytes(out_, length);
        write_bytes(out_, frame);
        out_.flush();
    }
    block_.clear();
    ticks_in_block_ = 0;
}

Result<RecordingReader> RecordingReader::open(const Path& file) {
    RecordingReader reader(file);
    if (!reader.in_) {
        return system_failure("read", file);
    }
    const Error foreign = fail(ErrorCode::bad_input, "{} is not a Farvox recording", file.string());
    if (read_exactly(reader.in_, signature.size()) != signature) {
        return foreign;
    }
    FARVOX_TRY(reader.read_block());
    ByteReader fields(reader.block_);
    reader.header_.seed = fields.read<uint64_t>();
    const auto terrain = fields.read<uint8_t>();
    reader.header_.content = fields.read<uint64_t>();
    if (fields.overran() || terrain >= server::terrain_type_names.size()) {
        return foreign;
    }
    reader.header_.terrain = static_cast<server::TerrainType>(terrain);
    reader.header_.mods = escape_controls(text_of(fields.rest()).substr(0, limits::server_text_bytes));
    reader.read_ = reader.block_.size();
    return reader;
}

Result<bool> RecordingReader::read_block() {
    const std::string prefix = read_exactly(in_, sizeof(uint32_t));
    const auto length = ByteReader(bytes_of(prefix)).read<uint32_t>();
    if (length > limits::recording_block_bytes) {
        return fail(ErrorCode::damaged, "{} is damaged: a block is too long", file_.string());
    }
    const std::string frame = read_exactly(in_, length);
    block_.clear();
    read_ = 0;
    if (frame.empty()) {
        return false;
    }
    if (const Result<> read = decompress(bytes_of(frame), limits::recording_block_bytes, block_); !read) {
        return fail(ErrorCode::damaged, "{} is damaged: {}", file_.string(), read.error().message);
    }
    return true;
}

Result<std::optional<std::vector<Bytes>>> RecordingReader::next_tick() {
    std::vector<Bytes> messages;
    for (size_t bytes = 0; bytes <= limits::recording_block_bytes; bytes += sizeof(Bytes) + messages.back().size()) {
        if (read_ == block_.size()) {
            const bool has_more = FARVOX_TRY(read_block());
            if (!has_more) {
                return std::nullopt;
            }
        }
        ByteReader rest(ByteView(block_).subspan(read_));
        const ByteView message = rest.take(rest.read<uint32_t>());
        if (rest.overran()) {
            return fail(ErrorCode::damaged, "{} is damaged: a message is cut short", file_.string());
        }
        read_ = block_.size() - rest.rest().size();
        if (message.empty()) {
            return std::optional(std::move(messages));
        }
        messages.emplace_back(message.begin(), message.end());
    }
    return fail(ErrorCode::bad_input, "a tick of {} holds more than {} MiB", file_.string(),
                limits::recording_block_bytes / limits::mib);
}

} // namespace farvox::simulation
