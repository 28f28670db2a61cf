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
    if (std::optional<Painted> painted = job_.take()) {
        if (painted->facts.error.empty()) {
            painted->facts.picture.emplace(painted->picture, UiTexture::Filter::linear);
        }
        ready_[painted->key] = std::move(painted->facts);
    }
}

void Thumbnails::clear() {
    ready_.clear();
    job_ = {};
}

const Thumbnail* Thumbnails::of(const SavedBlueprint& saved) {
    return find(saved.file.string(), [saved] { return saved.load(); });
}

const Thumbnail* Thumbnails::of(const LoadedBlueprint& copy) {
    if (copy.encoded != copy_) {
        copy_ = copy.encoded;
        ready_.erase("");
        job_ = {};
    }
    return find("", [copy] { return Result<LoadedBlueprint>(copy); });
}

const Thumbnail* Thumbnails::find(std::string key, std::function<Result<LoadedBlueprint>()> load) {
    if (const auto found = ready_.find(key); found != ready_.end()) {
        return &found->second;
    }
    if (job_.is_running()) {
        return nullptr;
    }
    job_.start(workers_, [key = std::move(key), load = std::move(load), tables = tables_, textures = textures_] {
        const Result<LoadedBlueprint> loaded = load();
        if (!loaded) {
            return Painted{key, {}, {.error = as_sentence(loaded.error().message)}};
        }
        const Blueprint& blocks = *loaded->blocks;
        const auto unknown = std::ranges::count(resolve_palette(blocks, tables->registry()), std::optional<StateId>());
        const PreviewMesh mesh = grid_of(blocks, {}, *tables).mesh();
        return Painted{key,
                       ModelPainter(tables, textures).paint(mesh, thumbnail_pixels, thumbnail_block_share),
                       {.size = blocks.size, .unknown_kinds = static_cast<size_t>(unknown)}};
    });
    return nullptr;
}

} // namespace farvox::client::ui
