#include "server/livemap/tile_service.hpp"

#include "common/base/log.hpp"
#include "common/platform/process.hpp"
#include "server/livemap/tile_painter.hpp"
#include "server/web/cpu_budget.hpp"

#include <algorithm>
#include <future>
#include <limits>

namespace farvox::server {

bool TileService::Order::is_wanted() const {
    return is_watched || std::ranges::any_of(replies, &HttpReply::is_wanted);
}

TileService::TileService(const Parts& parts)
    : world_(parts.world), workers_(parts.workers), game_jobs_(parts.game_jobs) {
    painters_.resize(static_cast<size_t>(std::clamp(workers_.worker_count() / 2, 1, limits::web_painters)));
    for (std::jthread& painter : painters_) {
        painter = std::jthread([this](const std::stop_token& stop) { run_painter(stop); });
    }
}

void TileService::ask(TileKey key, const Ip& caller, const HttpReply& reply) {
    const std::scoped_lock lock(mutex_);
    take_changes();
    if (const TileCache::Entry* kept = cache_.find(key); kept != nullptr && !kept->is_doubtful) {
        reply.send(kept->tile->picture);
    } else if (Order* order = place_order(key, caller)) {
        std::erase_if(order->replies, std::not_fn(&HttpReply::is_wanted));
        order->replies.push_back(reply);
    } else {
        reply.send(HttpAnswer::text(HttpStatus::unavailable, "too many tiles are waiting to be painted; ask again\n"));
    }
}

std::optional<std::string> TileService::watch(TileKey key, const Ip& caller) {
    const std::scoped_lock lock(mutex_);
    take_changes();
    const TileCache::Entry* kept = cache_.find(key);
    if (kept == nullptr) {
        return std::nullopt;
    }
    if (Order* order = kept->is_doubtful ? place_order(key, caller) : nullptr) {
        order->is_watched = true;
    }
    return kept->tile->picture.tag;
}

void TileService::note_changes(std::span<const ColumnKey> far_columns) {
    const std::scoped_lock lock(changes_mutex_);
    if (changes_.columns.size() + far_columns.size() > limits::web_changes_queued) {
        changes_.are_everywhere = true;
    } else {
        changes_.columns.insert(changes_.columns.end(), far_columns.begin(), far_columns.end());
    }
}

void TileService::note_new_content() {
    const std::scoped_lock lock(changes_mutex_);
    changes_.are_everywhere = true;
    ++changes_.content;
}

void TileService::take_changes() {
    Changes changes;
    {
        const std::scoped_lock lock(changes_mutex_);
        changes = std::exchange(changes_, {.content = changes_.content});
    }
    content_ = changes.content;
    if (changes.are_everywhere) {
        cache_.doubt_all();
        for (auto& [key, order] : orders_) {
            order.is_doubtful = true;
        }
        return;
    }
    for (const ColumnKey column : changes.columns) {
        for (const TileKey key : tiles_showing(column)) {
            cache_.doubt(key);
            if (const auto order = orders_.find(key); order != orders_.end()) {
                order->second.is_doubtful = true;
            }
        }
    }
}

// Null past the limits. When the others have taken all, an address may still have one tile waiting.
TileService::Order* TileService::place_order(TileKey key, const Ip& caller) {
    const auto waiting = [&] { return lines_.contains(caller) ? lines_.at(caller).size() : 0; };
    const auto is_full = [&] {
        return waiting() >= limits::web_tiles_waiting_per_address ||
               (waiting() > 0 && orders_.size() >= limits::web_tiles_waiting) ||
               lines_.size() >= limits::web_tiles_waiting;
    };
    const auto order = orders_.find(key);
    if (order != orders_.end() &&
        (order->second.is_taken || (waiting() > 0 && std::ranges::count(lines_.at(caller), key) > 0))) {
        return &order->second;
    }
    if (is_full()) {
        drop_unwanted();
    }
    if (is_full()) {
        return nullptr;
    }
    lines_[caller].push_back(key);
    ordered_.notify_one();
    return &orders_[key];
}

void TileService::drop_unwanted() {
    std::erase_if(orders_, [](const auto& entry) { return !entry.second.is_taken && !entry.second.is_wanted(); });
    for (auto& [caller, line] : lines_) {
        std::erase_if(line, [this](TileKey key) { return !orders_.contains(key) || orders_.at(key).is_taken; });
    }
    std::erase_if(lines_, [](const auto& entry) { return entry.second.empty(); });
}

std::optional<TileService::Task> TileService::await_task(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    ordered_.wait(lock, stop, [this] {
        drop_unwanted();
        return !lines_.empty();
    });
    if (stop.stop_requested()) {
        return std::nullopt;
    }
    take_changes();
    auto next = lines_.upper_bound(last_served_);
    next = next == lines_.end() ? lines_.begin() : next;
    last_served_ = next->first;

    const TileKey key = next->second.front();
    Order& order = orders_.at(key);
    order.is_taken = true;
    order.is_doubtful = false;
    const TileCache::Entry* kept = cache_.find(key);
    return Task{key, content_, kept != nullptr ? kept->tile : nullptr};
}

void TileService::deliver(TileKey key, const Result<TilePtr>& tile) {
    const std::scoped_lock lock(mutex_);
    take_changes();
    const Order order = std::move(orders_.extract(key).mapped());
    if (tile) {
        cache_.put({key, *tile, order.is_doubtful});
    } else {
        log::debug("tile {}/{}/{} of the web map was not painted: {}", key.level, key.x, key.z, tile.error().message);
    }
    for (const HttpReply& reply : order.replies) {
        reply.send(tile ? (*tile)->picture
                        : HttpAnswer::text(HttpStatus::unavailable, "this tile cannot be painted now; ask again\n"));
    }
}

void TileService::run_painter(const std::stop_token& stop) {
    CpuBudget budget(limits::web_painter_cpu_share, limits::web_painter_cpu_burst);
    Duration counted = thread_cpu_time();
    const auto rest = [&](Duration workers_cpu) {
        const Duration earlier = std::exchange(counted, thread_cpu_time());
        budget.spend(workers_cpu + counted - earlier, clock_now());
        sleep_until(budget.ready_at(), stop);
    };
    while (const std::optional<Task> task = await_task(stop)) {
        const TakeStep take_step = [&](const std::function<void()>& work) -> Result<> {
            if (stop.stop_requested() || !is_wanted(task->key)) {
                return fail("nobody waits for it");
            }
            rest(run_behind_game(work));
            return {};
        };
        deliver(task->key, paint_tile(world_, task->key, task->content, task->before, take_step));
        rest({});
    }
}

bool TileService::is_wanted(TileKey key) {
    const std::scoped_lock lock(mutex_);
    return orders_.at(key).is_wanted();
}

// Gives the CPU time that it took.
Duration TileService::run_behind_game(const std::function<void()>& work) {
    const auto cost = std::make_shared<std::promise<Duration>>();
    std::future<Duration> done = cost->get_future();
    workers_.run(std::numeric_limits<Priority>::max(), [this, cost, &work] {
        const Duration before = thread_cpu_time();
        game_jobs_.as_a_job(work);
        cost->set_value(thread_cpu_time() - before);
    });
    return done.get();
}

} // namespace farvox::server
