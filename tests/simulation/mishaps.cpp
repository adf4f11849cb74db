// What happens between actions. After changing a device's saves behind Waymark's back, call `take_stock`.
#include "store/backends/file/one_file.hpp"
#include "store/log/record_search.hpp"
#include "store/log/trim.hpp"
#include "store/session/moving.hpp"
#include "tests/simulation/device.hpp"
#include "tests/simulation/kinds.hpp"

namespace waymark::test::simulation {
namespace {

using namespace detail;

Path second_copy(Device& device) { return OneFile(device.save, device.disk.storage({})).copy(); }

/// The save's files, without those that it has set aside.
std::vector<Path> own_files(Device& device) {
    std::vector<Path> files = files_in(device.disk, device.saves);
    const Path home = device.has_one_file() ? device.saves : device.save;
    const Path aside = backend_at(device.save, device.disk.storage({}))->set_aside();
    std::erase_if(files, [&](const Path& file) { return is_within(file, aside) || !is_within(file, home); });
    return files;
}

/// Replacing a file may take away the one sound copy of what is damaged in another.
void replace(Device& device, const Path& file, std::string_view bytes, int wounds) {
    put_file(device.disk, file, bytes);
    device.at_rest = false;
    device.wounds += wounds + device.wounds > 0 ? 2 : 0;
    device.custody.take_stock();
}

void restart(Dice& /*dice*/, Device& device, Device& /*other*/) { device.quit(); }

void kill(Dice& dice, Device& device, Device& /*other*/) {
    const std::int64_t changes = dice.one_in(2) ? 0 : dice.below(20);
    device.kill(changes, dice.one_in(2));
}

void update(Dice& /*dice*/, Device& device, Device& /*other*/) { device.update(); }

void launch_oddly(Dice& dice, Device& device, Device& /*other*/) {
    device.play();
    device.quit();
    device.play(dice.one_in(2) ? Launch::command : Launch::unreadable_rules);
}

void leap_in_time(Dice& /*dice*/, Device& device, Device& /*other*/) { device.overflow_clock(); }

std::string spoil(Dice& dice, std::string& bytes) {
    const std::int64_t roll = dice.below(4);
    const std::size_t at = roll == 0 ? bytes.size() - 1 : dice.below(std::ssize(bytes));
    if (roll > 1) {
        bytes[at] ^= 0x10;
        return "a flipped bit in byte " + std::to_string(at) + " of " + std::to_string(bytes.size());
    }
    const std::size_t cut = bytes.size() - at;
    bytes.resize(at);
    return "the last " + std::to_string(cut) + " bytes cut off";
}

void damage_file(Dice& dice, Device& device, Device& /*other*/) {
    dice.one_in(4) ? device.kill(0, false) : device.quit();
    const std::vector<Path> files = own_files(device);
    if (files.empty()) return;
    const Path file = dice.pick(files);
    std::string bytes = *bytes_of(device.disk, file);
    if (bytes.empty()) return;
    device.tell("has, in " + utf8_of(file.filename()) + ", " + spoil(dice, bytes));
    put_file(device.disk, file, bytes);
    device.wounds += device.at_rest ? 1 : 2;
    device.custody.take_stock();
}

/// Every copy of one chunk.
void lose_old_events(Dice& dice, Device& device, Device& /*other*/) {
    device.quit();
    std::vector<std::string> chunks;
    (void)guarded([&] {
        device.history()->records().each_chunk(0, [&](std::string_view record) {
            chunks.emplace_back(record);
            return true;
        });
    });
    if (chunks.size() < 3) return;
    const std::string& chunk = chunks[dice.between(1, std::ssize(chunks) - 2)];
    if (!is_intact(chunk)) return;
    const Extent extent = extent_of(chunk);
    device.tell("loses events " + std::to_string(extent.before.seq + 1) + " to " + std::to_string(extent.after.seq) +
                " from every copy");
    for (const Path& file : own_files(device)) {
        std::string bytes = *bytes_of(device.disk, file);
        const std::size_t at = bytes.find(chunk);
        if (at == std::string::npos) continue;
        bytes[at + chunk.size() / 2] ^= 1;
        put_file(device.disk, file, bytes);
    }
    device.wounds += 2;
    device.custody.take_stock();
    if (!dice.one_in(4)) device.repair();
}

/// A backup, a gap, an update, and often the import that mends the gap.
void lose_events_after_backup(Dice& dice, Device& device, Device& other) {
    device.export_backup();
    lose_old_events(dice, device, other);
    if (!dice.one_in(4) && device.update()) device.play();
    if (dice.one_in(2)) device.import_backup(Keep::save);
}

/// The present alone, or a part of what the save has.
std::uint64_t any_limit(Dice& dice, Device& device) {
    const auto whole = guarded([&] { return HistorySize(device.history()->records()).bytes(); });
    const auto percent = static_cast<std::uint64_t>(dice.one_in(3) ? 0 : dice.between(40, 99));
    return whole ? *whole * percent / 100 : 0;
}

ExportOptions any_size(Dice& dice, Device& device) {
    device.quit();
    if (!dice.one_in(3)) return {};
    return dice.one_in(2) ? ExportOptions{.text = true} : ExportOptions{.limit = any_limit(dice, device)};
}

void trim(Dice& dice, Device& device, Device& /*other*/) {
    dice.one_in(2) ? device.quit() : void(device.play());
    device.trim(any_limit(dice, device));
}

void limit_history(Dice& dice, Device& device, Device& /*other*/) {
    device.quit();
    device.history_limit = any_limit(dice, device);
    device.tell("sets a history limit of " + std::to_string(*device.history_limit));
}

void export_backup(Dice& dice, Device& device, Device& /*other*/) { device.export_backup(any_size(dice, device)); }

void import_backup(Dice& dice, Device& device, Device& /*other*/) {
    device.import_backup(dice.pick<Keep>({Keep::save, Keep::file, Keep::restore}));
}

/// The manual's way: export on quitting, and import at launch.
void sync_by_export(Dice& dice, Device& device, Device& other) {
    other.export_backup(any_size(dice, other));
    auto bytes = bytes_of(other.disk, other.backup);
    if (!bytes || bytes->empty()) return;
    device.tell("downloads the export of " + other.name() + (dice.one_in(5) ? ", with " + spoil(dice, *bytes) : ""));
    put_file(device.disk, device.backup, *bytes);
    import_backup(dice, device, other);
    if (dice.one_in(2)) device.export_backup();
}

/// A sync client brings the other device's file, and perhaps its second copy, whether or not the game is running.
void sync_files(Dice& dice, Device& device, Device& other) {
    if (!device.has_one_file() || !other.has_one_file()) return;
    other.quit();
    if (!dice.one_in(4)) device.quit();
    const bool keeps_ours = dice.one_in(2);
    const bool with_copy = dice.one_in(2);
    for (const Path& file : with_copy ? std::vector{device.save, second_copy(device)} : std::vector{device.save}) {
        const auto bytes = bytes_of(other.disk, file);
        if (!bytes) return;
        device.tell("is sent the " + utf8_of(file.filename()) + " of " + other.name());
        if (keeps_ours && device.disk.type_of(file) == EntryType::file) {
            Path conflicted = file.parent_path() / file.stem();
            conflicted += " (conflicted copy 2027-01-" + std::to_string(10 + device.conflicts % 20) + ")";
            conflicted += file.extension();
            device.disk.rename(file, conflicted);
            device.tell("has its own renamed to " + utf8_of(conflicted.filename()));
        }
        replace(device, file, *bytes, other.wounds + (other.at_rest ? 0 : 1));
    }
    ++device.conflicts;
}

void sync_files_with_gap(Dice& dice, Device& device, Device& other) {
    lose_old_events(dice, other, device);
    sync_files(dice, device, other);
}

void part_ways(Dice& /*dice*/, Device& /*device*/, Device& /*other*/) {}

/// A sync client downloads what is there already.
void download_again(Dice& dice, Device& device, Device& /*other*/) {
    const Path file = dice.one_in(2) ? device.save : second_copy(device);
    const auto bytes = bytes_of(device.disk, file);
    if (!bytes) return;
    device.tell("has " + utf8_of(file.filename()) + " replaced by the same bytes");
    put_file(device.disk, file, *bytes);
    device.custody.take_stock();
}

void copy_or_put_back(Dice& /*dice*/, Device& device, Device& /*other*/) {
    device.quit();
    if (const auto old = std::exchange(device.old_copy, std::nullopt)) {
        // Beside a tail, an older file is what a power cut leaves.
        const bool was_closed = device.at_rest;
        device.tell("puts the old copy of the file back");
        replace(device, device.save, old->bytes, old->wounds);
        const Steps played = device.play().played;
        const bool is_passed_over =
            was_closed && device.wounds == 0 && played != old->played && (played | old->played) == played;
        const bool is_named =
            !device.opening_report().passed_over.empty() || device.refusals.find("passed over") != std::string::npos;
        device.life.expect(!is_passed_over || is_named, "an older file that is passed over is named",
                           [] { return "the report names none"; });
        return;
    }
    const Steps played = device.play().played;
    device.quit();
    const auto bytes = bytes_of(device.disk, device.save);
    if (!bytes || !device.at_rest) return;
    device.tell("takes a copy of the file");
    device.old_copy = {*bytes, device.wounds, played};
}

void delete_file(Dice& /*dice*/, Device& device, Device& /*other*/) {
    device.quit();
    if (device.disk.type_of(device.save) != EntryType::file) return;
    device.tell("deletes the file");
    device.disk.remove(device.save);
    if (!device.at_rest || device.wounds > 0) device.wounds += 2;
    device.custody.take_stock();
}

/// As renaming a slot twice does, or deleting and restoring it.
void move_and_back(Dice& dice, Device& device, Device& /*other*/) {
    dice.one_in(3) ? device.kill(0, false) : device.quit();
    const Storage storage = device.disk.storage({});
    const Path elsewhere = dice.one_in(2) ? device.saves / "renamed.waymark"
                                          : backend_at(device.save, storage)->bin_entry() / device.save.filename();
    if (!guarded([&] { HeldSave(device.save, storage).move_to(elsewhere); })) return;
    device.tell("moves the save to " + utf8_of(elsewhere) + " and back");
    const Status back = guarded([&] { HeldSave(elsewhere, storage).move_to(device.save); });
    device.life.expect(back.ok(), "a slot that was moved can be moved back", [&] { return back.error().message; });
    device.custody.check_files();
}

}  // namespace

const std::vector<MishapKind> mishap_kinds{
    {20, update},
    {6, restart},
    {8, kill},
    {4, launch_oddly},
    {1, leap_in_time},
    {4, damage_file},
    {2, lose_old_events},
    {6, lose_events_after_backup},
    {3, export_backup},
    {3, import_backup},
    {3, sync_by_export},
    {4, sync_files},
    {2, download_again},
    {3, copy_or_put_back},
    {1, delete_file},
    {3, move_and_back},
    {3, trim},
    {1, limit_history},
};

const std::vector<MishapKind> handover_kinds{
    {3, sync_by_export},
    {3, sync_files},
    {1, sync_files_with_gap},
    {1, part_ways},
};

}  // namespace waymark::test::simulation
