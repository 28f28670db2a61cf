"""An encrypted connection to a server: ENet, the handshake and sealing."""

import struct
import time
from collections.abc import Iterator

import enet
from nacl import bindings, signing

import schemas

VERSION = 1
CONTROL, WORLD, FAR, CHAT, MOTION = CHANNELS = range(5)
PATIENCE = 30  # seconds


def transcript(role: str, client_key: bytes, server_key: bytes) -> bytes:
    """What the client or the server signs."""
    return f"farvox handshake {role}".encode() + struct.pack("<II", VERSION, VERSION) + client_key + server_key


class Cipher:
    """One direction of a connection."""

    def __init__(self, key: bytes) -> None:
        self.key = key
        self.counts = [0 for _ in CHANNELS]

    def seal(self, channel: int, message: bytes) -> bytes:
        nonce = struct.pack("<B3xQ", channel, self.counts[channel])
        self.counts[channel] += 1
        sealed = bindings.crypto_aead_chacha20poly1305_ietf_encrypt(message, None, nonce, self.key)
        return nonce[4:] + sealed if channel == MOTION else sealed

    def open(self, channel: int, packet: bytes) -> bytes | None:
        """None for a motion packet that is out of date."""
        count = self.counts[channel]
        if channel == MOTION:
            count, packet = int.from_bytes(packet[:8], "little"), packet[8:]
            if count < self.counts[channel]:
                return None
        nonce = struct.pack("<B3xQ", channel, count)
        message = bindings.crypto_aead_chacha20poly1305_ietf_decrypt(packet, None, nonce, self.key)
        self.counts[channel] = count + 1
        return message


class Link:
    """It pins no key: a client that is more than an example compares `server_key` with the one it saw last time."""

    def __init__(self, host: str, port: int, identity: signing.SigningKey) -> None:
        self.host = enet.Host(None, 1, len(CHANNELS), 0, 0)
        self.peer = self.host.connect(enet.Address(host.encode(), port), len(CHANNELS))
        self._await(enet.EVENT_TYPE_CONNECT)

        ours, secret = bindings.crypto_kx_keypair()
        self._transmit(CONTROL, schemas.finish(schemas.table("handshake.Hello", version=VERSION, ephemeral_key=ours)))
        hello = schemas.kind("handshake.Hello").GetRootAs(self._await(enet.EVENT_TYPE_RECEIVE).packet.data)
        if hello.Version() != VERSION:
            raise ConnectionError(f"the server speaks version {hello.Version()}, and this client {VERSION}")

        theirs = bytes(schemas.each(hello, "EphemeralKey"))
        self.incoming, self.outgoing = map(Cipher, bindings.crypto_kx_client_session_keys(ours, secret, theirs))
        control = self.incoming.open(CONTROL, bytes(schemas.each(hello, "SealedProof"))) or b""
        _, proof = schemas.unwrap("handshake.Control", "handshake.ControlBody", control)
        self.server_key = signing.VerifyKey(bytes(schemas.each(proof, "IdentityKey")))
        self.server_key.verify(transcript("server", ours, theirs), bytes(schemas.each(proof, "Signature")))

        signature = identity.sign(transcript("client", ours, theirs)).signature
        self.send(CONTROL, schemas.wrap("handshake.Control", "handshake.ControlBody", "Proof",
                                        identity_key=bytes(identity.verify_key), signature=signature))

    def send(self, channel: int, message: bytes) -> None:
        self._transmit(channel, self.outgoing.seal(channel, message))

    def receive(self, wait_ms: int) -> Iterator[tuple[int, bytes]]:
        """The game's messages that have come, each with its channel."""
        while (event := self._poll(wait_ms)).type == enet.EVENT_TYPE_RECEIVE:
            wait_ms = 0
            message = self.incoming.open(event.channelID, event.packet.data)
            if message is not None and event.channelID != CONTROL:
                yield event.channelID, message
            elif message is not None:
                name, body = schemas.unwrap("handshake.Control", "handshake.ControlBody", message)
                if name == "Close":
                    raise ConnectionError((body.Text() or b"the server closed the connection").decode())

    def close(self) -> None:
        left = 1
        self.send(CONTROL, schemas.wrap("handshake.Control", "handshake.ControlBody", "Close", reason=left))
        self.peer.disconnect_later(left)
        self._await(enet.EVENT_TYPE_DISCONNECT)

    def _transmit(self, channel: int, packet: bytes) -> None:
        self.peer.send(channel, enet.Packet(packet, 0 if channel == MOTION else enet.PACKET_FLAG_RELIABLE))

    def _poll(self, wait_ms: int, expected: int | None = None) -> enet.Event:
        event = self.host.service(wait_ms)
        if event.type == enet.EVENT_TYPE_DISCONNECT != expected:
            raise ConnectionError(f"the connection ended, with reason {event.data}")
        return event

    def _await(self, expected: int) -> enet.Event:
        deadline = time.monotonic() + PATIENCE
        while (event := self._poll(100, expected)).type != expected:
            if time.monotonic() > deadline:
                raise ConnectionError("the server does not answer")
        return event
