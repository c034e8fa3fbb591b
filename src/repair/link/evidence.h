#pragma once

#include "config/settings.h"
#include "loader/loading.h"
#include "repair/finding.h"
#include "symbols/families.h"
#include "symbols/resolution.h"

#include <unordered_set>

namespace cudacc {

// What the stand-in for ld must know of the user's command, which ld's own does not tell.
struct CallFacts {
    Settings settings;
    Dialect dialect = Dialect::gcc;
    std::string compiler;
    std::string nvcc;
    std::string host_compiler; // as for -ccbin; empty for nvcc's default
    std::string scratch;
    std::string output; // where the user wants it, which a dry run's link does not write
    Words sources;
    Words other_inputs;
    Words include_folders;
    Words library_folders;
    // The user's LD_LIBRARY_PATH: nvcc extends it for its own steps.
    Words library_path;
    bool declines_runtime = false; // -cudart none
    LinkerSearch linker;
};

// How the last run of the linker ended, and what has been planned since the first.
struct LinkState {
    bool linked = false;
    std::string messages;
    Findings repairs;

    // For a fault that stays: it either explains a failure, or warns of a link that succeeded.
    Verdict verdict_on_fault() const { return linked ? Verdict::warning : Verdict::refusal; }
};

// Everything that link repairs read. The inputs are read only when a repair asks, so a sound link
// costs no more than a look at its output.
class LinkEvidence {
public:
    LinkEvidence(const CallFacts& facts, const CommandLine& ld_command, LinkerKind kind, const LinkState& now,
                 const Toolkit& cuda, Binaries& binaries);

    const CallFacts& call;
    const LinkCommand command;
    const LinkerKind linker;
    const LinkState& state;
    const Toolkit& toolkit;
    const LibrarySearch search;
    // Set if the link succeeded, and its output is for this machine.
    std::optional<Loading> loading;

    const Resolution& resolution();
    FamilySearch& families();

    // The names that fail the link, or the loading of its output, and that nothing has settled yet.
    std::vector<const Need*> needs();
    // A repair or a refusal has dealt with the name, so later ones leave it.
    void settle(const Need& need) { m_settled.insert(need.name.text); }
    void settle_all();

    // The source of this command that was compiled into the object, or "".
    std::string source_of(const Binary& file) const;
    // For messages: that source, or the file's own name.
    std::string name_of(const Binary& file) const;
    // "solver.o needs cublasSgemm_v2 and 4 more", one line for each file.
    Words who_needs(const std::vector<const Need*>& needed) const;

    bool is_in_toolkit(const std::string& path) const;
    // Not the system's, the compiler's, the toolkit's or a known family's.
    bool is_users_own(const Binary& file) const;
    bool is_cross_build() const;

    // How to name a library so that the linker takes this very file; may add its folder to the plan.
    std::string spell(const Binary& library, Plan& plan) const;
    // A path for a generated file, new in this call.
    std::string generated_file(std::string_view stem, std::string_view extension) const;

private:
    std::optional<Resolution> m_resolution;
    std::optional<FamilySearch> m_families;
    std::optional<std::vector<Need>> m_needs;
    std::unordered_set<std::string_view> m_settled;
    mutable std::map<std::string, bool> m_is_system_folder;
};

} // namespace cudacc
