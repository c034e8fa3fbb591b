#include "symbol/cfront.h"

#include "util/text.h"

#include <cctype>
#include <map>

namespace cudacc {
namespace {

constexpr size_t k_longest_name = 1024;
constexpr size_t k_longest_signature = 65536;
constexpr int k_deepest_type = 64;

// C writes a type around its name: "int (*" name ")(char)".
struct Type {
    std::string before;
    std::string after = {};
    // An array or a function: a pointer to it needs parentheses.
    bool binds_tighter = false;

    std::string text() const { return before + after; }
};

Type pointing_to(Type type, std::string_view sign) {
    if (!type.binds_tighter) {
        const bool points_to_member = sign.size() > 1;
        if (points_to_member)
            type.before += ' ';
        return {type.before.append(sign), type.after};
    }
    const bool is_nested = type.before.ends_with('*') && type.after.find(')') != type.after.rfind(')') &&
                           std::ranges::count(type.before, '(') > std::ranges::count(type.before, ')');
    if (!is_nested)
        type.before += ' ';
    if (type.after.starts_with('['))
        type.after.insert(0, " ");
    return {fmt::format("{}({}", type.before, sign), ")" + type.after};
}

// After a mistake, m_failed is set and the rest is consumed, so that every loop ends.
class Decoder {
public:
    explicit Decoder(std::string_view text) : m_rest(text) {}

    std::optional<CfrontName> function(std::string_view name) {
        std::string scope;
        bool is_const = false;
        if (at_class()) {
            scope = class_name();
            is_const = take('C');
            take('S');
        }
        expect('F');
        const Strings list = parameters(0);
        if (m_failed || !m_rest.empty())
            return std::nullopt;
        std::string text = fmt::format("{}({})", name, join(list, ", "));
        if (!scope.empty())
            text.insert(0, scope + "::");
        if (is_const)
            text += " const";
        return CfrontName{scope, std::string(name), list, text};
    }

private:
    void fail() {
        m_failed = true;
        m_rest = {};
    }

    bool take(char letter) {
        if (!m_rest.starts_with(letter))
            return false;
        m_rest.remove_prefix(1);
        return true;
    }

    void expect(char letter) {
        if (!take(letter))
            fail();
    }

    bool at_digit() const { return !m_rest.empty() && std::isdigit(static_cast<unsigned char>(m_rest[0])); }
    bool at_class() const { return at_digit() || m_rest.starts_with('Q'); }

    size_t number(size_t most_digits) {
        size_t value = 0;
        for (size_t i = 0; i < most_digits && at_digit(); i++) {
            value = value * 10 + static_cast<size_t>(m_rest[0] - '0');
            m_rest.remove_prefix(1);
        }
        if (value == 0)
            fail();
        return value;
    }

    std::string class_name() {
        size_t count = 1;
        if (take('Q')) {
            count = number(2);
            expect('_');
        }
        Strings names;
        while (names.size() < count && !m_failed) {
            const size_t length = number(4);
            if (length > m_rest.size())
                fail();
            names.emplace_back(m_rest.substr(0, length));
            m_rest.remove_prefix(names.back().size());
        }
        return join(names, "::");
    }

    // How often an earlier parameter is repeated here; 0 if a type of its own follows.
    size_t repeat_count() {
        if (take('T'))
            return 1;
        if (take('N'))
            return number(1);
        return 0;
    }

    std::string parameter(int depth) {
        if (take('e'))
            return "...";
        return type(depth + 1).text();
    }

    Strings parameters(int depth) {
        Strings list;
        while (!m_rest.empty() && !m_rest.starts_with('_')) {
            const size_t repeats = repeat_count();
            const size_t repeated = repeats ? number(1) : 0;
            if (repeated > list.size() || (!list.empty() && list.back() == "..."))
                fail();
            else if (repeated)
                list.insert(list.end(), repeats, std::string(list[repeated - 1]));
            else if (!m_failed)
                list.push_back(parameter(depth));
            if (!list.empty())
                m_written += list.back().size() * (repeats + 1);
            if (m_written > k_longest_signature)
                fail();
        }
        if (list.empty() || (list.size() > 1 && is_in("void", list)))
            fail();
        if (list == Strings{"void"})
            return {};
        return list;
    }

    Type type(int depth) {
        if (depth > k_deepest_type)
            fail();
        if (m_failed)
            return {};
        if (take('P'))
            return pointing_to(type(depth + 1), "*");
        if (take('R'))
            return pointing_to(type(depth + 1), "&");
        if (take('M')) {
            const std::string owner = class_name();
            return pointing_to(type(depth + 1), owner + "::*");
        }
        if (m_rest.starts_with('C') || m_rest.starts_with('V'))
            return qualified_type(depth);
        if (take('A')) {
            const size_t length = number(9);
            expect('_');
            const Type element = type(depth + 1);
            return {element.before, fmt::format("[{}]{}", length, element.after), true};
        }
        if (take('F')) {
            take('K'); // extern "C", which g++ does not encode
            const std::string list = fmt::format("({})", join(parameters(depth), ", "));
            expect('_');
            const Type result = type(depth + 1);
            return {result.before, list + result.after, true};
        }
        if (at_class())
            return {class_name()};
        return {builtin()};
    }

    Type qualified_type(int depth) {
        const bool is_const = take('C');
        const bool is_volatile = take('V');
        Type qualified = type(depth + 1);
        if (is_const)
            qualified.before += " const";
        if (is_volatile)
            qualified.before += " volatile";
        return qualified;
    }

    std::string builtin() {
        static const std::map<std::string_view, std::string_view> names{{"v", "void"},
                                                                        {"b", "bool"},
                                                                        {"c", "char"},
                                                                        {"w", "wchar_t"},
                                                                        {"s", "short"},
                                                                        {"i", "int"},
                                                                        {"l", "long"},
                                                                        {"L", "long long"},
                                                                        {"f", "float"},
                                                                        {"d", "double"},
                                                                        {"r", "long double"},
                                                                        {"Sc", "signed char"},
                                                                        {"Uc", "unsigned char"},
                                                                        {"Us", "unsigned short"},
                                                                        {"Ui", "unsigned int"},
                                                                        {"Ul", "unsigned long"},
                                                                        {"UL", "unsigned long long"}};
        for (const auto& [code, name] : names) {
            if (m_rest.starts_with(code)) {
                m_rest.remove_prefix(code.size());
                return std::string(name);
            }
        }
        fail();
        return "";
    }

    std::string_view m_rest;
    size_t m_written = 0;
    bool m_failed = false;
};

} // namespace

std::optional<CfrontName> decode_cfront(std::string_view symbol) {
    if (symbol.size() > k_longest_name || symbol.starts_with("__") || symbol.starts_with("_Z") ||
        contains(symbol, "__tm__") || contains(symbol, "__pt__"))
        return std::nullopt;
    // The name may hold or end in underscores itself, so each place is tried.
    for (size_t at = symbol.find("__"); at != std::string_view::npos; at = symbol.find("__", at + 1))
        if (auto signature = Decoder(symbol.substr(at + 2)).function(symbol.substr(0, at)))
            return signature;
    return std::nullopt;
}

} // namespace cudacc
