// Tells games and bots what the names in another game's build mean here, so that they need no tables.
#pragma once

#include "common/jobs/jobs.hpp"
#include "server/sessions/players.hpp"
#include "server/world/world_folder.hpp"

#include <deque>

namespace farvox::server {

class Translator;

// One request is worked on at a time, so all players together take one worker at most.
class TranslationChannel {
public:
    TranslationChannel(const WorldFolder& folder, Players& players, Jobs& jobs)
        : folder_(folder), players_(players), jobs_(jobs) {}

    void receive(const Player& player, const message::WantTranslation& want, TimePoint now);
    void remove(PeerId peer);

private:
    struct Waiting {
        PeerId peer = 0;
        message::WantTranslation want;
        TimePoint asked_at;
    };

    struct Done {
        std::shared_ptr<const Translator> translator;
        message::Translations answer;
    };

    void serve_first();
    void finish_first(Result<Done> done);

    const WorldFolder& folder_;
    Players& players_;
    Jobs& jobs_;
    std::map<PeerId, RateLimit> rates_;
    std::deque<Waiting> queue_; // the first is being served
    JobHandle job_;
    std::shared_ptr<const Translator> translator_;
    TimePoint tables_read_at_;
};

} // namespace farvox::server
