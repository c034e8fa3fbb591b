// A line for each argument.
#include "command/architectures.h"
#include "command/link_command.h"
#include "command/translation.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    for (const Dialect dialect : {Dialect::nvcc, Dialect::gcc, Dialect::ld}) {
        // Unlike parse, add opens no response file.
        CommandLine command{dialect, {}};
        command.add(split(bytes, "\n"));
        gpu_targets(command);
        command.host_words();
        command.linker_words();
        if (dialect == Dialect::nvcc)
            translated_for_nvcc(command);
        if (dialect == Dialect::ld)
            const LinkCommand link(command);
    }
}
