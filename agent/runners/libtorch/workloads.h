#pragma once

#include "loaded_model.h"
#include "mixed_precision.h"

#include <torch/optim/adam.h>

namespace runner {

class Inference {
public:
    explicit Inference(const LoadedModel& model) : m_model(model) {}

    void step()
    {
        m_output = m_model.forward();
        if (m_model.isBinary) {
            m_output = at::sigmoid(m_output);
        }
    }

    /// A network that has overflowed or died can be timed, but its time means nothing.
    void inspect(Reporter& reporter, const std::string& moment) const
    {
        if (!m_model.isBuiltin) {
            // The random input may be to blame, so a user's model is timed all the same.
            if (moment == "last" && !at::isfinite(m_output.to(at::kFloat)).all().item<bool>()) {
                reporter.notice("A model's outputs are not finite on a random input.");
            }
            return;
        }
        const auto largest = m_output.to(at::kFloat).abs().max().item<float>();
        if (!std::isfinite(largest) || largest == 0) {
            throw std::runtime_error(largest == 0 ? "The outputs are all zero" : "The outputs are not finite");
        }
    }

private:
    c10::InferenceMode m_withoutAutograd;
    const LoadedModel& m_model;
    at::Tensor m_output;
};

class Training {
public:
    Training(const LoadedModel& model, at::DeviceType device, bool inMixedPrecision)
        : m_model(model),
          m_device(device),
          m_inMixedPrecision(inMixedPrecision),
          m_parameters(model.parameters),
          m_optimiser(m_parameters, torch::optim::AdamOptions())
    {
        if (inMixedPrecision) {
            Autocast::requireSupport(device);
        }
        for (auto& parameter : m_parameters) {
            parameter.requires_grad_();
        }
    }

    void step()
    {
        // Dropping the gradients is what zero_grad does from PyTorch 2 on; this way every version does the same work.
        for (auto& parameter : m_parameters) {
            parameter.mutable_grad().reset();
        }
        if (!m_inMixedPrecision) {
            m_loss = computeLoss();
            m_loss.backward();
            m_optimiser.step();
            return;
        }
        {
            const Autocast autocast(m_device);
            m_loss = computeLoss();
        }
        m_scaler.scaled(m_loss).backward();
        if (m_scaler.unscale(m_parameters)) {
            m_optimiser.step();
        }
    }

    void inspect(Reporter& reporter, const std::string& moment) const
    {
        const auto loss = m_loss.item<double>();
        if (!std::isfinite(loss)) {
            throw std::runtime_error("The loss is not finite");
        }
        reporter.fact(moment + "_loss", std::to_string(loss));
    }

private:
    /// Rows of scores are trained towards random classes, and any other output towards zero.
    at::Tensor computeLoss()
    {
        const auto output = m_model.forward();
        if (output.dim() != 2 || (output.size(1) == 1 && !m_model.isBinary)) {
            return output.to(at::kFloat).square().mean();
        }
        if (!m_labels.defined()) {
            const auto batch = output.size(0);
            m_labels = (m_model.isBinary ? at::randint(2, {batch, 1}, at::kFloat)
                                         : at::randint(output.size(1), {batch}, at::kLong))
                           .to(output.device());
        }
        return m_model.isBinary ? at::binary_cross_entropy_with_logits(output, m_labels)
                                : at::cross_entropy_loss(output, m_labels);
    }

    const LoadedModel& m_model;
    at::DeviceType m_device;
    bool m_inMixedPrecision;
    std::vector<at::Tensor> m_parameters;
    torch::optim::Adam m_optimiser;
    LossScaler m_scaler;
    at::Tensor m_labels;
    at::Tensor m_loss;
};

} // namespace runner
