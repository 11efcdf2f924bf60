#include "gui/views/shell/figure_form.h"

#include "gui/views/common/labels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

namespace jetbench {
namespace {

constexpr int automaticSizeRow = 0;
constexpr int customSizeRow = sizePresets.size() + 1;

QLayout* rowOf(const QList<QWidget*>& fields)
{
    auto* row = new QHBoxLayout;
    for (auto* field : fields) {
        row->addWidget(field, field->inherits("QLabel") || field->inherits("QCheckBox") ? 0 : 1);
    }
    return row;
}

} // namespace

FigureForm::FigureForm(Figure onView, QWidget* parent)
    : QWidget(parent),
      m_onView(std::move(onView)),
      m_rows(new QFormLayout(this)),
      m_plot(named<QComboBox>("plot", tr("Plot"))),
      m_preset(named<QComboBox>("size", tr("Size"))),
      m_width(named<QDoubleSpinBox>("figureWidth", tr("Width"))),
      m_height(named<QDoubleSpinBox>("figureHeight", tr("Height"))),
      m_unit(named<QComboBox>("sizeUnit", tr("Unit of the size"))),
      m_dpi(named<QSpinBox>("dpi", tr("Resolution"), tr("For a PNG whose size is in millimetres"))),
      m_font(named<QDoubleSpinBox>("fontSize", tr("Font size"), tr("The size of ticks and legends"))),
      m_hasTitle(named<QCheckBox>("hasTitle", tr("Show a title"), tr("Show a title"))),
      m_title(named<QLineEdit>("figureTitle", tr("Title"))),
      m_theme(named<QComboBox>("figureTheme", tr("Theme"))),
      m_from(named<QDoubleSpinBox>("fromTime", tr("From"))),
      m_to(named<QDoubleSpinBox>("toTime", tr("To"))),
      m_latencyScale(named<QComboBox>("latencyScale", tr("Latency axis"))),
      m_sensorScale(named<QComboBox>("sensorScale", tr("Sensor axes"))),
      m_tracks(named<QListWidget>("figureTracks", tr("Tracks"), tr("Drag a track to move it")))
{
    m_rows->setContentsMargins({});
    for (const auto& choice : availablePlots(m_onView.subject)) {
        m_plot->addItem(choice.label, choice.id);
    }
    m_plot->setCurrentIndex(std::max(0, m_plot->findData(m_onView.plot)));
    m_plot->setMaxVisibleItems(20);
    m_rows->addRow(m_plot->accessibleName(), m_plot);
    addSizeRows();
    addTitleRow();
    m_theme->addItems({tr("Light"), tr("Dark")});
    m_rows->addRow(m_theme->accessibleName(), m_theme);
    addTimelineRows();

    connect(m_preset, &QComboBox::currentIndexChanged, this, &FigureForm::takePreset);
    for (auto* choice : findChildren<QComboBox*>()) {
        connect(choice, &QComboBox::currentIndexChanged, this, &FigureForm::refresh);
    }
    for (auto* number : findChildren<QDoubleSpinBox*>()) {
        connect(number, &QDoubleSpinBox::valueChanged, this, &FigureForm::refresh);
    }
    connect(m_dpi, &QSpinBox::valueChanged, this, &FigureForm::refresh);
    connect(m_hasTitle, &QCheckBox::toggled, this, &FigureForm::refresh);
    connect(m_title, &QLineEdit::textChanged, this, &FigureForm::refresh);
    connect(m_tracks, &QListWidget::itemChanged, this, &FigureForm::refresh);
    connect(m_tracks->model(), &QAbstractItemModel::rowsMoved, this, &FigureForm::refresh);
    refresh();
}

Figure FigureForm::figure() const
{
    Figure chosen{m_onView.subject, plot(), std::nullopt, m_onView.match};
    auto& style = chosen.style;
    style.size = figureSize();
    style.dpi = m_dpi->value();
    style.fontPt = m_font->value() > m_font->minimum() ? std::optional(m_font->value()) : std::nullopt;
    if (!m_hasTitle->isChecked() || !m_title->text().isEmpty()) {
        style.title = m_hasTitle->isChecked() ? m_title->text() : QString();
    }
    style.scales = {m_latencyScale->currentIndex() == 1, m_sensorScale->currentIndex() == 1};
    style.isDark = m_theme->currentIndex() == 1;
    if (m_tracks->isEnabled() && chosenTracks() != m_usualTracks) {
        style.tracks = chosenTracks();
        if (style.tracks.isEmpty()) {
            throw badInput({.what = "Select at least one track."});
        }
    }
    if (const TimeRange range{m_from->value(), m_to->value()}; chosen.takesRange() && range != m_whole) {
        if (range.lengthS() <= 0) {
            throw badInput({.what = "The time range must end after it starts."});
        }
        chosen.range = range;
    }
    return chosen;
}

QString FigureForm::plot() const
{
    return m_plot->currentData().toString();
}

void FigureForm::setForPixels(bool isPng)
{
    if (std::exchange(m_isPng, isPng) != isPng) {
        refresh();
    }
}

void FigureForm::addSizeRows()
{
    m_preset->addItem(tr("Automatic"));
    for (const auto& preset : sizePresets) {
        m_preset->addItem(tr(preset.label));
    }
    m_preset->addItem(tr("Custom"));
    m_unit->addItems({tr("pixels"), tr("mm")});
    for (const auto& [field, pixels] : {std::pair(m_width, 1600), {m_height, 900}}) {
        field->setRange(1, 8000);
        field->setDecimals(0);
        field->setValue(pixels);
    }
    m_dpi->setRange(FigureStyle::lowestDpi, FigureStyle::highestDpi);
    m_dpi->setValue(FigureStyle().dpi);
    m_dpi->setSuffix(tr(" dpi"));
    m_font->setRange(FigureStyle::smallestFontPt - 1, FigureStyle::largestFontPt);
    m_font->setDecimals(1);
    m_font->setSpecialValueText(tr("Automatic"));
    m_font->setSuffix(tr(" pt"));
    m_rows->addRow(m_preset->accessibleName(), m_preset);
    m_rows->addRow("", rowOf({m_width, plainLabel("×"), m_height, m_unit}));
    m_rows->addRow(m_dpi->accessibleName(), m_dpi);
    m_rows->addRow(m_font->accessibleName(), m_font);
}

void FigureForm::addTitleRow()
{
    m_hasTitle->setChecked(true);
    m_title->setPlaceholderText(tr("Model, board and date"));
    m_rows->addRow(m_title->accessibleName(), rowOf({m_hasTitle, m_title}));
}

void FigureForm::addTimelineRows()
{
    const auto source = m_onView.trackSource();
    const auto& recording = source.snapshot->recording;
    for (auto* field : {m_from, m_to}) {
        field->setDecimals(3);
        field->setRange(0, recording.durationS + 0.001);
        field->setSuffix(tr(" s"));
    }
    m_from->setValue(recording.subjectStartS());
    m_to->setValue(recording.durationS);
    m_whole = {m_from->value(), m_to->value()}; // As the fields round it.
    m_from->setValue(m_onView.range.value_or(m_whole).startS);
    m_to->setValue(m_onView.range.value_or(m_whole).endS);

    m_latencyScale->addItems({tr("Logarithmic"), tr("Linear")});
    m_latencyScale->setCurrentIndex(m_onView.style.scales.isLatencyLinear ? 1 : 0);
    m_sensorScale->addItems({tr("Up to total, cap and trip point"), tr("Fitted to the data")});
    m_sensorScale->setCurrentIndex(m_onView.style.scales.fitsSensorsToData ? 1 : 0);
    listTracks();
    m_rows->addRow(tr("Time range"), rowOf({m_from, plainLabel(tr("to")), m_to}));
    for (auto* field : QList<QWidget*>{m_latencyScale, m_sensorScale, m_tracks}) {
        m_rows->addRow(field->accessibleName(), field);
    }
}

void FigureForm::listTracks()
{
    const auto source = m_onView.trackSource();
    QList<std::pair<QString, QString>> titles;
    for (const auto& track : source.standard({})) {
        if (!track.entries.empty()) {
            titles.emplaceBack(track.id, track.title);
        }
        if (track.hasPlot()) {
            m_usualTracks.append(track.id);
        }
    }
    for (const auto& channel : source.channels()) {
        titles.emplaceBack(channel, channel);
    }
    const auto& shown = m_onView.style.tracks.isEmpty() ? m_usualTracks : m_onView.style.tracks;
    std::ranges::stable_sort(titles, {}, [&](const auto& each) {
        return shown.contains(each.first) ? shown.indexOf(each.first) : shown.size();
    });
    for (const auto& [id, title] : titles) {
        auto* row = new QListWidgetItem(title, m_tracks);
        row->setData(Qt::UserRole, id);
        row->setCheckState(shown.contains(id) ? Qt::Checked : Qt::Unchecked);
    }
    m_tracks->setDragDropMode(QAbstractItemView::InternalMove);
    m_tracks->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FigureForm::takePreset()
{
    if (const int row = m_preset->currentIndex(); row != automaticSizeRow && row != customSizeRow) {
        const auto preset = sizePresets.at(row - 1).size;
        const QSignalBlocker quietWidth(m_width);
        const QSignalBlocker quietHeight(m_height);
        const QSignalBlocker quietUnit(m_unit);
        m_width->setValue(preset.width);
        m_height->setValue(preset.height);
        m_unit->setCurrentIndex(static_cast<int>(preset.unit));
    }
}

std::optional<FigureSize> FigureForm::figureSize() const
{
    const FigureSize typed{m_width->value(), m_height->value(), static_cast<FigureSize::Unit>(m_unit->currentIndex())};
    return m_preset->currentIndex() == automaticSizeRow ? std::nullopt : std::optional(typed);
}

QStringList FigureForm::chosenTracks() const
{
    QStringList ids;
    for (int row = 0; row < m_tracks->count(); ++row) {
        if (m_tracks->item(row)->checkState() == Qt::Checked) {
            ids.append(m_tracks->item(row)->data(Qt::UserRole).toString());
        }
    }
    return ids;
}

void FigureForm::refresh()
{
    const auto chosenSize = figureSize();
    if (const int row = m_preset->currentIndex();
        chosenSize && row != customSizeRow && chosenSize != sizePresets.at(row - 1).size) {
        m_preset->setCurrentIndex(customSizeRow);
    }
    m_rows->setRowVisible(2, chosenSize.has_value());
    m_rows->setRowVisible(m_dpi, m_isPng && chosenSize && chosenSize->unit == FigureSize::Unit::Millimetres);
    m_title->setEnabled(m_hasTitle->isChecked());
    const Figure plain{m_onView.subject, plot()};
    const bool isOverTime = plain.isOverTime();
    m_from->setEnabled(plain.takesRange());
    m_to->setEnabled(plain.takesRange());
    m_latencyScale->setEnabled(isOverTime || plain.plot == cdfPlot);
    m_sensorScale->setEnabled(isOverTime);
    m_tracks->setEnabled(plain.plotToDraw() == timelinePlot);
    emit changed();
}

} // namespace jetbench
