#include "client/render/terrain/quad_pool.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr uint32_t least_growth_pages = 2048;
constexpr uint32_t growth_divisor = 4;

uint32_t page_limit() {
    const auto driver_quads = static_cast<size_t>(gl::driver_limit(GL_MAX_TEXTURE_BUFFER_SIZE));
    return static_cast<uint32_t>(std::min(driver_quads, limits::quad_pool_bytes / sizeof(Quad)) / QuadPool::page_quads);
}

} // namespace

QuadPool::QuadPool() : max_pages_(page_limit()) {
    grow(1);
}

std::optional<QuadPool::Run> QuadPool::allocate(size_t quads) {
    const auto pages = static_cast<uint32_t>((quads + page_quads - 1) / page_quads);
    const auto first_fit = [&] {
        return std::find_if(free_runs_.begin(), free_runs_.end(), [&](const auto& run) { return run.second >= pages; });
    };

    auto found = first_fit();
    if (found == free_runs_.end() && grow(pages)) {
        found = first_fit();
    }
    if (found == free_runs_.end()) {
        return std::nullopt;
    }
    const auto [first_page, length] = *found;
    free_runs_.erase(found);
    if (length > pages) {
        free_runs_.emplace(first_page + pages, length - pages);
    }
    return Run{first_page, pages};
}

void QuadPool::release(Run run) {
    if (const auto after = free_runs_.find(run.first_page + run.pages); after != free_runs_.end()) {
        run.pages += after->second;
        free_runs_.erase(after);
    }
    if (const auto next = free_runs_.lower_bound(run.first_page); next != free_runs_.begin()) {
        if (const auto before = std::prev(next); before->first + before->second == run.first_page) {
            before->second += run.pages;
            return;
        }
    }
    free_runs_.emplace(run.first_page, run.pages);
}

// The texel is the chunk's lowest block, then its level and the dither interval's ends in a byte each.
void QuadPool::label(Run run, ChunkKey key, glm::vec2 dither_interval) {
    const BlockPos origin = key.block();
    const glm::ivec2 dither = glm::round(dither_interval * 255.0F);
    labels_.assign(run.pages, {origin.x, origin.y, origin.z, key.level | dither.x << 8 | dither.y << 16});
    page_table_.write(run.first_page, std::span(labels_));
}

bool QuadPool::grow(uint32_t extra_pages) {
    const uint32_t wanted = std::max({extra_pages, least_growth_pages, pages_ / growth_divisor});
    const uint32_t added = std::min(wanted, max_pages_ - pages_);
    if (added == 0) {
        return false;
    }
    const size_t pages = pages_ + added;
    if (!page_table_.grow(pages * sizeof(glm::ivec4)) || !quads_.grow(pages * page_quads * sizeof(Quad))) {
        max_pages_ = pages_;
        return false;
    }
    release({pages_, added});
    pages_ += added;
    return true;
}

} // namespace farvox::client
