#include "shared/protocol/plan/builtin_models.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <array>

namespace jetbench {

std::span<const BuiltinModel> builtinModels()
{
    static constexpr std::array<BuiltinModel, 7> models{{
        {"resnet18", "The standard benchmark: 224×224 images, 11.7 M parameters", 8},
        {"resnet50", "A heavier image classifier: 224×224 images, 25.6 M parameters", 8},
        {"mobilenet-v2", "Depthwise convolutions for small devices: 224×224 images, 3.5 M parameters", 8},
        {"inception-bn", "Many small parallel layers: 224×224 images, 11.3 M parameters", 8},
        {"cifar-cnn", "A small tutorial network: 32×32 images, 62 k parameters", 64, 2},
        {"mnist-lenet", "Mostly fully connected layers: 28×28 images, 431 k parameters", 64},
        {"tiny-mlp", "Almost no work, so it measures only overhead: 16 parameters", 32},
    }};
    return models;
}

const BuiltinModel& builtinModel(std::string_view name)
{
    std::vector<std::string> names;
    for (const auto& model : builtinModels()) {
        if (model.name == name) {
            return model;
        }
        names.emplace_back(model.name);
    }
    throw badInput({.what = "There is no model named " + inQuotes(name) + ".",
                    .remedy = "Choose " + listInWords(names, "or") +
                              ", or give a model's file or folder, FILE.py:NAME, hf:NAME or timm:NAME."});
}

} // namespace jetbench
