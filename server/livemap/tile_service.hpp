// Answers requests for tiles from a cache, and has the others painted in the time that the game leaves over.
#pragma once

#include "common/jobs/jobs.hpp"
#include "server/livemap/limits.hpp"
#include "server/livemap/tile_cache.hpp"
#include "server/web/http_server.hpp"
#include "server/world/world_folder.hpp"

#include <condition_variable>
#include <deque>

namespace farvox::server {

// Addresses take turns, so a flood from one delays another's tile by one of its own. A painter is a thread that gives
// the workers one column at a time, behind every job of the game, and rests when it has used its share of a CPU.
//
// Any thread may use it. The tick thread's calls take a lock of their own, which nobody holds for long.
class TileService {
public:
    struct Parts {
        const WorldFolder& world;
        Executor& workers;
        const Jobs& game_jobs;
    };

    explicit TileService(const Parts& parts);

    // The tile must exist.
    void ask(TileKey key, const Ip& caller, const HttpReply& reply);

    // The tag of a tile as it was last painted, if it is at hand. One that may have changed is painted anew.
    std::optional<std::string> watch(TileKey key, const Ip& caller);

    // For the tick thread.
    void note_changes(std::span<const ColumnKey> far_columns);
    void note_new_content();

private:
    struct Order {
        std::vector<HttpReply> replies;
        bool is_watched = false;
        bool is_taken = false;    // by a painter
        bool is_doubtful = false; // the world has changed since then

        bool is_wanted() const;
    };

    struct Task {
        TileKey key;
        uint64_t content = 0;
        TilePtr before;
    };

    struct Changes {
        std::vector<ColumnKey> columns;
        bool are_everywhere = false;
        uint64_t content = 0;
    };

    // With `mutex_` held.
    void take_changes();
    Order* place_order(TileKey key, const Ip& caller);
    void drop_unwanted();

    // On a painter's thread.
    void run_painter(const std::stop_token& stop);
    std::optional<Task> await_task(const std::stop_token& stop);
    void deliver(TileKey key, const Result<TilePtr>& tile);
    bool is_wanted(TileKey key);
    Duration run_behind_game(const std::function<void()>& work);

    const WorldFolder& world_;
    Executor& workers_;
    const Jobs& game_jobs_;

    std::mutex changes_mutex_;
    Changes changes_;

    std::mutex mutex_;
    std::condition_variable_any ordered_;
    uint64_t content_ = 0;
    TileCache cache_{limits::web_tile_cache_bytes};
    std::map<TileKey, Order> orders_;
    std::map<Ip, std::deque<TileKey>> lines_; // a tile may be in several
    Ip last_served_;

    std::vector<std::jthread> painters_; // last, so that they stop first
};

} // namespace farvox::server
