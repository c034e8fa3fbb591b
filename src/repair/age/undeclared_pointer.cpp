// C takes the result of an undeclared function for an int. A pointer survived that while programs and their
// heaps lay in the lowest 2 GB. A position-independent program, now the default, lies higher, and the pointer
// loses its upper half.
//
// The compiler says which calls are undeclared. Whether the function returns a pointer is read from the
// project's files, or else from the C library's headers. The caller then declares it as old C did,
// `char *name();`, which changes the result and leaves the arguments as they were passed. Where that cannot
// be done and the compiler sees the int become a pointer, the build is refused.
#include "repair/age/function_bodies.h"
#include "repair/age/host_code.h"
#include "repair/age/result_uses.h"
#include "repair/headers/project_headers.h"
#include "repair/proof/comparison.h"
#include "source/brackets.h"
#include "source/declarations.h"
#include "util/pattern.h"

#include <set>

namespace cudacc {
namespace {

constexpr const char* k_headers_of_c_library[] = {
    "arpa/inet.h", "dirent.h",   "dlfcn.h",   "grp.h",   "libgen.h", "locale.h",
    "malloc.h",    "netdb.h",    "pwd.h",     "stdio.h", "stdlib.h", "string.h",
    "strings.h",   "sys/mman.h", "sys/shm.h", "time.h",  "unistd.h",
};

bool is_keyword_of_type(std::string_view word) {
    return is_one_of(word, "void", "char", "short", "int", "long", "signed", "unsigned", "float", "double");
}

// The type as any caller can write it, or "" if it is no pointer.
std::string pointer_type_of(Code words) {
    std::string type;
    std::string stars;
    bool needs_declarations = false;
    for (const Token& word : words) {
        if (word.text == "*")
            stars += '*';
        else if (is_keyword_of_type(word.text))
            type += fmt::format("{} ", word.text);
        else if (word.is_identifier() && !is_one_of(word.text, "extern", "const", "__extension__"))
            needs_declarations = true;
    }
    if (stars.empty())
        return "";
    if (needs_declarations || type.empty())
        return "void *";
    return type + stars;
}

// Also behind the braces of `typedef struct { ... } *name;` and within `typedef void (*name)(int);`.
bool is_in_typedef(Code code, size_t token) {
    const size_t start = start_of_statement(code, token);
    if (is_in("typedef", code.subspan(start, token - start), &Token::text))
        return true;
    if (start == 0 || !is_one_of(code[start - 1].text, "}", "("))
        return false;
    size_t opening = start - 1;
    if (code[opening].text == "}")
        opening = opening_bracket(code, opening).value_or(0);
    return is_in_typedef(code, opening);
}

// If a typedef or a macro defines the name at that token, the last word of what it stands for: the star of
// `typedef char *name;` and of `#define name char *`. Otherwise "".
std::string_view last_word_defining(Code code, size_t name) {
    if (name == 0 || name + 1 == code.size())
        return "";
    if (!code[name].in_directive) {
        const bool is_declared = is_one_of(code[name + 1].text, ";", ",", ")") && is_in_typedef(code, name);
        return is_declared ? code[name - 1].text : "";
    }
    size_t last = name;
    while (last + 1 < code.size() && code[last + 1].in_directive && !code[last + 1].starts_directive)
        last++;
    return code[name - 1].text == "define" ? code[last].text : "";
}

// The words before the name, in each declaration or definition that other files could link to.
std::vector<Code> results_declared_for(std::string_view name, const std::vector<Token>& code) {
    std::vector<Code> results;
    FileScope scope;
    for (size_t i = 0; i + 1 < code.size(); i++) {
        if (code[i].in_directive)
            continue;
        scope.advance(code, i);
        if (code[i].text != name || code[i + 1].text != "(" || !scope.is_current())
            continue;
        size_t start = i;
        while (start > 0 && !code[start - 1].in_directive &&
               (code[start - 1].is_identifier() || code[start - 1].text == "*"))
            start--;
        const Code words = Code(code).subspan(start, i - start);
        if (!is_in("static", words, &Token::text))
            results.push_back(words);
    }
    return results;
}

class ResultTypes {
public:
    explicit ResultTypes(const CompileEvidence& evidence) : m_evidence(evidence) {}

