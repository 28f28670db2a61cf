// The map in the browser, as the tick thread sees it: it starts and stops the site, and tells it what has changed.
#pragma once

#include "server/game/game.hpp"
#include "server/livemap/map_site.hpp"

namespace farvox::server {

// All that can fail in starting the site.
struct PreparedSite {
    // Nothing without an address.
    static Result<std::optional<PreparedSite>> at(const std::optional<Address>& address);

    HttpPort port;
    PageFiles files;
};

// It follows the game's events, so it lasts for as long as the game is serviced.
class LiveMap {
public:
    LiveMap(Game& game, Executor& workers);
    LiveMap(const LiveMap&) = delete;
    LiveMap& operator=(const LiveMap&) = delete;

    // In place of the one that runs, if any.
    void serve(std::optional<PreparedSite> site, const std::string& server_name);

    std::optional<Address> address() const { return site_ ? std::optional(site_->address()) : std::nullopt; }

    // Call about four times a second.
    void publish(const std::string& server_name, TimePoint now);

private:
    struct LayerCopy {
        std::shared_ptr<const PublishedLayer> layer;
        uint64_t revision = 0;
        TimePoint due_at;
    };

    Published gather(const std::string& server_name, TimePoint now);

    Game& game_;
    Executor& workers_;
    std::string run_; // sets its revisions apart from those before a restart
    std::map<std::string, LayerCopy> copies_;
    std::unique_ptr<MapSite> site_;
};

} // namespace farvox::server
