// Keeps a world's secrets outside its folder, so that the folder can be given away whole.
#pragma once

#include "server/store/backup/backup_files.hpp"

namespace farvox::server {

// The host key of the game's profile in whose `worlds` the folder lies, or else empty. So a local world has the same
// key and password whoever starts its server.
std::string key_file_of_profile(const Path& world_folder);

// With --key-file the server's key is that file. The world's other secrets are in `world-secrets` beside it.
class OutsideSecrets {
public:
    OutsideSecrets(Path world_folder, const Path& key_file);

    // For new backups.
    static void redact(BackupFiles& files);

    // Fails if the key file lies in the folder.
    Result<> check_outside() const;

    // Takes the key, the password and the audit log out of the folder and its backups, and loses none of them. The
    // caller has locked the folder. It does all that it can, and gives the first failure. A password is kept under
    // its world's salt, so without that it stays in the settings until the world is opened.
    Result<> move_out(std::optional<uint64_t> stamp_salt) const;

    // Where one world has its audit log and its password.
    Path folder_of(uint64_t stamp_salt) const;

    // The key file, unless the world came with a key of its own, which its players have pinned.
    Path key_of(uint64_t stamp_salt) const;

    // The one that the world's settings last had. Empty if there is none.
    Result<std::string> password(uint64_t stamp_salt) const;

private:
    Result<> clean(const Path& file, const Path& own_folder) const;
    Result<> clean_backup(const Path& file, const Path& own_folder) const;
    Result<> move_password(const Path& settings_file, const Path& own_folder) const;
    Result<> adopt_key(const Path& own_folder) const;
    bool is_in_key_file(const std::string& key) const;
    Result<> keep_key(const std::string& key) const;

    Path world_folder_;
    Path key_file_;
    Path secrets_;
};

} // namespace farvox::server
