// Why a name is unresolved although something very like it is defined.
#pragma once

#include "repair/explain/similar_names.h"

namespace cudacc {

// Why a name stays unresolved. Those with the same cause are reported together.
struct Mismatch {
    std::string cause;
    std::string edit;
    std::string detail = {};
};

constexpr const char* k_not_instantiated = "a template was not instantiated for these arguments";
constexpr const char* k_how_to_instantiate =
    "instantiate it explicitly where it is defined, or move the definition into the header";

struct NearMiss {
    Mismatch mismatch;
    std::vector<Definition> definitions;
};

// The closest kind of likeness among the similar names, if there is any.
std::optional<NearMiss> closest_match(const Need& need, const std::vector<Definition>& similar);

// For each need that has one, a definition whose name is one typo away.
std::unordered_map<const Need*, Definition> find_misspellings(const LinkModel& link, const Needs& needs);

} // namespace cudacc
