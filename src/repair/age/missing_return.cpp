// A C++ function that ends without `return` used to return whatever a register held. Since version 8, gcc
// takes that end to be unreachable when it optimises: a loop loses its exit, or control runs into the next
// function. Without optimisation, gcc 13 puts a trap there. nvcc's device compiler still just returns.
//
// The compiler says which functions these are. What each gets depends on its callers:
// - If none looks at the result, any value will do, and a `return` is inserted. The link checks that
//   against the real callers (marked_functions.h).
// - Otherwise no value may be made up. The function alone is compiled without optimisation, which returns as
//   the old compilers did. That also suits an end that is never reached, behind a switch or a call of exit.
// - If a caller is sure to get a value that only luck made right, the build is refused.
//
// clang has -fno-strict-return instead. With it, the function returns any value that suits the optimiser, and
// never what the register holds. So it serves only an end that is not reached, or a result that is not used.
#include "repair/age/missing_return.h"

#include "repair/age/host_code.h"
#include "repair/age/reachable_ends.h"
#include "repair/age/result_uses.h"
#include "repair/age/unreached_ends.h"
#include "repair/headers/project_headers.h"
#include "source/brackets.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

constexpr int k_first_gcc_with_traps = 13;
constexpr std::string_view k_methods_of_containers[] = {"begin", "end", "size", "empty", "data"};

bool has_traps(const HostCode& code) {
    const Macro& version = code.text().macro("__GNUC__");
    return !version.definitions.empty() && leading_number(version.definitions[0]) >= k_first_gcc_with_traps;
}

bool is_arithmetic_word(const std::string& word) {
    return is_one_of(word, "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double",
                     "const", "size_t");
}

// `return 0;` suits it.
bool has_scalar_result(const FunctionBody& body) {
    return !body.result.empty() &&
           (body.result.back() == "*" || std::ranges::all_of(body.result, is_arithmetic_word));
}

// Without optimisation, gcc leaves an integer or an address as the last call has left it. It overwrites a
// float, and the caller would destroy an object that was never made.
bool may_survive_in_register(const FunctionBody& body) {
    if (body.result.empty() || is_one_of(body.result.back(), "float", "double"))
        return false;
    return has_scalar_result(body) || body.result.back() == "&";
}

// A thread's function, say, that ends in a call whose result is a number.
bool is_other_kind_of_result(const FunctionBody& one, const FunctionBody& other) {
    return has_scalar_result(one) && has_scalar_result(other) &&
           (one.result.back() == "*") != (other.result.back() == "*");
}

bool declares_virtual_function(std::string_view name, const InstalledText& piece) {
    if (!contains(piece.text, name) || !contains(piece.text, "virtual"))
        return false;
    const std::vector<Token> tokens = tokenize(piece.text);
    bool is_virtual = false;
    for (const Token& token : tokens) {
        if (is_one_of(token.text, "virtual", "(", ";", "{"))
            is_virtual = token.text == "virtual";
        if (is_virtual && token.text == name)
            return true;
    }
    return false;
}

// Such as operator= and operator+=.
bool should_return_itself(const FunctionBody& body, const HostCode& code) {
    const auto is_own_class = [&](const std::string& word) {
        return code.text().own_callables.contains(word);
    };
    const bool assigns = body.is_operator() && body.name.ends_with('=') &&
                         !is_one_of(body.name, "operator ==", "operator !=", "operator <=", "operator >=");
    return assigns && !body.has_return && !body.result.empty() && body.result.back() == "&" &&
           std::ranges::any_of(body.result, is_own_class);
}

std::string_view indentation_at(std::string_view text, size_t offset) {
    const size_t start = text.substr(0, offset).rfind('\n') + 1;
    return text.substr(start, text.find_first_not_of(" \t", start) - start);
}

class ReturnMender {
public:
    ReturnMender(const CompileEvidence& evidence, const HostCode& code)
        : m_evidence(evidence), m_code(code), m_bodies(function_bodies(code.tokens)) {}

    bool is_worth_a_trial() const {
        return !std::ranges::all_of(blocks_that_may_lack_return(m_bodies, m_code.tokens),
                                    [this](size_t open) { return m_code.is_device_only(open); });
    }

