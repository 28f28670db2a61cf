// What the families of commands pick their parts from.
#pragma once

#include "server/admin/command_registry.hpp"
#include "server/editing/editor.hpp"
#include "server/game/controls.hpp"
#include "server/game/game_stats.hpp"

namespace farvox::server {

class BackupScheduler;
class Land;
class StaffTools;
class Toolbox;
struct PlayParts;

// All of these outlive the commands, and so does this.
struct CommandParts {
    const CommandRegistry& registry;
    const BlockRegistry& blocks;
    const ItemBook& items;
    WorldControl& world;
    PlayerControl& players;
    ModerationControl& moderation;
    SaveControl& saving;
    Editor& editor;
    Toolbox& tools;
    Land& land;
    StaffTools& staff;
    const PlayParts& play;
    const ModSet& mods;
    BackupScheduler& backups;
    std::function<TimePoint()> now;
    std::function<GameStats()> stats;
    std::function<void()> stop_server;
};

// Each file NAME.cpp in server/admin/commands defines one of these as NAME, and the build lists them.
using CommandFamily = std::vector<Command>(const CommandParts& parts);
std::vector<CommandFamily*> command_families();

} // namespace farvox::server
