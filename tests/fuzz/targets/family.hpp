// Makes one target of several small parsers. The first byte of an input chooses among them.
#pragma once

#include "common/base/result.hpp"
#include "tests/fuzz/targets/targets.hpp"

#include <functional>

namespace farvox::fuzz {

// As a Target.
struct Parser {
    std::vector<Bytes> seeds;
    std::function<bool(ByteView)> run;
};

Parser text_parser(const std::vector<std::string>& seeds, std::function<bool(std::string_view)> run);

// For a format that is one zstd frame. Mutations seldom get past a checksum, so an input is the frame's contents.
Parser packed_parser(const std::vector<Bytes>& frames, std::function<bool(ByteView)> run);

Parser parser_of(std::shared_ptr<Target> target);

// Whether it is a success. With --explain=1 the fuzzer prints why not.
bool explained(const Result<>& outcome);

// A new parser goes last, so that the inputs that are kept still mean the same.
std::unique_ptr<Target> make_family(std::vector<Parser> parsers);

} // namespace farvox::fuzz
