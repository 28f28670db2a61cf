#include "server/importing/anvil/anvil_world.hpp"

#include "server/importing/anvil/anvil_chunk.hpp"
#include "server/importing/anvil/region_file.hpp"
#include "server/importing/anvil/save_layout.hpp"
#include "server/importing/limits.hpp"

#include <algorithm>
#include <list>
#include <mutex>

namespace farvox::server::importing {
namespace {

constexpr int32_t minecraft_sea_level = 63;

SourcePos region_of(SourcePos chunk) {
    return {chunk.x >> region_shift, chunk.z >> region_shift};
}

int slot_of(SourcePos chunk) {
    return (chunk.z & (region_size - 1)) * region_size + (chunk.x & (region_size - 1));
}

// A region is read in one go, since a running game moves its chunks about, and a zip's entry cannot seek. The last few
// are kept for all threads.
class RegionCache {
public:
    explicit RegionCache(const SourceFiles& files) : files_(files) {}

    Result<SharedBytes> get(const Path& file) {
        const std::scoped_lock lock(mutex_);
        if (const auto kept = std::ranges::find(recent_, file, &Entry::file); kept != recent_.end()) {
            recent_.splice(recent_.begin(), recent_, kept);
            return kept->contents;
        }
        Result<Bytes> read = files_.read_whole(file, limits::region_file_bytes);
        recent_.push_front({file, read ? Result<SharedBytes>(share(*std::move(read))) : read.error()});
        bytes_ += recent_.front().bytes();
        for (; bytes_ > limits::region_cache_bytes && recent_.size() > 1; recent_.pop_back()) {
            bytes_ -= recent_.back().bytes();
        }
        return recent_.front().contents;
    }

private:
    struct Entry {
        Path file;
        Result<SharedBytes> contents;

        // Small ones count for more, which keeps the list short.
        size_t bytes() const { return std::max(contents ? (*contents)->size() : 0, limits::mib); }
    };

    const SourceFiles& files_;
    std::mutex mutex_;
    std::list<Entry> recent_;
    size_t bytes_ = 0;
};

class AnvilWorld final : public ForeignWorld {
public:
    explicit AnvilWorld(SourceFilesPtr files) : files_(std::move(files)), cache_(*files_) {
        facts_.format = "Minecraft world";
        facts_.sea_level = minecraft_sea_level;
    }

    const WorldFacts& facts() const override { return facts_; }
    std::unique_ptr<ColumnReader> make_reader() const override;

    Result<> add_region(SourcePos region, const Path& file) {
        const std::bitset<region_slots> slots = FARVOX_TRY(list_slots(file));
        for (int slot = 0; slot < region_slots; ++slot) {
            if (slots[slot]) {
                facts_.coverage.add(
                    {region.x * region_size + slot % region_size, region.z * region_size + slot / region_size});
            }
        }
        regions_[region] = file;
        facts_.signature +=
            hash_bytes(bytes_of(file.string()), files_->find(file).value_or(SourceFiles::Facts()).signature);
        if (facts_.coverage.squares().size() > limits::import_squares) {
            return fail(ErrorCode::bad_input, "it covers more than the limit of {} squares of 256 blocks",
                        limits::import_squares);
        }
        return {};
    }

    void read_save(const Path& region_folder) { read_save_facts(*files_, region_folder, facts_); }

    // A game that is running appends before it changes the table, so the size is taken after the table.
    Result<std::bitset<region_slots>> list_slots(const Path& file) const {
        const Bytes header = FARVOX_TRY(files_->read(file, 0, region_header_bytes));
        const uint64_t size = files_->find(file).value_or(SourceFiles::Facts()).size;
        if (size > limits::region_file_bytes) {
            return fail(ErrorCode::bad_input, "it is larger than the limit of {} MiB",
                        limits::region_file_bytes / limits::mib);
        }
        return list_region(header, size, std::bind_front(&SourceFiles::read, files_.get(), file));
    }

    const SourceFiles& files() const { return *files_; }
    const Path& file_of(SourcePos region) const { return regions_.at(region); }
    RegionCache& cache() const { return cache_; }

private:
    SourceFilesPtr files_;
    mutable RegionCache cache_;
    WorldFacts facts_;
    std::map<SourcePos, Path> regions_;
};

// Gives the NBT of chunks, which is good until its next call.
class ChunkOpener {
public:
    // Of the region in `file`. A missing tag for an empty slot.
    Result<Nbt> open(const SourceFiles& files, const Path& file, ByteView region, SourcePos chunk) {
        std::optional<PackedChunk> packed = FARVOX_TRY(packed_chunk(region, slot_of(chunk)));
        if (!packed) {
            return Nbt();
        }
        if (packed->is_external) {
            const Path external = file.parent_path() / fmt::format("c.{}.{}.mcc", chunk.x, chunk.z);
            external_ = FARVOX_TRY(files.read_whole(external, limits::anvil_chunk_bytes));
            packed->bytes = external_;
        }
        const ByteView plain = FARVOX_TRY(unpacker_.unpack(*packed));
        return document_.parse(plain, limits::anvil_chunk_tags);
    }

private:
    Bytes external_;
    ChunkUnpacker unpacker_;
    NbtDocument document_;
};

class AnvilReader final : public ColumnReader {
public:
    explicit AnvilReader(const AnvilWorld& world) : world_(world) {}

