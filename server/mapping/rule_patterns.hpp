// Writes out the rules of the mapping's files: "(red|blue)_{wood}_sign oak_post -> {wood}_sign".
#pragma once

#include "common/translation/translation.hpp"
#include "server/content/data_file.hpp"

#include <functional>
#include <map>
#include <set>

namespace farvox::server {

// The worse of two grades, in each respect.
Grade worse_of(Grade one, Grade other);

// One name of a rule's left side, with no pattern left in it.
struct PlainRule {
    std::string from;
    std::string to;
    Grade grade;
    bool has_words = false; // it came from a pattern with a list in it
    std::string word_place; // "FILE:LINE" of a word in it that is not the base game's, for a message
};

class RulePatterns {
public:
    using Visit = std::function<void(const PlainRule&)>;

    // Adds to a list, or takes the place of the word with the same `from`.
    void add_word(const std::string& list, PlainRule word);

    // Without an arrow a rule's names stand for themselves. A mistake is noted in `rule`.
    void write_out(const DataValue& rule, Grade grade, const Visit& visit);

    // Whether a rule has drawn on this list so far.
    bool has_used(const std::string& list) const { return used_.contains(list); }

private:
    bool expand(const DataValue& rule, const PlainRule& partial, const Visit& visit);
    bool expand_list(const DataValue& rule, const PlainRule& partial, std::string_view gap, const Visit& visit);

    std::map<std::string, std::vector<PlainRule>, std::less<>> lists_;
    std::set<std::string> used_;
    size_t count_ = 0;
};

} // namespace farvox::server