    // What each declaration says: a pointer's type, or "" for any other.
    std::set<std::string> of(const std::string& name) {
        const CompileContext& context = m_evidence.context;
        if (!m_files)
            m_files = code_around(context.unit(m_evidence.compilations.all[0]), m_evidence);
        std::set<std::string> types;
        for (const SourceFile* file : files_with(name))
            for (const Code words : results_declared_for(name, file->tokens))
                types.insert(type_behind(words));
        if (!types.empty())
            return types;
        for (const Code words : results_declared_for(name, c_library().tokens))
            types.insert(type_behind(words));
        return types;
    }

private:
    std::vector<const SourceFile*> files_with(std::string_view name) const {
        std::vector<const SourceFile*> files;
        for (const std::string& path : *m_files)
            if (contains(m_evidence.context.system.read_or_empty(path).bytes, name))
                files.push_back(&m_evidence.context.file(path));
        return files;
    }

    std::string type_behind(Code words) {
        std::string type = pointer_type_of(words);
        Strings seen;
        if (type.empty() && !words.empty() && means_pointer(words.back().text, seen))
            return "void *";
        return type;
    }

    // Through any number of typedefs and macros: the project's, or else the C library's, such as caddr_t.
    bool means_pointer(std::string_view word, Strings& seen) {
        const std::string name(word);
        if (!matches("[A-Za-z_]*", name) || is_keyword_of_type(name) || is_in(name, seen))
            return name == "*";
        seen.push_back(name);
        const auto makes_it_pointer = [&](const SourceFile* file) {
            for (size_t i = 0; i < file->tokens.size(); i++)
                if (file->tokens[i].text == name && means_pointer(last_word_defining(file->tokens, i), seen))
                    return true;
            return false;
        };
        return std::ranges::any_of(files_with(name), makes_it_pointer) || makes_it_pointer(&c_library());
    }

    const SourceFile& c_library() {
        if (m_c_library)
            return *m_c_library;
        std::string text = "#define _GNU_SOURCE 1\n";
        for (const char* header : k_headers_of_c_library)
            text += fmt::format("#include <{}>\n", header);
        Compilation compilation = m_evidence.compilations.all[0];
        compilation.edits.clear();
        Captured run =
            compile_in_place_of(compilation, "c_library.c", text, {"-E", "-w"}, m_evidence.context);
        return m_c_library.emplace("", Contents::owning(std::move(run.out)));
    }

