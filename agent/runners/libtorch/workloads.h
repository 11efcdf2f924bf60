#pragma once

#include "device.h"
#include "mixed_precision.h"
#include "models/catalogue.h"
#include "options.h"

#include <torch/optim/adam.h>

namespace runner {

/// A built-in network with seeded weights and one seeded batch, ready on its device.
struct LoadedModel {
    LoadedModel(const Options& options, const Device& device) : design(modelDesign(options.model))
    {
        at::manual_seed(2015);
        forward = design.build(weights);
        if (!options.trains && weights.needCalibration()) {
            // On the CPU in FP32, so that every case gets the same weights and the GPU's first step stays its first.
            weights.setPass(Pass::Calibration);
            forward(design.randomInput(design.calibrationBatch));
        }
        weights.setPass(options.trains ? Pass::Training : Pass::Inference);
        const auto type = options.inHalf && !options.trains ? at::kHalf : at::kFloat;
        weights.moveTo(device.type(), type);
        input = design.randomInput(options.batch).to(at::Device(device.type()), type);
    }

    bool isBinary() const { return design.classes == 1; }

    ModelDesign design;
    Weights weights;
    Layer forward;
    at::Tensor input;
};

class Inference {
public:
    explicit Inference(const LoadedModel& model) : m_model(model) {}

    void step()
    {
        m_output = m_model.forward(m_model.input);
        if (m_model.isBinary()) {
            m_output = at::sigmoid(m_output);
        }
    }

    /// A network that has overflowed or died can be timed, but its time means nothing.
    void inspect(Reporter& /*reporter*/, const std::string& /*moment*/) const
    {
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
    Training(const LoadedModel& model, bool inMixedPrecision)
        : m_model(model),
          m_inMixedPrecision(inMixedPrecision),
          m_parameters(model.weights.parameters()),
          m_optimiser(m_parameters, torch::optim::AdamOptions())
    {
        if (inMixedPrecision) {
            Autocast::requireSupport(model.input.device().type());
        }
        for (auto& parameter : m_parameters) {
            parameter.requires_grad_();
        }
        const auto batch = model.input.size(0);
        m_labels = model.isBinary() ? at::randint(2, {batch, 1}, at::kFloat)
                                    : at::randint(model.design.classes, {batch}, at::kLong);
        m_labels = m_labels.to(model.input.device());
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
            const Autocast autocast(m_model.input.device().type());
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
    at::Tensor computeLoss() const
    {
        const auto logits = m_model.forward(m_model.input);
        return m_model.isBinary() ? at::binary_cross_entropy_with_logits(logits, m_labels)
                                  : at::cross_entropy_loss(logits, m_labels);
    }

    const LoadedModel& m_model;
    bool m_inMixedPrecision;
    std::vector<at::Tensor> m_parameters;
    torch::optim::Adam m_optimiser;
    LossScaler m_scaler;
    at::Tensor m_labels;
    at::Tensor m_loss;
};

} // namespace runner
