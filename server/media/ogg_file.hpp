// Decodes an Ogg Vorbis file.
#pragma once

#include "common/asset/recording.hpp"

namespace farvox::server {

// Its channels are mixed into one, since the game gives each sound its side. A failure does not name the file.
Result<SoundTake> decode_ogg(std::string_view bytes);

} // namespace farvox::server
