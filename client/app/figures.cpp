#include "client/app/figures.hpp"

#include <algorithm>
#include <numbers>

namespace farvox {
namespace {

constexpr double full_stride_speed = 4.5; // blocks a second
constexpr double fastest_stride_speed = 8;
constexpr double radians_per_block = 2.1;
constexpr double settle_s = 0.1;

constexpr std::array<Rgb, 5> skins{{{240, 200, 168}, {224, 172, 132}, {196, 140, 98}, {150, 100, 66}, {104, 68, 46}}};
constexpr std::array<Rgb, 5> hairs{{{74, 50, 34}, {30, 26, 26}, {214, 176, 92}, {160, 72, 36}, {190, 190, 196}}};
constexpr std::array<Rgb, 8> shirts{{{46, 124, 190},
                                     {204, 68, 58},
                                     {62, 156, 88},
                                     {236, 172, 52},
                                     {138, 86, 186},
                                     {40, 168, 170},
                                     {228, 116, 156},
                                     {226, 226, 220}}};
constexpr std::array<Rgb, 3> trousers{{{58, 62, 92}, {84, 66, 50}, {52, 56, 58}}};

} // namespace

FigureColours colours_of(std::string_view name) {
    constexpr uint32_t fnv_prime = 16777619;
    uint32_t hash = 0;
    for (const char letter : name) {
        hash = (hash ^ static_cast<uint8_t>(letter)) * fnv_prime;
    }
    const auto choose = [&](std::span<const Rgb> choices) {
        hash /= shirts.size();
        return choices[hash % choices.size()];
    };
    return {.skin = choose(skins), .hair = choose(hairs), .shirt = choose(shirts), .trousers = choose(trousers)};
}

void Gait::advance(double blocks_per_second, bool flying, double seconds) {
    const double speed = flying ? 0 : std::min(blocks_per_second, fastest_stride_speed);
    const double wanted_amount = std::min(speed / full_stride_speed, 1.0);
    amount = static_cast<float>(std::lerp(wanted_amount, amount, std::exp(-seconds / settle_s)));
    phase = static_cast<float>(std::fmod(phase + speed * radians_per_block * seconds, 2 * std::numbers::pi));
}

std::vector<Figure> Figures::animate(const std::vector<OtherPlayer>& players, double seconds) {
    std::vector<Figure> figures;
    std::map<PlayerId, Gait> gaits;
    for (const OtherPlayer& player : players) {
        if (!player.pose) {
            continue;
        }
        gaits.insert(gaits_.extract(player.info.id));
        Gait& gait = gaits[player.info.id];
        gait.advance(player.speed, player.pose->flying, seconds);
        figures.push_back({.feet = player.pose->position,
                           .yaw_degrees = static_cast<float>(player.pose->gaze.yaw_degrees()),
                           .pitch_degrees = static_cast<float>(player.pose->gaze.pitch_degrees()),
                           .walk_phase = gait.phase,
                           .walk_amount = gait.amount,
                           .colours = colours_of(player.info.name)});
    }
    gaits_ = std::move(gaits);
    return figures;
}

} // namespace farvox
