// Objects, archives and shared libraries.
#include "binary/archive.h"
#include "binary/dynamic_image.h"
#include "binary/object_file.h"
#include "fuzz.h"

void read_untrusted(std::string_view bytes) {
    using namespace cudacc;
    const FileKind kind = kind_of_file(bytes);
    if (kind == FileKind::archive) {
        const Archive archive("fuzz.a", {bytes});
    } else if (kind == FileKind::object) {
        const ObjectFile object({bytes});
        object.references();
        object.code_of("Java_Native_start");
    } else {
        const DynamicImage image({bytes});
        for (const Import& import : image.imports())
            image.binds(HashedName(import.name), import.version);
        image.for_each_export([&](const Symbol& symbol) { image.code_of(symbol.name); });
    }
}
