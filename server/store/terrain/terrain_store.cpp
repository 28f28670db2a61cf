#include "server/store/terrain/terrain_store.hpp"

#include "common/base/log.hpp"
#include "server/store/terrain/terrain_file.hpp"

#include <atomic>
#include <condition_variable>
#include <shared_mutex>
#include <thread>

namespace farvox::server {
namespace {

constexpr const char* file_name = "/terrain.db";
constexpr std::chrono::milliseconds gathering_time{100};

} // namespace

class TerrainStore::Engine {
public:
    Engine(std::string path, uint64_t fingerprint, uint64_t max_bytes)
        : path_(std::move(path)), fingerprint_(fingerprint), max_bytes_(max_bytes) {}

    Result<> start() {
        if (Result<std::unique_ptr<TerrainFile>> file = TerrainFile::open(path_, fingerprint_)) {
            file_ = std::move(*file);
        } else {
            FARVOX_TRY(start_afresh(file.error().message));
        }
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
        return {};
    }

    std::optional<Bytes> get(const TerrainKey& key, uint64_t stamp) {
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
        if (queued_bytes_ < limits::terrain_queue_bytes) {
            queued_bytes_ += sizeof(entry) + entry.blob.capacity();
            queue_.push_back(std::move(entry));
            if (queue_.size() == 1) {
                queue_started_.notify_one();
            }
        }
    }

    Result<> write(std::span<const TerrainEntry> entries) {
        const std::scoped_lock lock(write_mutex_);
        const bool reading_failed = reading_failed_.exchange(false);
        if (file_ && !reading_failed && !file_->is_lost()) {
            Result<> written = file_->write(entries, max_bytes_);
            if (written || !file_->is_lost()) {
                return written;
            }
        }
        FARVOX_TRY(start_afresh(path_ + " is damaged or gone"));
        return file_->write(entries, max_bytes_);
    }

private:
    Result<> start_afresh(const std::string& cause) {
        const std::unique_lock lock(file_mutex_);
        file_.reset();
        TerrainFile::remove(path_);
        Result<std::unique_ptr<TerrainFile>> file = TerrainFile::open(path_, fingerprint_);
        FARVOX_TRY(file);
        file_ = std::move(*file);
        log::warn("{}; it is only a cache, and starts again empty", cause);
        return {};
    }

    std::vector<TerrainEntry> gather(const std::stop_token& stop) {
        std::unique_lock lock(queue_mutex_);
        queue_started_.wait(lock, stop, [this] { return !queue_.empty(); });
        queue_started_.wait_for(lock, stop, gathering_time, [] { return false; });
        queued_bytes_ = 0;
        return std::exchange(queue_, {});
    }

    void run(const std::stop_token& stop) {
        bool was_failing = false;
        for (auto batch = gather(stop); !batch.empty(); batch = gather(stop)) {
            const Result<> written = write(std::exchange(batch, {}));
            if (!written && !was_failing) {
                log::warn("terrain is not being cached: {}", written.error().message);
            }
            was_failing = !written;
        }
    }

    std::string path_;
    uint64_t fingerprint_;
    uint64_t max_bytes_;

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

Result<std::unique_ptr<TerrainStore>> TerrainStore::open(const std::string& folder, uint64_t generator_fingerprint,
                                                         uint64_t max_bytes) {
    auto engine = std::make_unique<Engine>(folder + file_name, generator_fingerprint, max_bytes);
    FARVOX_TRY(engine->start());
    return std::unique_ptr<TerrainStore>(new TerrainStore(std::move(engine)));
}

void TerrainStore::remove(const std::string& folder) {
    TerrainFile::remove(folder + file_name);
}

TerrainStore::TerrainStore(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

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

} // namespace farvox::server
