#include "repair/recompile/openmp_survey.h"

#include "command/translation.h"
#include "repair/explain/wording.h"
#include "util/pattern.h"

#include <utility>

namespace cudacc {
namespace {

// Only a compiler that was given the option writes these calls.
bool is_compilers_call(std::string_view name) {
    return name.starts_with("GOMP_") || name.starts_with("__kmpc_");
}

bool has_name(const Binary& file, bool (*fits)(std::string_view)) {
    if (file.image)
        return std::ranges::any_of(file.imports(), fits, &Import::name);
    return std::ranges::any_of(file.object->symbols(), fits, &Symbol::name);
}

// A project's own stubs define the names, and do not call them.
bool calls_openmp(const Binary& file) {
    if (file.image)
        return has_name(file, is_openmp_call);
    return std::ranges::any_of(file.object->symbols(), [](const Symbol& symbol) {
        return !symbol.defined && is_openmp_call(symbol.name);
    });
}

bool has_option(const Origin& origin) {
    const CommandLine command = origin.compilation.command();
    Strings words = command.words();
    append(words, command.host_words());
    return std::ranges::any_of(words, [](const std::string& word) {
        return word.ends_with("-fopenmp") || contains(word, "-fopenmp=") || contains(word, "-fopenmp ");
    });
}

bool got_option_from_repair(const Binary& file, const LinkEvidence& evidence) {
    for (const Finding& repair : evidence.repairs) {
        const Origin* origin = evidence.link.origins.of(file);
        if (repair.topic != Topic::openmp || !origin)
            continue;
        if (repair.needs_compiler() && origin->is_this_command())
            return true;
        const auto* recompiled = std::get_if<CompileWith>(&repair.lasting);
        if (recompiled && is_in(origin->source(), recompiled->sources))
            return true;
    }
    return false;
}

// A directive, or a line behind the !$ sentinel.
std::optional<Place> first_fortran_directive(const SourceFile& file) {
    static const Regex form(R"(^[[:blank:]]*[!c*]\$|_openmp)");
    const std::string text = lower_case(file.contents.bytes);
    int number = 1;
    for (size_t start = 0; start < text.size(); number++) {
        const std::string line = text.substr(start, text.find('\n', start) - start);
        if (form.search(line))
            return Place{file.path, number};
        start += line.size() + 1;
    }
    return std::nullopt;
}

// Whatever -fopenmp would change: a pragma, also in a macro's argument, or a test of _OPENMP.
std::optional<Place> first_pragma(const SourceFile& file) {
    if (kind_of_input(file.path) == InputKind::fortran)
        return first_fortran_directive(file);
    for (size_t i = 0; i + 1 < file.tokens.size(); i++)
        if ((file.text_at(i) == "omp" && file.tokens[i + 1].is_identifier()) ||
            file.text_at(i).starts_with("\"omp ") || file.text_at(i) == "_OPENMP")
            return file.place_of(file.tokens[i]);
    return std::nullopt;
}

bool is_pragma_or_omp_h(const Directive& directive) {
    if (directive.arguments.empty())
        return false;
    const std::string_view first = directive.arguments[0].text;
    return (directive.name == "pragma" && first == "omp") ||
           (directive.name == "include" && is_one_of(first, "<omp.h>", "\"omp.h\""));
}

// Whether the #if at that index holds nothing but OpenMP's pragmas and header, which change no type.
bool guards_only_openmp(const SourceFile& file, const std::vector<Directive>& directives, size_t index) {
    if (!directives[index].name.starts_with("if"))
        return false;
    size_t last = index + 1;
    while (last < directives.size() && is_pragma_or_omp_h(directives[last]))
        last++;
    if (last == directives.size() || directives[last].name != "endif")
        return false;
    for (size_t i = directives[index].position; i < directives[last].position; i++)
        if (!file.tokens[i].in_directive)
            return false;
    return true;
}

bool is_changing_header(const SourceFile& file) {
    if (kind_of_input(file.path) != InputKind::linker_input)
        return false;
    auto tests = std::ranges::count(file.tokens, std::string_view("_OPENMP"), &Token::text);
    if (tests == 0)
        return false;
    const std::vector<Directive> directives = file.directives();
    for (size_t i = 0; i < directives.size(); i++)
        if (is_in("_OPENMP", directives[i].arguments, &Token::text) &&
            guards_only_openmp(file, directives, i))
            tests--;
    return tests > 0;
}

// The source and the project's headers. The compiler lists them if its command is known.
std::vector<const SourceFile*> own_texts(const LinkModel& link, const Binary& file, const Origin& origin) {
    if (!link.origins.of(file))
        return link.origins.texts_of(file, origin).files;
    return mapped(link.origins.unit(origin).own_files, [](const SourceFile& text) { return &text; });
}

// Whether -fopenmp gives other code than those options. A source that does not compile as it is shows
// nothing.
bool option_changes_code(const LinkModel& link, const Compilation& compilation, const Strings& instead = {}) {
    const auto compile = [&](const std::string& name, Strings options) -> std::optional<Binary> {
        const std::string object = in_folder(link.call.scratch, name);
        append(options, {"-w", "-fno-lto"});
        const Process process =
            compilation.process_for_object(object, for_host_compiler(compilation.dialect, options));
        if (!link.system().capture(process).status.ok())
            return std::nullopt;
        return std::make_optional<Binary>(object, link.system());
    };
    const std::optional<Binary> serial = compile("serial.o", instead);
    if (!serial || !serial->object)
        return false;
    const std::optional<Binary> parallel = compile("parallel.o", {"-fopenmp"});
    return !parallel || !parallel->object || !parallel->object->has_same_code_as(*serial->object);
}

// No compiler lists the files that Fortran includes. -frecursive is all else that -fopenmp does.
bool includes_fortran_directive(const LinkModel& link, const Origin& origin) {
    return origin.compilation.kind() == InputKind::fortran &&
           contains(lower_case(link.system().read_or_empty(origin.source()).bytes), "include") &&
           option_changes_code(link, origin.compilation, {"-frecursive"});
}

// Where the project's own text has something that the option would change.
std::optional<std::string> first_ignored_pragma(const LinkModel& link, const Binary& file) {
    System& system = link.system();
    for (const Origin* origin : link.origins.likely_sources_of(file)) {
        if (has_option(*origin))
            continue;
        for (const SourceFile* text : own_texts(link, file, *origin))
            if (const std::optional<Place> pragma = first_pragma(*text))
                return Place{system.relative_path(pragma->file, "."), pragma->line}.text();
        if (includes_fortran_directive(link, *origin))
            return "a file included by " + system.relative_path(origin->source(), ".");
    }
    return std::nullopt;
}

// An installed header whose OpenMP code the part uses.
std::optional<std::string> first_ignored_header(const LinkModel& link, const Binary& file) {
    // Nearly every source reads these, and they only test whether OpenMP could be used.
    static const Strings standard_headers{"*/omp.h", "*/bits/*", "*/c++/*", "*/thrust/*", "*/cuda/std/*"};
    const auto mentions_openmp = [&](const std::string& path) {
        if (matches_any(standard_headers, path))
            return false;
        const Contents text = link.system().read_or_empty(path);
        return contains(text.bytes, "_OPENMP") || contains(text.bytes, "pragma omp") ||
               contains(text.bytes, "omp parallel");
    };
    for (const Origin* origin : link.origins.likely_sources_of(file)) {
        if (!origin->compilation.is_in_c_family())
            continue;
        const std::string* header = find_first(link.origins.unit(*origin).paths, mentions_openmp);
        if (header && option_changes_code(link, origin->compilation))
            return *header;
    }
    return std::nullopt;
}

// A Fortran source of the part whose local arrays are static for lack of the option.
std::optional<std::string> first_with_static_arrays(const LinkModel& link, const Binary& file) {
    const auto may_be_one = [](const Symbol& symbol) {
        return symbol.binding == Binding::local && symbol.is_zeroed;
    };
    if (file.object && !file.object->is_lto() && std::ranges::none_of(file.object->symbols(), may_be_one))
        return std::nullopt;
    for (const Origin* origin : link.origins.likely_sources_of(file))
        if (origin->compilation.kind() == InputKind::fortran &&
            option_changes_code(link, origin->compilation))
            return link.system().relative_path(origin->source(), ".");
    return std::nullopt;
}

// For a program that gets threads. Any other is better off with its arrays where they are.
void take_parts_with_static_arrays(const LinkModel& link, std::vector<const Binary*>& rest,
                                   std::vector<SerialPart>& forgotten) {
    for (const Binary* file : std::exchange(rest, {})) {
        if (const std::optional<std::string> source = first_with_static_arrays(link, *file))
            forgotten.push_back(
                {file, "without -fopenmp, all threads would share the large local arrays of " + *source});
        else
            rest.push_back(file);
    }
}

std::optional<std::string> first_changing_header(const LinkModel& link,
                                                 const std::vector<const Binary*>& files) {
    for (const Binary* file : files)
        for (const Origin* origin : link.origins.likely_sources_of(*file))
            for (const SourceFile* text : own_texts(link, *file, *origin))
                if (is_changing_header(*text))
                    return link.system().relative_path(text->path, ".");
    return std::nullopt;
}

bool shows_option(const LinkModel& link, const Binary& file) {
    if (has_name(file, is_compilers_call))
        return true;
    const Origin* origin = link.origins.of(file);
    return origin && has_option(*origin);
}

std::vector<const Binary*> own_parts(const LinkModel& link) {
    std::vector<const Binary*> files = link.own_objects();
    append(files, link.own_shared_libraries());
    return filtered(files, [&](const Binary* file) { return !link.is_generated(*file); });
}

} // namespace

bool is_openmp_call(std::string_view name) {
    return name.starts_with("omp_") || is_compilers_call(name);
}

OpenmpSurvey survey_openmp(const LinkEvidence& evidence) {
    const LinkModel& link = evidence.link;
    std::vector<const Binary*> serial = own_parts(link);
    std::vector<const Binary*> parallel =
        take_if(serial, [&](const Binary* file) { return shows_option(link, *file); });
    // If the user gave some sources the option, one that calls no OpenMP function may be meant to be serial.
    const bool user_gave_option = std::ranges::any_of(parallel, [&](const Binary* file) {
        return file->object && has_name(*file, is_compilers_call) && !got_option_from_repair(*file, evidence);
    });

    OpenmpSurvey survey;
    std::vector<const Binary*> without_pragma;
    for (const Binary* file : serial) {
        const bool may_be_meant_serial = user_gave_option && !calls_openmp(*file);
        std::optional<std::string> place = first_ignored_pragma(link, *file);
        if (!place && !may_be_meant_serial)
            place = first_ignored_header(link, *file);
        if (!place)
            without_pragma.push_back(file);
        else if (may_be_meant_serial)
            survey.doubtful.push_back(name_of(link, *file));
        else
            survey.forgotten.push_back({file, *place + " has OpenMP code, which the compiler ignored"});
    }
    const bool gives_option =
        !survey.forgotten.empty() || is_in(Topic::openmp, evidence.repairs, &Finding::topic);
    if (gives_option)
        take_parts_with_static_arrays(link, without_pragma, survey.forgotten);
    append(parallel, mapped(survey.forgotten, &SerialPart::file));
    if (survey.doubtful.empty() && without_pragma.empty())
        return survey;

    // Where only the link lacks the option, a part without a source is as the user made it. But a header may
    // show that it cannot be both with the option and without.
    const std::optional<std::string> header = first_changing_header(link, parallel);
    const bool only_link_lacks_it = user_gave_option && !gives_option;
    if (header || !only_link_lacks_it)
        for (const Binary* file : without_pragma)
            if (link.origins.sources_of(*file).empty())
                survey.doubtful.push_back(name_of(link, *file));
    if (!survey.doubtful.empty())
        survey.changing_header = header;
    return survey;
}

} // namespace cudacc
