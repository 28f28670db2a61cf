// A scripted player for a mod's tests. It speaks the protocol as a game does, so every rule and guard applies to it.
#pragma once

#include "protocol/net/client_link.hpp"
#include "protocol/wire/client_messages.hpp"
#include "protocol/wire/server_messages.hpp"

#include <functional>

namespace farvox::server {

class Tester {
public:
    // Makes the message of a request from its id.
    using Request = std::function<ClientMessage(RequestId)>;

    Tester(std::unique_ptr<Transport> transport, std::string name);

    // The name decides it.
    static Identity identity_of(std::string_view name);

    // Once a tick.
    void service(TimePoint now);

    // One that is refused as too fast is sent again.
    RequestId request(Request make, Channel channel = Channel::world);
    void send(const ClientMessage& message) { link_.send(Channel::world, encode_message(message)); }

    // Null until it has come, or the connection has ended.
    const message::Answer* answer(RequestId id);

    // In a straight line, jumping what is in the way. It ends on arrival, or after two seconds of getting no nearer.
    void walk_to(const glm::dvec3& feet);
    bool is_walking() const { return walk_.has_value(); }
    bool has_arrived() const { return has_arrived_; }

    // From the next input on.
    void look_at(const glm::dvec3& point);
    Gaze gaze() const { return gaze_; }

    void leave() { link_.close(); }

    Duration server_time() const { return tick_duration * last_tick_; }
    const std::string& name() const { return name_; }
    bool has_joined() const { return has_welcome_ && !closed_; }
    const std::optional<std::string>& closed() const { return closed_; } // why

    // What a game would show.
    std::vector<std::string> chat;
    std::optional<Form> form;
    std::map<uint32_t, HudElement> hud;
    std::map<uint32_t, Beam> beams;
    std::map<uint32_t, Marker> markers;

private:
    struct Pending {
        Request make;
        Channel channel = Channel::world;
    };

    struct Walk {
        glm::dvec3 target{0};
        double nearest = 0;
        int ticks_stalled = 0;
    };

    void receive(const ServerMessage& message);
    Input next_input();

    ClientLink link_;
    std::string name_;
    bool has_welcome_ = false;
    std::optional<std::string> closed_;
    Body body_;
    Gaze gaze_;
    uint32_t last_tick_ = 0; // of a snapshot
    uint32_t next_sequence_ = 0;
    uint8_t mode_serial_ = 0;
    std::optional<Walk> walk_;
    bool has_arrived_ = false;
    RequestId last_request_ = 0;
    std::map<RequestId, Pending> pending_;
    std::map<RequestId, message::Answer> answers_;
};

} // namespace farvox::server
