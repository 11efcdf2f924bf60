#pragma once

#include "gui/cli/arguments.h"
#include "gui/link/board_link.h"

namespace jetbench::cli {

/// Takes its answers from the arguments' host keys, from the keychain, and then from the terminal. Where there is none
/// it fails with the way to do without.
BoardLink connectAsking(Login login, const Arguments& arguments);

} // namespace jetbench::cli
