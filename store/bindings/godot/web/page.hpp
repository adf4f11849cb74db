#pragma once

namespace waymark::godot {

/// Only a web export has these. The first lays out the stored saves, and registers WaymarkPage, which
/// addon/internal/page.gd drives. The second gives the page what is left to store.
void enter_page();
void leave_page();

}  // namespace waymark::godot
