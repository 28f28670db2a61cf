// The settings for backups and for how long the history is kept.
#pragma once

#include "server/store/backup/backup_files.hpp"
#include "server/store/unix_time.hpp"

#include <algorithm>

namespace farvox::server {

// Their defaults are in the table of settings.
struct UpkeepSettings {
    int64_t history_days = 0;   // with 0, players' edits are not recorded
    int64_t backup_every_s = 0; // 0 is never
    size_t backup_keep = 1;
    std::string backup_folder; // if relative, then to the world's folder
    Redactor redact{};         // empty unless the world's folder must hold no secret

    // Commands stay for a day in any case, for undo.
    int64_t history_lifetime_s() const { return std::max<int64_t>(history_days, 1) * seconds_per_day; }
};

} // namespace farvox::server
