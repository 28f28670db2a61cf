#include "server/scripting/state/kept_areas.hpp"

#include "server/game/game.hpp"
#include "server/modding/limits.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_kept_column = 2000;

// After the ground under players' feet.
constexpr Priority kept_priority = ground_priority + 1;

} // namespace

KeptAreas::Id KeptAreas::add(const Cuboid& box, Callback<void()> on_loaded) {
    const ColumnKey low = column_of(box.low);
    const ColumnKey high = column_of(box.high);
    const size_t count = static_cast<size_t>(high.x - low.x + 1) * static_cast<size_t>(high.z - low.z + 1);
    if (columns_ + count > limits::mod_kept_columns) {
        throw_error("that makes {} columns of 32 by 32 blocks, and a mod keeps at most {}; release some",
                    columns_ + count, limits::mod_kept_columns);
    }
    script_.charge(static_cast<int64_t>(count) * steps_per_kept_column);

    Area area{{}, std::move(on_loaded), script_.causer()};
    for (ColumnKey key = low; key.z <= high.z; ++key.z) {
        for (key.x = low.x; key.x <= high.x; ++key.x) {
            area.columns.push_back(key);
        }
    }
    columns_ += count;
    areas_.emplace(++last_id_, std::move(area));
    script_.game().stay_awake();
    return last_id_;
}

void KeptAreas::remove(Id id) {
    if (const auto area = areas_.extract(id)) {
        columns_ -= area.mapped().columns.size();
    }
}

void KeptAreas::tick() {
    Game& game = script_.game();
    std::vector<Id> loaded;
    for (const auto& [id, area] : areas_) {
        const auto missing = std::ranges::count_if(area.columns, [&](ColumnKey key) {
            return game.play().world.request(key, kept_priority, game.now()) == nullptr;
        });
        if (missing > 0 || area.on_loaded) {
            game.stay_awake();
        }
        if (missing == 0 && area.on_loaded) {
            loaded.push_back(id);
        }
    }
    for (const Id id : loaded) { // a callback may release any of them
        if (const auto found = areas_.find(id); found != areas_.end() && script_.has_credit()) {
            const std::string causer = found->second.causer;
            static_cast<void>(std::exchange(found->second.on_loaded, {}).caused_by(causer));
        }
    }
}

} // namespace farvox::server
