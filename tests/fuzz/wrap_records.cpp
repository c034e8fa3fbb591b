// What the processes of a build leave for wrap.
#include "fuzz.h"
#include "preload/python_failures.h"
#include "util/files.h"
#include "util/scratch.h"
#include "wrap/failures/make_errors.h"
#include "wrap/failures/torch_failures.h"
#include "wrap/record.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    static const Scratch scratch;
    const std::string log = scratch.file("calls");
    write_file(log, bytes);
    write_file(log + k_python_failures_suffix, bytes);
    read_calls(log);
    read_make_failures(std::string(bytes));
    explain_python_failures(read_python_failures(log), {"pip"});
}
