#include "store/log/journal.hpp"

#include <system_error>
#include <thread>

#include "projections/state/apply.hpp"
#include "store/backends/rocks/rebuild.hpp"
#include "store/backends/rocks/writer.hpp"

namespace waymark::detail {
namespace {

using namespace std::chrono_literals;

// The writer polls, because waking it would cost the game a system call.
constexpr auto usual_pause = 100ms;
constexpr auto pause_in_a_rush = 1ms;
constexpr auto pause_after_failure = 400ms;
constexpr std::size_t events_of_a_rush = 2048;

Error closed_error() { return {ErrorCode::closed, "the save is not open for writing"}; }

HistoryHash hash_of(const EventBatch& batch) { return extend_hash(0, batch.events, batch.texts); }

/// Where the packer goes on from.
Packer::Start end_of(const StoredHistory& history) {
    const Head& head = history.head();
    Packer::Start start{head, or_throw(history.state_at(head.sealed)), history.hash_at(head.packed), {}};
    check_format(start.state.seq == head.sealed && start.state.rules != nullptr,
                 "the history does not end where it should");
    or_throw(history.scan(head.packed, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        if (first <= head.sealed) start.loose.append(events, texts);
        return true;
    }));
    return start;
}

}  // namespace

struct Journal::Parts {
    explicit Parts(Folder place) : folder(std::move(place)) {}

    void load();
    void begin(const EventBatch& first, const EventBatch& open_run);
    Status commit(bool closing);
    void write_all(bool closing);
    void stage(const EventBatch& sealed, bool closing);
    void write_staged();
    void keep_committing();
    void release();

    Folder folder;
    FolderLock lock;
    Contents contents;
    std::unique_ptr<StoredHistory> history;
    MemorySource no_history;
    Queue queue;
    std::thread thread;
    bool writing = false;

    /// Whichever thread commits holds this, and only it uses what follows.
    std::mutex committing;
    std::optional<Packer> packer;
    std::optional<Writer> writer;
    EventBatch run;
    std::optional<Commit> staged;
    /// The packer turned events down, so none that follow them can be written either.
    std::optional<Error> fatal_error;
};

void Journal::Parts::load() {
    CheckedLog log = read_log(folder);
    writer.emplace(folder, log);
    history = std::make_unique<StoredHistory>(std::move(log.database), folder.subject());
    Packer::Start start = end_of(*history);
    contents = {start.state, history->open_run()};
    or_throw(fold(contents.state, contents.open_run.events, contents.open_run.texts));
    packer.emplace(folder.storage(), std::move(start));
    queue.report({}, history->last_seq());
}

void Journal::Parts::begin(const EventBatch& first, const EventBatch& open_run) {
    run = open_run;
    if (!writer) {
        MemorySource all{};
        all.batch = first;
        all.batch.append(open_run);
        lock = create_save(folder, {all, first.size(), wall_clock()}, lock);
        load();
    } else if (!first.empty() || hash_of(open_run) != hash_of(contents.open_run)) {
        stage(first, false);
        (void)commit(false);
    }
    history.reset();
    writing = true;
    if (!folder.storage().writer_thread) return;
    try {
        thread = std::thread([this] { keep_committing(); });
    } catch (const std::system_error& refusal) {
        writing = false;
        throw_error(ErrorCode::io, std::string("cannot start the thread that writes it: ") + refusal.what());
    }
}

void Journal::Parts::stage(const EventBatch& sealed, bool closing) {
    const Status packed = guarded([&] {
        packer->add(sealed.events, sealed.texts);
        staged = packer->finish(run, closing, wall_clock());
    });
    if (packed) return;
    const ErrorCode code = packed.error().code == ErrorCode::damaged ? ErrorCode::invalid_input : packed.error().code;
    fatal_error = {code, "these events cannot be saved: " + packed.error().message};
    throw Failure(*fatal_error);
}

void Journal::Parts::write_staged() {
    if (staged) writer->write(*staged);
    staged.reset();
}

void Journal::Parts::write_all(bool closing) {
    if (fatal_error) throw Failure(*fatal_error);
    write_staged();
    const Queue::Buffer& taken = queue.take();
    if (!taken.empty()) run = taken.run;
    if (!taken.empty() || (closing && !writer->at_rest())) stage(taken.sealed, closing);
    write_staged();
    if (closing) writer->close();
}

Status Journal::Parts::commit(bool closing) {
    const std::lock_guard guard(committing);
    Status outcome = guarded([&] {
        try {
            folder.subject().explaining([&] { write_all(closing); });
        } catch (const Failure&) {
            throw;
        } catch (const std::exception& surprise) {  // On the writer's thread it would end the game.
            throw_error(ErrorCode::io, std::string("the save could not be written: ") + surprise.what());
        }
    });
    queue.report(outcome, writer->head().last.seq);
    return outcome;
}

void Journal::Parts::keep_committing() {
    for (auto pause = usual_pause; queue.rest(pause);) {
        const Seq before = queue.health().durable;
        if (!commit(false)) {
            pause = pause_after_failure;
        } else {
            pause = queue.health().durable - before >= events_of_a_rush ? pause_in_a_rush : usual_pause;
        }
    }
}

void Journal::Parts::release() {
    queue.stop();
    if (thread.joinable()) thread.join();
    writing = false;
    history.reset();
    writer.reset();
    lock.reset();
}

Result<std::unique_ptr<Journal>> Journal::open(const std::filesystem::path& folder) { return open(folder, {}); }

Result<std::unique_ptr<Journal>> Journal::open(const std::filesystem::path& path, const Storage& storage) {
    return guarded([&] {
        auto parts = std::make_unique<Parts>(Folder(path, storage));
        const Folder& folder = parts->folder;
        folder.subject().explaining([&] {
            if (folder.disk().type_of(folder.root()) == EntryType::folder) parts->lock = folder.lock();
            if (folder.holds() != Folder::Holds::save) return folder.require_room();
            if (!parts->lock) parts->lock = folder.lock();  // It has only just been made.
            parts->load();
        });
        return std::unique_ptr<Journal>(new Journal(std::move(parts)));
    });
}

Journal::Journal(std::unique_ptr<Parts> parts) : parts_(std::move(parts)), queue_(parts_->queue) {}

Journal::~Journal() {
    (void)close();
    parts_->release();
}

bool Journal::exists() const { return parts_->packer.has_value(); }

const Journal::Contents& Journal::contents() const { return parts_->contents; }

const EventSource& Journal::history() const {
    if (parts_->history) return *parts_->history;
    return parts_->no_history;
}

Status Journal::start(const EventBatch& first, const EventBatch& open_run) {
    return guarded([&] { parts_->folder.subject().explaining([&] { parts_->begin(first, open_run); }); });
}

// Committing on the caller's thread saves waking the writer's and being woken by it.
Status Journal::flush() { return parts_->writing ? parts_->commit(false) : closed_error(); }

Health Journal::health() const { return queue_.health(); }

Status Journal::close() {
    if (parts_->writing) {
        if (Status outcome = parts_->commit(true); !outcome) return outcome;
    }
    parts_->release();
    return {};
}

}  // namespace waymark::detail
