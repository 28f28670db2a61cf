// Decodes a catalogue once for all the clients of a process, since it is most of what a bot weighs.
#pragma once

#include "protocol/wire/server_messages.hpp"

namespace farvox::client {

// As decode_catalogue. The same bytes give the same tables, for as long as some client holds them.
Result<Catalogue> decode_shared_catalogue(ByteView encoded, ByteView installed = {});

} // namespace farvox::client
