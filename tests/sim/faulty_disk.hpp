// A SQLite VFS under world.db that can fill up, fail, and show what a power cut would leave.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace farvox {

// While it lives, it is under every database that is opened. It must outlive them.
class FaultyDisk {
public:
    enum class Fault : uint8_t {
        none,
        full,         // a file cannot grow, and the write that tries is cut short
        failed_write, // nor can it be overwritten
        failed_sync,
        lying_sync, // reports success and does nothing, to prove that a test can notice
    };

    using Files = std::map<std::string, std::string>; // name to content

    explicit FaultyDisk(uint32_t seed);
    ~FaultyDisk();

    void set_fault(Fault fault);

    // Before about one write or sync in `one_in`, on whichever thread does it, `cut` gets the files as a power cut at
    // that moment could leave them: what was synced, and of each later write any of its sectors.
    void rehearse_power_cuts(uint32_t one_in, std::function<void(Files)> cut);

    // `kill` is called before each write, sync and deletion of any database that is opened from now on, on whichever
    // thread does it. The files are then as the end of the process would leave them.
    void rehearse_kills(std::function<void()> kill);

    // Puts those files in the place of the folder's world.db and its log, which must be closed.
    void restore(const std::string& folder, const Files& files);

private:
    struct Vfs;

    std::unique_ptr<Vfs> vfs_;
};

} // namespace farvox
