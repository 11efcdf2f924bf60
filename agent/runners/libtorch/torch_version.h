#pragma once

#include <torch/version.h>

#define JETBENCH_TORCH_AT_LEAST(major, minor)                                                                          \
    (((TORCH_VERSION_MAJOR * 100) + TORCH_VERSION_MINOR) >= (((major) * 100) + (minor)))
