#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cudacc {

using Words = std::vector<std::string>;

// Concatenates strings, paths, characters and numbers.
template <class... Parts>
std::string cat(const Parts&... parts) {
    std::string text;
    const auto add = [&text]<class Part>(const Part& part) {
        if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>)
            text += std::to_string(part);
        else
            text += part;
    };
    (add(parts), ...);
    return text;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

template <class Range, class Value>
bool is_in(const Value& value, const Range& range) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

template <class Item>
void add_once(std::vector<Item>& items, const std::type_identity_t<Item>& item) {
    if (!is_in(item, items))
        items.push_back(item);
}

// Cuts at each of the separators, and leaves out empty pieces.
Words split(std::string_view text, std::string_view separators);
Words split_on_space(std::string_view text);
std::string join(const Words& words, std::string_view separator = " ");
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// The number that the text starts with, or 0.
int leading_number(std::string_view text);

// "a", "a and b", "a, b, c and 7 more".
std::string some_of(const Words& items, size_t limit = 3);

// How many letters must be inserted, removed, changed or swapped to turn one word into the other.
size_t edit_distance(std::string_view first, std::string_view second);

} // namespace cudacc
