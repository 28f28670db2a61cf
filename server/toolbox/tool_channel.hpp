// The building tools as clients reach them: each player's requests in turn, and the blueprints that come and go with
// them.
#pragma once

#include "server/toolbox/limits.hpp"
#include "server/toolbox/toolbox.hpp"

namespace farvox::server {

class ToolChannel {
public:
    // Calls back once all that has changed so far is on disk, or cannot be.
    using WhenSaved = std::function<void(std::function<void(const Result<>&)>)>;

    ToolChannel(Toolbox& toolbox, Players& players, const BlockRegistry& blocks, Jobs& jobs, WhenSaved when_saved);

    void receive(Player& player, const message::UseTool& use, TimePoint now);

    // Either is passed over unless the player's present request calls for it.
    void receive(const Player& player, const message::BlueprintPart& part);
    void receive(const Player& player, const message::WantBlueprint& want);

    // A tool that has started goes on.
    void remove(PeerId peer) { sessions_.erase(peer); }

private:
    // Names a player for a callback, who may have left by then.
    struct Asker {
        PeerId peer = 0;
        PlayerId player = 0;
    };

    struct Download {
        Bytes bytes;
        size_t sent = 0;
        ToolAnswer answer; // follows the last part
    };

    struct Session {
        PlayerId player = 0;
        std::deque<message::UseTool> requests; // the first is being served
        std::optional<Bytes> upload;
        std::optional<Download> download;
        JobHandle coding; // of a blueprint
        size_t travelling_bytes = 0;
        OperationId stroke = 0;
        TimePoint progress_told_at;
    };

    Session* find(Asker asker);
    void serve(Asker asker);
    void run(Asker asker, ClipboardPtr clipboard);
    void decode(Asker asker, Session& session);
    void encode(Asker asker, Session& session, ToolAnswer answer);
    void send_part(Asker asker, Session& session);
    void finish(Asker asker, const ToolAnswer& answer);
    Result<> make_room(Session& session, size_t bytes);
    void send(Asker asker, const ServerMessage& message);

    Toolbox& toolbox_;
    Players& players_;
    const BlockRegistry& blocks_;
    Jobs& jobs_;
    WhenSaved when_saved_;
    std::map<PeerId, Session> sessions_;
};

} // namespace farvox::server
