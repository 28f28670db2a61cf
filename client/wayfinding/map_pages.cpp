#include "client/wayfinding/map_pages.hpp"

#include "common/base/compression.hpp"
#include "common/platform/disk.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

namespace fs = std::filesystem;

constexpr int page_levels = 3; // a page is as wide as a column so many levels up
constexpr int page_side = chunk_size << page_levels;
constexpr size_t page_file_bytes = size_t{2} * page_side * page_side * sizeof(Rgba);
constexpr std::string_view page_extension = ".page";

// Trimming lists the folder, so it makes room for many pages at a time: this part of the bound.
constexpr size_t trimmed_share = 16;

constexpr uint8_t unseen = 0;
constexpr uint8_t partly_seen = 1;

constexpr uint8_t fineness_of(int level) {
    return static_cast<uint8_t>(partly_seen + level_count - level);
}

// Tells whether the pixel has changed.
bool offer_pixel(Rgba& pixel, Rgba offered) {
    const bool is_taken = offered.a >= pixel.a && offered != pixel;
    pixel = is_taken ? offered : pixel;
    return is_taken;
}

// As fine as the coarsest of them. One at least must have been seen.
Rgba mean_of_four(const Image& image, int x, int y) {
    std::array<int, 3> sum{};
    int seen = 0;
    uint8_t fineness = UINT8_MAX;
    for (const Rgba& pixel : {image.at(x, y), image.at(x + 1, y), image.at(x, y + 1), image.at(x + 1, y + 1)}) {
        fineness = std::min(fineness, std::max(pixel.a, partly_seen));
        if (pixel.a != unseen) {
            sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b};
            ++seen;
        }
    }
    const auto mean = [&](int total) { return static_cast<uint8_t>((total + seen / 2) / std::max(seen, 1)); };
    return {mean(sum[0]), mean(sum[1]), mean(sum[2]), fineness};
}

Result<Image> read_page(const Path& file) {
    const std::string packed = FARVOX_TRY(read_file(file, page_file_bytes));
    Bytes plain;
    FARVOX_TRY(decompress(bytes_of(packed), page_file_bytes, plain));
    Image image = FARVOX_TRY(decode_pixels(plain, page_side));
    if (image.width != page_side || image.height != page_side) {
        return fail(ErrorCode::damaged, "{} is no page of a map", file.string());
    }
    return image;
}

bool is_disk_low(const Path& folder) {
    std::error_code failure;
    const fs::space_info disk = fs::space(folder, failure);
    return !failure && disk.capacity > 0 && disk.available < limits::map_free_bytes;
}

} // namespace

// A square of pixels at one level, which never crosses a page's edge.
struct MapPages::Area {
    int level = 0;
    int32_t x = 0;
    int32_t z = 0;
    int side = 0;

    static Area of(ColumnKey key) { return {key.level, key.x * chunk_size, key.z * chunk_size, chunk_size}; }

    Area above() const { return {level + 1, x >> 1, z >> 1, std::max(side / 2, 1)}; }
    ColumnKey page() const {
        return ColumnKey{level, x >> chunk_shift, z >> chunk_shift}.ancestor(level + page_levels);
    }
    int left() const { return x & (page_side - 1); }
    int top() const { return z & (page_side - 1); }
};

MapPages::MapPages(Path folder, size_t max_bytes) : folder_(std::move(folder)), max_bytes_(max_bytes) {
    trim_map_pages(folder_, max_bytes_ - max_bytes_ / trimmed_share);
}

void MapPages::add(ColumnKey key, const MapTile& tile) {
    Area area = Area::of(key);
    Page& page = find_or_add(area.page());
    bool has_changed = false;
    for (int cell = 0; cell < chunk_area; ++cell) {
        const auto [r, g, b] = tile[cell];
        Rgba& pixel = page.image.at(area.left() + cell % chunk_size, area.top() + cell / chunk_size);
        has_changed |= offer_pixel(pixel, {r, g, b, fineness_of(key.level)});
    }
    page.is_saved = page.is_saved && !has_changed;

    // Also where nothing has changed, which mends a page above that was lost.
    for (; area.level < max_level; area = area.above()) {
        shrink(area);
    }
}

void MapPages::shrink(const Area& area) {
    const Area above = area.above();
    const Page& fine = find_or_add(area.page());
    Page& coarse = find_or_add(above.page());
    for (int z = 0; z < above.side; ++z) {
        for (int x = 0; x < above.side; ++x) {
            const Rgba mean = mean_of_four(fine.image, (area.left() & ~1) + 2 * x, (area.top() & ~1) + 2 * z);
            if (offer_pixel(coarse.image.at(above.left() + x, above.top() + z), mean)) {
                coarse.is_saved = false;
            }
        }
    }
}

