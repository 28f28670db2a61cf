// The folder of a server's backups: what they are called, in which order they were made, and which it may delete.
#pragma once

#include "common/base/files.hpp"
#include "server/store/unix_time.hpp"

#include <vector>

namespace farvox::server {

// A backup is called KIND-MARK-TIME.db, and one of a schedule KIND-MARK-TIME-NUMBER.db.
//
// MARK says which server made it. Below the world's own folder it stands for the world, so the two can be moved or
// copied together. Anywhere else it also stands for the world's folder: a copy of the world, restored or not, gets
// another, and so leaves the backups of the original alone. NUMBER gives the order, which a wrong clock cannot upset.
class BackupFolder {
public:
    struct Scheduled {
        std::string file;
        int64_t number = 0;
        bool is_sound = true;
    };

    // A relative `setting` starts in the world's folder.
    BackupFolder(const Path& world_folder, const std::string& setting, uint64_t stamp_salt);

    const Path& path() const { return path_; }

    // For a backup that is never deleted.
    std::string name(std::string_view kind, UnixTime time) const;

    std::string scheduled_name(bool is_sound, UnixTime time, int64_t number) const;

    // Whether its name says that this server made it.
    bool is_own(const Path& file) const;

    // This server's, oldest first.
    std::vector<Scheduled> scheduled() const;

    // This server's sound backups of all kinds, newest first.
    std::vector<std::string> own_backups() const;

    // Deletes all but the newest `count`, and what a crash left of a scheduled backup. Copies of a damaged world are
    // counted apart, so that they never push out the sound ones.
    void keep_newest(size_t count, bool of_sound) const;

private:
    Path path_;
    std::string mark_;
};

// Every file in a folder, by the time of writing. Those from the future come last.
std::vector<std::string> files_newest_first(const Path& folder);

// Six hexadecimal digits that tell a world from others, and do not give its salt away.
std::string world_mark(uint64_t stamp_salt);

} // namespace farvox::server
