#include "server/store/terrain/terrain_store.hpp"

#include "common/base/log.hpp"
#include "common/platform/disk.hpp"
#include "server/store/terrain/disk_share.hpp"
#include "server/store/terrain/limits.hpp"
#include "server/store/terrain/terrain_file.hpp"

#include <atomic>
#include <condition_variable>
#include <shared_mutex>
#include <thread>

namespace farvox::server {
namespace {

constexpr const char* file_name = "/terrain.db";
constexpr std::chrono::milliseconds gathering_time{100};
constexpr std::chrono::seconds disk_check_interval{1};

// A batch is on the disk twice for a moment, in the log and in the file.
constexpr uint64_t batches_per_share = 4;

void log_giving_way(const std::string& path, uint64_t bytes, std::string_view cause) {
    log::warn("{}, so {} gives back its {:.1f} MB; it is only a cache", cause, path, static_cast<double>(bytes) / 1e6);
}

} // namespace

class TerrainStore::Engine {
public:
    Engine(const std::string& folder, uint64_t fingerprint, TerrainStoreOptions options)
        : folder_(folder), path_(folder + file_name), fingerprint_(fingerprint), options_(std::move(options)),
          capacity_(options_.max_bytes) {
        const bool has_room = fit_to_disk();
        if (has_room || file_exists(path_)) {
            log_outcome(open_file());
        }
        if (!has_room) {
            log_outcome(no_room());
        }
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }

    ~Engine() {
        end_thread();
        write_queued();
    }

    void end_thread() { thread_ = {}; }

    static void replace(std::unique_ptr<Engine>& engine, uint64_t fingerprint) {
        const std::string folder = engine->folder_;
        TerrainStoreOptions options = engine->options_;
        const bool had_thread = engine->thread_.joinable();
        engine.reset();
        engine = std::make_unique<Engine>(folder, fingerprint, std::move(options));
        if (!had_thread) {
            engine->end_thread();
        }
    }

    // Tells whether there was anything.
    bool write_queued() {
        std::unique_lock lock(queue_mutex_);
        const std::vector<TerrainEntry> batch = std::exchange(queue_, {});
        queued_bytes_ = 0;
        lock.unlock();
        if (!batch.empty()) {
            log_outcome(write(batch));
        }
        return !batch.empty();
    }

    std::optional<Bytes> get(const TerrainKey& key, uint64_t stamp) {
        if (std::optional<Bytes> queued = get_queued(key, stamp)) {
            return queued;
        }
        const std::shared_lock lock(file_mutex_);
        if (!file_) {
            return std::nullopt;
        }
        Result<std::optional<Bytes>> found = file_->read(key, stamp);
        if (!found) {
            reading_failed_ = true;
            return std::nullopt;
        }
        return std::move(*found);
    }

    void put(TerrainEntry entry) {
        const std::scoped_lock lock(queue_mutex_);
        if (queued_bytes_ < queue_limit_) {
            queued_bytes_ += sizeof(entry) + entry.blob.capacity();
            queue_.push_back(std::move(entry));
            if (queue_.size() == 1) {
                queue_started_.notify_one();
            }
        }
    }

    Result<> write(std::span<const TerrainEntry> entries) {
        const std::scoped_lock lock(write_mutex_);
        Result<> written = write_once(entries);
        if (!written && file_ && file_->is_lost()) {
            written = write_once(entries);
        }
        if (!written && file_ && has_room_) {
            give_way_for_good("terrain cannot be stored");
        }
        return written;
    }

    uint64_t capacity() const { return has_room_ ? capacity_.load() : 0; }

private:
    // The stream and the world both ask for a new column, within moments of each other.
    std::optional<Bytes> get_queued(const TerrainKey& key, uint64_t stamp) {
        constexpr ptrdiff_t newest_searched = 256;
        const std::scoped_lock lock(queue_mutex_);
        const auto last = queue_.rbegin() + std::min(std::ssize(queue_), newest_searched);
        const auto found = std::find_if(queue_.rbegin(), last, [&](const TerrainEntry& entry) {
            return entry.key.key == key.key && entry.key.kind == key.kind && entry.stamp == stamp;
        });
        return found != last ? std::optional(found->blob) : std::nullopt;
    }

    Result<> write_once(std::span<const TerrainEntry> entries) {
        if (!fit_to_disk()) {
            return no_room();
        }
        if (!file_) {
            FARVOX_TRY(open_file());
        }
        return file_->write(entries, capacity_);
    }

    Error no_room() const { return fail(ErrorCode::disk_full, "the disk has too little free room for {}", path_); }

