// The faint block that shows what a click would place. It is red where the click would place nothing.
#pragma once

#include "client/mesh/mesh_tables.hpp"
#include "client/play/block_interaction.hpp"

namespace farvox::client {

class Ghost {
public:
    explicit Ghost(MeshTablesPtr tables) : tables_(std::move(tables)) {}

    // Plans anew only if the aim, the body, the hand or, as the caller says, the world has changed. Others move all the
    // time.
    void update(const Client& client, const BlockInteraction::Intent& intent, bool has_world_changed, TimePoint now);
    void hide() { asked_.reset(); }

    BlockPreview picture() const;

private:
    struct Question {
        glm::dvec3 aimed_point{0};
        glm::dvec3 feet{0};
        Gaze gaze;
        StateId block = air;
        int turn = 0;

        bool operator==(const Question&) const = default;
    };

    bool traps_another(const Client& client, TimePoint now);
    void show(std::span<const BlockEdit> blocks);

    MeshTablesPtr tables_;
    std::optional<Question> asked_; // nothing while it is hidden
    PreviewMeshPtr mesh_;
    BlockPos corner_;
    std::vector<BlockEdit> edits_;
    bool is_allowed_ = false; // by the rules, whoever else stands there
    bool is_refused_ = false;
    std::vector<OtherPlayer> others_; // kept for its memory
};

} // namespace farvox::client
