#include "tests/simulation/files.hpp"

#include "events/run_note.hpp"
#include "store/log/record_search.hpp"
#include "store/log/snapshot.hpp"

namespace waymark::test::simulation {
namespace {

using namespace detail;

Steps actions_in_chunk(const Life& life, const Chunk& chunk) {
    Steps found;
    Seq seq = chunk.before.seq;
    for (const Event& event : chunk.batch.events) {
        const Moment* moment = life.action_at(event.time);
        // A migration has the time of the action before it.
        if (++seq; moment == nullptr || seq > moment->state.seq()) continue;
        found.set(moment->step);
        // A run has the time of its last call. Under rates, its ticks may span any number of seconds.
        for (;
             moment->in_run && (moment->has_rates() || moment->state.time() >= start_of_run(event, chunk.batch.texts));
             moment = moment->parent) {
            if (moment->action) found.set(moment->step);
        }
    }
    return found;
}

}  // namespace

std::vector<Path> files_in(FragileDisk& disk, const Path& path) {
    const EntryType type = disk.type_of(path);
    if (type != EntryType::folder) return type == EntryType::file ? std::vector{path} : std::vector<Path>();
    std::vector<Path> files;
    for (const FolderEntry& entry : disk.list(path))
        std::ranges::move(files_in(disk, path / utf8_path(entry.name)), std::back_inserter(files));
    return files;
}

std::optional<std::string> bytes_of(FragileDisk& disk, const Path& file) {
    if (disk.type_of(file) != EntryType::file) return std::nullopt;
    const auto opened = disk.open(file, Access::read);
    return opened->read(0, opened->size());
}

void put_file(FragileDisk& disk, const Path& file, std::string_view bytes) {
    replace_file(disk, file, Path(file) += ".download", [&](File& draft) { draft.write(0, bytes); });
}

void sync_all(FragileDisk& disk, const Path& folder) {
    for (const FolderEntry& entry : disk.list(folder)) {
        const Path path = folder / utf8_path(entry.name);
        entry.type == EntryType::folder ? sync_all(disk, path) : disk.open(path, Access::write)->sync();
    }
    disk.sync_folder(folder);
}

Steps actions_in(Life& life, FragileDisk& disk, const Path& path) {
    Steps found;
    const auto add = [&](std::uint64_t /*offset*/, std::string_view record) {
        const RecordKind kind = peek_frame(record)->kind;
        // A snapshot that trimming left stands for all that led to it.
        if (kind == RecordKind::snapshot && has_trim_note(record)) found |= life.played_by(snapshot_time(record));
        if (kind != RecordKind::chunk && kind != RecordKind::run) return true;
        const std::string_view frame = record.substr(0, Frame::bytes);
        auto known = life.known_records.find(frame);
        if (known == life.known_records.end())
            known = life.known_records.emplace(frame, actions_in_chunk(life, decode_chunk(record, kind))).first;
        found |= known->second;
        return true;
    };
    for (const Path& name : files_in(disk, path)) {
        // RocksDB removes files in the background.
        if (const auto file = open_if_there(disk, name)) each_intact_record(*file, 0, file->size(), add);
    }
    return found;
}

std::string steps_text(const Steps& steps) {
    std::string text;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        if (steps[step]) text += (text.empty() ? "steps " : ", ") + std::to_string(step);
    }
    return text;
}

}  // namespace waymark::test::simulation
