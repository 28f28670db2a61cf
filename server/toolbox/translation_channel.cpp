#include "server/toolbox/translation_channel.hpp"

#include "common/base/log.hpp"
#include "common/building/limits.hpp"
#include "server/mapping/translator.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// So that a change to a table, or a mod's reload, shows without a restart.
constexpr Duration mapping_tables_kept_for = std::chrono::seconds(5);

// After the ground under players' feet, and before the rest of their view.
constexpr Priority translating_priority = ground_priority + 1;

} // namespace

void TranslationChannel::receive(const Player& player, const message::WantTranslation& want, TimePoint now) {
    RateLimit& rate =
        rates_.try_emplace(player.peer, limits::translations_per_second, limits::translation_burst).first->second;
    if (std::ranges::count(queue_, player.peer, &Waiting::peer) > 0 || !rate.take(now)) {
        players_.send(player, Channel::world,
                      message::Translations{.id = want.id, .refusal = std::string(describe(Outcome::too_fast))});
        return;
    }
    queue_.push_back({player.peer, want, now});
    if (queue_.size() == 1) {
        serve_first();
    }
}

void TranslationChannel::remove(PeerId peer) {
    rates_.erase(peer);
    const bool was_served = !queue_.empty() && queue_.front().peer == peer;
    std::erase_if(queue_, [&](const Waiting& waiting) { return waiting.peer == peer; });
    if (was_served) {
        serve_first();
    }
}

void TranslationChannel::serve_first() {
    job_.cancel();
    if (queue_.empty()) {
        return;
    }
    const Waiting& first = queue_.front();
    if (!translator_ || first.asked_at - tables_read_at_ > mapping_tables_kept_for) {
        translator_.reset();
        tables_read_at_ = first.asked_at;
    }
    const auto work = [&folder = folder_, kept = translator_, want = first.want]() -> Result<Done> {
        const std::array files{mapping_file(folder.store->folder())};
        const TranslatorPtr translator =
            FARVOX_TRY(kept ? Result<TranslatorPtr>(kept) : load_translator(folder, files));
        TranslatedNames names = translator->translate({want.data_version, want.blocks, want.items});
        return Done{translator, {want.id, std::move(names.blocks), std::move(names.items)}};
    };
    job_ = jobs_.submit(translating_priority, work, [this](Result<Done> done) { finish_first(std::move(done)); });
}

// A mistake in a table names a path of the server's, which is for admins alone.
void TranslationChannel::finish_first(Result<Done> done) {
    const Player& player = *players_.find(queue_.front().peer);
    if (done) {
        translator_ = done->translator;
        players_.send(player, Channel::world, done->answer);
    } else {
        log::warn("{} cannot import a build: {}", player.info.name, done.error().message);
        const std::string cause = player.role == Role::admin
                                      ? done.error().message.substr(0, limits::server_text_bytes)
                                      : "the server's table of other games' blocks has a mistake; its log says which";
        players_.send(player, Channel::world, message::Translations{.id = queue_.front().want.id, .refusal = cause});
    }
    queue_.pop_front();
    serve_first();
}

} // namespace farvox::server
