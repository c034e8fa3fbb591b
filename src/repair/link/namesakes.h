// Definitions that a programmer would call by the same name as an unresolved symbol, though the
// linker does not: another mangling, scope, case or linkage.
#pragma once

#include "repair/link/evidence.h"
#include "symbols/names.h"

namespace cudacc {

struct Definition {
    Symbol symbol;
    const Binary* file;
};

// Visits what the user's own objects, archive members and shared libraries define.
void for_each_own_definition(LinkEvidence& evidence, const std::function<void(const Definition&)>& visit);

class Namesakes {
public:
    Namesakes(LinkEvidence& evidence, const std::vector<const Need*>& needs);

    // One for each symbol name. An object's reference never means a definition in that same object.
    std::vector<Definition> of(const Need& need) const;

private:
    std::unordered_map<std::string, std::vector<Definition>> m_by_key;
};

// "main.c needs damp(int, double)" and "damp.cu defines damp(int, float)".
std::string describe_use(const LinkEvidence& evidence, const Need& need);
std::string describe_definition(const LinkEvidence& evidence, const Definition& definition);

} // namespace cudacc
