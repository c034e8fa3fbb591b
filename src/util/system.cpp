#include "util/system.h"

#include "util/error.h"
#include "util/files.h"

namespace cudacc {
namespace {

class RealSystem : public System {
public:
    Status run(const Process& process) override { return cudacc::run(process); }
    std::string run_isolated(const std::function<std::string()>& work) override {
        return cudacc::run_isolated(work);
    }
    bool is_file(const std::string& path) override { return cudacc::is_file(path); }
    Strings list_folder(const std::string& folder) override { return cudacc::list_folder(folder); }
    Contents map_file(const std::string& path) override { return cudacc::map_file(path); }
    void write_file(const std::string& path, std::string_view text) override {
        cudacc::write_file(path, text);
    }
    bool exists(const std::string& path) override { return cudacc::exists(path); }
    bool is_folder(const std::string& path) override { return cudacc::is_folder(path); }
    bool same_file(const std::string& first, const std::string& second) override {
        return cudacc::same_file(first, second);
    }
    std::string real_path(const std::string& path) override { return cudacc::real_path(path); }
    std::string tidy_path(const std::string& path) override { return cudacc::tidy_path(path); }
    std::string relative_path(const std::string& path, const std::string& base) override {
        return cudacc::relative_path(path, base);
    }
    std::string working_folder() override { return cudacc::working_folder(); }
    int64_t modification_time(const std::string& path) override { return cudacc::modification_time(path); }
    bool is_unchanged_since(const std::string& path, int64_t time) override {
        return cudacc::is_unchanged_since(path, time);
    }
    Strings expand_wildcard(const std::string& wildcard) override {
        return cudacc::expand_wildcard(wildcard);
    }
    bool make_private_folder(const std::string& path) override { return cudacc::make_private_folder(path); }
    std::string variable(const char* name) override { return cudacc::variable(name); }
};

} // namespace

System& System::real() {
    static RealSystem system;
    return system;
}

bool System::is_among(const std::string& path, const Strings& paths) {
    return std::ranges::any_of(
        paths, [&](const std::string& other) { return path == other || same_file(path, other); });
}

Captured System::capture(Process process) {
    // Enough for any diagnostic that a person or a repair reads.
    constexpr size_t most_errors_kept = 4 << 20;
    Captured result;
    process.on_stdout = [&](std::string_view text) { result.out += text; };
    process.on_stderr = [&](std::string_view text) {
        if (result.err.size() < most_errors_kept)
            result.err += text;
    };
    try {
        result.status = run(process);
        return result;
    } catch (const Error& error) {
        return {{.code = 127}, "", error.what()};
    }
}

Contents System::read_or_empty(const std::string& path) {
    // A process's first exception takes milliseconds, to sort the tables for unwinding.
    if (!is_file(path))
        return {};
    try {
        return map_file(path);
    } catch (const Error&) {
        return {};
    }
}

Captured capture(const Strings& command, const EnvironmentChanges& environment) {
    return System::real().capture({command, environment});
}

} // namespace cudacc
