#include "repair/language/conversions.h"

#include "symbol/prototypes.h"
#include "tables/errors.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// 'real *' {aka 'float *'} becomes 'float *'. A struct without a tag keeps its typedef.
std::string with_typedefs_resolved(std::string text) {
    static const Regex alias("('[^']*') [{(]aka ('[^']*')[})]");
    static const Regex untagged("<anonymous>|\\((unnamed|anonymous)");
    while (const std::optional<Strings> found = alias.search(text)) {
        const bool is_untagged = untagged.search((*found)[2]).has_value();
        text = replace_all(text, (*found)[0], (*found)[is_untagged ? 1 : 2]);
    }
    return text;
}

bool is_scalar(const TypeShape& type) {
    return is_one_of(type.kind, TypeShape::integer, TypeShape::floating, TypeShape::pointer);
}

bool is_byte(const TypeShape& type) {
    return type.kind == TypeShape::integer && type.size == 1;
}

bool holds_address(const TypeShape& type) {
    return is_one_of(type.kind, TypeShape::integer, TypeShape::pointer) && !is_narrower_than_pointer(type);
}

bool has_only_members_like(const TypeShape& record, const TypeShape& scalar) {
    return record.kind == TypeShape::record &&
           std::ranges::all_of(record.parts, [&](const TypeShape& member) {
               return member.kind == scalar.kind && member.size == scalar.size && member.bits == 0;
           });
}

// C's way to derive one struct from another.
bool starts_with_record(const TypeShape& outer, const TypeShape& inner) {
    if (outer.kind != TypeShape::record || inner.kind != TypeShape::record || outer.parts.empty())
        return false;
    return compare(outer.parts[0], inner) == Agreement::same || starts_with_record(outer.parts[0], inner);
}

Assessment conversion_fault(const std::string& objection) {
    return contradiction(objection, "correct the types; a cast would only hide the fault");
}

class ConversionJudge {
public:
    explicit ConversionJudge(const Conversion& conversion) : m_conversion(conversion) {}

    Assessment values(const TypeShape& given, const TypeShape& expected) const {
        if (given.kind == TypeShape::pointer && expected.kind == TypeShape::pointer)
            return targets(given.parts[0], expected.parts[0]);
        if (given.kind == TypeShape::pointer)
            return integer_and_pointer(expected, given, conversion_fault("that cuts a 64-bit pointer"));
        if (expected.kind != TypeShape::pointer)
            return not_proven("its types are of an unknown kind");
        Assessment if_narrow = not_proven("the integer is too narrow for an address");
        if (only_carries_value() && expected.parts[0].kind == TypeShape::nothing)
            if_narrow = {};
        return integer_and_pointer(given, expected, if_narrow);
    }

private:
    // These hand a void* on to the program's own code, and never follow it.
    bool only_carries_value() const {
        return is_one_of(m_conversion.callee, "pthread_create", "pthread_exit", "pthread_setspecific");
    }

    static Assessment integer_and_pointer(const TypeShape& integer, const TypeShape& pointer,
                                          const Assessment& if_narrow) {
        if (!holds_address(integer))
            return if_narrow;
        const TypeShape& target = pointer.parts[0];
        if (target.kind == TypeShape::integer && target.size == integer.size)
            return not_proven("an & or a * seems to be missing");
        return {};
    }

    // What the two pointers point to.
    Assessment targets(const TypeShape& given, const TypeShape& expected) const {
        if (given.kind == TypeShape::nothing || expected.kind == TypeShape::nothing)
            return {};
        if (given.kind == TypeShape::function && expected.kind == TypeShape::function)
            return functions(given, expected);
        // A pointer to an array serves as one to its first element.
        if (!expected.lengths.empty() && !given.lengths.empty() && !has_same_rows(given, expected))
            return conversion_fault("the rows have different lengths");
        // The other side may read text, or write only the first byte of the number.
        if (is_byte(expected) && given.kind == TypeShape::integer && !is_byte(given) &&
            !m_conversion.counts_bytes)
            return not_proven("a wider integer is taken for characters");
        if (is_byte(expected) && !is_one_of(given.kind, TypeShape::pointer, TypeShape::function))
            return {};
        if (is_byte(given) || is_byte(expected))
            return bytes_as_other(given, expected);
        if (is_scalar(given) && is_scalar(expected))
            return scalar_targets(given, expected);
        if (is_same_layout(given, expected) || starts_with_record(given, expected) ||
            is_typedef_taken_for_tag(given, expected) || is_typedef_taken_for_tag(expected, given))
            return {};
        if (is_scalar(expected) && has_only_members_like(given, expected))
            return {};
        // The socket calls take every family's address that way.
        if (expected.spelling == "sockaddr" && given.spelling.starts_with("sockaddr_"))
            return {};
        return not_proven("the two have different layouts");
    }

    static bool has_same_rows(const TypeShape& given, const TypeShape& expected) {
        return given.lengths.size() >= expected.lengths.size() &&
               std::equal(expected.lengths.rbegin(), expected.lengths.rend(), given.lengths.rbegin());
    }

    static bool is_same_layout(const TypeShape& given, const TypeShape& expected) {
        return given.kind == TypeShape::record && compare(given, expected) == Agreement::same;
    }

    static Assessment bytes_as_other(const TypeShape& given, const TypeShape& expected) {
        if (given.kind == TypeShape::pointer || expected.kind == TypeShape::pointer)
            return conversion_fault("one side has a pointer where the other has data");
        return not_proven("bytes are read as another type");
    }

