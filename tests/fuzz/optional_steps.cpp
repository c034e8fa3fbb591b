// Whether a Makefile or a Python script goes on after a failure.
#include "wrap/steps/optional_steps.h"
#include "fuzz.h"
#include "wrap/steps/make_outcome.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    makefile_may_go_on(std::string(bytes), "nvcc a.cu", "/project");
    python_stops_at_errors(std::string(bytes));
}
