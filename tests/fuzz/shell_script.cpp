// The two readers of a script: the one for optional steps, and the one for configure checks.
#include "driver/script_probes.h"
#include "fuzz.h"
#include "wrap/steps/script_outcome.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const std::string text(bytes);
    need_of_step_in({.text = text, .folder = "/project"}, {{"nvcc", "a.cu"}});
    script_may_get_decoy({.text = text, .folder = "/project"}, "nvcc");
    script_runs_as_check({text, "log"}, CommandLine::parse(Dialect::nvcc, {"a.cu"}));
}
