// Who may be trusted to provide an unresolved name. In order:
//   1. a library that the command names, in the wrong place
//   2. one that those need
//   3. the toolkit and the compiler's runtimes
//   4. one in a -L folder of the project's own, if it is the only one
//   5. one that the user trusts
//   6. a known family, for a name that fits its patterns
//   7. for a static library's name, one that the shared build beside it needs
// In a shared library that linked, a name may be meant for its host, so 4 and 7 are left out.
#pragma once

#include "repair/link/evidence.h"

namespace cudacc {

struct Choice {
    const Binary* file = nullptr;
    const NamedLibrary* named = nullptr;
    // Unrelated candidates, between which we do not choose.
    std::vector<const Binary*> rivals = {};
};

class Providers {
public:
    explicit Providers(LinkEvidence& evidence) : m_evidence(evidence) {}

    Choice choose(const Need& need);
    // Only steps 1 and 2.
    Choice choose_from_link(const Need& need);
    // An object file near the inputs that defines the name, and that the command leaves out.
    const Binary* forgotten_object(const Need& need);

private:
    void index_project();
    std::vector<const Binary*> from_project(const Need& need);
    const Binary* from_shared_twin(const Need& need);
    const Binary* from_trusted(const Need& need);
    Provider from_family(const Need& need);
    Linkage linkage();

    LinkEvidence& m_evidence;
    std::vector<Provider> m_chosen;
    std::optional<std::unordered_map<std::string_view, std::vector<const Binary*>>> m_in_project;
    std::optional<Linkage> m_linkage;
    std::optional<std::vector<const Binary*>> m_loose_objects;
};

} // namespace cudacc
