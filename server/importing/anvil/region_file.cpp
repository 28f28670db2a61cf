#include "server/importing/anvil/region_file.hpp"

#include "common/formats/big_endian.hpp"
#include "server/importing/limits.hpp"

#include <lz4.h>
#include <xxhash.h>

#include <algorithm>

namespace farvox::server::importing {
namespace {

constexpr uint64_t sector_bytes = 4096;
constexpr uint64_t length_bytes = 4;
constexpr uint8_t external_flag = 0x80;

enum class ChunkCompression : uint8_t { gzip = 1, zlib, none, lz4 };

struct Sectors {
    uint64_t start = 0; // both in bytes
    uint64_t size = 0;

    bool is_empty() const { return start == 0 && size == 0; }
};

Sectors sectors_of(ByteView header, int slot) {
    const auto entry = load_big<uint32_t>(&header[sizeof(uint32_t) * slot]);
    return {(entry >> 8U) * sector_bytes, (entry & 0xFFU) * sector_bytes};
}

// The last sector need not be padded, so only the chunk's own length tells.
Result<bool> ends_inside(Sectors sectors, uint64_t file_bytes, const ReadAt& read_at) {
    const Bytes start = FARVOX_TRY(read_at(sectors.start, length_bytes));
    if (start.size() < length_bytes) {
        return true;
    }
    const uint64_t size = length_bytes + load_big<uint32_t>(start.data());
    return size <= sectors.size && sectors.start + size > file_bytes;
}

} // namespace

// A cut leaves the table pointing at the end of the file, or at several places soon after it. Damage to the table
// points anywhere.
Result<std::bitset<region_slots>> list_region(ByteView header, uint64_t file_bytes, const ReadAt& read_at) {
    constexpr uint64_t longest_gap = 256 * sector_bytes;
    if (header.size() < region_header_bytes) {
        return fail(ErrorCode::damaged, "it is cut short, or is not a region file: it ends inside its table of chunks");
    }
    std::bitset<region_slots> slots;
    size_t inside = 0;
    size_t soon_after = 0;
    Sectors last;
    bool is_cut = false;
    for (int slot = 0; slot < region_slots; ++slot) {
        const Sectors sectors = sectors_of(header, slot);
        slots[slot] = !sectors.is_empty();
        if (sectors.start >= file_bytes) {
            is_cut = is_cut || sectors.start < file_bytes + sector_bytes;
            soon_after += sectors.start < file_bytes + longest_gap ? 1 : 0;
        } else if (sectors.start >= region_header_bytes) {
            ++inside;
            last = sectors.start > last.start ? sectors : last;
        }
    }
    if (2 * (inside + soon_after) < slots.count() && !is_cut) {
        return fail(ErrorCode::bad_input, "it is not a region file: its table of chunks points outside it");
    }
    if (!is_cut && last.start + last.size > file_bytes) {
        is_cut = FARVOX_TRY(ends_inside(last, file_bytes, read_at));
    }
    if (is_cut || soon_after > 1) {
        return fail(ErrorCode::damaged, "it is cut short: it ends after {} bytes, before its chunks do", file_bytes);
    }
    return slots;
}

Result<std::optional<PackedChunk>> packed_chunk(ByteView region, int slot) {
    if (region.size() < region_header_bytes) {
        return fail(ErrorCode::damaged, "its region file is cut short");
    }
    const Sectors sectors = sectors_of(region, slot);
    if (sectors.is_empty()) {
        return std::nullopt;
    }
    if (sectors.start < region_header_bytes || sectors.start >= region.size()) {
        return fail(ErrorCode::damaged, "the region's table points outside the file");
    }
    ByteReader in(region.subspan(sectors.start));
    const ByteView body = in.take(read_big<uint32_t>(in));
    if (body.empty()) {
        return fail(ErrorCode::damaged, "its length is 0, or runs past the end of the file");
    }
    return PackedChunk{static_cast<uint8_t>(body[0] & ~external_flag), (body[0] & external_flag) != 0, body.subspan(1)};
}

Result<ByteView> ChunkUnpacker::unpack(const PackedChunk& packed) {
    switch (static_cast<ChunkCompression>(packed.compression)) {
    case ChunkCompression::gzip:
    case ChunkCompression::zlib: {
        const Inflated inflated = FARVOX_TRY(inflater_.inflate(packed.bytes, limits::anvil_chunk_bytes));
        return inflated.bytes;
    }
    case ChunkCompression::none:
        return packed.bytes;
    case ChunkCompression::lz4:
        return unpack_lz4(packed.bytes);
    }
    return fail(ErrorCode::bad_input, "its compression is {}, which is not one of Minecraft's own", packed.compression);
}

// lz4-java's stream: blocks, each after a magic word, a method, both sizes and 28 bits of a hash. An empty one ends it.
Result<ByteView> ChunkUnpacker::unpack_lz4(ByteView stream) {
    constexpr std::string_view magic = "LZ4Block";
    constexpr unsigned stored_method = 0x10;
    constexpr unsigned packed_method = 0x20;
    constexpr uint32_t hash_seed = 0x9747B28C;
    constexpr uint32_t hash_mask = 0x0FFFFFFF;

    plain_.clear();
    for (ByteReader in(stream); !in.rest().empty();) {
        const bool has_magic = text_of(in.take(magic.size())) == magic;
        const unsigned method = in.read<uint8_t>() & 0xF0U;
        const bool is_stored = method == stored_method;
        const auto packed_size = in.read<uint32_t>();
        const auto size = in.read<uint32_t>();
        const auto hash = in.read<uint32_t>();
        const ByteView block = in.take(packed_size);
        if (!has_magic || in.overran() || (is_stored ? size != packed_size : method != packed_method)) {
            return fail(ErrorCode::damaged, "its LZ4 blocks are cut short or malformed");
        }
        if (size == 0) {
            break;
        }
        if (plain_.size() + size > limits::anvil_chunk_bytes) {
            return fail(ErrorCode::bad_input, "it unpacks to more than the limit of {} bytes",
                        limits::anvil_chunk_bytes);
        }
        plain_.resize(plain_.size() + size);
        uint8_t* const out = plain_.data() + plain_.size() - size;
        int written = static_cast<int>(size);
        if (is_stored) {
            std::ranges::copy(block, out);
        } else {
            written = LZ4_decompress_safe(text_of(block).data(), reinterpret_cast<char*>(out),
                                          static_cast<int>(packed_size), written);
        }
        if (std::cmp_not_equal(written, size) || hash != (XXH32(out, size, hash_seed) & hash_mask)) {
            return fail(ErrorCode::damaged, "its LZ4 data has a fault");
        }
    }
    return ByteView(plain_);
}

} // namespace farvox::server::importing
