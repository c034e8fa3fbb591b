#pragma once

#include "repair/link/bridge_rules.h"

namespace cudacc {

// Gathers unresolved names by cause, so that five hundred of them still make a short report.
class Mismatches {
public:
    void add(const Mismatch& mismatch, const std::string& line, const Need& need);
    Findings findings(Verdict verdict, const std::string& name) const;

private:
    struct Group {
        Mismatch mismatch;
        Words lines;
        Words names;
    };
    std::vector<Group> m_groups;
};

// "main.c needs rescale; rescale.cu defines rescale(float*, int) and rescale(double*, int)".
std::string both_sides(const LinkEvidence& evidence, const Need& need,
                       const std::vector<Definition>& definitions);

} // namespace cudacc
