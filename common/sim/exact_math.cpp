// Each function brings its argument close to zero, and sums a Taylor series there in Horner's form.

#include "common/sim/exact_math.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numbers>

namespace farvox::exact {
namespace {

using std::numbers::pi;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Each pair sums to its constant. The first has so few bits that its product with a whole number is exact.
constexpr double quarter_turn_high = 0x1.921fb544p+0;
constexpr double quarter_turn_low = 0x1.0b4611a626331p-34;
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

constexpr double largest_exact_angle = 1e6;

// 1 - s / (1 * 2) + s * s / (1 * 2 * 3 * 4) ... for a `last` that is even, and the like from 2 * 3 for an odd one.
double wave_series(double square, int last) {
    double sum = 1;
    for (int power = last; power > 1; power -= 2) {
        sum = 1 - sum * square / (power * (power - 1));
    }
    return sum;
}

// 1 + s / 3 + s * s / 5 ...
double odd_series(double square, int last) {
    double sum = 0;
    for (int power = last; power > 0; power -= 2) {
        sum = 1.0 / power + sum * square;
    }
    return sum;
}

double shifted_sine(double radians, int quarter_turns) {
    if (!std::isfinite(radians)) {
        return not_a_number;
    }
    const double angle = std::abs(radians) < largest_exact_angle ? radians : std::fmod(radians, 2 * pi);
    const double quarters = std::round(angle * (2 / pi));
    const double rest = (angle - quarters * quarter_turn_high) - quarters * quarter_turn_low;
    const auto quadrant = static_cast<uint32_t>(static_cast<int32_t>(quarters) + quarter_turns);
    const double size = quadrant % 2 == 0 ? rest * wave_series(rest * rest, 17) : wave_series(rest * rest, 18);
    return quadrant % 4 < 2 ? size : -size;
}

// Of a slope from 0 to 1.
double arc_tangent(double slope) {
    const bool is_steep = slope > std::numbers::sqrt2 - 1;
    const double rest = is_steep ? (slope - 1) / (slope + 1) : slope;
    return (is_steep ? pi / 4 : 0) + rest * odd_series(-rest * rest, 41);
}

} // namespace

double sin(double radians) {
    return shifted_sine(radians, 0);
}

double cos(double radians) {
    return shifted_sine(radians, 1);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return not_a_number;
    }
    const double low = std::min(std::abs(x), std::abs(y));
    const double high = std::max(std::abs(x), std::abs(y));
    const double octant = high == 0 ? 0 : arc_tangent(low == high ? 1 : low / high);
    const double quadrant = std::abs(y) > std::abs(x) ? pi / 2 - octant : octant;
    return std::copysign(std::signbit(x) ? pi - quadrant : quadrant, y);
}

double exp(double power) {
    constexpr double beyond_doubles = 750;
    if (std::isnan(power)) {
        return not_a_number;
    }
    const double bounded = std::clamp(power, -beyond_doubles, beyond_doubles);
    const double doublings = std::round(bounded * std::numbers::log2e);
    const double rest = (bounded - doublings * ln2_high) - doublings * ln2_low;
    double sum = 1;
    for (int term = 14; term > 0; --term) {
        sum = 1 + sum * rest / term;
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

double log(double value) {
    if (value == 0 || value == infinity) {
        return value == 0 ? -infinity : infinity;
    }
    if (!(value > 0)) {
        return not_a_number;
    }
    int doublings = 0;
    double rest = std::frexp(value, &doublings);
    if (rest < std::numbers::sqrt2 / 2) {
        rest *= 2;
        --doublings;
    }
    const double ratio = (rest - 1) / (rest + 1);
    return doublings * ln2_high + (doublings * ln2_low + 2 * ratio * odd_series(ratio * ratio, 23));
}

double log(double value, double base) {
    constexpr double most_factors = 1100;
    const double power = log(value) / log(base);
    const double whole = std::round(power);
    if (!(std::abs(whole) < most_factors) || std::abs(power - whole) > 1e-12) {
        return power;
    }
    double product = 1;
    for (int left = static_cast<int>(std::abs(whole)); left > 0; --left) {
        product *= base;
    }
    return (whole < 0 ? 1 / product : product) == value ? whole : power;
}

} // namespace farvox::exact
