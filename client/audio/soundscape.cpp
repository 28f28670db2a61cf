#include "client/audio/soundscape.hpp"

#include "client/audio/limits.hpp"
#include "common/sim/body.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr double stride_blocks = 1.9;
constexpr double loud_fall_blocks = 1.1;
constexpr double teleport_blocks = 8; // in one frame
constexpr double full_volume_blocks = 3;
constexpr float sneaking_gain = 0.35F;
constexpr float submerged_gain = 0.4F;
constexpr float widest_side = 0.8F; // the far ear still hears something

constexpr double ambience_lag_s = 0.6;
constexpr double gale_height_blocks = 600;
constexpr double gale_blocks_per_second = 60;
constexpr size_t probes_per_frame = 7;
constexpr float survey_interval_s = 0.25F;
constexpr size_t cells_per_survey = 48;
constexpr glm::dvec3 survey_reach{12, 7, 12};
constexpr double golden_angle = 2.39996;

// By SoundEvent::Kind. The two that go by name have none.
constexpr std::array sound_of_event{SoundKind::dig,   SoundKind::strike, SoundKind::place,  SoundKind::toggle,
                                    SoundKind::hurt,  SoundKind::click,  SoundKind::pickup, SoundKind::eat,
                                    SoundKind::click, SoundKind::click};

// As built_in_sounds names them.
constexpr std::array<SoundKind, built_in_sounds.size()> sound_of_name{
    SoundKind::splash, SoundKind::toggle, SoundKind::hurt, SoundKind::pickup,
    SoundKind::eat,    SoundKind::click,  SoundKind::drip};

// Null if the shelf lacks it, or there is no shelf.
template <typename Shelf>
typename Shelf::mapped_type find_sound(const Shelf* shelf, std::string_view name) {
    if (shelf == nullptr) {
        return nullptr;
    }
    const auto found = shelf->find(name);
    return found == shelf->end() ? nullptr : found->second;
}

SoundGroup group_of(SoundKind kind) {
    if (kind == SoundKind::click || kind == SoundKind::pickup) {
        return SoundGroup::interface;
    }
    return kind == SoundKind::drip ? SoundGroup::ambience : SoundGroup::world;
}

bool is_liquid_at(const SoundFrame& frame, const glm::dvec3& point) {
    const BlockState* state = frame.block_at(block_at(point));
    return state != nullptr && state->is_wet();
}

// What the feet stand on, if anything. A body may stand on the very edge of a block, and on a slab inside its cell.
const BlockState* ground_under(const SoundFrame& frame, const glm::dvec3& feet) {
    constexpr double reach = player_shape.half_width - 0.01;
    constexpr double sole = 0.06;
    constexpr std::array<glm::dvec3, 5> toes{{{0, -sole, 0},
                                              {reach, -sole, reach},
                                              {-reach, -sole, reach},
                                              {reach, -sole, -reach},
                                              {-reach, -sole, -reach}}};
    for (const glm::dvec3& toe : toes) {
        if (const BlockState* state = frame.block_at(block_at(feet + toe)); state != nullptr && state->solid) {
            return state;
        }
    }
    return nullptr;
}

} // namespace

// A blow on a block sounds like a step on it.
SoundEvent SoundEvent::of_block(Kind kind, BlockPos pos, const BlockState& block) {
    SoundEvent event{kind, corner_of(pos) + 0.5, block.material};
    if (kind <= Kind::place) {
        const BlockEffects& effects = *block.effects;
        event.name =
            *std::array{&effects.dig_sound, &effects.step_sound, &effects.place_sound}[static_cast<size_t>(kind)];
    }
    return event;
}

void Soundscape::update(const SoundFrame& frame) {
    cues_.clear();
    hear_surroundings(frame);
    for (const SoundEvent& event : frame.events) {
        hear_event(frame, event);
    }
    hear_walkers(frame);
    hear_blocks_around(frame);

    std::sort(cues_.begin(), cues_.end(), [](const Cue& a, const Cue& b) { return a.gain > b.gain; });
    cues_.resize(std::min(cues_.size(), limits::sounds_per_frame));
}

