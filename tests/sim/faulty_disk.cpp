#include "tests/sim/faulty_disk.hpp"

#include "common/base/files.hpp"

#include <sqlite3.h>

#include <atomic>
#include <mutex>
#include <random>
#include <vector>

namespace farvox {
namespace {

constexpr size_t sector_bytes = 512;

// With no bytes, it cuts the file off at `offset`.
struct Write {
    size_t offset = 0;
    std::string bytes;

    void apply_to(std::string& content) const {
        content.resize(bytes.empty() ? offset : std::max(content.size(), offset + bytes.size()));
        content.replace(offset, bytes.size(), bytes);
    }
};

struct Platter {
    std::string synced;
    std::vector<Write> unsynced;
};

} // namespace

// The system's VFS does the work. A watched file gets its methods with three of them replaced, and a Watched behind it.
struct FaultyDisk::Vfs : sqlite3_vfs {
    struct Watched {
        sqlite3_io_methods methods;
        const sqlite3_io_methods* real;
        Vfs* vfs;
        const char* path;
    };

    explicit Vfs(uint32_t seed) : sqlite3_vfs(*sqlite3_vfs_find(nullptr)), random(seed) {
        zName = "faulty";
        szOsFile += sizeof(Watched);
        xOpen = open;
        xDelete = remove;
    }

    static const Watched& watched(sqlite3_file* file) { return *reinterpret_cast<const Watched*>(file->pMethods); }
    static std::string name_of(std::string_view path) { return Path(path).filename().string(); }

    static int open(sqlite3_vfs* base, const char* path, sqlite3_file* file, int flags, int* out_flags) {
        Vfs& vfs = *static_cast<Vfs*>(base);
        const int status = vfs.system->xOpen(vfs.system, path, file, flags, out_flags);
        if (status == SQLITE_OK && path != nullptr && (vfs.kill || name_of(path).starts_with("world.db"))) {
            auto* added = new (reinterpret_cast<char*>(file) + vfs.system->szOsFile)
                Watched{*file->pMethods, file->pMethods, &vfs, path};
            added->methods.xWrite = write;
            added->methods.xTruncate = truncate;
            added->methods.xSync = sync;
            file->pMethods = &added->methods;
        }
        return status;
    }

    static int remove(sqlite3_vfs* base, const char* path, int sync_folder) {
        Vfs& vfs = *static_cast<Vfs*>(base);
        const std::scoped_lock lock(vfs.mutex);
        vfs.maybe_cut();
        vfs.platters.erase(name_of(path));
        return vfs.system->xDelete(vfs.system, path, sync_folder);
    }

    static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
        const auto& [methods, real, vfs, path] = watched(file);
        const Fault fault = vfs->fault;
        sqlite3_int64 file_size = 0;
        real->xFileSize(file, &file_size);
        const bool fails = fault == Fault::failed_write || (fault == Fault::full && offset + size > file_size);
        size = fails && fault == Fault::full ? static_cast<int>(std::max<sqlite3_int64>(file_size - offset, 0)) : size;
        size = fault == Fault::failed_write ? size / 2 : size;

        int status = SQLITE_OK;
        if (size > 0) {
            vfs->note(path,
                      {static_cast<size_t>(offset), {static_cast<const char*>(bytes), static_cast<size_t>(size)}});
            status = real->xWrite(file, bytes, size, offset);
        }
        return !fails ? status : fault == Fault::full ? SQLITE_FULL : SQLITE_IOERR_WRITE;
    }

    static int truncate(sqlite3_file* file, sqlite3_int64 size) {
        watched(file).vfs->note(watched(file).path, {static_cast<size_t>(size)});
        return watched(file).real->xTruncate(file, size);
    }

    static int sync(sqlite3_file* file, int /*flags*/) {
        Vfs& vfs = *watched(file).vfs;
        const std::scoped_lock lock(vfs.mutex);
        vfs.maybe_cut();
        const Fault fault = vfs.fault;
        if (fault != Fault::failed_sync && fault != Fault::lying_sync) {
            Platter& platter = vfs.platters[name_of(watched(file).path)];
            for (const Write& each : platter.unsynced) {
                each.apply_to(platter.synced);
            }
            platter.unsynced.clear();
        }
        return fault == Fault::failed_sync ? SQLITE_IOERR_FSYNC : SQLITE_OK;
    }

    void note(std::string_view path, Write change) {
        const std::scoped_lock lock(mutex);
        maybe_cut();
        platters[name_of(path)].unsynced.push_back(std::move(change));
    }

    void maybe_cut() {
        if (kill) {
            kill();
        }
        if (!cut || random() % one_in != 0) {
            return;
        }

        // Some cuts lose all that was not synced, some none of it, and the others a part.
        const uint32_t thirds_kept = random() % 4;
        Files files;
        for (const auto& [name, platter] : platters) {
            std::string& content = files[name] = platter.synced;
            for (const auto& [offset, bytes] : platter.unsynced) {
                size_t done = 0;
                do {
                    const size_t size = sector_bytes - (offset + done) % sector_bytes;
                    if (random() % 3 < thirds_kept) {
                        Write{offset + done, bytes.substr(done, size)}.apply_to(content);
                    }
                    done += size;
                } while (done < bytes.size());
            }
        }
        cut(std::move(files));
    }

    sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
    std::atomic<Fault> fault = Fault::none;

    std::mutex mutex; // guards all below
    std::mt19937 random;
    std::map<std::string, Platter> platters;
    uint32_t one_in = 1;
    std::function<void(Files)> cut;
    std::function<void()> kill;
};

FaultyDisk::FaultyDisk(uint32_t seed) : vfs_(std::make_unique<Vfs>(seed)) {
    sqlite3_vfs_register(vfs_.get(), 1);
}

FaultyDisk::~FaultyDisk() {
    sqlite3_vfs_register(vfs_->system, 1);
    sqlite3_vfs_unregister(vfs_.get());
}

void FaultyDisk::set_fault(Fault fault) {
    vfs_->fault = fault;
}

void FaultyDisk::restore(const std::string& folder, const Files& files) {
    const std::scoped_lock lock(vfs_->mutex);
    for (const char* name : {"/world.db", "/world.db-wal", "/world.db-shm"}) {
        std::filesystem::remove(folder + name);
    }
    vfs_->platters.clear();
    for (const auto& [name, content] : files) {
        FARVOX_ASSERT(write_file(std::filesystem::path(folder) / name, content, Durability::cached));
        vfs_->platters[name].synced = content;
    }
}

void FaultyDisk::rehearse_kills(std::function<void()> kill) {
    const std::scoped_lock lock(vfs_->mutex);
    vfs_->kill = std::move(kill);
}

void FaultyDisk::rehearse_power_cuts(uint32_t one_in, std::function<void(Files)> cut) {
    const std::scoped_lock lock(vfs_->mutex);
    vfs_->one_in = one_in;
    vfs_->cut = std::move(cut);
}

} // namespace farvox
