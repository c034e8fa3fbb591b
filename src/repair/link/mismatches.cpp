#include "repair/link/mismatches.h"

namespace cudacc {

void Mismatches::add(const Mismatch& mismatch, const std::string& line, const Need& need) {
    auto group = std::ranges::find_if(m_groups, [&](const Group& other) {
        return other.mismatch.cause == mismatch.cause && other.mismatch.edit == mismatch.edit;
    });
    if (group == m_groups.end())
        group = m_groups.insert(group, {mismatch});
    group->lines.push_back(line + mismatch.detail);
    group->names.emplace_back(identifier_of(need.name.text));
}

Findings Mismatches::findings(Verdict verdict, const std::string& name) const {
    constexpr long most_lines = 8;
    Findings all;
    for (const auto& [mismatch, lines, names] : m_groups) {
        all.push_back({verdict, name, mismatch.cause, lines});
        Words& evidence = all.back().evidence;
        if (evidence.size() > most_lines) {
            evidence.resize(most_lines);
            evidence.push_back("likewise " + some_of({names.begin() + most_lines, names.end()}, 12));
        }
        evidence.push_back(mismatch.edit);
    }
    return all;
}

std::string both_sides(const LinkEvidence& evidence, const Need& need,
                       const std::vector<Definition>& definitions) {
    Words described;
    for (size_t i = 0; i < definitions.size(); i++)
        described.push_back(i > 0 && definitions[i].file == definitions[i - 1].file
                                ? demangled(definitions[i].symbol.name)
                                : describe_definition(evidence, definitions[i]));
    return cat(describe_use(evidence, need), "; ", some_of(described, 4));
}

} // namespace cudacc
