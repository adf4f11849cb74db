#pragma once

#include <functional>

namespace waymark::detail {

class Journal;

/// A journal that is enrolled when the program exits, or the library is unloaded, is flushed and has its thread
/// stopped before any older static object is destroyed. It is closed after the game's own, which may still use it.
void enrol(Journal& journal);
void withdraw(Journal& journal);

/// For a host that drives the journals, as they have no threads there.
void each_open_journal(const std::function<void(Journal&)>& visit);

}  // namespace waymark::detail
