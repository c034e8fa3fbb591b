#include "wrap/patch/propose/python_edits.h"
#include "catch.h"

using namespace cudacc;

namespace {

std::string with_anchored_folder(const std::string& list) {
    const std::string text = "import os\n" + list;
    const Edits edits = anchoring_header_folder({"setup.py", Contents{text}}, "ext/include");
    return replace_all(spliced(text, splices_for(text, edits)).substr(text.find('\n') + 1),
                       "os.path.join(os.path.dirname(os.path.abspath(__file__)), ", "anchor(");
}

std::string without_a_and_b(const std::string& text) {
    Strings strings{"a", "b"};
    return spliced(text, splices_for(text, removing_strings({"setup.py", Contents{text}}, 0, strings)));
}

} // namespace

TEST_CASE("a computed header folder of setup.py is anchored") {
    CHECK(with_anchored_folder(R"(["-I{}".format("{}/include".format(root))])") ==
          R"(['-I' + anchor("{}/include".format(root))])");
    CHECK(with_anchored_folder("[f'-I{root}/include', '-I' + cuda]") ==
          "['-I' + anchor(f'{root}/include'), '-I' + cuda]");
    CHECK(with_anchored_folder("['-O2', '-I' + headers]") == "['-O2', '-I' + anchor(headers)]");
    CHECK(with_anchored_folder("f(include_dirs=[root + '/include'], depends=[root + '/include'])") ==
          "f(include_dirs=[anchor(root + '/include')], depends=[root + '/include'])");
    CHECK(with_anchored_folder("['-I' + one for one in folders]") == "['-I' + one for one in folders]");
}

TEST_CASE("strings leave a Python list with their commas") {
    CHECK(without_a_and_b("[\n    'a',\n    'b'\n]") == "[]");
    CHECK(without_a_and_b("['a', 'b', 'c']") == "['c']");
    CHECK(without_a_and_b("['c', 'a', 'b',]") == "['c',]");
    CHECK(without_a_and_b("['a', 'c', 'b', 'a' + d]") == "['c', 'a' + d]");
}
