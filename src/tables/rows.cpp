#include "tables/rows.h"

#include "settings/toml.h"
#include "util/error.h"

#include <set>

namespace cudacc {
namespace {

template <class Wanted>
const auto& as_type(const toml::node& node) {
    const auto* value = node.as<Wanted>();
    if (!value)
        throw Error(fmt::format("line {} has a value of the wrong type", node.source().begin.line));
    return *value;
}

std::string text_of(const toml::node& node) {
    return as_type<std::string>(node).get();
}

int number_of(const toml::node& node) {
    return static_cast<int>(as_type<int64_t>(node).get());
}

template <class Read>
auto list_of(const toml::node* node, Read read) {
    std::vector<decltype(read(*node))> items;
    if (node)
        for (const toml::node& item : as_type<toml::array>(*node))
            items.push_back(read(item));
    return items;
}

Strings words_of(const toml::node& node) {
    return list_of(&node, text_of);
}

template <class Read>
auto map_of(const toml::node* node, Read read) {
    std::map<std::string, decltype(read(*node))> items;
    if (node)
        for (const auto& [key, value] : as_type<toml::table>(*node))
            items.emplace(key, read(value));
    return items;
}

} // namespace

struct Row::Table {
    const toml::table& values;
    std::set<std::string, std::less<>> asked = {};

    // Null if the key is missing.
    const toml::node* ask(std::string_view key) {
        asked.emplace(key);
        return values.get(key);
    }
};

void Row::visit_file(std::string_view toml, const Visitor& visitor) {
    try {
        visit_table({toml::parse(toml)}, visitor);
    } catch (const toml::parse_error& error) {
        throw Error(fmt::format("line {}: {}", error.source().begin.line, error.description()));
    }
}

void Row::visit_table(Table table, const Visitor& visitor) {
    Row row(table);
    visitor(row);
    for (const auto& [key, value] : table.values)
        if (!table.asked.contains(key.str()))
            throw Error(fmt::format("line {} has the unknown key '{}'", key.source().begin.line, key.str()));
}

void Row::visit_rows(std::string_view key, const Visitor& visitor) {
    if (const toml::node* node = m_table.ask(key))
        for (const toml::node& row : as_type<toml::array>(*node))
            visit_table({as_type<toml::table>(row)}, visitor);
}

bool Row::has(std::string_view key) const {
    return m_table.values.contains(key);
}

std::string Row::text(std::string_view key) {
    const toml::node* node = m_table.ask(key);
    if (!node)
        return "";
    return text_of(*node);
}

int Row::number(std::string_view key) {
    const toml::node* node = m_table.ask(key);
    if (!node)
        return 0;
    return number_of(*node);
}

bool Row::flag(std::string_view key) {
    const toml::node* node = m_table.ask(key);
    return node && as_type<bool>(*node).get();
}

Topic Row::topic(std::string_view key) {
    const std::string name = text(key);
    const std::optional<Topic> named = topic_named(name);
    if (!named)
        throw Error(fmt::format("no repair is named '{}'", name));
    return *named;
}

Strings Row::words(std::string_view key) {
    return list_of(m_table.ask(key), text_of);
}

std::vector<int> Row::numbers(std::string_view key) {
    return list_of(m_table.ask(key), number_of);
}

std::vector<Strings> Row::word_lists(std::string_view key) {
    return list_of(m_table.ask(key), words_of);
}

std::map<std::string, std::string> Row::texts_by_key(std::string_view key) {
    return map_of(m_table.ask(key), text_of);
}

std::map<std::string, Strings> Row::words_by_key(std::string_view key) {
    return map_of(m_table.ask(key), words_of);
}

std::map<int, int> Row::numbers_by_number(std::string_view key) {
    std::map<int, int> found;
    for (const auto& [name, value] : map_of(m_table.ask(key), number_of))
        found[leading_number(name)] = value;
    return found;
}

} // namespace cudacc
