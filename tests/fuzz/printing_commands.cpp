// What decides whether a build tool may run without confinement.
#include "fuzz.h"
#include "wrap/patch/check/harmless_files.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    only_prints_something(std::string(bytes));
    for (const Syntax syntax : {Syntax::make, Syntax::cmake, Syntax::meson}) {
        const BuildFile file("file", syntax, bytes);
        for (const Span statement : file.statements)
            may_run_harmful_command(file, statement);
    }
}
