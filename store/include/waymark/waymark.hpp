#pragma once

// All of Waymark's C++ interface.
#include <waymark/save.hpp>
