#include "client/play/world_assets.hpp"

#include "common/asset/installed.hpp"
#include "common/base/log.hpp"
#include "protocol/wire/asset_list.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// Showing new textures builds all the materials again.
constexpr Duration showing_interval = std::chrono::seconds(2);

// No bar is shown for less than this.
constexpr size_t unremarked_bytes = 64 * limits::kib;

// Those that have a file, and so need no fetching.
std::multimap<AssetHash, std::string> list_installed_textures() {
    std::multimap<AssetHash, std::string> names;
    const Result<std::vector<std::string>> files = list_texture_files();
    const Result<std::vector<AssetEntry>> entries = decode_asset_list(read_installed_list());
    if (!files || !entries) {
        return names;
    }
    const std::set<std::string> with_a_file(files->begin(), files->end());
    for (const AssetEntry& entry : *entries) {
        if (entry.kind == AssetKind::texture && with_a_file.contains(entry.name)) {
            names.emplace(entry.id.hash, entry.name);
        }
    }
    return names;
}

template <typename Shelf, typename Value>
Result<> shelve(Shelf& shelf, const std::string& name, Result<Value> decoded) {
    FARVOX_TRY(decoded);
    shelf[name] = std::make_shared<const Value>(*std::move(decoded));
    return {};
}

Result<> shelve_bank(SoundBank& bank, ByteView bytes) {
    bank.clear();
    SoundRecipes recipes = FARVOX_TRY(decode_sound_bank(bytes));
    for (auto& [name, recipe] : recipes) {
        bank[name] = std::make_shared<const SoundRecipe>(std::move(recipe));
    }
    return {};
}

} // namespace

WorldAssets::WorldAssets(Session& session, Renderer& renderer) : session_(session), renderer_(renderer) {
    const Session::Locked client = session.lock();
    if (const std::optional<AssetId>& list = client->welcome().assets) {
        loader_.emplace(
            *list, client->asset_cache(), [this](const AssetEntry& entry) { return needs(entry); }, installed_folder());
        is_loading_ = true;
    }
}

void WorldAssets::follow(const AssetId& list) {
    loader_->follow(list);
    listed_.clear();
    is_loading_ = true;
}

void WorldAssets::update(TimePoint now) {
    if (const std::optional<AssetId> list = session_.lock()->welcome().assets;
        list && loader_ && list != loader_->list()) {
        follow(*list);
    }
    if (is_loading_) {
        const Result<> advanced = advance();
        if (!advanced) {
            log::warn("{}; drawing with the installed textures", advanced.error().message);
        }
        is_loading_ = advanced && !loader_->is_done();
        if (!is_loading_) {
            forget_unlisted();
            log::info("textures of the server's own: {}; bytes of assets fetched: {}", textures_.from_server.size(),
                      loader_->downloads().received_bytes);
        }
    }

    // The renderer starts afresh when a reload has changed the blocks.
    has_new_textures_ = has_new_textures_ || (shown_ && renderer_.textures() != shown_);
    if (has_new_textures_ && (!is_loading_ || now - shown_at_ >= showing_interval)) {
        textures_.is_complete = !is_loading_;
        shown_ = std::make_shared<const TextureSet>(textures_);
        renderer_.set_textures(shown_);
        has_new_textures_ = false;
        shown_at_ = now;
    }
}

std::optional<DownloadProgress> WorldAssets::download() const {
    const bool takes_a_while =
        is_loading_ && loader_->downloads().wanted_bytes > loader_->list().size + unremarked_bytes;
    return takes_a_while ? std::optional(loader_->downloads()) : std::nullopt;
}

Result<> WorldAssets::advance() {
    const std::vector<DownloadedAsset> downloaded = session_.lock()->take_assets();
    const AssetLoader::Progress progress = FARVOX_TRY(loader_->advance(downloaded));
    if (!progress.wanted.empty()) {
        session_.lock()->want_assets(progress.wanted);
    }
    for (const auto& [entry, bytes] : progress.ready) {
        if (const Result<> decoded = decode(entry, *bytes); !decoded) {
            log::warn("the server's asset '{}' is left out: {}", entry.name, decoded.error().message);
        }
    }
    return {};
}

bool WorldAssets::needs(const AssetEntry& entry) {
    if (entry.kind > AssetKind::sound_recipes) {
        return false;
    }
    if (!installed_) {
        installed_ = list_installed_textures();
    }
    const auto [first, end] = installed_->equal_range(entry.id.hash);
    const bool is_installed = entry.kind == AssetKind::texture && first != end;
    if (is_installed && std::any_of(first, end, [&](const auto& file) { return file.second == entry.name; })) {
        return false;
    }
    listed_.emplace(entry.kind, entry.name);
    const Result<Image> namesake = is_installed ? load_texture_file(first->second) : fail("it is not installed");
    return !namesake || !decode(entry, encode_pixels(*namesake));
}

Result<> WorldAssets::decode(const AssetEntry& entry, ByteView bytes) {
    if (std::exchange(decoded_[{entry.kind, entry.name}], entry.id.hash) == entry.id.hash) {
        return {};
    }
    switch (entry.kind) {
    case AssetKind::texture:
        has_new_textures_ = true;
        return shelve(textures_.from_server, entry.name, decode_pixels(bytes));
    case AssetKind::model:
        return shelve(models_, entry.name, decode_model(bytes));
    case AssetKind::sound:
        return shelve(sounds_, entry.name, decode_recording(bytes));
    case AssetKind::particles:
        return shelve(particles_, entry.name, decode_particle_effect(bytes));
    case AssetKind::sound_recipes:
        return shelve_bank(sound_recipes_, bytes);
    }
    return {};
}

void WorldAssets::forget_unlisted() {
    const auto forget = [&](AssetKind kind, auto& shelf) {
        return std::erase_if(shelf, [&](const auto& entry) { return !listed_.contains({kind, entry.first}); });
    };
    has_new_textures_ = forget(AssetKind::texture, textures_.from_server) > 0 || has_new_textures_;
    forget(AssetKind::model, models_);
    forget(AssetKind::sound, sounds_);
    forget(AssetKind::particles, particles_);
    if (std::ranges::count(listed_, AssetKind::sound_recipes, &Name::first) == 0) {
        sound_recipes_.clear();
    }
    std::erase_if(decoded_, [&](const auto& entry) { return !listed_.contains(entry.first); });
}

} // namespace farvox::client
