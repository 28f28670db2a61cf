#include "client/wayfinding/map_memory.hpp"

#include "common/base/log.hpp"
#include "common/base/profiler.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

// A column that changes again and again is painted once in this time.
constexpr Duration painting_interval = std::chrono::seconds(1);

constexpr Duration saving_interval = std::chrono::seconds(10);

} // namespace

MapMemory::MapMemory(MapFiles files, MapPainter painter)
    : files_(std::move(files)), painter_(std::move(painter)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void MapMemory::add(std::span<const ColumnChange> changes) {
    const std::scoped_lock lock(mutex_);
    for (const ColumnChange& change : changes) {
        if (change.column && work_.columns.size() < limits::unpainted_columns) {
            work_.columns[change.key] = change.column;
        }
    }
}

void MapMemory::add(std::vector<message::MapTile> tiles) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(tiles, std::back_inserter(work_.tiles));
}

void MapMemory::reveal(std::deque<MapReveal> areas) {
    const std::scoped_lock lock(mutex_);
    areas_ = std::move(areas);
    lacking_.clear();
    wake_.notify_one();
}

std::vector<ColumnKey> MapMemory::take_lacking(size_t most) {
    const std::scoped_lock lock(mutex_);
    const size_t count = std::min(most, lacking_.size());
    std::vector<ColumnKey> taken(lacking_.rbegin(), lacking_.rbegin() + static_cast<ptrdiff_t>(count));
    lacking_.resize(lacking_.size() - count);
    return taken;
}

void MapMemory::ask_for_picture(const MapView& view) {
    const std::scoped_lock lock(mutex_);
    work_.view = view;
    wake_.notify_one();
}

std::optional<MapPicture> MapMemory::take_picture() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(picture_, std::nullopt);
}

void MapMemory::run(const std::stop_token& stop) {
    profiler::name_thread("map");
    if (!files_.all_servers.empty()) {
        trim_map_pages(files_.all_servers, limits::server_maps_bytes - limits::map_bytes);
    }
    MapPages pages(files_.folder);
    TimePoint saved_at = clock_now();
    bool is_looked_at = false; // since then
    bool could_save = true;
    for (bool is_last = false; !is_last;) {
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, stop, painting_interval, [this] { return work_.view || needs_lacking(); });
        is_last = stop.stop_requested();
        const Work work = std::exchange(work_, {});
        lock.unlock();

        carry_out(work, pages);
        find_lacking(pages);
        is_looked_at = is_looked_at || work.view;
        if (is_last || clock_now() - saved_at >= saving_interval) {
            const Result<> saved = pages.save();
            if (std::exchange(could_save, static_cast<bool>(saved)) && !saved) {
                log::warn("the map is not being saved: {}", saved.error().message);
            }
            if (!std::exchange(is_looked_at, false)) {
                pages.release();
            }
            saved_at = clock_now();
        }
    }
}

void MapMemory::carry_out(const Work& work, MapPages& pages) {
    for (const auto& [key, column] : work.columns) {
        pages.add(key, painter_.paint(*column));
    }
    for (const message::MapTile& sent : work.tiles) {
        if (const Result<MapTile> tile = decode_map_tile(sent.colours)) { // a refusal has none
            pages.add(sent.column, *tile);
        }
    }
    if (work.view) {
        MapPicture picture{*work.view, pages.draw(*work.view)};
        const std::scoped_lock lock(mutex_);
        picture_ = std::move(picture);
    }
}

void MapMemory::find_lacking(MapPages& pages) {
    std::unique_lock lock(mutex_);
    if (!needs_lacking()) {
        return;
    }
    const MapReveal area = areas_.front();
    lock.unlock();

    std::vector<ColumnKey> columns = area.columns();
    std::erase_if(columns, [&](ColumnKey key) { return pages.knows(key); });

    lock.lock();
    if (!areas_.empty() && areas_.front() == area) {
        areas_.pop_front();
        lacking_.assign(columns.rbegin(), columns.rend());
    }
}

} // namespace farvox::client
