#pragma once

// All of Waymark's C++ interface.
#include <waymark/history.hpp>
#include <waymark/journey.hpp>
#include <waymark/last_winnable.hpp>
#include <waymark/overview.hpp>
#include <waymark/replay.hpp>
#include <waymark/safekeeping.hpp>
#include <waymark/save.hpp>
#include <waymark/slots.hpp>
