// The sources of a file that came built. nearby_sources.h offers candidates, and tracing.h proves one.
#include "journal/origins.h"
#include "journal/tracing.h"
#include "util/files.h"

namespace cudacc {
namespace {

// Each candidate costs compiles.
constexpr size_t k_most_candidates = 4;

// A function of a shared library that neither these objects nor the linker have put there.
bool is_from_elsewhere(const Symbol& symbol, const std::vector<const Binary*>& objects) {
    if (symbol.kind != SymbolKind::function || symbol.binding != Binding::global ||
        is_one_of(symbol.name, "_init", "_fini"))
        return false;
    const HashedName name(symbol.name);
    return std::ranges::none_of(objects, [&](const Binary* object) { return object->defines(name); });
}

// The rest of a guessed command follows from its source.
bool is_same_guess(const Compilation& first, const Compilation& second) {
    return first.source == second.source && first.options == second.options;
}

} // namespace

const Origin* Origins::traced(const Binary& file, const std::string& source) const {
    const auto [entry, is_new] = record_of(file).traced.try_emplace(source);
    std::optional<Origin>& origin = entry->second;
    if (is_new) {
        const auto compile = [this](const Compilation& guess) -> const Binary& {
            return m_trials.with_debug_info(guess);
        };
        if (const auto found =
                trace_to_source(file, m_nearby.with_headers(file, source), m_toolkit, compile, m_system)) {
            origin = Origin{found->compilation, current_time()};
            m_readings[&*origin].shows_types = found->has_certain_types;
        }
    }
    return origin ? &*origin : nullptr;
}

const Origin* Origins::first_traced(const Binary& file, const Strings& sources) const {
    for (size_t i = 0; i < sources.size() && i < k_most_candidates; i++)
        if (const Origin* origin = traced(file, sources[i]))
            return origin;
    return nullptr;
}

const Origin* Origins::source_of_object(const Binary& object) const {
    if (of(object))
        return untouched(object);
    std::optional<const Origin*>& origin = record_of(object).traced_by_name;
    if (origin)
        return *origin;
    const Origin* proven = first_traced(object, m_nearby.named_by(object));
    origin = proven;
    // The first guess is mostly right, and what has been read under it need not be read again.
    for (const Origin* likely : likely_sources_of(object)) {
        if (proven && is_same_guess(likely->compilation, proven->compilation)) {
            m_readings[likely].shows_types = m_readings.at(proven).shows_types;
            origin = likely;
        }
    }
    return *origin;
}

// Empty unless they define, between them, every function that the library exports.
std::vector<const Origin*> Origins::sources_of_library(const Binary& library) const {
    std::vector<const Origin*> origins;
    std::vector<const Binary*> copies;
    for (const std::string& source : m_nearby.named_by(library)) {
        if (const Origin* origin = traced(library, source)) {
            origins.push_back(origin);
            copies.push_back(&m_trials.with_debug_info(origin->compilation));
        }
    }
    if (library.image->exports_any([&](const Symbol& symbol) { return is_from_elsewhere(symbol, copies); }))
        return {};
    return origins;
}

std::vector<const Origin*> Origins::sources_of(const Binary& file) const {
    if (file.image)
        return sources_of_library(file);
    if (!file.object)
        return {};
    if (const Origin* origin = source_of_object(file))
        return {origin};
    return {};
}

const Origin* Origins::source_defining(const Binary& file, std::string_view symbol) const {
    if (file.object) {
        if (const Origin* origin = source_of_object(file))
            return origin;
        if (!file.object->source_name().empty())
            return nullptr;
    }
    const Origin* origin = first_traced(file, m_nearby.defining(file, symbol));
    if (!origin || !m_trials.with_debug_info(origin->compilation).defines(HashedName(symbol)))
        return nullptr;
    return origin;
}

std::vector<const Origin*> Origins::likely_sources_of(const Binary& file) const {
    if (const Origin* origin = of(file))
        return {origin};
    std::optional<std::vector<Origin>>& likely = record_of(file).likely;
    if (!likely) {
        likely.emplace();
        for (const std::string& source : m_nearby.nearest_named_by(file)) {
            const std::vector<Compilation> guesses =
                guess_commands(file, m_nearby.with_headers(file, source), m_toolkit, m_system);
            if (!guesses.empty())
                likely->push_back({guesses[0], current_time()});
        }
    }
    return mapped(*likely, [](const Origin& origin) { return &origin; });
}

} // namespace cudacc
