#include "repair/device_code/rival_device_functions.h"

#include "binary/cubin.h"
#include "binary/fatbin.h"
#include "repair/device_code/static_device_variables.h"
#include "repair/explain/wording.h"
#include "symbol/names.h"
#include "util/pattern.h"

#include <deque>
#include <map>

namespace cudacc {
namespace {

using Cubins = std::vector<ObjectFile>;

// A template or an inline function gives way to another file's, and to an ordinary definition.
bool is_merged_by_name(const Symbol& symbol) {
    return symbol.defined && symbol.binding != Binding::local;
}

// One file may have more architectures than the other.
bool all_define_alike(const std::string& name, const Cubins& first, const Cubins& second) {
    if (first.size() > second.size())
        return all_define_alike(name, second, first);
    return !first.empty() && std::ranges::all_of(first, [&](const ObjectFile& cubin) {
        return std::ranges::any_of(
            second, [&](const ObjectFile& other) { return defines_alike(name, cubin, other); });
    });
}

class RivalSearch {
public:
    explicit RivalSearch(const LinkModel& link) : m_link(link), m_trials(link.system(), link.call.scratch) {}

    std::optional<std::string> run() {
        std::deque<RelocatableCode> codes;
        std::map<std::string, const RelocatableCode*> first_definers;
        for (const Binary* object : m_link.own_objects()) {
            const RelocatableCode& code = codes.emplace_back(RelocatableCode{object, cubins_of(*object)});
            if (code.cubins.empty())
                continue;
            for (const Symbol& symbol : filtered(code.cubins[0].symbols(), is_merged_by_name)) {
                const std::string name(symbol.name);
                const RelocatableCode& first = *first_definers.try_emplace(name, &code).first->second;
                if (&first == &code)
                    continue;
                if (const std::optional<std::string> cause = cause_of_rivalry(name, first, code))
                    return fmt::format("{} and {} have different code for {}, {}",
                                       name_of(m_link, *first.object), name_of(m_link, *object),
                                       demangled(name), *cause);
            }
        }
        return std::nullopt;
    }

private:
    // As the end of a sentence.
    std::optional<std::string> cause_of_rivalry(const std::string& name, const RelocatableCode& first,
                                                const RelocatableCode& second) {
        // CUDA's headers have tables that are not const, and that nothing writes.
        for (const std::string& variable : writable_static_variables(name, first, second))
            if (is_named_by_project(variable, *first.object) || is_named_by_project(variable, *second.object))
                return "since each has its own " + variable;
        if (all_define_alike(name, first.cubins, second.cubins))
            return std::nullopt;
        for (const Binary* object : {first.object, second.object})
            if (!m_link.origins.untouched(*object))
                return "and cudacc cannot compare the source of " + name_of(m_link, *object);
        if (all_define_alike(name, unoptimised(*first.object), unoptimised(*second.object)))
            return std::nullopt;
        return "even without optimisation";
    }

    bool is_named_by_project(const std::string& variable, const Binary& object) const {
        const std::vector<const Origin*> origins = m_link.origins.likely_sources_of(object);
        for (const Origin* origin : origins)
            for (const SourceFile* file : m_link.origins.texts_of(object, *origin).files)
                if (is_in(variable, file->tokens, &Token::text))
                    return true;
        return origins.empty();
    }

    const Cubins& unoptimised(const Binary& object) {
        if (!m_unoptimised.contains(&object)) {
            Compilation compilation = m_link.origins.untouched(object)->compilation;
            compilation.options.emplace_back("-G");
            m_unoptimised[&object] = cubins_of(m_trials.repeat(compilation).file);
        }
        return m_unoptimised.at(&object);
    }

    Cubins cubins_of(const Binary& object) const {
        const Strings codes = unpacked_codes_in(object.section(k_relocatable_device_section));
        Strings cubins = filtered(codes, is_cubin);
        if (cubins.empty())
            cubins = filtered(mapped(codes, std::bind_front(&RivalSearch::assembled, this)), is_cubin);
        return mapped(cubins, [](const std::string& cubin) { return ObjectFile(Contents::owning(cubin)); });
    }

    // "" if the code is no PTX that this toolkit takes.
    std::string assembled(const std::string& code) const {
        static const Regex target("\\.target sm_([0-9]+)([af]?)");
        System& system = m_link.system();
        const std::string ptx = code.substr(0, code.find('\0'));
        const std::optional<Strings> found = target.search(ptx);
        const std::vector<int> supported = m_link.toolkit.architectures(system);
        if (!found || supported.empty())
            return "";
        const int number = std::max(leading_number((*found)[1]), std::ranges::min(supported));
        const std::string architecture = fmt::format("-arch=sm_{}{}", number, (*found)[2]);

        const std::string source = in_folder(m_link.call.scratch, "rival.ptx");
        const std::string cubin = in_folder(m_link.call.scratch, "rival.cubin");
        system.write_file(source, ptx);
        if (!system.capture({{m_link.toolkit.ptxas(), "-c", architecture, source, "-o", cubin}}).status.ok())
            return "";
        return std::string(system.read_or_empty(cubin).bytes);
    }

    const LinkModel& m_link;
    TrialCompiles m_trials;
    std::map<const Binary*, Cubins> m_unoptimised;
};

} // namespace

std::optional<std::string> first_rival_device_definitions(const LinkModel& link) {
    return RivalSearch(link).run();
}

} // namespace cudacc
