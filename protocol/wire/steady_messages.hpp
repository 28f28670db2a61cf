// Encoding and decoding that allocate nothing for the messages of every tick: Inputs and Snapshot.
#pragma once

#include "protocol/wire/server_messages.hpp"

namespace farvox {

// As encode_message, but the bytes last only until this thread encodes again.
ByteView encode_transient(const ClientMessage& message);
ByteView encode_transient(const ServerMessage& message);

// As decode_client_message. The message lasts until the next read.
class ClientMessageReader {
public:
    Result<const ClientMessage*> read(ByteView bytes);

private:
    ClientMessage inputs_ = message::Inputs(); // apart, so that its list keeps its memory
    ClientMessage other_;
};

// As decode_server_message. The message lasts until the next read.
class ServerMessageReader {
public:
    Result<const ServerMessage*> read(ByteView bytes);

private:
    ServerMessage snapshot_ = message::Snapshot();
    ServerMessage other_;
};

} // namespace farvox
