#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>
#include <waymark/save.hpp>

#include "migrate/migrate.hpp"
#include "store/log/stored_history.hpp"

namespace waymark::cli {

/// How the commands bring saves under rules. Unlike a game they may search: they derive chapters, once for each
/// distinct set of rules, and ask whether a save can still be won. Several threads may share one.
class Adopter {
public:
    /// Without `rules`, a save keeps its own.
    Adopter(std::optional<Rules> rules, OpenOptions options) : rules_(std::move(rules)), options_(std::move(options)) {
        options_.check_winnable = true;
    }

    [[nodiscard]] Result<Save> open(const std::string& folder);
    /// Opens a save, closes it again, and says what that did.
    [[nodiscard]] Result<MigrationReport> adopt(const std::string& folder);
    /// The same, but fails with `already_exists` rather than touch a save.
    [[nodiscard]] Result<MigrationReport> create(const std::string& folder);
    /// What `open` would do to a save or an exported file. Writes nothing.
    [[nodiscard]] Result<MigrationReport> preview(const std::string& save);
    [[nodiscard]] Result<MigrationReport> preview(const detail::StoredHistory& history);
    /// The rules as a new save would have them.
    [[nodiscard]] detail::RuleSet rules_with_chapters();

private:
    struct Derived {
        detail::RuleSet rules;
        std::vector<Warning> warnings;
    };

    [[nodiscard]] detail::MigrateOptions migrate_options();

    std::optional<Rules> rules_;
    OpenOptions options_;
    std::mutex mutex_;
    std::map<std::string, Derived> derived_;
};

/// Says what a migration changed, if anything, for a command that migrates on the way.
void print_migration(const MigrationReport& report);

}  // namespace waymark::cli