    Findings mend(const std::vector<HostWarning>& warnings) {
        for (const HostWarning& warning : warnings) {
            if (warning.option != "return-type")
                continue;
            if (const FunctionBody* body = body_around(m_bodies, warning.token))
                add_once(m_faulty, body);
            else
                refuse(m_code.line_of(warning.token), "a function", "cudacc cannot tell where it starts");
        }
        for (const FunctionBody* body : m_faulty)
            mend(*body);
        if (is_in(Verdict::refusal, m_findings, &Finding::verdict))
            std::erase_if(m_findings, std::mem_fn(&Finding::is_repair));
        return m_findings;
    }

private:
    void mend(const FunctionBody& body) {
        // A patch has written this repair into the source.
        if (is_unoptimised(body) && !m_code.is_defined("__clang__"))
            return;
        if (should_return_itself(body, m_code) &&
            insert_return(body, "*this", "an assignment gives its object"))
            return;
        const ResultUses uses = uses_here(body);
        const bool is_unused = uses.empty() && !may_be_used_elsewhere(body);
        if (is_unused && insert_return(body, any_value_for(body), "no caller looks at its result"))
            return;
        if (const std::optional<std::string> luck = luck_of(body, uses); luck && !is_unused)
            return refuse(end_of(body), name_of(body), *luck);
        if (m_code.is_defined("__clang__") && !has_unreached_end(body)) {
            if (!is_unused)
                return refuse(end_of(body), name_of(body),
                              "a caller may use its result, and clang cannot return what gcc did");
            if (!may_clang_omit_result(body))
                return refuse(end_of(body), name_of(body),
                              "clang cannot return without a result of that type");
        }
        keep_old_ending(body);
    }

    // -fno-strict-return does nothing for a reference, or a class with a destructor.
    bool may_clang_omit_result(const FunctionBody& body) const {
        const std::string check = fmt::format(
            "{{ typedef char is_plain[__is_trivially_copyable({0}) || __is_same({0}, void) ? 1 : -1]; }}",
            join(body.result));
        return has_scalar_result(body) || m_code.warnings({{body.close, check}});
    }

    static std::string name_of(const FunctionBody& body) { return body.is_lambda() ? "a lambda" : body.name; }

    Place end_of(const FunctionBody& body) const {
        return m_code.written_place(body.close).value_or(m_code.line_of(body.close));
    }

    bool is_unoptimised(const FunctionBody& body) const {
        const size_t head = start_of_statement(m_code.tokens, body.open);
        return is_in("\"O0\"", Code(m_code.tokens).subspan(head, body.open - head), &Token::text);
    }

    ResultUses uses_here(const FunctionBody& body) const {
        // These are called without their names, or by a library's templates.
        if (body.is_lambda() || body.is_operator() || is_in(body.name, k_methods_of_containers) ||
            may_override_librarys(body))
            return {.has_other_mentions = true};
        const ResultUses uses = uses_of_result(body.name, m_code.tokens);
        if (uses.call && has_namesake(body))
            return {.has_other_mentions = true};
        return uses;
    }

    bool may_override_librarys(const FunctionBody& body) const {
        const auto declares_it = [&](const InstalledText& piece) {
            return declares_virtual_function(body.name, piece);
        };
        return !m_code.text().own_callables.contains(body.name) &&
               std::ranges::any_of(m_code.text().installed, declares_it);
    }

    bool has_namesake(const FunctionBody& body) const {
        return std::ranges::count(m_bodies, body.name, &FunctionBody::name) > 1 ||
               m_code.installed_text_has(fmt::format(" {}(", body.name));
    }

    bool may_be_used_elsewhere(const FunctionBody& body) {
        const Compilation& compilation = m_evidence.compilations.all[0];
        if (is_in("static", body.specifiers) && end_of(body).file == compilation.source)
            return false;
        // Its callers may be written in Fortran or Python.
        if (is_in("\"C\"", body.specifiers) || body.name.ends_with('_'))
            return true;
        const CompileContext& context = m_evidence.context;
        if (!m_project_files)
            m_project_files = code_around(context.unit(compilation), m_evidence);
        return std::ranges::any_of(*m_project_files, [&](const std::string& path) {
            return contains(context.system.read_or_empty(path).bytes, body.name) &&
                   may_use_result_of(body.name, context.file(path).tokens);
        });
    }

