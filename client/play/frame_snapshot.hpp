// All that one frame needs from the client, copied out so that the network is not kept waiting.
#pragma once

#include "client/core/client.hpp"
#include "client/play/camera_rig.hpp"

namespace farvox::client {

struct NearSign {
    BlockPos pos;
    StateId state = air;
    std::string text;
};

struct NetworkStats {
    uint32_t round_trip_ms = 0;
    uint64_t bytes_received = 0;
    uint64_t bytes_sent = 0;
    size_t open_requests = 0;
    uint64_t corrections = 0; // of the predicted body
};

// What the player holds up, which need not be the item that is selected.
struct ShownItemUse {
    ItemId item = no_item;
    double charge = 0; // from 0 to 1
};

// A player in a boat.
struct Boater {
    PlayerId player = 0;
    glm::dvec3 boat{0}; // the middle of its keel
    double heading_degrees = 0;
    double speed = 0;
    std::optional<double> rowed_s; // on the clock that the oars go by, while they row
};

struct FrameSnapshot {
    Body body;
    glm::dvec3 feet{0};            // smoothed for drawing
    std::optional<Pose> in_saddle; // of the player's figure, while they ride
    ItemId glider = no_item;       // that they may open
    std::vector<Boater> boaters;
    Camera camera;
    Immersion immersion;
    std::optional<BlockOutline> aimed;

    std::vector<OtherPlayer> others;
    std::vector<NearSign> signs;
    std::vector<ShownEntity> entities;
    std::vector<ShownPlayerAction> player_actions;
    PlayerId own_id = 0;
    message::Vitals vitals;
    ArmourItems armour{};
    std::optional<ShownItemUse> item_use;
    DayClock clock;
    bool is_paused = false;
    View view;
    NetworkStats network;
};

struct CameraSetup {
    glm::dvec2 look{0}; // yaw and pitch, in degrees
    float fov_degrees = 0;
    Perspective perspective = Perspective::first_person;
    float roll_degrees = 0;
    double pull_back = 0; // see camera_at
};

// The part of a snapshot that says where the player, the others and the entities are drawn.
void place_bodies(const Client& client, Gaze gaze, TimePoint now, FrameSnapshot& snapshot);

// Replaces all that `snapshot` held, and reuses its memory.
void take_snapshot(const Client& client, const CameraSetup& setup, TimePoint now, FrameSnapshot& snapshot);

} // namespace farvox::client
