#include "fuzz.h"
#include "wrap/patch/check/ninja_question.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    read_compilation_database(std::string(bytes));
}
