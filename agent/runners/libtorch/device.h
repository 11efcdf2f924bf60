#pragma once

#include "reporter.h"
#include "torch_version.h"

#include <ATen/ATen.h>
#include <torch/cuda.h>

#ifdef JETBENCH_CUDA_HEADERS
#include <c10/cuda/CUDACachingAllocator.h>
#elif JETBENCH_TORCH_AT_LEAST(2, 9)
#include <ATen/DeviceAccelerator.h>
#endif

#include <stdexcept>

namespace runner {

/// The CPU, or the first GPU.
class Device {
public:
    explicit Device(bool isGpu) : m_isGpu(isGpu)
    {
        // Convolutions would otherwise use TF32 on Ampere and later, and "FP32" would not be FP32.
        at::globalContext().setAllowTF32CuDNN(false);
        at::globalContext().setAllowTF32CuBLAS(false);
        if (!isGpu) {
            return;
        }
        if (!torch::cuda::is_available()) {
            throw std::runtime_error("PyTorch sees no CUDA device");
        }
        // The first kernel creates the CUDA context, and fails if the build has no code for this GPU.
        at::ones({1}, at::TensorOptions(type())).add_(1);
        finish();
    }

    at::DeviceType type() const { return m_isGpu ? at::kCUDA : at::kCPU; }

    /// Returns when all queued work is done.
    void finish() const
    {
        if (m_isGpu) {
            torch::cuda::synchronize();
        }
    }

    /// Silent where the allocator cannot be reached: before PyTorch 2.9 that takes CUDA's headers.
    void reportMemory(Reporter& reporter) const
    {
        if (!m_isGpu) {
            return;
        }
#ifdef JETBENCH_CUDA_HEADERS
        report(c10::cuda::CUDACachingAllocator::getDeviceStats(0), reporter);
#elif JETBENCH_TORCH_AT_LEAST(2, 9)
        report(at::accelerator::getDeviceStats(0), reporter);
#else
        static_cast<void>(reporter);
#endif
    }

private:
    template <typename Statistics>
    static void report(const Statistics& statistics, Reporter& reporter)
    {
        // Entry 0 is the sum over the allocator's pools.
        reporter.gpuMemory(statistics.allocated_bytes[0].current, statistics.reserved_bytes[0].current,
                           statistics.reserved_bytes[0].peak);
    }

    bool m_isGpu;
};

} // namespace runner
