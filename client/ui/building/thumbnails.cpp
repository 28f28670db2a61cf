#include "client/ui/building/thumbnails.hpp"

#include "client/play/building/preview_mesh.hpp"
#include "client/play/wording.hpp"
#include "client/ui/building/limits.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr int thumbnail_pixels = 192;
constexpr float thumbnail_block_share = 0.3F;

} // namespace

void Thumbnails::update(const TextureSetPtr& textures) {
    if (textures != textures_ || ready_.size() >= limits::kept_thumbnails) {
        textures_ = textures;
        clear();
    }
    if (const BlueprintLoader::Ticket ticket = loading_; ticket && *ticket) {
        loading_.reset();
        paint(loading_key_, std::move(**ticket));
    }
    if (std::optional<Painted> painted = job_.take()) {
        painted->facts.picture.emplace(painted->picture, UiTexture::Filter::linear);
        ready_[painted->key] = std::move(painted->facts);
    }
}

void Thumbnails::clear() {
    ready_.clear();
    loading_.reset();
    job_ = {};
}

const Thumbnail* Thumbnails::of(const SavedBlueprint& saved) {
    const Thumbnail* thumbnail = find(saved.file.string());
    if (thumbnail == nullptr && !is_busy()) {
        loading_ = loader_.load(saved);
        loading_key_ = saved.file.string();
    }
    return thumbnail;
}

const Thumbnail* Thumbnails::of(const LoadedBlueprint& copy) {
    if (copy.encoded != copy_) {
        copy_ = copy.encoded;
        ready_.erase("");
        job_ = {};
    }
    const Thumbnail* thumbnail = find("");
    if (thumbnail == nullptr && !is_busy()) {
        paint("", copy);
    }
    return thumbnail;
}

const Thumbnail* Thumbnails::find(const std::string& key) const {
    const auto found = ready_.find(key);
    return found != ready_.end() ? &found->second : nullptr;
}

void Thumbnails::paint(std::string key, Result<LoadedBlueprint> loaded) {
    if (!loaded) {
        ready_[key] = {.error = as_sentence(loaded.error().message)};
        return;
    }
    job_.start(workers_, [key = std::move(key), loaded = *std::move(loaded), tables = tables_, textures = textures_] {
        const Blueprint& blocks = *loaded.blocks;
        const auto unknown = std::ranges::count(resolve_palette(blocks, tables->registry()), std::optional<StateId>()) -
                             std::ranges::count(blocks.palette, Blueprint::gap);
        const PreviewMesh mesh = grid_of(blocks, {}, *tables).mesh();
        return Painted{key,
                       ModelPainter(tables, textures).paint(mesh, thumbnail_pixels, thumbnail_block_share),
                       {.size = blocks.size, .unknown_kinds = static_cast<size_t>(unknown), .report = loaded.report}};
    });
}

} // namespace farvox::client::ui
