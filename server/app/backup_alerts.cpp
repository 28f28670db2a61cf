#include "server/app/backup_alerts.hpp"

#include "common/base/text.hpp"

namespace farvox::server {
namespace {

std::string alert_text(const BackupStatus& backups) {
    const std::string last = backups.age_s ? fmt::format("the last good one is {} old", short_duration(*backups.age_s))
                                           : "there is no good one";
    const std::string text = fmt::format("Backups are failing, and {}", last);
    const std::string with_cause = fmt::format("{}: {}", text, backups.error);
    return check_chat_text(with_cause) ? with_cause : text + ". /stats has the cause.";
}

} // namespace

void BackupAlerts::update(const BackupStatus& backups, const Game& game, ServerLink& link) {
    const bool is_failing = !backups.error.empty();
    if (!is_failing && told_.empty()) {
        return;
    }
    const auto tell = [&](PeerId peer, const std::string& text) {
        link.send(peer, Channel::world, encode_message(message::Chat{"", text}));
    };

    std::set<PeerId> told;
    for (const auto& [peer, player] : game.players()) {
        if (is_failing && player.role == Role::admin) {
            told.insert(peer);
            if (!told_.contains(peer)) {
                tell(peer, alert_text(backups));
            }
        } else if (!is_failing && told_.contains(peer)) {
            tell(peer, "Backups work again.");
        }
    }
    told_ = std::move(told);
}

} // namespace farvox::server
