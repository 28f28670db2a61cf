// All that is remembered of the creatures that come from the seed: which of them are wounded or gone, and since when.
#pragma once

#include "server/entities/entities.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

class WildLosses final : public WorldListener {
public:
    // In ticks.
    using Age = std::function<int64_t()>;

    WildLosses(World& world, Entities& entities, std::span<const StoredLoss> stored, Age world_age);

    // The health that it has left, and 0 if it is gone. Nothing if it is whole, or the loss is `recovery_ticks` old.
    std::optional<int32_t> health_of(HerdPlace place, int64_t recovery_ticks = herd_recovery_ticks);

    // Forgets what even a herd has made good.
    void tidy();

    void add_to(Commit& commit) override;

private:
    struct Loss {
        int32_t health = 0;
        int64_t since = 0;
    };

    void take_news();

    Entities& entities_;
    Age world_age_;
    std::map<std::pair<ColumnKey, int32_t>, Loss> losses_; // by member
    std::vector<StoredLoss> unsaved_;
};

} // namespace farvox::server
