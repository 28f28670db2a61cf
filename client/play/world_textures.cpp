#include "client/play/world_textures.hpp"

#include "common/base/log.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Showing new textures builds all the materials again.
constexpr Duration showing_interval = std::chrono::seconds(2);

// One that cannot be read is left out, and so is fetched.
std::multimap<AssetHash, std::string> hash_installed_textures() {
    std::multimap<AssetHash, std::string> names;
    const Result<std::vector<std::string>> files = list_texture_files();
    for (const std::string& name : files ? *files : std::vector<std::string>()) {
        if (const Result<Image> image = load_texture_file(name)) {
            names.emplace(hash_asset(encode_pixels(*image)), name);
        }
    }
    return names;
}

} // namespace

WorldTextures::WorldTextures(Session& session, Renderer& renderer) : session_(session), renderer_(renderer) {
    const Session::Locked client = session.lock();
    if (const std::optional<AssetId>& list = client->welcome().assets) {
        loader_.emplace(*list, client->asset_cache(), [this](const AssetEntry& entry) { return needs(entry); });
    }
}

void WorldTextures::update(TimePoint now) {
    if (!loader_) {
        return;
    }
    const Result<> advanced = advance();
    if (!advanced) {
        log::warn("{}; drawing with the installed textures", advanced.error().message);
    }
    textures_.is_complete = !advanced || loader_->is_done();
    if (has_news_ && (textures_.is_complete || now - shown_at_ >= showing_interval)) {
        renderer_.set_textures(std::make_shared<const TextureSet>(textures_));
        has_news_ = false;
        shown_at_ = now;
    }
    if (textures_.is_complete) {
        log::info("textures of the server's own: {}; bytes of assets fetched: {}", textures_.from_server.size(),
                  fetched_bytes_);
        loader_.reset();
    }
}

Result<> WorldTextures::advance() {
    const std::vector<DownloadedAsset> downloaded = session_.lock()->take_assets();
    for (const DownloadedAsset& asset : downloaded) {
        fetched_bytes_ += asset.bytes.size();
    }
    const AssetLoader::Progress progress = FARVOX_TRY(loader_->advance(downloaded));
    if (!progress.wanted.empty()) {
        session_.lock()->want_assets(progress.wanted);
    }
    for (const Asset& asset : progress.ready) {
        add(asset.entry.name, decode_pixels(*asset.bytes));
    }
    return {};
}

bool WorldTextures::needs(const AssetEntry& entry) {
    if (entry.kind != AssetKind::texture) {
        return false;
    }
    if (!installed_) {
        installed_ = hash_installed_textures();
    }
    const auto [first, end] = installed_->equal_range(entry.id.hash);
    if (first != end && std::none_of(first, end, [&](const auto& file) { return file.second == entry.name; })) {
        add(entry.name, load_texture_file(first->second)); // it is installed under another name
    }
    return first == end;
}

void WorldTextures::add(const std::string& name, Result<Image> image) {
    if (!image) {
        log::warn("the server's texture '{}' is left out: {}", name, image.error().message);
        return;
    }
    textures_.from_server[name] = std::make_shared<const Image>(*std::move(image));
    has_news_ = true;
}

} // namespace farvox::client
