// What the web map answers at each path. Nothing here changes anything.
#pragma once

#include "common/base/json_line.hpp"
#include "server/forms/web_marks.hpp"
#include "server/livemap/tile_service.hpp"

namespace farvox::server {

// By path.
using PageFiles = std::map<std::string, HttpAnswer, std::less<>>;

// The page and Leaflet, from share/farvox.
Result<PageFiles> read_page_files();

struct PublishedLayer {
    std::string revision;
    std::vector<std::shared_ptr<const WebMark>> marks;
};

// What the tick thread last said. It is all that visitors learn, apart from the tiles.
struct Published {
    std::string name;
    BlockPos spawn;
    std::map<std::string, std::shared_ptr<const PublishedLayer>, std::less<>> layers;
};

class MapSite {
public:
    MapSite(HttpPort port, PageFiles files, Published first, const TileService::Parts& parts);

    Address address() const { return http_.address(); }
    TileService& tiles() { return tiles_; }

    void publish(Published published);

private:
    void answer(const HttpRequest& request, const Ip& caller, const HttpReply& reply);
    HttpAnswer state(const HttpRequest& request, const Ip& caller);
    HttpAnswer layer(std::string_view name);
    std::shared_ptr<const Published> latest();

    PageFiles files_;
    TileService tiles_;
    std::mutex mutex_;
    std::shared_ptr<const Published> published_;
    std::map<std::string, std::pair<std::string, HttpAnswer>, std::less<>> layer_answers_; // with their revisions
    HttpServer http_; // last, so that it stops first
};

} // namespace farvox::server