void Soundscape::hear_event(const SoundFrame& frame, const SoundEvent& event) {
    const Material material = event.kind <= SoundEvent::Kind::place ? event.material : Material::stone;
    const Sound usual{sound_of_event[static_cast<size_t>(event.kind)], material};
    const bool has_only_name = event.kind == SoundEvent::Kind::named || event.kind == SoundEvent::Kind::named_in_head;
    if (!has_only_name || find_sound(frame.recordings, event.name) || find_sound(frame.recipes, event.name) ||
        std::ranges::count(built_in_sounds, event.name) > 0) {
        add_cue(frame, {.sound = usual, .gain = event.volume, .pitch = event.pitch},
                event.kind >= SoundEvent::Kind::pickup ? frame.ear : event.position, event.name);
    }
}

void Soundscape::hear_walkers(const SoundFrame& frame) {
    std::swap(strides_, last_strides_);
    strides_.clear();
    for (const Walker& walker : frame.walkers) {
        const bool audible = glm::distance(walker.feet, frame.ear) < limits::hearing_blocks;
        if (frame.block_at && audible && strides_.size() < limits::heard_walkers) {
            const auto last = std::find_if(last_strides_.begin(), last_strides_.end(),
                                           [&](const Stride& stride) { return stride.id == walker.id; });
            strides_.push_back(follow(frame, walker, last == last_strides_.end() ? nullptr : &*last));
        }
    }
}

Soundscape::Stride Soundscape::follow(const SoundFrame& frame, const Walker& walker, const Stride* last) {
    Stride stride{.id = walker.id, .feet = walker.feet, .in_liquid = is_liquid_at(frame, walker.feet)};
    if (last == nullptr || glm::distance(walker.feet, last->feet) > teleport_blocks) {
        return stride;
    }
    const glm::dvec3 moved = walker.feet - last->feet;
    stride.walked_blocks = last->walked_blocks + std::hypot(moved.x, moved.z);
    stride.fallen_blocks = moved.y < 0 ? last->fallen_blocks - moved.y : 0;

    const BlockState* ground = ground_under(frame, walker.feet);
    if (ground == nullptr && !stride.in_liquid) {
        return stride;
    }
    const Material material = stride.in_liquid ? Material::liquid : ground->material;
    const std::string_view recording = stride.in_liquid ? std::string_view() : ground->effects->step_sound;
    if (std::max(stride.fallen_blocks, last->fallen_blocks) > loud_fall_blocks) {
        add_cue(frame, {{stride.in_liquid ? SoundKind::splash : SoundKind::landing, material}, walker.loudness},
                walker.feet, recording);
        stride.walked_blocks = 0;
    } else if (stride.walked_blocks > stride_blocks) {
        add_cue(frame, {{SoundKind::step, material}, walker.loudness * (walker.sneaking ? sneaking_gain : 1)},
                walker.feet, recording);
        stride.walked_blocks = 0;
    }
    stride.fallen_blocks = 0;
    return stride;
}

void Soundscape::hear_surroundings(const SoundFrame& frame) {
    std::array<double, ambience_count> wanted{};
    if (frame.block_at) {
        look_for_water(frame);
        const double open = static_cast<double>(frame.sky_light) / max_light;
        const double moved = glm::distance(frame.ear, last_ear_);
        const double rush =
            moved < teleport_blocks ? moved / std::max(frame.seconds, 1e-3) / gale_blocks_per_second : 0;
        const double water =
            static_cast<double>(std::count(water_found_.begin(), water_found_.end(), true)) / water_probes;

        const double wind =
            open * open * (0.16 + frame.weather.gale + std::max(frame.ear.y, 0.0) / gale_height_blocks) + rush;
        const double cave = 1 - 4 * open;
        wanted = is_liquid_at(frame, frame.ear)
                     ? decltype(wanted){0, 0, 1, 0}
                     : decltype(wanted){wind, 2 * water, 0, cave, frame.weather.rain, frame.weather.rain_on_roof};
    }
    last_ear_ = frame.ear;

    const double share = 1 - std::exp(-frame.seconds / ambience_lag_s);
    for (size_t index = 0; index < ambience_count; ++index) {
        levels_[index] += static_cast<float>((std::clamp(wanted[index], 0.0, 1.0) - levels_[index]) * share);
    }

    until_drip_s_ -= frame.seconds;
    if (until_drip_s_ < 0 && level_of(Ambience::cave) > 0.5F) {
        const double turn = golden_angle * sounds_started_;
        add_cue(frame, {{SoundKind::drip}}, frame.ear + 6.0 * glm::dvec3(std::cos(turn), 0.3, std::sin(turn)));
        until_drip_s_ = 6 + 4 * std::sin(3 * turn);
    }
}