    // Deletes a file that is lost or in the world's way, and sets the bounds. Tells whether anything may be stored.
    bool fit_to_disk() {
        DiskShare share = DiskShare::measure(folder_);
        const bool world_cannot_save = options_.world_cannot_save();
        if (share.is_exceeded()) {
            delete_file();
            log_giving_way(path_, share.held_bytes(), "the disk runs low");
        } else if (file_ && world_cannot_save) {
            give_way_for_good("the world cannot save");
        } else if (file_ && (reading_failed_ || file_->is_lost())) {
            delete_file();
            log::warn("{} is damaged or gone; it is only a cache, and starts again empty", path_);
        }

        // Dropping rows gives nothing back to the disk, so a file that may stay is used whole.
        share = DiskShare::measure(folder_);
        const uint64_t allowed = world_cannot_save ? 0 : share.allowed_bytes();
        capacity_ = std::min(options_.max_bytes, std::max(allowed, std::min(capacity_.load(), share.held_bytes())));
        queue_limit_ = std::min<uint64_t>(limits::terrain_queue_bytes, allowed / batches_per_share);
        has_room_ = allowed > 0;
        return has_room_;
    }

    // A write has failed although the disk seems to have room, as under a quota. So the file never gets as large again.
    void give_way_for_good(std::string_view cause) {
        const uint64_t held = DiskShare::measure(folder_).held_bytes();
        delete_file();
        log_giving_way(path_, held, cause);
        options_.max_bytes = std::min(options_.max_bytes, std::max(held / 4, limits::least_terrain_store_bytes));
    }

    Result<> open_file() {
        Result<std::unique_ptr<TerrainFile>> file = TerrainFile::open(path_, fingerprint_);
        if (!file) {
            const std::string cause = file.error().message;
            TerrainFile::remove(path_);
            file = FARVOX_TRY(TerrainFile::open(path_, fingerprint_));
            log::warn("{}; it is only a cache, and starts again empty", cause);
        }
        const std::unique_lock lock(file_mutex_);
        file_ = *std::move(file);
        return {};
    }

    // The disk has the room back only once every connection is closed.
    void delete_file() {
        const std::unique_lock lock(file_mutex_);
        file_.reset();
        TerrainFile::remove(path_);
        reading_failed_ = false;
    }

    // Waits for a batch to gather, or until it is time to look at the disk.
    void gather(const std::stop_token& stop) {
        std::unique_lock lock(queue_mutex_);
        if (queue_started_.wait_for(lock, stop, disk_check_interval, [this] { return !queue_.empty(); })) {
            queue_started_.wait_for(lock, stop, gathering_time, [] { return false; });
        }
    }

    void run(const std::stop_token& stop) {
        for (gather(stop); !stop.stop_requested(); gather(stop)) {
            if (!write_queued()) {
                const std::scoped_lock lock(write_mutex_);
                fit_to_disk();
            }
        }
    }

    void log_outcome(const Result<>& outcome) {
        if (!outcome && !was_failing_) {
            log::warn("terrain is not being cached: {}", outcome.error().message);
        }
        was_failing_ = !outcome;
    }

    std::string folder_;
    std::string path_;
    uint64_t fingerprint_;
    TerrainStoreOptions options_; // under write_mutex_
    bool was_failing_ = false;

    // As fit_to_disk() last set them.
    std::atomic<uint64_t> capacity_;
    std::atomic<uint64_t> queue_limit_ = 0;
    std::atomic<bool> has_room_ = false;

    // Readers share file_mutex_ and a writer holds write_mutex_. Replacing the file takes both.
    std::mutex write_mutex_;
    std::shared_mutex file_mutex_;
    std::unique_ptr<TerrainFile> file_;
    std::atomic<bool> reading_failed_ = false;

    std::mutex queue_mutex_;
    std::condition_variable_any queue_started_;
    std::vector<TerrainEntry> queue_;
    size_t queued_bytes_ = 0;

    std::jthread thread_;
};

TerrainStore::TerrainStore(const std::string& folder, uint64_t generator_fingerprint, TerrainStoreOptions options)
    : engine_(std::make_unique<Engine>(folder, generator_fingerprint, std::move(options))) {}

void TerrainStore::remove(const std::string& folder) {
    TerrainFile::remove(folder + file_name);
}

void TerrainStore::give_way(const std::string& folder) {
    if (const DiskShare share = DiskShare::measure(folder); share.is_exceeded()) {
        remove(folder);
        log_giving_way(folder + file_name, share.held_bytes(), "the disk runs low");
    }
}

TerrainStore::~TerrainStore() = default;

std::optional<Bytes> TerrainStore::get(const TerrainKey& key, uint64_t stamp) const {
    return engine_->get(key, stamp);
}

void TerrainStore::put(TerrainEntry entry) {
    engine_->put(std::move(entry));
}

Result<> TerrainStore::put_now(std::span<const TerrainEntry> entries) {
    return engine_->write(entries);
}

void TerrainStore::write_only_when_asked() {
    engine_->end_thread();
}

void TerrainStore::write_queued() {
    engine_->write_queued();
}

void TerrainStore::start_afresh(uint64_t generator_fingerprint) {
    Engine::replace(engine_, generator_fingerprint);
}

uint64_t TerrainStore::capacity_bytes() const {
    return engine_->capacity();
}

} // namespace farvox::server
