#include "gui/widgets/tuning_form.h"

#include "gui/widgets/labels.h"
#include "shared/plan/opset.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace jetbench {
namespace {

/// The first row is none, and the others follow the enumeration.
template <typename Enum>
std::optional<Enum> choiceIn(const QComboBox& box)
{
    return box.currentIndex() > 0 ? std::optional(static_cast<Enum>(box.currentIndex() - 1)) : std::nullopt;
}

} // namespace

TuningForm::TuningForm(QWidget* parent)
    : QWidget(parent),
      m_profile(named<QCheckBox>("profile", tr("Profile operators or layers"),
                                 tr("In a process of its own, after all timings"))),
      m_fps(named<QDoubleSpinBox>("fps", tr("Start steps"),
                                  tr("At a fixed rate like a camera's, missed frames are counted."))),
      m_copy(named<QComboBox>("copy", tr("GPU input"), tr("Copy time and compute time are then shown apart."))),
      m_gpuMemory(named<QSpinBox>("gpuMemory", tr("GPU memory cap"),
                                  tr("Of the runtime's allocator, or of TensorRT's workspace"))),
      m_provider(named<QComboBox>("provider", tr("ONNX provider"),
                                  tr("ONNX Runtime's usual one on the GPU is CUDA, and TensorRT for FP16."))),
      m_opset(named<QSpinBox>("opset", tr("ONNX opset"),
                              tr("For a PyTorch model that is exported for ONNX Runtime or TensorRT"))),
      m_autotune(named<QCheckBox>("autotune", tr("cuDNN autotune"),
                                  tr("The first step tries each algorithm, and keeps the fastest.")))
{
    m_fps->setRange(0, limits::fps);
    m_fps->setSuffix(tr(" a second"));
    m_fps->setSpecialValueText(tr("Back to back"));
    m_copy->addItems({tr("Stays on the GPU"), tr("Copied, pageable"), tr("Copied, pinned")});
    m_gpuMemory->setRange(0, limits::gpuMemoryMib);
    m_gpuMemory->setSingleStep(128);
    m_gpuMemory->setSuffix(tr(" MiB"));
    m_gpuMemory->setSpecialValueText(tr("None"));
    m_provider->addItems({tr("The usual one"), "CUDA", "TensorRT"});
    m_opset->setRange(limits::oldestOpset - 1, limits::newestOpset);
    m_opset->setSpecialValueText(tr("Automatic"));

    auto* layout = new QFormLayout(this);
    for (QWidget* field : std::initializer_list<QWidget*>{m_fps, m_copy, m_gpuMemory, m_provider, m_opset}) {
        layout->addRow(field->accessibleName(), field);
    }
    for (auto* box : {m_autotune, m_profile}) {
        box->setText(box->accessibleName());
        layout->addRow(box);
    }
}

void TuningForm::fillIn(Comparison& comparison) const
{
    comparison.isProfiled = m_profile->isChecked();
    comparison.tuning = {m_gpuMemory->value() > 0 ? std::optional(m_gpuMemory->value()) : std::nullopt,
                         choiceIn<Copy>(*m_copy),
                         m_autotune->isChecked(),
                         choiceIn<Provider>(*m_provider),
                         m_fps->value() > 0 ? std::optional(m_fps->value()) : std::nullopt,
                         m_opset->value() >= limits::oldestOpset ? std::optional(m_opset->value()) : std::nullopt};
}

int TuningForm::changedCount() const
{
    Comparison chosen;
    fillIn(chosen);
    return (chosen.isProfiled ? 1 : 0) +
           static_cast<int>(std::ranges::count_if(chosen.tuning.phrases(), std::not_fn(&std::string::empty)));
}

} // namespace jetbench
