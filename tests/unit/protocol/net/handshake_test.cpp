#include "protocol/net/handshake.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/files.hpp"
#include "common/base/temporary_folder.hpp"
#include "protocol/net/known_servers.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>
#include <sodium.h>

namespace farvox {
namespace {

using testing::HasSubstr;

constexpr uint8_t world_lane = 1;
constexpr uint8_t motion_lane = 4;

std::array<uint8_t, 32> filled(uint8_t value) {
    std::array<uint8_t, 32> bytes{};
    bytes.fill(value);
    return bytes;
}

Bytes copy_of(ByteView bytes) {
    return {bytes.begin(), bytes.end()};
}

struct Sides {
    Identity client_identity{filled(1)};
    Identity server_identity{filled(2)};
    Handshake client{client_identity, {.role = LinkRole::client}, filled(3)};
    Handshake server{server_identity, {.role = LinkRole::server}, filled(4)};
};

TEST(Handshake, EachSideLearnsTheOthersKeyAndNeitherKeyTravelsInTheClear) {
    Sides sides;
    const Handshake::Step second = sides.server.receive(sides.client.hello());
    Handshake::Step third = sides.client.receive(second.reply);
    Handshake::Step last = sides.server.receive(third.reply);

    ASSERT_TRUE(third.cipher && last.cipher);
    EXPECT_EQ(sides.client.peer_key(), sides.server_identity.public_key());
    EXPECT_EQ(sides.server.peer_key(), sides.client_identity.public_key());
    EXPECT_TRUE(std::ranges::search(second.reply, sides.server_identity.public_key()).empty());
    EXPECT_TRUE(std::ranges::search(third.reply, sides.client_identity.public_key()).empty());
    EXPECT_EQ(text_of(last.cipher->open(world_lane, third.cipher->seal(world_lane, bytes_of("hi"))).bytes), "hi");
}

TEST(Handshake, AChangedByteOfTheServersAnswerNeverYieldsOtherKeys) {
    const Bytes answer = Sides().server.receive(Sides().client.hello()).reply;
    const Bytes honest_proof = Sides().client.receive(answer).reply;
    size_t refusals = 0;
    for (size_t index = 0; index < answer.size(); ++index) {
        Bytes changed = answer;
        changed[index] ^= 1U;
        const Handshake::Step step = Sides().client.receive(changed);
        refusals += step.refusal ? 1 : 0;
        EXPECT_EQ(step.reply, step.refusal ? Bytes() : honest_proof) << index; // Padding may change freely.
    }
    EXPECT_GT(refusals, answer.size() * 9 / 10);
}

TEST(Handshake, ARecordedClientCannotBeReplayed) {
    Sides recorded;
    const Bytes proof = recorded.client.receive(recorded.server.receive(recorded.client.hello()).reply).reply;

    Handshake server(recorded.server_identity, {.role = LinkRole::server}, filled(5));
    ASSERT_FALSE(server.receive(recorded.client.hello()).refusal);
    EXPECT_TRUE(server.receive(proof).refusal);
}

// The client's side as docs/bots/handshake.md describes it, signed by `signer` in `role`.
Bytes seal_own_proof(const Bytes& answer, const PublicKey& claimed, const Identity& signer, const std::string& role) {
    const control::EphemeralKey own = *control::decode_hello(Sides().client.hello())->ephemeral_key;
    const control::EphemeralKey theirs = *control::decode_hello(answer)->ephemeral_key;
    Cipher::Key receive_key{};
    Cipher::Key send_key{};
    EXPECT_EQ(
        crypto_kx_client_session_keys(receive_key.data(), send_key.data(), own.data(), filled(3).data(), theirs.data()),
        0);

    Bytes transcript = copy_of(bytes_of("farvox handshake " + role));
    append<uint32_t>(transcript, protocol_version);
    append<uint32_t>(transcript, protocol_version);
    transcript.insert(transcript.end(), own.begin(), own.end());
    transcript.insert(transcript.end(), theirs.begin(), theirs.end());
    return copy_of(
        Cipher(send_key, receive_key).seal(control_lane, encode(control::Proof{claimed, signer.sign(transcript)})));
}

TEST(Handshake, AProofMustBeSignedByTheClaimedKeyInTheRightRole) {
    const Identity owner(filled(1));
    const auto is_accepted = [&](const Identity& signer, const std::string& role) {
        Sides sides;
        const Bytes answer = sides.server.receive(sides.client.hello()).reply;
        return sides.server.receive(seal_own_proof(answer, owner.public_key(), signer, role)).cipher.has_value();
    };
    EXPECT_TRUE(is_accepted(owner, "client"));
    EXPECT_FALSE(is_accepted(owner, "server"));
    EXPECT_FALSE(is_accepted(Identity(filled(7)), "client"));
}

TEST(Handshake, AnEphemeralKeyOfLowOrderIsRefused) {
    EXPECT_TRUE(Sides().server.receive(encode(control::Hello{protocol_version, filled(0)})).refusal);
}

TEST(Handshake, AnUnexpectedServerLearnsNothingOfTheClient) {
    Sides sides;
    Handshake client(sides.client_identity, {.role = LinkRole::client, .expected_peer_key = filled(9)}, filled(3));
    const Handshake::Step step = client.receive(sides.server.receive(client.hello()).reply);

    ASSERT_TRUE(step.refusal);
    EXPECT_EQ(step.refusal->reason, CloseReason::changed_server_key);
    EXPECT_TRUE(step.reply.empty());
}

TEST(Cipher, AReliablePacketOpensOnlyOnceOnItsOwnLaneAndInItsOwnDirection) {
    Cipher sender(filled(1), filled(2));
    Cipher receiver(filled(2), filled(1));
    const Bytes first = copy_of(sender.seal(world_lane, bytes_of("one")));
    const Bytes second = copy_of(sender.seal(world_lane, bytes_of("two")));

    EXPECT_EQ(sender.open(world_lane, first).verdict, Cipher::Verdict::forged);
    EXPECT_EQ(receiver.open(world_lane + 1, first).verdict, Cipher::Verdict::forged);
    EXPECT_EQ(receiver.open(world_lane, second).verdict, Cipher::Verdict::forged);
    EXPECT_EQ(text_of(receiver.open(world_lane, first).bytes), "one");
    EXPECT_EQ(receiver.open(world_lane, first).verdict, Cipher::Verdict::forged);
}

TEST(Cipher, MotionMaySkipButNeverGoesBack) {
    Cipher sender(filled(1), filled(2));
    Cipher receiver(filled(2), filled(1));
    const Bytes first = copy_of(sender.seal(motion_lane, bytes_of("one")));
    const Bytes second = copy_of(sender.seal(motion_lane, bytes_of("two")));

    EXPECT_EQ(text_of(receiver.open(motion_lane, second).bytes), "two");
    EXPECT_EQ(receiver.open(motion_lane, second).verdict, Cipher::Verdict::stale);
    EXPECT_EQ(receiver.open(motion_lane, first).verdict, Cipher::Verdict::stale);
}

// The value is from Python's hashlib.blake2b. It names a profile's cache files, so it must never change.
TEST(Identity, TheHashWithAKeyIsKeyedBlake2b) {
    EXPECT_EQ(hash_with_key(filled(1), 7), 0x0762C062CA6665FFU);
}

TEST(Identity, IsMadeOncePrivatelyAndADamagedFileIsKept) {
    const TemporaryFolder folder;
    const std::string path = folder.file("new/identity.key");
    const PublicKey first = Identity::load_or_create(path)->public_key();

    EXPECT_FALSE(is_open_to_others(path));
    EXPECT_EQ(Identity::load_or_create(path)->public_key(), first);
    EXPECT_EQ(*parse_key(format_key(first)), first);
    EXPECT_FALSE(parse_key(std::string(63, 'a') + "g"));

    ASSERT_TRUE(write_file(path, "junk"));
    EXPECT_THAT(Identity::load_or_create(path).error().message, HasSubstr(path + " is damaged"));
    EXPECT_EQ(*read_file(path, 100), "junk");
}

TEST(KnownServers, PinsEachServerApartAlsoInAFileThatAnEditorSaved) {
    const TemporaryFolder folder;
    const std::string path = folder.file("known_servers");
    EXPECT_EQ(*find_pinned_key(path, {"a", 1}), std::nullopt);

    ASSERT_TRUE(write_file(path, "b:1 short\r\n# mine\ra:1 " + format_key(filled(1))));
    ASSERT_TRUE(pin_key(path, {"a", 2}, filled(2)));
    EXPECT_EQ(*find_pinned_key(path, {"a", 1}), filled(1));
    EXPECT_EQ(*find_pinned_key(path, {"a", 2}), filled(2));
    EXPECT_THAT(find_pinned_key(path, {"b", 1}).error().message, HasSubstr("known_servers:1:"));
}

} // namespace
} // namespace farvox
