// Text that a mod can hold and hand back, but neither read nor change.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace farvox::server {

// `secret` is never shown to a mod. The same text and secret always give the same seal, so a seeded run repeats.
std::string seal(std::string_view text, std::string_view secret);

// Nothing unless seal() made it with that secret.
std::optional<std::string> unseal(std::string_view sealed, std::string_view secret);

} // namespace farvox::server
