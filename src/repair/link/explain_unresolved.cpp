// Gives every name that stays unresolved its most likely cause.
#include "repair/link/mismatches.h"
#include "repair/link/near_misses.h"
#include "repair/link/providers.h"
#include "repair/repairs.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

class Explainer {
public:
    explicit Explainer(LinkEvidence& evidence)
        : m_evidence(evidence), m_providers(evidence), m_namesakes(evidence, evidence.needs()) {}

    Findings run() {
        std::vector<const Need*> rest;
        for (const Need* need : m_evidence.needs())
            if (!in_forgotten_object(*need) && !has_namesake(*need) && !is_gone_or_not_installed(*need) &&
                !belongs_to_class(*need) && !has_foreign_namesake(*need))
                rest.push_back(need);
        const auto misspellings = find_misspellings(m_evidence, rest);
        std::erase_if(rest, [&](const Need* need) {
            return misspellings.contains(need) &&
                   note({"the spelling differs by one letter", "spell them alike"}, *need,
                        both_sides(m_evidence, *need, {misspellings.at(need)}));
        });
        Findings findings = m_mismatches.findings(Verdict::refusal, "name-mismatch");
        for (const auto& [headline, needs] : m_by_library)
            findings.push_back(
                {Verdict::refusal, "not-installed", headline, shortened(m_evidence.who_needs(needs), 3)});
        if (!rest.empty())
            findings.push_back(undefined(rest));
        return findings;
    }

private:
    bool note(const Mismatch& mismatch, const Need& need, const std::string& line) {
        m_mismatches.add(mismatch, line, need);
        return true;
    }

    bool in_forgotten_object(const Need& need) {
        const Binary* file = m_providers.forgotten_object(need);
        return file && note({"an object file is missing from the command", "add that file to the link"}, need,
                            cat(describe_use(m_evidence, need), "; ", file->path, " defines it"));
    }

    bool has_namesake(const Need& need) {
        const std::optional<NearMiss> miss = closest_namesakes(need, m_namesakes.of(need));
        return miss && note(miss->mismatch, need, both_sides(m_evidence, need, miss->definitions));
    }

    bool is_gone_or_not_installed(const Need& need) {
        for (const RemovedName& row : drift_tables().removed)
            if (row.owner.empty() && need.name.text.starts_with("cu") &&
                matches_any(row.names, need.name.text))
                return file_under(cat("the toolkit no longer has this: ", row.advice), need);
        const Linkage linkage = linkage_in(m_evidence.command.final_state);
        for (const Family* family : families_for_symbol(need.name.text)) {
            if (family->everyday_names && family->kind == FamilyKind::runtime)
                continue;
            if (!m_evidence.families().installed(*family, linkage).empty())
                return false;
            if (!family->advice.empty())
                return file_under(family->advice, need);
            if (!family->package.empty())
                return file_under(not_installed(*family, linkage), need);
        }
        return false;
    }

    bool file_under(const std::string& headline, const Need& need) {
        m_by_library[headline].push_back(&need);
        return true;
    }

    bool belongs_to_class(const Need& need) {
        const std::string_view symbol = need.name.text;
        if (symbol.starts_with("_ZTV") || symbol.starts_with("_ZTI"))
            return note({"a class has no vtable", "define its first virtual function that is not inline "
                                                  "(often the destructor), or link the file that does"},
                        need, describe_use(m_evidence, need));
        const Name name(symbol);
        if (contains(name.scope + name.template_arguments, "<") && !name.scope.starts_with("std"))
            return note(
                {"a template was not instantiated for these arguments",
                 "instantiate it explicitly where it is defined, or move the definition into the header"},
                need, describe_use(m_evidence, need));
        return false;
    }

    // An unwritten read(float*, int) must not reach libc's read.
    bool has_foreign_namesake(const Need& need) {
        const Name wanted(need.name.text);
        if (!wanted.is_free_function())
            return false;
        const Need plain{HashedName(wanted.identifier)};
        const Binary* library = m_providers.choose_from_link(plain).file;
        if (!library)
            library = m_evidence.families().find(plain.name, Linkage::prefer_shared).file;
        return library && !m_evidence.is_users_own(*library) &&
               note({"the only match is a C function of another library, which may be unrelated",
                     "write your function; if you mean the library's, include its header or declare it "
                     "extern \"C\""},
                    need,
                    cat(describe_use(m_evidence, need), "; ", file_name(library->path), " has ",
                        wanted.identifier));
    }

    Words strangers(const std::vector<const Need*>& needs) {
        Words folders;
        for (const std::string& folder : m_evidence.search.folders())
            if (!is_among(folder, folders))
                folders.push_back(folder);
        Words lines;
        for (const std::string& folder : folders) {
            for (const std::string& file : list_folder(folder)) {
                // Archives are left out: there are many, and each would have to be read whole.
                if (!file.starts_with("lib") || !file.ends_with(".so"))
                    continue;
                const Binary library(in_folder(folder, file));
                Words names;
                for (const Need* need : needs)
                    if (library.machine.fits(m_evidence.search.machine()) && library.defines(need->name))
                        names.push_back(demangled(need->name.text));
                if (!names.empty())
                    add_once(lines, cat(file, " has ", some_of(names), ", but may be unrelated: add -l",
                                        library_name_of(file), " if you mean it"));
            }
        }
        return shortened(lines, 4);
    }

    Finding undefined(const std::vector<const Need*>& needs) {
        const std::string count =
            needs.size() == 1 ? demangled(needs[0]->name.text) : cat(needs.size(), " names");
        Finding finding{Verdict::refusal, "undefined", "nothing in the link defines " + count,
                        shortened(m_evidence.who_needs(needs))};
        append(finding.evidence, strangers(needs));
        finding.evidence.emplace_back("write the definition, or link the file or library that has it; an "
                                      "inline one must stand in the header");
        return finding;
    }

    LinkEvidence& m_evidence;
    Providers m_providers;
    Namesakes m_namesakes;
    Mismatches m_mismatches;
    std::map<std::string, std::vector<const Need*>> m_by_library;
};

} // namespace

Findings explain_unresolved(LinkEvidence& evidence) {
    return Explainer(evidence).run();
}

} // namespace cudacc
