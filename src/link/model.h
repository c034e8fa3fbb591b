// One command of ld, and what its inputs resolve to. Inputs are read only when somebody asks, so a
// sound link costs no more than a look at its output.
#pragma once

#include "link/call_facts.h"
#include "link/families.h"
#include "link/resolution.h"

namespace cudacc {

class LinkModel {
public:
    LinkModel(const CallFacts& facts, const Invocation& ld, const Toolkit& cuda, const Origins& known_origins,
              Binaries& binaries);

    const CallFacts& call;
    const LinkCommand command;
    const LinkerKind linker;
    const Toolkit& toolkit;
    const Origins& origins;
    const LibrarySearch search;
    const FamilySearch families;

    System& system() const { return search.binaries().system(); }
    const Resolution& resolution() const;
    // The objects of the link that are the user's own, with the members taken from archives.
    std::vector<const Binary*> own_objects() const;
    // Those, and every member of the user's archives.
    std::vector<const Binary*> own_objects_and_members() const;
    // The shared libraries of the user's that the command names.
    std::vector<const Binary*> own_shared_libraries() const;
    // The files that the command names by a path, or by -l in a folder of the user's. Nothing is resolved.
    const std::vector<const Binary*>& named_inputs() const;
    // Whether the compile of one of its objects may have needed a repair. It errs towards yes, and spares a
    // sound link the resolution and a look at the journal for each object.
    bool may_have_repaired_objects() const;

    bool is_in_toolkit(const std::string& path) const;
    // Not the system's, the compiler's, the toolkit's or a known family's.
    bool is_users_own(const Binary& file) const;
    // A device link's result, or an object that a repair has made without a source of the user's.
    bool is_generated(const Binary& object) const;
    // A repair has made the file, or the archive that holds it, so its path means nothing to the user.
    bool is_in_scratch(const Binary& file) const;
    bool is_cross_build() const;

private:
    mutable std::optional<Resolution> m_resolution;
    mutable std::optional<std::vector<const Binary*>> m_named_inputs;
    mutable std::map<std::string, bool> m_is_system_folder;
};

} // namespace cudacc
