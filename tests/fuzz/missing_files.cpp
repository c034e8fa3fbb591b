// The searches of a Makefile and of .gitmodules, after make has stopped.
#include "wrap/failures/missing_files.h"
#include "../unit/fake_system.h"
#include "fuzz.h"
#include "wrap/failures/make_errors.h"
#include "wrap/failures/moved_root.h"
#include "wrap/failures/spaced_folder.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    FakeSystem system;
    system.files["/project/src/a.cu"] = "";
    for (const char* name : {"/project/.gitmodules", "/project/Makefile", "./Makefile", "Makefile"})
        system.files[name] = bytes;
    explain_missing_file("/project/lib/b.cu", "/project", system);
    explain_spaced_folder("/project", "a.o", system);
    with_moved_root({{"make"}},
                    "/project\nnvcc\n\n*** No rule to make target '/old/src/a.cu', needed by 'app'", system);
}