    Assessment scalar_targets(const TypeShape& given, const TypeShape& expected) const {
        if (given.kind == TypeShape::pointer && expected.kind == TypeShape::pointer)
            return targets(given.parts[0], expected.parts[0]);
        if (given.kind == TypeShape::pointer || expected.kind == TypeShape::pointer) {
            // A CUdeviceptr is an address in an integer.
            if (holds_address(given) && holds_address(expected))
                return {};
            return conversion_fault("one side has a pointer where the other has data");
        }
        if (given.size != expected.size)
            return conversion_fault(
                fmt::format("one points to {} bytes and the other to {}", given.size, expected.size));
        if (given.kind != expected.kind)
            return not_proven("an integer's bits are a floating-point number to the other side");
        return {};
    }

    // In `typedef struct { struct node* next; } node;`, struct node is another type, which is never defined.
    bool is_typedef_taken_for_tag(const TypeShape& incomplete, const TypeShape& record) const {
        const Diagnostic& error = m_conversion.error;
        return incomplete.kind == TypeShape::unknown && incomplete.size == 0 &&
               record.kind == TypeShape::record &&
               contains(error.message + error.notes, fmt::format("'{} *", incomplete.spelling));
    }

    // `given` is the function that will run, and `expected` is how it will be called.
    Assessment functions(const TypeShape& given, const TypeShape& expected) const {
        Assessment worst = results(given.parts[0], expected.parts[0]);
        // Its callers are as unchecked as C always left them, but none can pass a float.
        if (contains(m_conversion.expected, "()")) {
            for (size_t i = 1; i < given.parts.size(); i++)
                if (given.parts[i].kind == TypeShape::floating && given.parts[i].size < sizeof(double))
                    keep_worse(worst, conversion_fault("a call without a prototype cannot pass a float"));
            return worst;
        }
        if (given.parts.size() > expected.parts.size())
            return conversion_fault("the function takes more arguments than it will get");
        if (given.variadic != expected.variadic)
            keep_worse(worst, not_proven("only one of the two is variadic"));
        for (size_t i = 1; i < given.parts.size(); i++)
            keep_worse(worst, passed_value(expected.parts[i], given.parts[i]));
        return worst;
    }

    Assessment results(const TypeShape& returned, const TypeShape& wanted) const {
        if (wanted.kind == TypeShape::nothing &&
            (returned.kind == TypeShape::nothing || fits_register(returned)))
            return {};
        if (returned.kind != TypeShape::nothing)
            return passed_value(returned, wanted);
        // Such a thread has no result, or gives it to pthread_exit.
        if (m_conversion.callee == "pthread_create")
            return {};
        return conversion_fault("the function returns nothing, and its caller expects a result");
    }

    static bool fits_register(const TypeShape& type) {
        return type.kind == TypeShape::pointer || (is_scalar(type) && type.size <= sizeof(void*));
    }

    // An argument or a result, which nothing converts on its way.
    Assessment passed_value(const TypeShape& sent, const TypeShape& received) const {
        if (sent.kind == TypeShape::pointer && received.kind == TypeShape::pointer)
            return targets(sent.parts[0], received.parts[0]);
        if (holds_address(sent) && holds_address(received))
            return {};
        if (is_scalar(sent) && sent.kind == received.kind && sent.size == received.size)
            return {};
        if (is_same_layout(sent, received))
            return {};
        const std::string objection = fmt::format("{} is passed as {}", sent.spelling, received.spelling);
        // It is right for a number that was put into a void*.
        if (is_narrower_than_pointer(sent) != is_narrower_than_pointer(received) &&
            (holds_address(sent) || holds_address(received)) && only_carries_value())
            return not_proven(objection);
        return conversion_fault(objection);
    }

    const Conversion& m_conversion;
};

} // namespace

std::optional<Conversion> conversion_in(const Diagnostic& error) {
    static const Regex call("^passing argument [0-9]+ of '([^']*)'");
    const std::string text = with_typedefs_resolved(error.message + error.notes);
    for (const ConversionForm& form : error_tables().conversion_forms) {
        const std::optional<Strings> types = Regex(form.error).search(text);
        if (!types)
            continue;
        Conversion conversion{error, (*types)[form.given], (*types)[form.expected]};
        if (const std::optional<Strings> callee = call.search(error.message))
            conversion.callee = (*callee)[1];
        return conversion;
    }
    return std::nullopt;
}

std::string probed_spelling(const std::string& type) {
    // Debug information leaves out the result of a function without a prototype.
    std::string spelling = replace_all(type, "()", "(void)");
    // A row's length may be a local variable.
    static const Regex variable_length("\\[[0-9]*[^]0-9][^]]*]");
    while (const std::optional<Strings> length = variable_length.search(spelling))
        spelling = replace_all(spelling, (*length)[0], "[1]");
    return spelling;
}

Assessment assess_conversion(const Conversion& conversion, const TypeShape& given,
                             const TypeShape& expected) {
    return ConversionJudge(conversion).values(given, expected);
}

bool breaks_aliasing_rules(const TypeShape& given, const TypeShape& expected) {
    if (given.kind != TypeShape::pointer || expected.kind != TypeShape::pointer)
        return false;
    const auto aliases_all = [](const TypeShape& target, const TypeShape& other) {
        const bool is_any_pointer = target.kind == TypeShape::pointer &&
                                    target.parts[0].kind == TypeShape::nothing &&
                                    other.kind == TypeShape::pointer;
        return is_any_pointer || is_byte(target) || target.kind == TypeShape::function;
    };
    const TypeShape& one = given.parts[0];
    const TypeShape& other = expected.parts[0];
    const auto element = [](const TypeShape& type) {
        return type.spelling.substr(0, type.spelling.find('['));
    };
    return element(one) != element(other) && !aliases_all(one, other) && !aliases_all(other, one);
}

bool is_narrower_than_pointer(const TypeShape& type) {
    return type.kind == TypeShape::integer && type.size < sizeof(void*);
}

} // namespace cudacc