    const CompileEvidence& m_evidence;
    std::optional<Strings> m_files;
    std::optional<SourceFile> m_c_library;
};

// A cast through long, as in (char*)(long)name(), silences the compiler and loses as much.
bool is_cast_through_long(std::string_view name, const HostCode& code) {
    for (size_t i = 0; i < code.tokens.size(); i++)
        if (code.text_at(i) == name && code.text_at(i - 1) == ")" && code.text_at(i - 5) == "*" &&
            is_one_of(code.text_at(i - 2), "long", "size_t", "intptr_t", "uintptr_t"))
            return true;
    return false;
}

struct IntResult {
    size_t call = 0;
    bool is_undeclared = false;
    // The compiler sees it become a pointer. It does not if the value goes to another undeclared function.
    bool is_converted = false;
};

// The functions whose results may be taken for ints, and are used.
std::map<std::string, IntResult> int_results(const std::vector<HostWarning>& warnings, const HostCode& code) {
    std::map<std::string, IntResult> results;
    Strings builtins;
    for (const HostWarning& warning : warnings) {
        const std::optional<size_t> call = call_behind(code.tokens, warning.token);
        if (!call)
            continue;
        const std::string name(code.text_at(*call));
        if (warning.option == "builtin-declaration-mismatch") {
            builtins.push_back(name);
        } else if (warning.option == "implicit-function-declaration") {
            IntResult& result = results.try_emplace(name, IntResult{*call}).first->second;
            result.is_undeclared = true;
            result.is_converted |= is_cast_through_long(name, code);
        } else if (is_one_of(warning.option, "int-conversion", "int-to-pointer-cast",
                             "int-to-void-pointer-cast", "format")) {
            results.try_emplace(name, IntResult{*call}).first->second.is_converted = true;
        }
    }
    std::erase_if(results, [&](const auto& entry) {
        return !entry.second.is_converted &&
               (is_in(entry.first, builtins) || !uses_of_result(entry.first, code.tokens).call);
    });
    return results;
}

// As in `extern name();` or `int other(), name();`.
bool is_declared_with_int(std::string_view name, const HostCode& code) {
    const auto first = std::ranges::find(code.tokens, name, &Token::text);
    const auto index = static_cast<size_t>(first - code.tokens.begin());
    const size_t closing = closing_bracket(code.tokens, index + 1).value_or(index);
    return is_one_of(code.text_at(start_of_statement(code.tokens, index)), "extern", "int") &&
           is_one_of(code.text_at(index - 1), "extern", "int", ",") &&
           is_one_of(code.text_at(closing + 1), ";", ",");
}

// The opening brace of each function that calls it. One with K&R parameters has no head to go by.
std::vector<size_t> callers_of(std::string_view name, const HostCode& code) {
    std::vector<size_t> braces;
    size_t outermost = 0;
    int depth = 0;
    for (size_t i = 0; i < code.tokens.size(); i++) {
        if (depth == 0)
            outermost = i;
        depth += depth_change(code.tokens[i]);
        if (code.text_at(i) == name && code.text_at(i + 1) == "(" && code.text_at(outermost) == "{")
            add_once(braces, outermost);
    }
    return braces;
}

// On a line of its own if the first statement has one.
ReplaceSpan declaration_behind(Place brace, const std::string& declaration, const CompileContext& context) {
    const std::string_view text = context.file(brace.file).contents.bytes;
    brace.span = {brace.span.offset + 1, 0};
    const std::string_view rest = text.substr(brace.span.offset);
    const std::string_view space = rest.substr(0, rest.find_first_not_of(" \t\r\n"));
    const size_t newline = space.rfind('\n');
    if (newline == std::string_view::npos)
        return {brace, "", " " + declaration};
    brace.span.offset += newline + 1;
    return {
        brace, "",
        fmt::format("{}{}{}", space.substr(newline + 1), declaration, contains(space, "\r") ? "\r\n" : "\n")};
}

// Since C23, () means (void).
const char* any_parameters(const HostCode& code) {
    constexpr int c17 = 201710;
    const Macro& version = code.text().macro("__STDC_VERSION__");
    const bool is_c23 = !version.definitions.empty() && leading_number(version.definitions[0]) > c17;
    return is_c23 ? "(...)" : "()";
}

Finding refuse_undeclared(const std::string& name, const Place& call, const std::string& cause) {
    return {Verdict::refusal,
            Topic::undeclared_pointer,
            fmt::format("{} takes a pointer from {}, which it does not declare", call.text(), name),
            {"C takes the result for an int, which today holds only half of an address", cause,
             "declare the function, or include its header"}};
}

Finding refuse_int_declaration(const std::string& name, const Place& call) {
    return {Verdict::refusal,
            Topic::undeclared_pointer,
            fmt::format("{} takes a pointer from {}, which it declares with an int", call.text(), name),
            {"an int today holds only half of an address", "declare the result that the function has"}};
}

Finding declare(const std::string& name, const std::set<std::string>& types, const Place& call,
                const HostCode& code, const CompileContext& context) {
    if (types.empty())
        return refuse_undeclared(name, call, "neither the project nor the C library says what it returns");
    if (types.contains(""))
        return refuse_undeclared(name, call, "the project's files disagree on what it returns");
    const std::string type = types.size() == 1 ? *types.begin() : "void *";
    const std::string declaration = fmt::format("{}{}{};", type, name, any_parameters(code));
    Finding repair{.verdict = Verdict::repair,
                   .topic = Topic::undeclared_pointer,
                   .headline = fmt::format("declared {} for the call at {}", declaration, call.text()),
                   .reasons = {"without a declaration, C takes the result for an int, which today holds only "
                               "half of an address"}};
    for (const size_t brace : callers_of(name, code)) {
        const std::optional<Place> place = code.written_place(brace);
        if (!place)
            return refuse_undeclared(name, call, "a macro writes the function that calls it");
        repair.plan.add(declaration_behind(*place, declaration, context));
    }
    return repair;
}

} // namespace

Findings declare_pointer_results(const CompileEvidence& evidence) {
    const std::optional<HostCode> code = c_code_with_64_bit_pointers(evidence);
    if (!code)
        return {};
    const std::optional<std::vector<HostWarning>> warnings = code->warnings();
    if (!warnings)
        return code->refusal_for_lack_of_trial(Topic::undeclared_pointer,
                                               {"int-conversion", "int-to-pointer-cast"});

    ResultTypes result_types(evidence);
    Findings findings;
    for (const auto& [name, result] : int_results(*warnings, *code)) {
        if (!result.is_undeclared && !is_declared_with_int(name, *code))
            continue;
        const std::set<std::string> types = result_types.of(name);
        const bool may_be_number = types.empty() || types.contains("");
        // With only "", it does return a number, which the caller keeps in a pointer.
        if (types == std::set<std::string>{""} || (may_be_number && !result.is_converted))
            continue;
        const Place call = code->line_of(result.call);
        if (result.is_undeclared)
            findings.push_back(declare(name, types, call, *code, evidence.context));
        else if (!types.empty())
            findings.push_back(refuse_int_declaration(name, call));
    }
    return findings;
}

} // namespace cudacc
