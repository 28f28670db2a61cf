#include "common/sim/exact_math.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <numbers>
#include <random>

namespace farvox {
namespace {

TEST(ExactMath, AgreesWithTheCLibrary) {
    constexpr double close = 1e-15;
    std::mt19937 random(1);
    std::uniform_real_distribution<double> numbers(-500, 500);
    for (int n = 0; n < 20'000; ++n) {
        const double a = numbers(random) / (n % 2 == 0 ? 1 : 300);
        const double b = numbers(random);
        ASSERT_NEAR(exact::sin(a), std::sin(a), close) << a;
        ASSERT_NEAR(exact::cos(a), std::cos(a), close) << a;
        ASSERT_NEAR(exact::atan2(a, b), std::atan2(a, b), close) << a << ' ' << b;
        ASSERT_NEAR(exact::exp(a) / std::exp(a), 1, close) << a;
        ASSERT_NEAR(exact::log(std::abs(a)) / std::log(std::abs(a)), 1, close) << a;
    }
}

TEST(ExactMath, RoundValuesAreExact) {
    EXPECT_EQ(exact::sin(0), 0);
    EXPECT_EQ(exact::cos(std::numbers::pi), -1);
    EXPECT_EQ(exact::atan2(1, 1), std::numbers::pi / 4);
    EXPECT_EQ(exact::atan2(0, -1), std::numbers::pi);
    EXPECT_EQ(exact::atan2(-2, 0), -std::numbers::pi / 2);
    EXPECT_EQ(exact::atan2(0, 0), 0);
    EXPECT_EQ(exact::exp(0), 1);
    EXPECT_EQ(exact::log(1), 0);
    EXPECT_EQ(exact::log(1000, 10), 3);
    EXPECT_EQ(exact::log(0.125, 2), -3);
}

TEST(ExactMath, TakesAnyNumber) {
    constexpr double infinite = std::numeric_limits<double>::infinity();
    EXPECT_TRUE(std::isnan(exact::sin(infinite)));
    EXPECT_LE(std::abs(exact::cos(1e300)), 1);
    EXPECT_EQ(exact::exp(infinite), infinite);
    EXPECT_EQ(exact::exp(-1e9), 0);
    EXPECT_EQ(exact::log(0), -infinite);
    EXPECT_TRUE(std::isnan(exact::log(-1, 2)));
    EXPECT_EQ(exact::atan2(infinite, infinite), std::numbers::pi / 4);
}

} // namespace
} // namespace farvox
