#include "gui/views/setup/pairing_form.h"

#include "gui/views/common/labels.h"

#include <QtWidgets>

namespace jetbench {
namespace {

enum PairingRow : std::uint8_t { PairIfClose, PairAlways, PairNever };

} // namespace

PairingForm::PairingForm(QFormLayout& layout)
    : QObject(&layout),
      m_when(named<QComboBox>("pairing", tr("Paired run"),
                              tr("A paired run alternates quickly between the cases, so noise affects them equally. It "
                                 "can detect a change of a few percent."))),
      m_margin(named<QDoubleSpinBox>("margin", tr("Ignore changes under"),
                                     tr("Cases that differ by less than this count as the same."))),
      m_timeLimit(named<QDoubleSpinBox>("timeLimit", tr("Paired run time limit"),
                                        tr("A paired run ends earlier if the result is clear.")))
{
    m_when->addItems({tr("If the results are close"), tr("Always, against the first case"), tr("Never")});
    m_margin->setRange(0.1, 100);
    m_margin->setDecimals(1);
    m_margin->setSuffix("%");
    m_margin->setValue(Pairing().marginPercent);
    m_timeLimit->setRange(0, limits::durationS);
    m_timeLimit->setDecimals(0);
    m_timeLimit->setSingleStep(30);
    m_timeLimit->setSuffix(tr(" s"));
    m_timeLimit->setSpecialValueText(tr("Automatic"));
    for (auto* field : QList<QWidget*>{m_when, m_margin, m_timeLimit}) {
        layout.addRow(field->accessibleName(), field);
    }
    connect(m_when, &QComboBox::currentIndexChanged, this, [this](int row) {
        m_margin->setEnabled(row != PairNever);
        m_timeLimit->setEnabled(row != PairNever);
    });
}

void PairingForm::fillIn(RunRequest& request) const
{
    if (m_when->currentIndex() != PairNever) {
        request.pair({.onlyIfClose = isUsual(),
                      .marginPercent = m_margin->value(),
                      .timeLimitS = m_timeLimit->value() > 0 ? std::optional(m_timeLimit->value()) : std::nullopt});
    }
}

bool PairingForm::isUsual() const
{
    return m_when->currentIndex() == PairIfClose;
}

} // namespace jetbench
