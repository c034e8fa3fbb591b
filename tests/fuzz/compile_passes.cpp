// A failed compile, in which the source, the errors and each tool's answer are the same bytes. This reaches
// the readers that are private to a pass, such as that of nvcc's steps.
#include "../unit/compile_fixture.h"
#include "fuzz.h"

#include <stdexcept>

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const std::string text(bytes);
    CompileFixture fixture;
    fixture.system.files["a.cu"] = text;
    fixture.compiler = [&](const Strings&) { return Captured{{.code = 1}, text, text}; };
    try {
        fixture.analyse("nvcc -c a.cu", text);
    } catch (const std::out_of_range&) {
        // The compile loop survives an exception in a pass, and warns of it.
        return;
    }
}
