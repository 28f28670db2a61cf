// Decides what is heard in each frame, how loud and from which side. It knows no sound device.
#pragma once

#include "client/audio/sound_frame.hpp"
#include "client/audio/sounds.hpp"

namespace farvox::client {

struct Cue {
    Sound sound;
    float gain = 1;
    float side = 0;                      // from -1, left, to 1, right
    const SoundTake* recorded = nullptr; // plays in place of `sound`; it is of the frame's recordings
    float pitch = 1;
    SoundRecipePtr recipe; // plays in place of `sound`, once it is synthesised
    SoundGroup group = SoundGroup::world;
};

class Soundscape {
public:
    void update(const SoundFrame& frame);

    // The sounds that start in this frame.
    std::span<const Cue> cues() const { return cues_; }

    // From 0 to 1.
    float level_of(Ambience ambience) const { return levels_[static_cast<size_t>(ambience)]; }

private:
    struct Stride {
        uint64_t id = 0;
        glm::dvec3 feet{0};
        double walked_blocks = 0; // since the last step
        double fallen_blocks = 0;
        bool in_liquid = false;
    };

    void hear_event(const SoundFrame& frame, const SoundEvent& event);
    void hear_walkers(const SoundFrame& frame);
    Stride follow(const SoundFrame& frame, const Walker& walker, const Stride* last);
    void hear_surroundings(const SoundFrame& frame);
    void hear_blocks_around(const SoundFrame& frame);
    void look_for_water(const SoundFrame& frame);
    void add_cue(const SoundFrame& frame, Cue cue, const glm::dvec3& position, std::string_view name = {});

    static constexpr size_t water_probes = 64;

    std::vector<Cue> cues_;
    std::vector<Stride> strides_;
    std::vector<Stride> last_strides_;
    std::array<float, ambience_count> levels_{};
    std::array<bool, water_probes> water_found_{};
    size_t next_probe_ = 0;
    glm::dvec3 last_ear_{0};
    double until_drip_s_ = 0;
    double until_survey_s_ = 0;
    NoiseSource random_{0};
    uint32_t sounds_started_ = 0;
};

} // namespace farvox::client
