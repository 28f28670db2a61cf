#include "common/formats/nbt.hpp"

#include "common/formats/deflate.hpp"
#include "common/formats/nbt_writer.hpp"
#include "common/formats/packed_indices.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

TEST(Nbt, ReadsBigEndianTagsInPlace) {
    const Bytes bytes{10, 0, 0, 2, 0, 1, 'a', 0xFF, 0xFE, 9,   0, 1, 'b', 3, 0, 0,
                      0,  1, 0, 0, 1, 2, 7,   0,    1,    'c', 0, 0, 0,   1, 9, 0};
    NbtDocument document;
    const Nbt root = *document.parse(bytes);
    EXPECT_EQ(root["a"].integer(), -2);
    EXPECT_EQ(root["b"].integer_at(0), 258);
    EXPECT_EQ(root["b"].integer_at(1), std::nullopt);
    EXPECT_EQ(root["c"].int8s().data(), &bytes[bytes.size() - 2]);
    EXPECT_TRUE(root["c"].int64s().empty() && root["a"].text().empty() && !root["a"]["x"]["y"]);
}

TEST(Nbt, HasCharactersBeyond16BitsAsJavaDoes) {
    const Bytes bytes = NbtWriter().string("s", "é\U0001F600").finish();
    NbtDocument document;
    const Nbt text = (*document.parse(bytes))["s"];
    EXPECT_EQ(text.text(), "é\xED\xA0\xBD\xED\xB8\x80");
    EXPECT_EQ(text.utf8(), "é\U0001F600");
}

TEST(Nbt, IsBoundedInDepthAndTags) {
    const auto nested = [](size_t depth) {
        NbtWriter out;
        for (size_t level = 1; level < depth; ++level) {
            out.list();
        }
        return out.finish();
    };
    NbtDocument document;
    EXPECT_TRUE(document.parse(nested(limits::nbt_depth)));
    EXPECT_THAT(document.parse(nested(limits::nbt_depth + 1)).error().message, testing::HasSubstr("nests deeper"));
    EXPECT_TRUE(document.parse(nested(5), 5));
    EXPECT_THAT(document.parse(nested(6), 5).error().message, testing::HasSubstr("more tags"));
}

TEST(Inflater, StopsAtItsLimitAndSaysWhereAStreamEnds) {
    const Bytes zeros(200'000);
    Bytes packed = deflate_bytes(zeros, DeflateWrapper::zlib);
    const size_t length = packed.size();
    packed.push_back(42);
    Inflater inflater;
    for (int round = 0; round < 2; ++round) {
        EXPECT_THAT(inflater.inflate(packed, zeros.size() - 1).error().message,
                    testing::HasSubstr("more than the limit"));
        const Inflated whole = *inflater.inflate(packed, zeros.size());
        EXPECT_TRUE(std::ranges::equal(whole.bytes, zeros));
        EXPECT_EQ(whole.packed_bytes, length);
    }
}

TEST(Inflater, JoinsTheMembersOfAGzipFileButNotZlibStreams) {
    for (const DeflateWrapper wrapper : {DeflateWrapper::gzip, DeflateWrapper::zlib}) {
        Bytes packed = deflate_bytes(bytes_of("one "), wrapper);
        std::ranges::copy(deflate_bytes(bytes_of("two"), wrapper), std::back_inserter(packed));
        Inflater inflater;
        EXPECT_EQ(text_of(inflater.inflate(packed, 7)->bytes), wrapper == DeflateWrapper::gzip ? "one two" : "one ");
        EXPECT_EQ(bool(inflater.inflate(packed, 6)), wrapper == DeflateWrapper::zlib);
    }
}

TEST(PackedIndices, ComeBackAtEveryWidth) {
    for (const Packing packing : {Packing::across_words, Packing::within_words}) {
        for (int bits = 1; bits <= max_index_bits; ++bits) {
            std::vector<uint16_t> indices(203);
            for (size_t at = 0; at < indices.size(); ++at) {
                indices[at] = static_cast<uint16_t>(mix_bits(at) >> (64 - bits));
            }
            Bytes words;
            for (const uint64_t word : pack_indices(indices, bits, packing)) {
                append_big(words, word);
            }
            std::vector<uint16_t> back(indices.size());
            EXPECT_FALSE(unpack_indices(ByteView(words).first(words.size() - 1), bits, packing, back));
            ASSERT_TRUE(unpack_indices(words, bits, packing, back));
            EXPECT_EQ(back, indices) << bits;
        }
    }
}

TEST(PackedIndices, CrossWordsOnlyWhereTheyShould) {
    std::vector<uint16_t> indices(13);
    indices[12] = 31;
    EXPECT_THAT(pack_indices(indices, 5, Packing::across_words), testing::ElementsAre(uint64_t{15} << 60U, 1U));
    EXPECT_THAT(pack_indices(indices, 5, Packing::within_words), testing::ElementsAre(0U, 31U));
}

} // namespace
} // namespace farvox
