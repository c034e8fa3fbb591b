// Finds the libraries on this machine that would let a file load. The search has three steps: a library that
// the loader does not find, a newer copy of one that it loads, and a library for symbols that nothing
// defines. A library that is supplied may lack others in turn, so the steps repeat.
#pragma once

#include "doctor/diagnosis.h"

namespace cudacc {

// Adds the remedies to a diagnosis that has its file and its loading. Returns the loading with them all.
Loading find_remedies(Diagnosis& diagnosis, const LoadContext& context, Diagnostician& diagnostician);

// Whether the file is a library that expects the symbol from the program that loads it, as a Python extension
// expects PyLong_AsLong. Where the interpreter is known and lacks the symbol, it is simply missing.
bool is_left_to_host(const MissingSymbol& symbol, const Binary& file, const LoadContext& context);

// The parts of glibc work only with their own loader, so no other copy can replace one.
bool is_part_of_glibc(const Binary& library);

} // namespace cudacc
