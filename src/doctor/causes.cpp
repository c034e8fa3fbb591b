#include "doctor/causes.h"

#include "symbol/names.h"
#include "toolchain/site_packages.h"
#include "util/files.h"
#include "util/pattern.h"

namespace cudacc {
namespace {

// Each costs a pass over the names of every loaded library.
constexpr size_t k_most_names_compared = 12;
constexpr int k_first_cuda_in_wheels = 11;
constexpr int k_first_cuda_in_conda_parts = 12;

bool has_new_abi(std::string_view symbol) {
    return contains(symbol, "cxx11");
}

bool has_old_abi(std::string_view symbol) {
    // Ss is the mangling of the old std::string, and may also be part of a name.
    return contains(symbol, "Ss") && contains(demangled(symbol), "std::string");
}

bool shows_abi(const std::string& symbol) {
    return has_new_abi(symbol) || has_old_abi(symbol);
}

std::string without_abi(std::string_view symbol) {
    std::string text = replace_all(demangled(symbol), " >", ">");
    text = replace_all(replace_all(text, "[abi:cxx11]", ""), "__cxx11::", "");
    return replace_all(text, "std::basic_string<char, std::char_traits<char>, std::allocator<char>>",
                       "std::string");
}

const Binary* library_with_other_abi(const std::string& symbol, const std::vector<const Binary*>& libraries) {
    if (mangling_of(symbol) != Mangling::gnu)
        return nullptr;
    const std::string_view identifier = identifier_of(symbol);
    const auto is_twin = [&](const Symbol& other) {
        return has_new_abi(other.name) != has_new_abi(symbol) && contains(other.name, identifier) &&
               differ_in_string_abi(symbol, other.name);
    };
    const auto* library = find_first(
        libraries, [&](const Binary* file) { return file->image && file->image->exports_any(is_twin); });
    if (!library)
        return nullptr;
    return *library;
}

// A framework is built with one ABI throughout. So any of its names shows that, also where this version no
// longer has the function.
const Binary* framework_with_other_abi(const std::string& symbol,
                                       const std::vector<const Binary*>& libraries) {
    const Framework* framework = framework_of_symbol(symbol);
    if (!framework || !shows_abi(symbol))
        return nullptr;
    const auto is_new = [&](const Symbol& other) {
        return has_new_abi(other.name) && framework_of_symbol(other.name) == framework;
    };
    const auto is_old = [&](const Symbol& other) {
        return has_old_abi(other.name) && framework_of_symbol(other.name) == framework;
    };
    for (const Binary* library : libraries) {
        if (!library->image || framework_of_library(library->soname()) != framework)
            continue;
        const bool has_new = library->image->exports_any(is_new);
        if (has_new == library->image->exports_any(is_old))
            continue;
        if (has_new == has_new_abi(symbol))
            return nullptr;
        return library;
    }
    return nullptr;
}

// The distribution whose RECORD lists the file, for a command that pip will understand.
std::string distribution_of(const Binary& file) {
    const std::string site = site_folder_around(file.path);
    if (site.empty())
        return "";
    const std::string line = "\n" + tidy_path(file.path).substr(site.size() + 1) + ",";
    for (const std::string& record : expand_below(site, "*.dist-info/RECORD"))
        if (contains("\n" + read_file(record).value_or(""), line))
            return split(file_name(folder_of(record)), "-")[0];
    return "";
}

std::string how_to_rebuild(const Binary& file) {
    const std::string command = "pip install --force-reinstall --no-deps --no-cache-dir --no-build-isolation";
    const std::string name = distribution_of(file);
    if (name.empty())
        return command + " SOURCE";
    return fmt::format("{0} --no-binary {1} {1}", command, name);
}

std::string installed_version_of(const Framework& framework, const LoadContext& context) {
    if (!context.python)
        return "";
    for (const std::string& site : context.python->site_folders()) {
        if (framework.name == "torch") {
            if (const std::optional<InstalledTorch> torch = torch_in(site))
                return torch->version;
        }
        if (std::string version = installed_version(site, framework.name); !version.empty())
            return version;
    }
    return "";
}

// `file` is null if only the loader's message is known.
Finding other_version_of(const std::string& framework, const std::string& version, const std::string& user,
                         const Binary* file, const std::string& lack) {
    std::string headline =
        fmt::format("{} was built for a version of {} other than the installed one", user, framework);
    if (!version.empty())
        headline += ", " + version;
    std::string advice = fmt::format("install the {} that it was built for, or build it again", framework);
    if (file)
        advice += ": " + how_to_rebuild(*file);
    return {Verdict::fault, Topic::framework_version, headline, {lack, advice}};
}

std::string_view abi_name_of(std::string_view symbol) {
    if (has_new_abi(symbol))
        return "C++11";
    return "old";
}

std::optional<Finding> explain_abi(const UnmetSymbols& unmet, const std::string& user,
                                   const std::vector<const Binary*>& libraries) {
    Strings symbols = unmet.symbols;
    std::stable_partition(symbols.begin(), symbols.end(), shows_abi);
    symbols.resize(std::min(symbols.size(), k_most_names_compared));
    for (const std::string& symbol : symbols) {
        const Binary* library = library_with_other_abi(symbol, libraries);
        std::string_view lack = "has only for its own ABI";
        if (!library) {
            library = framework_with_other_abi(symbol, libraries);
            lack = "has for neither ABI, so its version differs too";
        }
        if (!library)
            continue;
        const int abi_of_library = !has_new_abi(symbol);
        return Finding{
            Verdict::fault,
            Topic::string_abi,
            fmt::format("{} uses the {} std::string ABI, and {} the other", user, abi_name_of(symbol),
                        file_name(library->path)),
            {fmt::format("it needs {}, which that library {}", without_abi(symbol), lack),
             fmt::format(
                 "build {} again with -D_GLIBCXX_USE_CXX11_ABI={}, or install a build of it that has that",
                 user, abi_of_library)}};
    }
    return std::nullopt;
}

// The symbol belongs to one of the toolkit's libraries, and the copy that is loaded does not define it.
std::optional<Finding> explain_old_library(const UnmetSymbols& unmet, const std::string& user,
                                           const Loading& loading) {
    const std::string& symbol = unmet.symbols[0];
    for (const Family* family : families_for_symbol(symbol)) {
        const auto* loaded = find_first(loading.files, [&](const Binary* file) {
            return file != unmet.user && library_name_of(file->soname()) == family->libraries[0];
        });
        if (!loaded || family->kind != FamilyKind::toolkit)
            continue;
        Finding problem{
            Verdict::fault,
            Topic::undefined_symbols,
            fmt::format("{} needs {}, which the {} that it loads does not have", user,
                        some_of(unmet.symbols, 6), (*loaded)->soname()),
            {fmt::format("{} is older than the {} that it was built with, or else has dropped that name",
                         (*loaded)->path, family->name)}};
        if (const std::string wheel = distribution_of(**loaded); !wheel.empty())
            problem.reasons.push_back("to get a newer one: pip install --upgrade " + wheel);
        else
            problem.reasons.push_back(fmt::format(
                "install the version of {} that it was built with, or build it again", family->name));
        return problem;
    }
    return std::nullopt;
}

Finding explain_undefined(const UnmetSymbols& unmet, const std::string& user, const LoadContext& context,
                          Diagnostician& diagnostician) {
    Finding problem{Verdict::fault, Topic::undefined_symbols,
                    fmt::format("{} needs {}, which no library that it loads defines", user,
                                some_of(mapped(unmet.symbols, demangled), 6))};
    const std::vector<const Family*> families = families_for_symbol(unmet.symbols[0]);
    const int wanted = cuda_major_of(*unmet.user);
    if (wanted != 0 && !families.empty() && families[0]->is_tied_to_release()) {
        problem.reasons.push_back(
            fmt::format("it was built with CUDA {}, and {} of that version is not installed, or is too old",
                        wanted, families[0]->name));
        const LibraryPackage* package = package_of_library(families[0]->libraries[0]);
        if (package && wanted >= k_first_cuda_in_wheels)
            problem.reasons.push_back("its wheel is " + package->wheel_for(wanted));
        return problem;
    }
    const Strings others = diagnostician.third_party_libraries_with(unmet.symbols[0], unmet.user->machine);
    if (!others.empty())
        problem.reasons.push_back(
            fmt::format("{} is in {}, which may be unrelated", demangled(unmet.symbols[0]), some_of(others)));
    if (unmet.user->image->interpreter.empty() && !context.loader.host)
        problem.reasons.emplace_back("that is as it should be in a plug-in whose host program defines them");
    return problem;
}

// The major versions of CUDA in which the library's soname ends in that number.
std::vector<int> cuda_majors_with(const LibraryPackage& package, const std::string& number) {
    std::vector<int> majors;
    for (const auto& [cuda, numbers] : package.versions)
        if (is_in(number, numbers))
            majors.push_back(leading_number(cuda));
    return majors;
}

std::string install_command(const LibraryPackage& package, const std::string& number, int cuda_major) {
    if (package.keeps_suffix)
        return fmt::format("pip install '{}=={}.*', or conda install {}={}", package.wheel_for(cuda_major),
                           number, package.conda, number);
    if (cuda_major < k_first_cuda_in_wheels) {
        // A soname such as libcudart.so.10.2 names the release itself.
        if (contains(number, "."))
            return "conda install cudatoolkit=" + number;
        return fmt::format("conda install cudatoolkit={}", cuda_major);
    }
    const std::string wheel = package.wheel_for(cuda_major);
    if (cuda_major < k_first_cuda_in_conda_parts)
        return fmt::format("pip install {}, or conda install cudatoolkit={}", wheel, cuda_major);
    return fmt::format("pip install {}, or conda install {} cuda-version={}", wheel, package.conda,
                       cuda_major);
}

} // namespace

bool differ_in_string_abi(std::string_view first, std::string_view second) {
    return has_new_abi(first) != has_new_abi(second) && without_abi(first) == without_abi(second);
}

Findings explain_unmet(const UnmetSymbols& unmet, const std::string& user, const Diagnosis& diagnosis,
                       const LoadContext& context, Diagnostician& diagnostician) {
    std::vector<const Binary*> libraries = diagnosis.loading.files;
    append(libraries, context.loader.resident);
    if (const std::optional<Finding> finding = explain_abi(unmet, user, libraries))
        return {*finding};
    Findings findings;
    Strings rest = unmet.symbols;
    const auto blame = [&](const std::string& framework, const std::string& version, const Strings& symbols) {
        if (!symbols.empty())
            findings.push_back(
                other_version_of(framework, version, user, unmet.user,
                                 fmt::format("it needs {}", some_of(mapped(symbols, demangled), 2))));
    };
    for (const Framework& framework : package_tables().frameworks) {
        // Before 1.5, torch loaded its libraries with RTLD_GLOBAL, and extensions linked to none of them.
        const auto is_its_library = [&](const Binary* file) {
            return file->image && framework_of_library(file->soname()) == &framework;
        };
        if (std::ranges::none_of(libraries, is_its_library))
            continue;
        const auto belongs_to_it = [&](const std::string& symbol) {
            return framework_of_symbol(symbol) == &framework;
        };
        blame(framework.name, installed_version_of(framework, context), take_if(rest, belongs_to_it));
    }
    if (context.loader.host)
        blame("Python", context.loader.host->path, take_if(rest, is_pythons_symbol));
    if (rest.empty())
        return findings;
    const UnmetSymbols others{unmet.user, rest};
    if (const std::optional<Finding> too_old = explain_old_library(others, user, diagnosis.loading))
        findings.push_back(*too_old);
    else
        findings.push_back(explain_undefined(others, user, context, diagnostician));
    return findings;
}

std::string how_to_install(const std::string& soname, int cuda_major) {
    const LibraryPackage* package = package_of_library(library_name_of(soname));
    const size_t suffix = soname.find(".so.");
    if (!package || suffix == std::string::npos)
        return "";
    const std::string number = soname.substr(suffix + 4);
    const std::vector<int> majors = cuda_majors_with(*package, number);
    if (majors.empty())
        return "";
    if (is_in(cuda_major, majors))
        return install_command(*package, number, cuda_major);
    return install_command(*package, number, std::ranges::max(majors));
}

Finding explain_absent(const MissingLibrary& missing, const std::string& user, const LoadContext& context,
                       Diagnostician& diagnostician) {
    const Framework* framework = framework_of_library(missing.soname);
    if (framework) {
        const std::string version = installed_version_of(*framework, context);
        if (!version.empty())
            return other_version_of(framework->name, version, user, missing.user,
                                    fmt::format("it needs {}, which this one does not have", missing.soname));
    }
    Machine machine = Machine::host();
    int cuda_major = 0;
    if (missing.user) {
        machine = missing.user->machine;
        cuda_major = cuda_major_of(*missing.user);
    }
    Finding problem{Verdict::fault, Topic::library_not_installed,
                    fmt::format("{} needs {}, which is not installed", user, missing.soname)};
    if (is_driver_library(missing.soname))
        problem.reasons.emplace_back(
            "it comes with the NVIDIA driver; in a container, ask for the GPU (docker run --gpus all)");
    else if (framework)
        problem.reasons.push_back(
            fmt::format("it comes with {}, which is not in this environment", framework->name));
    else if (const Strings others = diagnostician.other_versions_of(missing.soname, machine, context);
             !others.empty())
        problem.reasons.push_back(fmt::format("{} is another major version, and cannot stand in for it: "
                                              "install that one too, or build the file again",
                                              some_of(others)));
    if (const std::string command = how_to_install(missing.soname, cuda_major); !command.empty())
        problem.reasons.push_back("to get it: " + command);
    return problem;
}

} // namespace cudacc
