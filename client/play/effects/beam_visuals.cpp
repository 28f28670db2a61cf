#include "client/play/effects/beam_visuals.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr double beam_rise_seconds = 4;
constexpr double beam_flare_seconds = 9;

} // namespace

void BeamVisuals::update(std::span<const Beam> beams, TimePoint now) {
    std::map<uint32_t, TimePoint> risen_at;
    drawn_.clear();
    for (const Beam& beam : beams) {
        DrawnBeam& drawn = drawn_.emplace_back(DrawnBeam{beam.foot, beam.colour, beam.height, beam.width});
        const auto known = risen_at_.find(beam.key);
        if (!beam.is_new && known == risen_at_.end()) {
            continue;
        }
        const TimePoint start = risen_at[beam.key] = known != risen_at_.end() ? known->second : now;
        const double age = to_seconds(now - start);

        // It starts slowly enough for whoever stands beside it to see it leave.
        const double risen = std::clamp(age / beam_rise_seconds, 0.01, 1.0);
        drawn.height *= static_cast<float>(risen * risen * risen);
        drawn.flare = static_cast<float>(std::clamp(1 - age / beam_flare_seconds, 0.0, 1.0));
    }
    risen_at_ = std::move(risen_at);
}

} // namespace farvox::client