    // "" if the type has none.
    std::string any_value_for(const FunctionBody& body) const {
        if (body.result == Strings{"bool"})
            return "false";
        if (has_scalar_result(body))
            return "0";
        // In a template, the type may be void for another source.
        if (is_in("&", body.result) || is_in("template", body.specifiers))
            return "";
        return "{}";
    }

    // Why callers may have got the right value all the same, which no repair can promise.
    std::optional<std::string> luck_of(const FunctionBody& body, const ResultUses& uses) const {
        for (const std::string& callee : final_calls_of(body, m_code.tokens)) {
            const auto gives_value = [&](const FunctionBody& other) {
                return other.name == callee && other.has_return && !is_other_kind_of_result(body, other);
            };
            if (std::ranges::any_of(m_bodies, gives_value))
                return fmt::format("an old compiler may have passed on the result of its call of {}", callee);
        }
        // A function that only reports an error may owe any type.
        if (body.has_return || ends_in_exit(body))
            return std::nullopt;
        if (uses.call)
            return fmt::format("{} uses its result", m_code.line_of(*uses.call).text());
        if (!may_survive_in_register(body))
            return "a caller may use its result";
        return std::nullopt;
    }

    // Its last call is of a function that the source defines, and that ends the program.
    bool ends_in_exit(const FunctionBody& body) const {
        const Strings callees = final_calls_of(body, m_code.tokens);
        return std::ranges::any_of(m_bodies, [&](const FunctionBody& other) {
            return is_in(other.name, callees) && never_returns(other, m_code.tokens);
        });
    }

    bool insert_return(const FunctionBody& body, const std::string& value, const std::string& reason) {
        const std::optional<Place> brace = m_code.written_place(body.close);
        if (!brace || value.empty())
            return false;
        const std::string statement = fmt::format("return {};", value);
        if (!has_scalar_result(body) && !m_code.warnings({{body.close, statement}}))
            return false;
        m_findings.push_back(
            {.verdict = Verdict::repair,
             .topic = Topic::missing_return,
             .headline =
                 fmt::format("inserted {} at the end of {}, at {}", statement, body.name, brace->text()),
             .reasons = {"today's compilers take the end of a function without a return to be unreachable",
                         reason},
             .plan = {.fixes = {statement_before(*brace, statement, body)}},
             .symbols = {body.name}});
        return true;
    }

    // On a line of its own if the brace has one.
    ReplaceSpan statement_before(Place brace, const std::string& statement, const FunctionBody& body) const {
        const std::string_view text = m_evidence.context.file(brace.file).contents.bytes;
        const size_t offset = brace.span.offset;
        const std::string_view outer = indentation_at(text, offset);
        brace.span.length = 0;
        if (outer.end() != text.begin() + offset)
            return {brace, "", statement + " "};
        std::string inner = std::string(outer) + "    ";
        const std::optional<Place> first = m_code.written_place(body.open + 1);
        if (first && first->file == brace.file &&
            indentation_at(text, first->span.offset).size() > outer.size())
            inner = indentation_at(text, first->span.offset);
        brace.span.offset -= outer.size();
        const bool has_crlf = text.substr(0, brace.span.offset).ends_with("\r\n");
        return {brace, "", inner + statement + (has_crlf ? "\r\n" : "\n")};
    }

    // A lambda's goes behind its parameters and specifiers, and nvcc drops that.
    std::optional<size_t> token_behind_attribute(const FunctionBody& body) const {
        if (!body.is_lambda())
            return body.declarator;
        if (m_evidence.compilations.all[0].kind() == InputKind::cuda)
            return std::nullopt;
        size_t next = closing_bracket(m_code.tokens, body.declarator).value_or(body.open) + 1;
        if (m_code.text_at(next) == "(")
            next = closing_bracket(m_code.tokens, next).value_or(next) + 1;
        while (is_one_of(m_code.text_at(next), "mutable", "constexpr", "noexcept"))
            next++;
        return next;
    }

