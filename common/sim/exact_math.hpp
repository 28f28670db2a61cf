// The functions of <cmath> that play depends on, with the same bits on every machine. A C library's differ in the last
// place between systems, and even between the processors of one. These use only operations that IEEE 754 fixes, and are
// right to a few units in the last place.
#pragma once

#include <cmath>

namespace farvox::exact {

double sin(double radians);
double cos(double radians);
double atan2(double y, double x);
double exp(double power);
double log(double value);

// Whole where `value` is a whole power of `base`.
double log(double value, double base);

inline double hypot(double x, double y, double z = 0) {
    return std::sqrt(x * x + y * y + z * z);
}

} // namespace farvox::exact
