#include "server/livemap/live_map.hpp"

#include "common/base/log.hpp"

namespace farvox::server {
namespace {

// Each visitor takes a changed layer whole, so a large one changes less often.
constexpr Duration rest_per_mark = std::chrono::microseconds(500);

} // namespace

Result<std::optional<PreparedSite>> PreparedSite::at(const std::optional<Address>& address) {
    if (!address) {
        return std::nullopt;
    }
    PageFiles files = FARVOX_TRY(read_page_files());
    Result<HttpPort> port = HttpPort::take(*address);
    if (!port) {
        return fail(port.error().code, "{}; change the web setting", port.error().message);
    }
    return PreparedSite{*std::move(port), std::move(files)};
}

LiveMap::LiveMap(Game& game, Executor& workers) : game_(game), workers_(workers) {
    std::array<uint8_t, 4> random{};
    fill_random(random);
    run_ = fmt::format("{:x}", std::bit_cast<uint32_t>(random));

    game.events().follow<FarChangeEvent>([this](const FarChangeEvent& event) {
        if (site_) {
            site_->tiles().note_changes(event.columns);
        }
    });
    game.events().follow<ContentEvent>([this](const ContentEvent& /*event*/) {
        if (site_) {
            site_->tiles().note_new_content();
        }
    });
}

void LiveMap::serve(std::optional<PreparedSite> site, const std::string& server_name) {
    site_.reset();
    if (site) {
        site_ =
            std::make_unique<MapSite>(std::move(site->port), std::move(site->files), gather(server_name, clock_now()),
                                      TileService::Parts{game_.folder(), workers_, game_.jobs()});
        log::info("serving the map at http://{}/", to_string(site_->address()));
    }
    game_.screens().web_marks.address = site_ ? to_string(site_->address()) : "";
}

void LiveMap::publish(const std::string& server_name, TimePoint now) {
    if (site_) {
        site_->publish(gather(server_name, now));
    }
}

Published LiveMap::gather(const std::string& server_name, TimePoint now) {
    const std::map<std::string, WebMarks::Layer>& layers = game_.screens().web_marks.layers();
    std::erase_if(copies_, [&](const auto& entry) { return !layers.contains(entry.first); });

    Published published{server_name, game_.play().spawn.centre()};
    for (const auto& [name, layer] : layers) {
        LayerCopy& copy = copies_[name];
        if (copy.revision != layer.revision && now >= copy.due_at) {
            PublishedLayer fresh{fmt::format("{}-{}", run_, layer.revision)};
            fresh.marks.reserve(layer.marks.size());
            for (const auto& [key, mark] : layer.marks) {
                fresh.marks.push_back(mark);
            }
            copy = {std::make_shared<const PublishedLayer>(std::move(fresh)), layer.revision,
                    now + rest_per_mark * std::ssize(layer.marks)};
        }
        published.layers[name] = copy.layer;
    }
    return published;
}

} // namespace farvox::server
