// Tells admins in the chat that backups fail: when that begins, and when they join.
#pragma once

#include "server/game/game.hpp"
#include "server/upkeep/backup_scheduler.hpp"

#include <set>

namespace farvox::server {

class BackupAlerts {
public:
    void update(const BackupStatus& backups, const Game& game, ServerLink& link);

private:
    std::set<PeerId> told_; // of those online
};

} // namespace farvox::server