bool MapPages::knows(ColumnKey key) {
    const Area area = Area::of(key);
    const Page* page = find(area.page());
    for (int cell = 0; page != nullptr && cell < chunk_area; ++cell) {
        if (page->image.at(area.left() + cell % chunk_size, area.top() + cell / chunk_size).a <
            fineness_of(key.level)) {
            return false;
        }
    }
    return page != nullptr;
}

Image MapPages::draw(const MapView& view) {
    const MapProjection projection(view);
    Image picture =
        Image::filled(view.size.x, view.size.y, {map_background.r, map_background.g, map_background.b, unseen});
    size_t left_to_draw = picture.pixels.size();
    const int finest = std::clamp(static_cast<int>(std::lround(std::log2(view.blocks_per_pixel))), 0, max_level);
    const auto draw_page = [&](ColumnKey area, const Page& page) {
        // Enlarged, a pixel that is partly seen would colour land that never was.
        const uint8_t too_vague = area.level == finest + page_levels ? unseen : partly_seen;
        projection.for_each_pixel(area, page_side, [&](size_t pixel, size_t cell) {
            if (picture.pixels[pixel].a == unseen && page.image.pixels[cell].a > too_vague) {
                picture.pixels[pixel] = page.image.pixels[cell];
                --left_to_draw;
            }
        });
    };

    for (int level = finest + page_levels; level <= max_level + page_levels && left_to_draw > 0; ++level) {
        const std::vector<int32_t> xs = projection.column_xs(level);
        for (const int32_t z : projection.column_zs(level)) {
            for (const int32_t x : xs) {
                if (const Page* page = find({level, x, z})) {
                    draw_page({level, x, z}, *page);
                }
            }
        }
    }
    for (Rgba& pixel : picture.pixels) {
        pixel.a = UINT8_MAX;
    }
    return picture;
}

MapPages::Page* MapPages::find(ColumnKey area) {
    return pages_.contains(area) || file_exists(file_of(area)) ? &find_or_add(area) : nullptr;
}

// The page that was used last stays in memory, so a caller may hold two.
MapPages::Page& MapPages::find_or_add(ColumnKey area) {
    if (!pages_.contains(area) && pages_.size() >= limits::map_pages_in_memory) {
        const auto oldest =
            std::ranges::min_element(pages_, {}, [](const auto& entry) { return entry.second.used_at; });
        static_cast<void>(save(oldest->first, oldest->second)); // the next save() meets the same fault, and reports it
        pages_.erase(oldest);
    }
    const auto [entry, is_new] = pages_.try_emplace(area);
    Page& page = entry->second;
    if (is_new) {
        Result<Image> stored = read_page(file_of(area));
        page.image = stored ? *std::move(stored) : Image::filled(page_side, page_side, {.a = unseen});
    }
    page.used_at = ++uses_;
    return page;
}

Path MapPages::file_of(ColumnKey area) const {
    return folder_ / fmt::format("{}_{}_{}{}", area.level - page_levels, area.x, area.z, page_extension);
}

Result<> MapPages::save() {
    Result<> outcome;
    for (auto& [area, page] : pages_) {
        const Result<> saved = save(area, page);
        outcome = outcome ? saved : outcome;
    }
    return outcome;
}

Result<> MapPages::save(ColumnKey area, Page& page) {
    if (page.is_saved) {
        return {};
    }
    if (is_disk_low(folder_)) {
        return fail(ErrorCode::disk_full, "under {} MiB is free for {}", limits::map_free_bytes / limits::mib,
                    folder_.string());
    }
    const Bytes packed = compress({encode_pixels(page.image)});
    FARVOX_TRY(write_file(file_of(area), text_of(packed)));
    page.is_saved = true;

    const size_t room = max_bytes_ / trimmed_share;
    untrimmed_bytes_ += packed.size();
    if (untrimmed_bytes_ >= room) {
        untrimmed_bytes_ = 0;
        trim_map_pages(folder_, max_bytes_ - room);
    }
    return {};
}

void MapPages::release() {
    std::erase_if(pages_, [](const auto& entry) { return entry.second.is_saved; });
}

void trim_map_pages(const Path& folder, size_t max_bytes) {
    struct PageFile {
        char level = 0;
        fs::file_time_type written_at;
        Path path;
        uintmax_t bytes = 0;
    };
    std::vector<PageFile> files;
    uintmax_t total = 0;
    std::error_code unlisted;
    for (fs::recursive_directory_iterator entry(folder, unlisted), end; entry != end; entry.increment(unlisted)) {
        std::error_code unreadable;
        const uintmax_t bytes = entry->file_size(unreadable);
        if (!unreadable && entry->path().extension() == page_extension) {
            files.push_back(
                {entry->path().filename().string().front(), entry->last_write_time(unreadable), entry->path(), bytes});
            total += bytes;
        }
    }
    std::ranges::sort(files, {}, [](const PageFile& file) { return std::pair(file.level, file.written_at); });
    for (auto file = files.begin(); total > max_bytes; ++file) {
        remove_file(file->path);
        total -= file->bytes;
    }
}

} // namespace farvox::client