    // Nothing where no attribute would arrive.
    std::optional<Fix> fix_for_old_ending(const FunctionBody& body) const {
        if (m_code.is_defined("__clang__"))
            return AddOptions{{"-fno-strict-return"}, Tool::host_compiler};
        const std::optional<size_t> token = token_behind_attribute(body);
        if (!token)
            return std::nullopt;
        std::optional<Place> place = m_code.written_place(*token);
        if (!place)
            return std::nullopt;
        place->span.length = 0;
        if (has_traps(m_code))
            return ReplaceSpan{*place, "", R"(__attribute__((optimize("O0", "no-unreachable-traps"))) )"};
        return ReplaceSpan{*place, "", R"(__attribute__((optimize("O0"))) )"};
    }

    bool has_unreached_end(const FunctionBody& body) {
        if (!m_unreached)
            m_unreached = with_unreached_ends(m_faulty, m_bodies, m_code);
        return is_in(&body, *m_unreached);
    }

    void keep_old_ending(const FunctionBody& body) {
        const bool is_unreached = has_unreached_end(body);
        const std::optional<Fix> fix = fix_for_old_ending(body);
        if (!fix && is_unreached)
            return;
        if (!fix)
            return refuse(end_of(body), name_of(body),
                          "cudacc cannot repair a lambda of a CUDA source, or what a macro writes");
        Finding repair{.verdict = Verdict::repair,
                       .topic = Topic::missing_return,
                       .headline = fmt::format("let {} end without a return at {}, as old compilers did",
                                               name_of(body), end_of(body).text()),
                       .reasons = {"today's compilers take that end to be unreachable",
                                   "a caller may look at its result, so cudacc makes up none"},
                       .plan = {.fixes = {*fix}}};
        if (is_unreached) {
            repair.lasting = Advice{"call abort() at that end, if it is never reached"};
        } else if (m_code.is_defined("__clang__")) {
            repair.reasons.back() = "no caller looks at its result";
            repair.symbols = {body.name};
        }
        // clang's option serves all functions, and is a precaution only if it is one for each.
        const auto earlier = std::ranges::find(m_findings, repair.plan, &Finding::plan);
        if (earlier == m_findings.end()) {
            m_findings.push_back(repair);
        } else if (!is_unreached) {
            append(repair.symbols, earlier->symbols);
            *earlier = repair;
        }
    }

    void refuse(const Place& end, const std::string& function, const std::string& cause) {
        m_findings.push_back(
            {Verdict::refusal,
             Topic::missing_return,
             fmt::format("{} ends without a return at {}", function, end.text()),
             {cause, "today's compilers take that end to be unreachable", "write the return that is meant"}});
    }

    const CompileEvidence& m_evidence;
    const HostCode& m_code;
    std::vector<FunctionBody> m_bodies;
    std::vector<const FunctionBody*> m_faulty;
    std::optional<std::vector<const FunctionBody*>> m_unreached;
    std::optional<Strings> m_project_files;
    Findings m_findings;
};

} // namespace

bool is_precaution(const Finding& finding) {
    return finding.topic == Topic::missing_return && std::holds_alternative<Advice>(finding.lasting);
}

Findings mend_missing_returns(const CompileEvidence& evidence) {
    if (!is_one_of(evidence.compilations.all[0].kind(), InputKind::cxx, InputKind::cuda) ||
        is_in(Topic::missing_return, evidence.repairs, &Finding::topic))
        return {};
    const std::optional<HostCode> code = HostCode::of(evidence);
    if (!code || !(code->is_defined("__OPTIMIZE__") || code->is_defined("__clang__") || has_traps(*code)))
        return {};
    ReturnMender mender(evidence, *code);
    if (!mender.is_worth_a_trial())
        return {};
    const std::optional<std::vector<HostWarning>> warnings = code->warnings();
    if (!warnings)
        return code->refusal_for_lack_of_trial(Topic::missing_return, {"return-type"});
    return mender.mend(*warnings);
}

} // namespace cudacc
