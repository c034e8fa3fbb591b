#include "fuzz.h"
#include "source/definitions.h"
#include "source/scopes.h"
#include "symbol/function_heads.h"
#include "symbol/prototypes.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const SourceFile file("a.cpp", {bytes});
    find_scopes(file.tokens);
    functions_written_in(file);
    scoped_definitions_in(file);
    for (const char* path : {"a.cpp", "a.f", "a.f90"})
        definitions_in(path, {bytes});
    shape_of_parameters(split(bytes, ","));
}
