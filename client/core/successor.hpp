// Gets the client that is to take the present one's place: through a gate, after a restart, or from a new address.
//
// The new one joins while the old one is still there, and is ready once its ground is loaded. So a gate to a server
// that is down costs the player nothing, and a link that has only paused is not given up.
#pragma once

#include "client/core/dialling.hpp"

namespace farvox::client {

enum class Persistence : uint8_t {
    none,    // One connection, and no gates.
    careful, // Follows gates, waits out a restart, and comes back from a new address while its player is still there.
    patient, // Also waits for a server that stopped or was lost, and so may have lost the last changes.
};

class Successor {
public:
    explicit Successor(Persistence persistence) : persistence_(persistence) {}

    // Call after each service of `present`. True if there is more to read.
    bool service(const Dialled& present, TimePoint now);

    bool is_ready() const { return is_ready_; }

    // Once it is ready. It has taken over what outlasts a connection.
    Dialled take(Client& present);

private:
    struct Attempt {
        TimePoint began_at;
        std::string gate; // what players call the far server; empty on the way back to this one
        std::future<Result<Dialled>> lookup;
        std::optional<Dialled> dialled{};

        bool has_asked_to_join() const { return dialled && dialled->client().server_key(); }
    };

    void notice_the_end(Client& present, TimePoint now);
    void consider_gate(const Dialled& present, TimePoint now);
    void consider_returning(const Dialled& present, TimePoint now);
    bool advance(Client& present, TimePoint now);
    void fail_with(const Closure& failure, Client& present, TimePoint now);

    Persistence persistence_;
    std::optional<Attempt> attempt_;
    bool is_ready_ = false;
    uint64_t heard_bytes_ = 0;
    TimePoint heard_at_{};
    TimePoint next_return_{};
    TimePoint next_gate_{};
    std::optional<TimePoint> gives_up_at_; // set once the present client has ended
};

} // namespace farvox::client
