// Reads a fuzzer's input as a list of steps, each a verb and some bytes.
#pragma once

#include "common/base/bytes.hpp"

namespace farvox::fuzz {

// Steps are parted by a mark and carry no length, so that a mutation which adds or cuts bytes spoils only one.
constexpr std::string_view step_mark = "~@~";

template <typename Verb>
struct Step {
    Verb verb{};
    Bytes bytes; // a copy, which is aligned and has nothing readable behind it
};

// `Verb` is an enumeration that ends with `count`. Every input is a script.
template <typename Verb>
std::vector<Step<Verb>> read_script(ByteView input, size_t max_steps) {
    std::vector<Step<Verb>> steps;
    for (std::string_view rest = text_of(input); !rest.empty() && steps.size() < max_steps;) {
        const ByteView step = bytes_of(rest.substr(0, rest.find(step_mark)));
        rest.remove_prefix(std::min(rest.size(), step.size() + step_mark.size()));
        if (!step.empty()) {
            const auto verb = static_cast<Verb>(step[0] % static_cast<uint8_t>(Verb::count));
            steps.push_back({verb, {step.begin() + 1, step.end()}});
        }
    }
    return steps;
}

template <typename Verb>
Bytes write_script(const std::vector<Step<Verb>>& steps) {
    Bytes script;
    for (const Step<Verb>& step : steps) {
        script.push_back(static_cast<uint8_t>(step.verb));
        script.insert(script.end(), step.bytes.begin(), step.bytes.end());
        script.insert(script.end(), step_mark.begin(), step_mark.end());
    }
    return script;
}

inline Bytes copy_of(std::string_view text) {
    return {text.begin(), text.end()};
}

} // namespace farvox::fuzz
