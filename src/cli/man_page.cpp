// The man page, in roff. The build writes it with `cudacc help --man`.
#include "cli/help.h"
#include "cli/topic_sections.h"

namespace cudacc {
namespace {

// The leading \& keeps a dot or an apostrophe at the start of a line from being read as a request.
std::string roff(std::string_view text) {
    return "\\&" + replace_all(replace_all(std::string(text), "\\", "\\e"), "-", "\\-");
}

std::string entry(std::string_view term, std::string_view text) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
}

} // namespace

std::string man_page(const CommandList& commands) {
    std::string page = ".TH CUDACC 1 \"\" \"cudacc " CUDACC_VERSION R"("
.SH NAME
cudacc \- a CUDA compiler driver that repairs failed builds
.SH SYNOPSIS
.nf
\fBcudacc\fR | \fBcudacc\-c++\fR | \fBcudacc\-cc\fR [\fIoption\fR...] \fIarguments\fR
\fBcudacc\fR [\fIoption\fR...] \fIcompiler arguments\fR
\fBcudacc\fR \fIcommand\fR ...
.fi
.SH DESCRIPTION
cudacc stands in for nvcc, and cudacc\-c++ and cudacc\-cc for the host compilers.
When a build fails over a missing library, a retired option or something that CUDA has removed,
cudacc repairs the command, tries again, and says on stderr what it did.
It never changes an input, and leaves a working build alone.
.SH COMMANDS
)";
    for (const CommandHelp& command : commands) {
        page += entry(command.synopsis(), command.help) + ".RS\n";
        for (const OptionHelp& option : command.options)
            page += entry(option.name, option.help);
        page += ".RE\n";
    }
    page += ".SH OPTIONS\nEvery other option is the compiler's.\n";
    for (const SettingRow& row : setting_rows())
        page += entry(option_with_value(row) + ", " + variable_for_override(row.name), row.help);
    page += ".SH REPAIRS\n\\fBcudacc help\\fR \\fIname\\fR explains each of them, and each refusal.\n";
    for (const TopicRow& row : all_topics())
        if (row.is_repair())
            page += entry(row.name, one_line_about(row));
    return page + R"(.SH FILES
.TP
.IR /etc/cudacc/config.toml ", " PREFIX/etc/cudacc/config.toml ", " ~/.config/cudacc/config.toml ", " .cudacc.toml
Settings. Each overrides the ones before it.
.TP
.I ~/.cache/cudacc
The journal of which command made which object, and the list of this machine's GPUs.
.TP
.I ~/.local/share/cudacc
Generated headers with the removed fields of cudaDeviceProp.
.PP
XDG_CONFIG_HOME, XDG_CACHE_HOME and XDG_DATA_HOME move these folders.
.SH EXIT STATUS
The compiler's or the command's; 2 for bad input to cudacc itself.
wrap \-\-check exits with 3 if the build succeeded only through a repair.
doctor exits with 0 if all is sound, 1 if it found faults, and 2 if it could not tell.
.SH SEE ALSO
.BR nvcc (1),
.BR ld.so (8),
and the manual in
.IR share/doc/cudacc .
)";
}

} // namespace cudacc