    Result<> read(SourcePos pos, NameTable& names, SourceColumn& column) override {
        const Path& file = world_.file_of(region_of(pos));
        if (held_ != region_of(pos)) {
            hold(region_of(pos), file);
        }
        if (!blocks_ && blocks_.error().code != ErrorCode::damaged) {
            return blocks_.error();
        }
        if (const Result<> decoded = decode(file, pos, names, column); !decoded) {
            column.clear();
            column.damage.push_back(fmt::format("chunk {}, {} of {}, at x = {} and z = {}: {}", pos.x, pos.z,
                                                file.filename().string(), pos.x * section_size, pos.z * section_size,
                                                decoded.error().message));
        }
        return {};
    }

private:
    // Since 1.17 creatures have region files of their own.
    void hold(SourcePos region, const Path& file) {
        held_ = region;
        blocks_ = world_.cache().get(file);
        entity_file_ = file.parent_path().parent_path() / "entities" / file.filename();
        const bool has_entities = entity_file_ != file && world_.files().find(entity_file_);
        entities_ = has_entities ? world_.cache().get(entity_file_) : Error();
    }

    Result<> decode(const Path& file, SourcePos pos, NameTable& names, SourceColumn& column) {
        FARVOX_TRY(blocks_);
        const Nbt root = FARVOX_TRY(opener_.open(world_.files(), file, **blocks_, pos));
        if (!root) {
            return {};
        }
        FARVOX_TRY(decoder_.decode(root, names, column));
        if (entities_ && column.air_from) {
            const Result<Nbt> listed = opener_.open(world_.files(), entity_file_, **entities_, pos);
            column.left_out[lost_entities] += listed ? (*listed)["Entities"].size() : 0;
        }
        return {};
    }

    const AnvilWorld& world_;
    std::optional<SourcePos> held_;
    Result<SharedBytes> blocks_ = Error();
    Result<SharedBytes> entities_ = Error();
    Path entity_file_;
    ChunkOpener opener_;
    AnvilChunkDecoder decoder_;
};

std::unique_ptr<ColumnReader> AnvilWorld::make_reader() const {
    return std::make_unique<AnvilReader>(*this);
}

// By the first chunk that can be read.
Result<SourcePos> locate_region(const AnvilWorld& world, const Path& file) {
    FARVOX_TRY(world.list_slots(file));
    const SharedBytes region = FARVOX_TRY(world.cache().get(file));
    ChunkOpener opener;
    for (int slot = 0; slot < region_slots; ++slot) {
        const Result<Nbt> root = opener.open(world.files(), file, *region, {slot % region_size, slot / region_size});
        if (const std::optional<SourcePos> pos = root ? position_of_chunk(*root) : std::nullopt) {
            const SourcePos found = region_of(*pos);
            return region_named(fmt::format("r.{}.{}.mca", found.x, found.z)).value_or(SourcePos());
        }
    }
    return SourcePos();
}

} // namespace

Result<ForeignWorldPtr> open_anvil_world(SourceFilesPtr files, const Path& root) {
    auto world = std::make_unique<AnvilWorld>(std::move(files));
    const Path folder = FARVOX_TRY(find_region_folder(world->files(), root));
    const std::vector<std::string> names = FARVOX_TRY(world->files().list(folder));
    for (const std::string& name : names) {
        const std::optional<SourcePos> region = region_named(name);
        const std::optional<SourceFiles::Facts> found = region ? world->files().find(folder / name) : std::nullopt;
        if (!found || found->size == 0) { // the game makes an empty file for a region that it only looked into
            continue;
        }
        if (const Result<> added = world->add_region(*region, folder / name); !added) {
            return fail(added.error().code, "cannot import {}: {}; without that file, the rest can be imported",
                        world->files().describe(folder / name), added.error().message);
        }
    }
    world->read_save(folder);
    return world;
}

Result<ForeignWorldPtr> open_anvil_region(const Path& file) {
    if (file.extension() == ".mcr") {
        return explain_mcregion(file.string());
    }
    auto world = std::make_unique<AnvilWorld>(disk_files());
    const std::optional<SourcePos> named = region_named(file.filename().string());
    const Result<SourcePos> region = named ? *named : locate_region(*world, file);
    if (const Result<> added = region ? world->add_region(*region, file) : region.error(); !added) {
        return fail(added.error().code, "cannot import {}: {}", file.string(), added.error().message);
    }
    world->read_save(file.parent_path());
    return world;
}

} // namespace farvox::server::importing
