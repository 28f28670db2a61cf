#include "server/livemap/map_site.hpp"

#include "common/base/files.hpp"
#include "server/livemap/tile_urls.hpp"

namespace farvox::server {
namespace {

struct PageFile {
    std::string_view path;
    std::string_view file;
    std::string_view content_type;
};

constexpr std::string_view script_type = "text/javascript; charset=utf-8";
constexpr std::string_view style_type = "text/css; charset=utf-8";

constexpr auto page_files = std::to_array<PageFile>({
    {"/", "web/index.html", "text/html; charset=utf-8"},
    {"/icon.svg", "web/icon.svg", "image/svg+xml"},
    {"/map.css", "web/map.css", style_type},
    {"/map.js", "web/map.js", script_type},
    {"/icons.js", "web/icons.js", script_type},
    {"/marks.js", "web/marks.js", script_type},
    {"/search.js", "web/search.js", script_type},
    {"/tiles.js", "web/tiles.js", script_type},
    {"/leaflet/leaflet.css", "leaflet/leaflet.css", style_type},
    {"/leaflet/leaflet.js", "leaflet/leaflet.min.js", script_type},
});

Json json_of(const WebMark& mark) {
    Json fields{{"label", mark.label}, {"x", mark.x}, {"z", mark.z}};
    if (mark.width > 0 && mark.depth > 0) {
        fields["width"] = mark.width;
        fields["depth"] = mark.depth;
    } else {
        fields["icon"] = marker_icon_names[static_cast<size_t>(mark.icon)];
    }
    if (!mark.detail.empty()) {
        fields["detail"] = mark.detail;
    }
    if (mark.colour) {
        fields["colour"] = fmt::format("#{:02x}{:02x}{:02x}", mark.colour->r, mark.colour->g, mark.colour->b);
    }
    return fields;
}

} // namespace

Result<PageFiles> read_page_files() {
    PageFiles files;
    for (const PageFile& page : page_files) {
        const Result<std::string> bytes = read_file(shared_path(page.file), limits::web_file_bytes);
        if (!bytes) {
            return fail(bytes.error().code, "{}; the web map needs it{}", bytes.error().message,
                        page.file.starts_with("leaflet") ? ", from the package libjs-leaflet" : "");
        }
        files[std::string(page.path)] = HttpAnswer::lasting(page.content_type, *bytes);
    }
    return files;
}

MapSite::MapSite(HttpPort port, PageFiles files, Published first, const TileService::Parts& parts)
    : files_(std::move(files)), tiles_(parts), published_(std::make_shared<const Published>(std::move(first))),
      http_(std::move(port),
            {.max_connections = limits::web_connections, .patience = limits::web_patience, .keeps_connections = true},
            std::bind_front(&MapSite::answer, this)) {}

void MapSite::publish(Published published) {
    auto fresh = std::make_shared<const Published>(std::move(published));
    const std::scoped_lock lock(mutex_);
    published_.swap(fresh);
}

std::shared_ptr<const Published> MapSite::latest() {
    const std::scoped_lock lock(mutex_);
    return published_;
}

void MapSite::answer(const HttpRequest& request, const Ip& caller, const HttpReply& reply) {
    if (const auto file = files_.find(request.path); file != files_.end()) {
        reply.send(file->second);
    } else if (const std::optional<TileKey> key = parse_tile_path(request.path)) {
        tiles_.ask(*key, caller, reply);
    } else if (request.path == "/state.json") {
        reply.send(state(request, caller));
    } else if (request.path == "/layer.json") {
        reply.send(layer(request.parameter("name")));
    } else {
        reply.send(HttpAnswer::text(
            HttpStatus::not_found,
            fmt::format("the map is at /, and its tiles at /tiles/LEVEL/X/Z.png, with LEVEL from 0 to {}\n",
                        max_level)));
    }
}

// It tells of pictures and never of edits, so nobody learns from it where others dig underground.
HttpAnswer MapSite::state(const HttpRequest& request, const Ip& caller) {
    const std::string_view range = request.parameter("tiles");
    const std::optional<std::vector<TileKey>> keys = range.empty() ? std::vector<TileKey>() : parse_tile_range(range);
    if (!keys) {
        return HttpAnswer::text(HttpStatus::bad_request,
                                fmt::format("tiles is LEVEL,X,Z,WIDTH,DEPTH, for at most {} tiles in the world\n",
                                            limits::web_tiles_watched));
    }
    const std::shared_ptr<const Published> published = latest();
    Json layers = Json::object();
    for (const auto& [name, layer] : published->layers) {
        layers[name] = layer->revision;
    }
    Json tags = Json::array();
    for (const TileKey key : *keys) {
        tags.push_back(text_or_null(tiles_.watch(key, caller).value_or("")));
    }
    const Json state{{"name", published->name},
                     {"spawn", {published->spawn.x, published->spawn.z}},
                     {"layers", layers},
                     {"tiles", tags}};
    return HttpAnswer::text(HttpStatus::ok, json_line(state) + "\n", "application/json");
}

HttpAnswer MapSite::layer(std::string_view name) {
    const std::shared_ptr<const Published> published = latest();
    std::erase_if(layer_answers_, [&](const auto& entry) { return !published->layers.contains(entry.first); });
    const auto found = published->layers.find(name);
    if (found == published->layers.end()) {
        return HttpAnswer::text(HttpStatus::not_found, "there is no such layer; /state.json lists them\n");
    }
    auto& [revision, kept] = layer_answers_[found->first];
    if (std::exchange(revision, found->second->revision) != found->second->revision) {
        Json marks = Json::array();
        for (const std::shared_ptr<const WebMark>& mark : found->second->marks) {
            marks.push_back(json_of(*mark));
        }
        kept = HttpAnswer::lasting("application/json", json_line({{"marks", marks}}) + "\n");
    }
    return kept;
}

} // namespace farvox::server
