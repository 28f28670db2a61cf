#include "server/app/data_folder.hpp"

#include "common/base/system_failure.hpp"
#include "common/base/version.hpp"
#include "common/platform/disk.hpp"
#include "server/app/secrets.hpp"
#include "server/app/settings_file.hpp"
#include "server/game/content_checks.hpp"
#include "server/store/backup/upgrade.hpp"
#include "server/store/world/folder_lock.hpp"
#include "server/store/world/world_file.hpp"
#include "server/upkeep/lost_world.hpp"

namespace farvox::server {
namespace {

Result<bool> has_world(const std::string& folder) {
    const FileHandle lock = FARVOX_TRY(lock_folder(folder));
    const int64_t format = FARVOX_TRY(stored_format(folder));
    return format != 0;
}

Result<uint64_t> read_stamp_salt(const std::string& folder) {
    sql::Database world = FARVOX_TRY(open_world_snapshot((Path(folder) / "world.db").string()));
    const WorldOrigin origin = FARVOX_TRY(read_world_origin(world));
    return origin.stamp_salt;
}

} // namespace

Result<> prepare_folder(const std::string& folder, const ServerSettings& settings) {
    if (!file_exists(folder)) {
        return {};
    }
    const FileHandle lock = FARVOX_TRY(lock_folder(folder));
    if (file_exists(Path(folder) / "world.db")) {
        TerrainStore::give_way(folder); // even to read the world takes some room
    }
    const int64_t format = FARVOX_TRY(stored_format(folder));
    if (format == 0) {
        return check_never_held_world(folder, settings.upkeep.backup_folder, settings.key_file.empty());
    }
    return upgrade_world(folder, settings.upkeep.backup_folder, settings.upkeep.redact);
}

Result<std::unique_ptr<WorldFolder>> open_to_serve(const std::string& folder, const ServerSettings& settings) {
    const bool existed = FARVOX_TRY(has_world(folder));
    std::unique_ptr<WorldFolder> world = FARVOX_TRY(WorldFolder::open(
        folder, settings.seed, settings.terrain.value_or(TerrainType::noise), {.check = check_game_content}));

    const uint64_t seed = world->store->origin().seed;
    log::info("farvox-server {} {} the world in {}, with seed {}", version(), existed ? "opened" : "made", folder,
              static_cast<int64_t>(seed));
    if (settings.seed && *settings.seed != seed) {
        log::warn("the seed setting is ignored, since a world keeps the seed that it was made with");
    }
    if (const TerrainType terrain = world->generator->type(); settings.terrain && *settings.terrain != terrain) {
        log::warn("the terrain setting is ignored, since the world keeps the {} terrain that it was made with",
                  terrain_name(terrain));
    }
    if (const Result<> created = create_settings_file(folder); !created) {
        log::warn("{}", created.error().message);
    }
    return world;
}

Result<> create_world(const std::string& folder, const ServerSettings& settings) {
    const bool exists = FARVOX_TRY(has_world(folder));
    if (exists) {
        return fail(ErrorCode::not_allowed, "{} has a world already; move its world.db away, or give another folder",
                    folder);
    }
    FARVOX_TRY(open_to_serve(folder, settings));
    return {};
}

Result<> remove_secrets(const std::string& folder, const std::string& key_file) {
    if (!file_exists(folder)) {
        return fail(ErrorCode::not_found, "there is no folder {}; name the world's with --data", folder);
    }
    const FileHandle lock = FARVOX_TRY(lock_folder(folder));

    // The keys must leave even a folder whose world is missing or damaged.
    const Result<uint64_t> salt = read_stamp_salt(folder);
    return OutsideSecrets(folder, key_file).move_out(salt ? std::optional(*salt) : std::nullopt);
}

Result<> erase_secrets(const std::string& folder, const std::string& key_file) {
    const Result<uint64_t> salt = read_stamp_salt(folder);
    if (!salt) {
        log::warn("which secrets are this world's cannot be told: {}", salt.error().message);
        return {};
    }
    std::error_code error;
    const Path beside = (std::filesystem::absolute(folder, error) / "..").lexically_normal();
    for (std::filesystem::directory_iterator other(beside, error), end; other != end; other.increment(error)) {
        const Result<uint64_t> other_salt = read_stamp_salt(other->path().string());
        if (std::error_code ignored; other_salt && *other_salt == *salt && !equivalent(*other, folder, ignored)) {
            log::info("the secrets stay, since {} is a copy of this world", other->path().string());
            return {};
        }
    }
    const Path secrets = OutsideSecrets(folder, key_file).folder_of(*salt);
    if (!error) {
        remove_all(secrets, error);
    }
    return error ? system_failure("remove", secrets, error) : Result<>();
}

Result<> with_restore_advice(Result<> outcome, const std::string& folder, const ServerSettings& settings) {
    if (outcome || outcome.error().code != ErrorCode::damaged) {
        return outcome;
    }
    return fail(ErrorCode::damaged, "{}. {}", outcome.error().message,
                restore_advice(folder, settings.upkeep.backup_folder));
}

} // namespace farvox::server