// A few times a second it looks at some cells at random. An ambient sound may then come from one that suits it, and so
// is heard less often where such blocks are few.
void Soundscape::hear_blocks_around(const SoundFrame& frame) {
    until_survey_s_ -= frame.seconds;
    if (until_survey_s_ > 0 || !frame.block_at || frame.recipes == nullptr || frame.sky_light == 0) {
        return;
    }
    until_survey_s_ = std::max(until_survey_s_ + survey_interval_s, 0.0);
    std::array<glm::dvec3, cells_per_survey> places{};
    std::ranges::generate(places, [&] {
        return frame.ear + survey_reach * glm::dvec3{random_.white(), random_.white(), random_.white()};
    });
    const unsigned now = 1U << static_cast<unsigned>(part_of_day(frame.time_of_day));
    size_t searches_left = limits::ambient_sounds_per_survey;
    for (const auto& [name, recipe] : *frame.recipes) {
        const AmbientRule& rule = recipe->ambient;
        if (rule.blocks.empty() || (rule.parts_of_day & now) == 0 ||
            random_.between(0, rule.every_s) > survey_interval_s) {
            continue;
        }
        const auto* place = std::ranges::find_if(places, [&](const glm::dvec3& point) {
            const BlockState* state = frame.block_at(block_at(point));
            return state != nullptr && std::ranges::count(rule.blocks, state->name) > 0;
        });
        if (place != places.end()) {
            add_cue(frame, {.gain = static_cast<float>(frame.sky_light) / max_light}, *place, name);
        }
        if (--searches_left == 0) {
            return;
        }
    }
}

// The probes lie on a spiral around and below the ear, and a few are renewed in each frame.
void Soundscape::look_for_water(const SoundFrame& frame) {
    for (size_t count = 0; count < probes_per_frame; ++count) {
        next_probe_ = (next_probe_ + 1) % water_probes;
        const auto place = static_cast<double>(next_probe_);
        const glm::dvec3 around(std::cos(place * golden_angle), 0, std::sin(place * golden_angle));
        const glm::dvec3 below(0, -2.0 - static_cast<double>(next_probe_ % 4), 0);
        water_found_[next_probe_] = is_liquid_at(frame, frame.ear + around * (1.6 * std::sqrt(place)) + below);
    }
}

void Soundscape::add_cue(const SoundFrame& frame, Cue cue, const glm::dvec3& position, std::string_view name) {
    const glm::dvec3 offset = position - frame.ear;
    const double distance = std::max(glm::length(offset), full_volume_blocks);
    if (distance >= limits::hearing_blocks) {
        return;
    }
    const double yaw = glm::radians(frame.yaw_degrees);
    const double right = offset.x * std::cos(yaw) + offset.z * std::sin(yaw);
    const double reach = (limits::hearing_blocks - distance) / (limits::hearing_blocks - full_volume_blocks);
    const float muffling = glm::mix(1.0F, submerged_gain, level_of(Ambience::underwater));

    cue.sound.take = static_cast<uint8_t>(++sounds_started_ % takes_per_sound);
    if (const auto recording = find_sound(frame.recordings, name)) {
        cue.recorded = &recording->takes[sounds_started_ % recording->takes.size()];
    } else if (const SoundRecipePtr recipe = find_sound(frame.recipes, name)) {
        cue.recipe = recipe;
        cue.group = recipe->group;
    } else {
        if (const auto* built_in = std::ranges::find(built_in_sounds, name); built_in != built_in_sounds.end()) {
            cue.sound = {sound_of_name[built_in - built_in_sounds.begin()], Material::stone, cue.sound.take};
        }
        cue.group = group_of(cue.sound.kind);
    }
    cue.gain *= muffling * static_cast<float>(reach * full_volume_blocks / distance);
    cue.side = widest_side * static_cast<float>(right / distance);
    cues_.push_back(cue);
}

} // namespace farvox::client
