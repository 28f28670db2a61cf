// The entities of a real world folder, on a stone floor in the sky, ticked by hand with nobody connected.
#pragma once

#include "common/base/temporary_folder.hpp"
#include "protocol/net/enet_transport.hpp"
#include "server/content/entity_files.hpp"
#include "server/entities/entity_system.hpp"
#include "server/world/world_folder.hpp"
#include "tests/support/base_kinds.hpp"

#include <gmock/gmock.h>

namespace farvox::server {

using namespace std::chrono_literals;

constexpr BlockPos yard_at(int32_t x, int32_t y, int32_t z) {
    return {x, 2000 + y, z};
}

class EntityYard : public testing::Test {
protected:
    // All that a restart makes anew.
    struct Run {
        Run(const std::string& path, EntityKindsPtr kinds, ServerLink& link)
            : folder(*WorldFolder::open(path, 1)),
              world(*folder->source, *folder->store, jobs, *folder->store->list_chunks()),
              system({world, folder->store->entities(), *folder->items, link}, std::move(kinds),
                     *folder->store->entities().census(), 1) {
            folder->store->write_only_when_waited_for();
        }

        std::unique_ptr<WorldFolder> folder;
        std::unique_ptr<Executor> executor = make_inline_executor();
        Jobs jobs{*executor};
        World world;
        EntitySystem system;
    };

    EntityYard() {
        std::vector<EntityKind> with_crate(kinds->all().begin(), kinds->all().end());
        with_crate.push_back(*parse_entity_kind("crate.toml", "body = { width = 16, height = 16 }"));
        kinds = std::make_shared<const EntityKinds>(std::move(with_crate));
        restart();
        fill(yard_at(0, -1, 0), yard_at(31, -1, 31), "stone");
    }

    // What is not on disk is lost.
    void restart() {
        run.reset();
        run.emplace(files.path(), kinds, link);
        run->system.watch(1, watcher, false, ticks, now);
    }

    void fill(BlockPos low, BlockPos high, std::string_view state) {
        for (BlockPos pos = low; pos.y <= high.y; ++pos.y) {
            for (pos.z = low.z; pos.z <= high.z; ++pos.z) {
                for (pos.x = low.x; pos.x <= high.x; ++pos.x) {
                    set(pos, state);
                }
            }
        }
    }

    void set(BlockPos pos, std::string_view state, const Cause& cause = {}) {
        ASSERT_TRUE(run->world.load_now(chunk_of(pos), now));
        run->world.set_block(pos, *run->world.registry().parse(state), cause);
    }

    void tick() {
        now += tick_duration;
        run->jobs.deliver();
        run->system.tick(++ticks, now);
        run->world.commit({});
        if (disk_works) {
            save();
        }
        if (ticks % ticks_per_second == 0) {
            run->system.tidy(now);
        }
    }

    void run_for(Duration duration) {
        for (const TimePoint end = now + duration; now < end;) {
            tick();
        }
    }

    void save() {
        run->world.commit({});
        ASSERT_TRUE(run->folder->store->wait_until_saved(60s));
        run->world.poll_saves();
    }

    ItemStack stack(std::string_view text, uint16_t count = 1) const {
        return *run->folder->items->parse_stack(text, count);
    }
    Entities& entities() { return run->system.entities(); }
    Drops& drops() { return run->system.drops(); }

    // Those in memory, by rising id.
    std::vector<const Entity*> all(Layer layer = Layer::drops) {
        std::vector<const Entity*> found;
        entities().index(layer).for_each_bucket({-64, -4096, -64}, {512, 4095, 64}, [&](const auto& bucket) {
            found.insert(found.end(), bucket.members.all().begin(), bucket.members.all().end());
        });
        std::ranges::sort(found, {}, &Entity::id);
        return found;
    }

    // "ITEM COUNT" of each row in the yard's column.
    std::vector<std::string> stored() {
        const std::vector<StoredEntity> rows = *run->folder->store->entities().in_column({}, 0, 100'000);
        std::vector<std::string> texts(rows.size());
        std::ranges::transform(rows, texts.begin(), &StoredEntity::items);
        return texts;
    }

    TemporaryFolder files;
    EntityKindsPtr kinds = base_entity_kinds();
    ServerLink link{*listen_enet({loopback_ip, 0}, 1), Identity(Identity::Seed{1}), 1};
    Body watcher{.position = feet_in(yard_at(16, 0, 16))};
    std::optional<Run> run;
    TimePoint now = TimePoint() + 1h;
    uint32_t ticks = 0;
    bool disk_works = true;
};

} // namespace farvox::server
