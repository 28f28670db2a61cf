#include "client/core/piece_cache.hpp"

#include "client/core/limits.hpp"
#include "common/base/byte_io.hpp"
#include "common/platform/disk.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace farvox::client {
namespace {

namespace fs = std::filesystem;

constexpr size_t bytes_per_disk_check = 256 * limits::kib;

// An entry is this header and then the piece. The id stands for the world, the key and the stamp.
struct Header {
    uint64_t id = 0;
    uint64_t checksum = 0; // of the piece, seeded with the id
    uint64_t size = 0;
};

bool read_header(std::FILE& file, long offset, Header& header) {
    return std::fseek(&file, offset, SEEK_SET) == 0 && std::fread(&header, sizeof(header), 1, &file) == 1 &&
           header.size > 0 && header.size <= limits::piece_bytes;
}

void forget_old_worlds(const fs::path& folder) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> worlds;
    for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
        if (entry->path().extension() == ".newer") {
            worlds.emplace_back(entry->last_write_time(ignored), entry->path());
        }
    }
    std::ranges::sort(worlds, std::greater());
    for (size_t n = limits::client_cache_worlds; n < worlds.size(); ++n) {
        fs::remove(worlds[n].second, ignored);
        fs::remove(worlds[n].second.replace_extension(".older"), ignored);
    }
}

} // namespace

PieceCache::Pack PieceCache::Pack::open(const std::string& path) {
    Pack pack;
    pack.file.reset(open_journal(path));
    std::error_code failure;
    const size_t file_size = fs::file_size(path, failure);
    if (!pack.file || failure) {
        return {};
    }

    // Unbuffered, an entry is one write, so that two clients on one profile do not interleave theirs.
    std::setvbuf(pack.file.get(), nullptr, _IONBF, 0);
    for (Header header; read_header(*pack.file, static_cast<long>(pack.size), header) &&
                        pack.size + sizeof(header) + header.size <= file_size;) {
        pack.offsets[header.id] = static_cast<long>(pack.size);
        pack.size += sizeof(header) + header.size;
    }
    if (pack.size < file_size) {
        fs::resize_file(path, pack.size, failure); // a torn end would hide all that is appended after it
    }
    return pack;
}

std::optional<Bytes> PieceCache::Pack::read(uint64_t id) const {
    const auto found = offsets.find(id);
    Header header;
    if (found == offsets.end() || !read_header(*file, found->second, header)) {
        return std::nullopt;
    }
    Bytes piece(header.size);
    if (std::fread(piece.data(), piece.size(), 1, file.get()) != 1 || hash_bytes(piece, id) != header.checksum) {
        return std::nullopt;
    }
    return piece;
}

PieceCache::PieceCache(const std::string& folder, uint64_t world, size_t max_bytes)
    : folder_(folder), newer_path_(fmt::format("{}/{:016x}.newer", folder, world)),
      older_path_(fmt::format("{}/{:016x}.older", folder, world)), world_(world), max_bytes_(max_bytes) {
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    fit_to_disk();
    fs::last_write_time(newer_path_, fs::file_time_type::clock::now(), ignored);
    forget_old_worlds(folder);
}

bool PieceCache::give_way(const std::string& folder) {
    std::error_code failure;
    const fs::space_info disk = fs::space(folder, failure);
    if (failure || disk.capacity == 0 || disk.available >= limits::client_cache_free_bytes) {
        return false;
    }
    for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator(); entry.increment(failure)) {
        if (const fs::path kind = entry->path().extension(); kind == ".newer" || kind == ".older") {
            fs::remove(entry->path(), failure);
        }
    }
    return true;
}

void PieceCache::fit_to_disk() {
    unchecked_bytes_ = 0;
    if (give_way(folder_)) {
        newer_ = {};
        older_ = {};
    } else if (!newer_.file) {
        newer_ = Pack::open(newer_path_);
        older_ = Pack::open(older_path_);
    }
}

std::optional<Bytes> PieceCache::get(const StampedPiece& piece) {
    std::optional<Bytes> found = newer_.read(id_of(piece));
    if (!found) {
        found = older_.read(id_of(piece));
        if (found) {
            put(piece, *found); // what is still in use outlives the older file
        }
    }
    return found;
}

void PieceCache::put(const StampedPiece& piece, ByteView encoded) {
    const uint64_t id = id_of(piece);
    const size_t entry_size = sizeof(Header) + encoded.size();
    if (entry_size > max_bytes_ / 2 || newer_.read(id)) {
        return;
    }
    unchecked_bytes_ += entry_size;
    if (unchecked_bytes_ >= bytes_per_disk_check) {
        fit_to_disk();
    }
    if (newer_.size + entry_size > max_bytes_ / 2) {
        older_ = Pack(); // Windows replaces no file that is open
        older_ = std::exchange(newer_, replace_file(newer_path_, older_path_) ? Pack::open(newer_path_) : Pack());
    }
    if (!newer_.file) {
        return;
    }

    Bytes entry;
    entry.reserve(entry_size);
    append(entry, id);
    append(entry, hash_bytes(encoded, id));
    append(entry, uint64_t{encoded.size()});
    entry.insert(entry.end(), encoded.begin(), encoded.end());
    if (std::fseek(newer_.file.get(), 0, SEEK_END) == 0 &&
        std::fwrite(entry.data(), entry.size(), 1, newer_.file.get()) == 1) {
        const long end = std::ftell(newer_.file.get());
        newer_.offsets[id] = end - static_cast<long>(entry.size());
        newer_.size = static_cast<size_t>(end);
    }
}

uint64_t PieceCache::id_of(const StampedPiece& piece) const {
    Bytes name;
    for (const int32_t part : {piece.key.column.level, piece.key.column.x, piece.key.column.z, piece.key.y}) {
        append(name, part);
    }
    append(name, piece.stamp);
    return hash_bytes(name, world_);
}

} // namespace farvox::client
