// The bounds of moderation.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t moderation_records = 20'000; // roles, allowed players, sanctions and members together
constexpr size_t regions = 1000;
constexpr size_t password_bytes = 128;
constexpr double wrong_passwords_per_second = 0.1; // for each address
constexpr double wrong_password_burst = 5;
constexpr size_t audit_log_bytes = 16 * mib; // and as much again in the previous file

} // namespace farvox::limits
